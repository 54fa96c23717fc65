"""Battle sheets: a floor or some rooms at an inch to the square, and a guide to laying them together."""

from collections.abc import Iterator
from math import ceil, floor
from typing import NamedTuple

from msgspec.structs import replace
from PIL import ImageDraw

from crawl.english import counted
from crawl.errors import SplinterError
from crawl.level.model import Point
from crawl.level.view import View
from renderers.map.canvas import Canvas, Stroke
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Box
from renderers.map.inks import DARK, INK, VIVID, WHITE, Hue
from renderers.map.legend import HEADER, MARGIN, draw_header
from renderers.map.lettering import Words
from renderers.map.marks import Label, Notes, annotate, draw_notes
from renderers.map.options import PAPER_INCHES, POINTS_PER_INCH, MapOptions
from renderers.map.pages import chosen_floors
from renderers.map.plan import Plan
from renderers.map.tiling import PARTS, tiles

MOST_SHEETS = 500
# Lengths are inches, which are squares.
EDGE = 0.25  # that a printer cannot reach
OVERLAP = 0.125  # printed beyond each side of a sheet's own ground, which is the thickness of a wall's face
_FOOT = 0.2
_DASH = 0.08
_LARGEST_LABEL = 0.6
_ADVICE = (
    "Print at 100% or Actual Size: each square should measure one inch.",
    "Where two sheets meet, cut one along the dashed line, and lay the cut on the other's dashed line.",
)


class BattleSheet(NamedTuple):
    number: int
    ground: Box  # in quarter squares
    paper: Point

    @property
    def window(self) -> tuple[float, float, float, float]:
        """The squares that are printed: as many as the paper holds, with its own ground in their middle."""
        wide, tall = self.paper[0] - 2 * EDGE, self.paper[1] - 2 * EDGE
        wide, tall = (wide, tall - _FOOT) if tall > wide else (wide - _FOOT, tall)
        left, top, right, bottom = (edge / PARTS for edge in self.ground)
        return (
            (left + right - wide) / 2,
            (top + bottom - tall) / 2,
            (left + right + wide) / 2,
            (top + bottom + tall) / 2,
        )


def battle_sheets(plan: Plan, options: MapOptions, first: int = 1) -> list[BattleSheet]:
    short, long = PAPER_INCHES[options.paper]
    wide, tall = (floor((side - 2 * EDGE - 2 * OVERLAP) * PARTS) for side in (short, long - _FOOT))
    _check_count(ceil(sum(len(room.cells) for room, _ in plan.chambers) * PARTS**2 / wide / tall))
    # A stub towards a room that is not printed is not worth a sheet.
    shapes = [shape for _, shape in plan.chambers] + [
        way.shape for way in plan.corridors if not way.unexplored
    ]
    return [
        BattleSheet(number, ground, (short, long) if ground.width <= wide else (long, short))
        for number, ground in enumerate(tiles([shape.outline for shape in shapes], wide, tall), first)
    ]


def _check_count(sheets: int) -> None:
    if sheets > MOST_SHEETS:
        raise SplinterError(
            f"That is over the limit of {MOST_SHEETS} battle sheets. Choose some rooms, like --room 4,7."
        )


def battle_pages(view: View, options: MapOptions, floor: int | None = None) -> Iterator[bytes]:
    """PNG files: for each floor a guide, if it has several sheets, and then the sheets."""
    floors: list[tuple[Plan, list[BattleSheet]]] = []
    total = 0
    for plan in chosen_floors(replace(view, tokens=(), zones=()), floor):
        floors.append((plan, battle_sheets(plan, options, total + 1)))
        total += len(floors[-1][1])
        _check_count(total)
    return (
        page.png(options.style, options.dpi)
        for each in floors
        for page in _pages(view, *each, total, options)
    )


def _pages(
    view: View, plan: Plan, sheets: list[BattleSheet], total: int, options: MapOptions
) -> Iterator[Canvas]:
    if len(sheets) > 1:
        yield _guide(view, plan, sheets, options)
    notes = annotate(plan, plan.box)  # once, so that a mark is in the same place on sheets that overlap
    for labels in (notes.numbers, notes.tags):
        labels[:] = [Label(words._replace(size=min(words.size, _LARGEST_LABEL)), at) for words, at in labels]
    for sheet in sheets:
        paper = _sheet(plan, notes, sheet, sheets, options.dpi)
        name = f"Sheet {sheet.number} of {total}  ·  {view.title}  ·  one inch to the square: print at 100%"
        yield _footed(paper, name)


def _sheet(plan: Plan, notes: Notes, sheet: BattleSheet, sheets: list[BattleSheet], dpi: int) -> Canvas:
    left, top, right, bottom = sheet.window
    squares = Box.around([(left, top), (right, bottom)])
    near = squares.grown(2)
    whole = draw_floor(plan, squares, dpi, grid="ruled")
    marks = [mark for mark in notes.marks if near.holds(mark.at)]
    draw_notes(whole, Notes(marks, [label for label in notes.numbers + notes.tags if near.holds(label.at)]))
    picture = Canvas((round((right - left) * dpi), round((bottom - top) * dpi)), dpi, (left, top))
    picture.inset(whole, picture.pixel(squares[:2]))
    touching = [other for other in sheets if other != sheet and sheet.ground.grown(1).meets(other.ground)]
    for other in touching:
        _join(picture, sheet.ground, other)
    paper = Canvas((round(sheet.paper[0] * dpi), round(sheet.paper[1] * dpi)), dpi)
    paper.inset(picture, paper.pixel((EDGE, EDGE)))
    return paper


