"""What surrounds the map: title, scale and legend. Lengths are points."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from crawl.content.things import FEET_IN_A_SQUARE, TECH_NAMES
from crawl.english import counted
from crawl.level.model import Point
from renderers.map.canvas import Canvas, Stroke
from renderers.map.floors import doorway, draw_swatch
from renderers.map.glyphs import art, glyph_stamp
from renderers.map.inks import DARK, INK, WHITE
from renderers.map.lettering import Words, halves
from renderers.map.marks import symbol_stamp
from renderers.map.zones import District

MARGIN = 24
HEADER = 42  # below the margin
COLUMN = 134  # the width that a zone needs
MOST_ZONES = 16  # beyond which a legend would crowd out its map

_TEXT = 7.5
_SYMBOL = 10.5
_SYMBOL_ROW = 14.5
_ZONE_ROW = 29
_SWATCH = 25
_LINE = 9.5
_LETTER = 3.3  # about the width of one
_SCALE_BAR = 110  # at most
_CORRIDOR = "box -4.2 -5 4.2 5 bare; box -5.4 -5 -4.2 5 ink bare mirror"


class Legend(NamedTuple):
    """It fills whatever width it is given: a strip beneath the map, or a column beside it."""

    symbols: set[str]
    districts: Sequence[District]
    door_tech: int  # doors are shown in the manner of the page's commonest tech level

    def height(self, width: float) -> float:
        rows = max((row + 1 for _, _, row in self._flow(width)), default=0)
        return rows * _SYMBOL_ROW + self._zone_rows(width) * _ZONE_ROW + len(self._strays(width)) * _LINE

    def draw(self, page: Canvas, left: float, top: float, width: float, map_scale: float) -> None:
        columns = self._zone_columns(width)
        for number, district in enumerate(self.districts[:MOST_ZONES]):
            at = left + number % columns * width / columns, top + number // columns * _ZONE_ROW
            if number == MOST_ZONES - 1 and len(self.districts) > MOST_ZONES:
                more = f"and {counted(len(self.districts) - number, 'more zone')}: see the key"
                Words(more, _TEXT, "It", DARK).write(page, (at[0], at[1] + _SWATCH / 2))
            else:
                swatch = draw_swatch(district.zone.tech, district.pattern, _SWATCH * page.scale, map_scale)
                page.inset(swatch, page.pixel(at))
                _describe_zone(page, district, at, width / columns)
        top += self._zone_rows(width) * _ZONE_ROW
        for line in self._strays(width):
            Words(line, _TEXT, "It", DARK).squeezed(width).write(page, (left, top + _LINE / 2 - 1))
            top += _LINE
        for symbol, x, row in self._flow(width):
            y = top + (row + 0.6) * _SYMBOL_ROW
            self._draw_symbol(page, symbol, (left + x + _SYMBOL / 2, y))
            _says(symbol).write(page, (left + x + _SYMBOL + 4.5, y))

    def _zone_rows(self, width: float) -> int:
        return ceil(min(len(self.districts), MOST_ZONES) / self._zone_columns(width))

    def _zone_columns(self, width: float) -> int:
        """One more is squeezed in if that saves a row."""
        columns = int(width / COLUMN)
        return columns + (columns > 2 and len(self.districts) == columns + 1)

    def _strays(self, width: float) -> list[str]:
        """Lines that say why some rooms are not drawn like the rest of their zone."""
        rooms = sorted((room for each in self.districts for room in each.strays), key=lambda room: room.id)
        named = ", ".join(f"{room.id}\N{NO-BREAK SPACE}{TECH_NAMES[room.tech]}" for room in rooms)
        text = f"Rooms of another age than their zone: {named}." if rooms else ""
        return wrap(text, int(width / _LETTER), max_lines=3 if width <= COLUMN else 1, placeholder=" …")

    def _flow(self, width: float) -> list[tuple[str, float, int]]:
        """Each symbol, where it starts, and its row."""
        placed, x, row = [], 0.0, 0
        for symbol in art("marks"):
            if symbol in self.symbols:
                length = _SYMBOL + 4.5 + _says(symbol).width
                if x and (x + length > width or width <= COLUMN):
                    x, row = 0, row + 1
                placed.append((symbol, x, row))
                x += length + 10
        return placed

    def _draw_symbol(self, page: Canvas, symbol: str, at: Point) -> None:
        scale = _SYMBOL * page.scale
        if symbol in ("open", "door", "locked"):
            page.press(glyph_stamp(_CORRIDOR, scale), at)
            page.press(doorway(symbol, self.door_tech, scale), at)
        if "glyph" in art("marks")[symbol]:
            page.press(symbol_stamp(symbol, scale), at)


def _says(symbol: str) -> Words:
    return Words(art("marks")[symbol]["says"], _TEXT)


def _describe_zone(page: Canvas, district: District, at: Point, width: float) -> None:
    x, room = at[0] + _SWATCH + 3, width - _SWATCH - 7
    zone = district.zone
    name = Words(zone.name, 8.5, "Bold")
    lines = [name.fitted(room, _TEXT)]
    if name.width * _TEXT > room * name.size:
        lines = [Words(half, 7.2, "Bold").fitted(room, 6) for half in halves(zone.name)]
    lines.append(Words(f"{TECH_NAMES[zone.tech]}, {zone.rate}", min(_TEXT, lines[0].size)))
    runs = district.rooms[:12]
    rooms = Words(", ".join(district.rooms), 6.8, "", DARK)
    while rooms.width > room * 1.2:
        runs.pop()
        rooms = rooms._replace(text=", ".join([*runs, "…"]))
    top, pitch = (4.5, 8.3) if len(lines) == 2 else (2.6, 7)
    for row, words in enumerate([*lines, rooms.squeezed(room)]):
        words.write(page, (x, at[1] + top + row * pitch))


def draw_header(page: Canvas, page_width: float, title: str, caption: str, part: str, square: float) -> None:
    """`part` says which floor or page this is, and `square` is the size of a square of the map."""
    right = page_width - MARGIN
    which = Words(part, 11, "Semibold")
    which.write(page, (right, MARGIN + 6), 1)
    room = right - MARGIN - max(which.width, _SCALE_BAR + 50) - 12
    Words(title, 22, "Black").fitted(room, 10).write(page, (MARGIN, MARGIN + 9))
    Words(caption, 9, "", DARK).fitted(room, 6).write(page, (MARGIN, MARGIN + 27))
    _draw_scale(page, right, MARGIN + 27, square)
    rule(page, (MARGIN, MARGIN + HEADER - 6), (page_width - 2 * MARGIN, 1.1), INK)


def _draw_scale(page: Canvas, right: float, y: float, square: float) -> None:
    """A bar of a round number of feet."""
    lengths = [(1, 1), (2, 2), (4, 4), (6, 6), (10, 5), (20, 4), (40, 4), (100, 5), (200, 4), (1000, 5)]
    squares, parts = max((length for length in lengths if length[0] * square <= _SCALE_BAR), default=(1, 1))
    step, left = squares * square / parts, right - squares * square
    for part in range(parts):
        x = left + part * step
        box = [(x, y - 1.6), (x + step, y - 1.6), (x + step, y + 1.6), (x, y + 1.6)]
        page.draw([Stroke(box, WHITE if part % 2 else INK, weight=0.5)])
    Words(f"{squares * FEET_IN_A_SQUARE:,} feet", _TEXT, "Semibold").write(page, (left - 4, y), 1)
    Words(f"One square is {FEET_IN_A_SQUARE} feet", 6.5, "", DARK).write(page, (right, y - 7.5), 1)


def rule(page: Canvas, corner: Point, size: Point, tone: int) -> None:
    left, top = page.pixel(corner)
    page.tone.paste(tone, (left, top, left + ceil(size[0] * page.scale), top + ceil(size[1] * page.scale)))