def _join(picture: Canvas, own: Box, other: BattleSheet) -> None:
    """Dashes along the edge that two sheets share, and the other's number in the overlap beyond them."""
    left, top = (max(pair) / PARTS for pair in zip(own[:2], other.ground[:2], strict=True))
    right, bottom = (min(pair) / PARTS for pair in zip(own[2:], other.ground[2:], strict=True))
    length = right - left + bottom - top
    if not length:
        return
    east, south = (right - left) / length, (bottom - top) / length
    sign = 1 if left * PARTS == own.right or top * PARTS == own.bottom else -1
    # What lies beyond the overlap is on the other sheet, and would only waste ink.
    beyond = [
        (x + south * sign * out, y + east * sign * out)
        for out in (OVERLAP, 20)
        for x, y in ((left, top), (right, bottom))
    ]
    picture.wash([*beyond[:2], *beyond[:1:-1]], WHITE, Hue.PLAIN)
    for step in range(round(length / _DASH)):
        ends = [(left + east * along, top + south * along) for along in (step * _DASH, (step + 1) * _DASH)]
        tone = WHITE if step % 2 else INK
        ImageDraw.Draw(picture.tone).line(
            [picture.pixel(end) for end in ends], tone, ceil(picture.scale / 100)
        )
    out = OVERLAP / 2 * sign
    x, y = (left + right) / 2 + south * out, (top + bottom) / 2 + east * out
    words = Words(f"sheet {other.number}" if east else str(other.number), 0.115, "Bold", VIVID, Hue.DANGER)
    words = words if east else words.squeezed(OVERLAP - 0.02)
    wide, tall = words.width / 2 + 0.01 + 0.04 * east, OVERLAP / 2 - 0.01 + 0.03 * south
    picture.wash(
        [(x - wide, y - tall), (x + wide, y - tall), (x + wide, y + tall), (x - wide, y + tall)],
        WHITE,
        Hue.PLAIN,
    )
    words.write(picture, (x, y), 0.5)


def _footed(paper: Canvas, name: str) -> Canvas:
    """Its name goes along a short side, which on a turned sheet is the right."""
    wide, tall = sorted(paper.tone.size)
    foot = Canvas((wide, round((EDGE + _FOOT) * paper.scale) - 1), paper.scale)
    Words(name, 0.115, "Semibold", DARK).fitted(wide / paper.scale - 2 * EDGE, 0.09).write(foot, (EDGE, 0.11))
    if paper.tone.width == wide:
        paper.inset(foot, (0, tall - foot.tone.height))
    else:
        paper.tone.paste(foot.tone.rotate(90, expand=True), (tall - foot.tone.height, 0))
    return paper


def _guide(view: View, plan: Plan, sheets: list[BattleSheet], options: MapOptions) -> Canvas:
    width, height = (inches * POINTS_PER_INCH for inches in PAPER_INCHES[options.paper])
    zoom, box, top = options.dpi / POINTS_PER_INCH, plan.box.grown(1), MARGIN + HEADER + 32
    scale = min((width - 2 * MARGIN) / box.width, (height - MARGIN - top) / box.height, 30) * zoom
    scale = floor(scale) if scale >= MIN_DETAILED else scale
    picture, square = draw_floor(plan, box, scale), scale / zoom
    picture.tone = picture.tone.point(
        lambda tone: (tone + 2 * WHITE) // 3
    )  # faded, for the sheets to stand out
    for sheet in sheets:
        left, upper, right, lower = (edge / PARTS for edge in sheet.ground)
        corners = picture.pixel((left, upper)), picture.pixel((right, lower))
        ImageDraw.Draw(picture.tone).rectangle(corners, outline=INK, width=ceil(0.8 * zoom))
    for sheet in sheets:
        left, upper, right, lower = (edge / PARTS for edge in sheet.ground)
        x, y, size = (left + right) / 2, (upper + lower) / 2, min(16 / square, 3.5)
        words = Words(str(sheet.number), size, "Black", WHITE)
        wide, tall = words.width / 2 + size / 4, size * 0.55
        picture.draw(
            [
                Stroke(
                    [(x - wide, y - tall), (x + wide, y - tall), (x + wide, y + tall), (x - wide, y + tall)],
                    INK,
                    None,
                )
            ]
        )
        words.write(picture, (x, y), 0.5)
    paper = Canvas((round(width * zoom), round(height * zoom)), zoom)
    paper.inset(picture, paper.pixel(((width - box.width * square) / 2, top)))
    draw_header(
        paper, width, view.title, f"How to lay out {counted(len(sheets), 'sheet')}", "Assembly guide", square
    )
    for row, line in enumerate(_ADVICE):
        Words(line, 10).write(paper, (MARGIN, MARGIN + HEADER + 6 + 13 * row))
    return paper
