"""The shift sheet: a floor hour by hour, as small plain plans with each hour's changes picked out."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from crawl.content.things import TECH_NAMES
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.gametime import HOUR, MINUTE, clock
from crawl.level.model import Level, Point, Shift
from crawl.level.moment import Moment
from renderers.blocks import extent
from renderers.map.canvas import Canvas, Stamp, Stroke, make_stamp
from renderers.map.geometry import Box, centre, dashes, grown, ribbon
from renderers.map.glyphs import glyph_stamp
from renderers.map.inks import DARK, FLOOR, GREY, PALE, VIVID, WHITE, Hue
from renderers.map.legend import HEADER, MARGIN, draw_header, rule
from renderers.map.lettering import Words
from renderers.map.options import PAPER_INCHES, POINTS_PER_INCH, MapOptions
from renderers.map.walls import solid

LONGEST = 24 * HOUR  # that a sheet covers
_GRIDS = ((3, 3), (2, 2), (1, 2), (1, 1))
# Lengths are points.
_LEAST_SQUARE = 2.3  # at which the smallest room still holds its number
_LARGEST_SQUARE = 9
_NUMBER = 8
_LINE = 8.2
_NOTE_WIDTH = 88
_TITLE = 13
_GAP = 9
_MOST_NOTE_ROWS = 12
_KEY = "Dark: new or changed in the last {}. Dashed or ×: gone. Hollow ways are locked, secret or blocked."
_CROSS = "box -5.6 -1.8 5.6 1.8 bare turn:45 mirror; box -5 -1 5 1 dark bare turn:45 mirror"
_CROSS_SIZE = 7
_BECOMES = {"open": "loses its door", "door": "becomes a door", "locked": "locks", "secret": "turns secret"}

_Outline = tuple[Point, ...]


class Panel(NamedTuple):
    time: int
    before: Moment
    after: Moment
    shifts: list[Shift]  # those on its floor since the panel before


def shift_pages(
    moment: Moment, start: int, shifts: list[Shift], options: MapOptions, floor: int | None = None
) -> Iterator[bytes]:
    """PNG files, from the moment that stands at `start`. A floor on which nothing shifts has none."""
    level, shifts = moment.level, [shift for shift in shifts if shift.time <= start + LONGEST]
    if floor is not None and not 1 <= floor <= level.floors:
        raise SplinterError(
            f"This level has no floor {floor}. Choose {listed(range(1, level.floors + 1), 'or')}."
        )
    length = shifts[-1].time - start if shifts else 0
    step = next(
        (step for step in (5 * MINUTE, 10 * MINUTE) if level.tick < 10 * MINUTE and length <= 8 * step), HOUR
    )
    floors = {
        number: each
        for number, each in panels(moment, shifts, start, step).items()
        if floor in (None, number)
    }
    if not floors:
        raise SplinterError(
            f"Nothing {'here ' * bool(floor)}shifts between {clock(start)} and the end of the game."
        )
    key = _KEY.format("hour" if step == HOUR else f"{step // MINUTE} minutes")
    return (
        page.png(options.style, options.dpi)
        for number, each in floors.items()
        for page in _pages(level, number, each, key, options)
    )


def panels(first: Moment, shifts: list[Shift], start: int, step: int) -> dict[int, list[Panel]]:
    """By floor: how it starts, and how it stands after each `step` in which it shifts."""
    periods = defaultdict(list)
    for shift in shifts:
        periods[ceil(shift.time / step) * step].append(shift)
    before = first
    floors: dict[int, list[Panel]] = defaultdict(lambda: [Panel(start, first, first, [])])
    for time, due in periods.items():
        after, made = before.copy(), defaultdict(list)
        for shift in due:
            if changes := after.changes(shift):
                after.apply(changes)
                made[after.all_rooms[shift.room or after.rooms_touched(shift)[0]].floor].append(shift)
        for floor, here in made.items():
            floors[floor].append(Panel(time, before, after, here))
        before = after
    return dict(sorted(floors.items()))


def _pages(level: Level, floor: int, shown: list[Panel], key: str, options: MapOptions) -> Iterator[Canvas]:
    outlines = {room.outline for panel in shown for room in panel.after.rooms.values() if room.floor == floor}
    box = Box.around(point for outline in outlines for point in outline).grown(2)
    width, height = (inches * POINTS_PER_INCH for inches in PAPER_INCHES[options.paper])
    zoom = options.width / width if options.width else options.dpi / POINTS_PER_INCH
    options.check_size(round(width * height * zoom**2))
    for across, down in _GRIDS[len(shown) <= 4 :]:
        wide, tall = (width - 2 * MARGIN + _GAP) / across, (height - 2 * MARGIN - HEADER + _GAP) / down
        columns = int(wide / _NOTE_WIDTH)
        rows = min(_MOST_NOTE_ROWS, ceil(max(len(panel.shifts) for panel in shown) / columns))
        square = min(
            (wide - _GAP) / box.width, (tall - _GAP - _TITLE - rows * _LINE) / box.height, _LARGEST_SQUARE
        )
        if square >= _LEAST_SQUARE and (rows < _MOST_NOTE_ROWS / 2 or across < 3):
            break
    for first in range(0, len(shown), across * down):
        paper = Canvas((round(width * zoom), round(height * zoom)), zoom)
        name = f"Floor {floor}: shift sheet" if level.floors > 1 else "Shift sheet"
        draw_header(paper, width, level.title, key, name, square)
        for place, panel in enumerate(shown[first : first + across * down]):
            left, top = MARGIN + place % across * wide, MARGIN + HEADER + place // across * tall
            corner = left + (wide - _GAP - box.width * square) / 2, top + _TITLE
            paper.inset(_plan(panel, floor, box, square, zoom), paper.pixel(corner))
            Words(clock(panel.time), 11, "Black").write(paper, (left, top + 5))
            rule(paper, (left, top + _TITLE - 2), (wide - _GAP, 0.5), GREY)
            _list(
                paper, panel, (left, corner[1] + box.height * square), (wide - _GAP) / columns, columns, rows
            )
        yield paper


def _list(paper: Canvas, panel: Panel, corner: Point, width: float, columns: int, most: int) -> None:
    lines = [(clock(shift.time), _brief(panel.after, shift)) for shift in panel.shifts]
    if len(lines) > columns * most:
        lines[columns * most - 1 :] = [("", f"and {len(lines) - columns * most + 1} more")]
    rows = ceil(len(lines) / columns)
    for place, (time, text) in enumerate(lines):
        x, y = corner[0] + place // rows * width, corner[1] + (place % rows + 0.4) * _LINE
        when = Words(f"{time}  ", 7.2, "Bold", VIVID, Hue.SHIFT)
        when.write(paper, (x, y))
        Words(text, 7.2).squeezed(width - when.width - 3).write(paper, (x + when.width, y))


def _brief(moment: Moment, shift: Shift) -> str:
    what = f"room {shift.room}" if shift.room else "–".join(map(str, moment.rooms_touched(shift)))
    if shift.ground:
        return f"{what} is {extent(shift.ground.cells).replace(' by ', '×').replace('feet', 'ft')}"
    if shift.dressing:
        return f"{what} turns {TECH_NAMES[shift.dressing.tech]}"
    verbs = {
        "seal": "seals",
        "open": "opens",
        "cave-in": "caves in",
        "collapse": "collapses",
        "grow": "grows",
    }
    return f"{what} {verbs.get(shift.kind) or _BECOMES.get(shift.becomes or '', 'changes')}"


def _plan(panel: Panel, floor: int, box: Box, square: float, zoom: float) -> Canvas:
    canvas = Canvas(
        (round(box.width * square * zoom), round(box.height * square * zoom)), square * zoom, box[:2]
    )
    changed_rooms = {shift.room for shift in panel.shifts}
    changed_ways = {way for shift in panel.shifts for way in shift.passages}
    (old_rooms, old_ways), (rooms, ways) = _outlines(panel.before, floor), _outlines(panel.after, floor)
    gone = [outline for way, outline in old_ways.items() if way not in ways]
    gone += [outline for room, outline in old_rooms.items() if rooms.get(room) != outline]
    looks = [(outline, "gone") for outline in gone]
    for way, outline in ways.items():
        plain = "way" if panel.after.passages[way].kind in ("open", "door") else "barred"
        looks.append((outline, "changed" if way in changed_ways else plain))
    looks += [(outline, "changed" if room in changed_rooms else "room") for room, outline in rooms.items()]
    for outline, look in looks:
        canvas.press(_stamp(outline, look, canvas.scale))
    for way in sorted(old_ways.keys() - ways.keys()):
        if {(old := panel.before.passages[way]).a, old.b} <= rooms.keys():
            cross = glyph_stamp(_CROSS, _CROSS_SIZE * zoom, Hue.SHIFT)
            canvas.press(cross, centre(old.cells[len(old.cells) // 2]))
    for number, outline in (old_rooms | rooms).items():
        if square >= _LEAST_SQUARE or number in changed_rooms:
            words = Words(str(number), _NUMBER / square, "Semibold", DARK)
            if number in changed_rooms:
                words = words._replace(face="Black", tone=WHITE if number in rooms else VIVID, hue=Hue.SHIFT)
            left, top, right, bottom = Box.around(outline)
            words.squeezed(max(2.6, right - left - 0.4)).write(
                canvas, ((left + right) / 2, (top + bottom) / 2), 0.5
            )
    return canvas


def _outlines(moment: Moment, floor: int) -> tuple[dict[int, _Outline], dict[int, _Outline]]:
    """Of the floor's rooms, and of its passages."""
    rooms = {room.id: room.outline for room in moment.rooms.values() if room.floor == floor}
    paths = {
        way.id: (way.ends[0], *way.cells, way.ends[1]) for way in moment.passages.values() if way.a in rooms
    }
    return rooms, {way: _corridor(path) for way, path in paths.items() if len(path) > 2}


@lru_cache(maxsize=2000)
def _corridor(path: tuple[tuple[int, int], ...]) -> _Outline:
    return tuple(ribbon([centre(cell) for cell in path], [0.4] * len(path)))


@lru_cache(maxsize=2000)
def _stamp(outline: _Outline, look: str, scale: float) -> Stamp:
    if look == "gone":
        edge = grown(outline, 0.3)
        strokes = [solid(edge, PALE), *(Stroke(dash, line=DARK, weight=0.24) for dash in dashes(edge, 1.1))]
    elif look == "changed":
        strokes = [solid(grown(outline, 0.35), DARK), solid(grown(outline, 0.1), VIVID)]
    elif look == "way":
        strokes = [solid(outline, VIVID)]
    elif look == "barred":
        strokes = [solid(grown(outline, 0.15), VIVID), solid(outline, WHITE)]
    else:
        strokes = [solid(grown(outline, 0.12), VIVID), solid(grown(outline, -0.06), FLOOR)]
    return make_stamp(strokes, scale, Hue.SHIFT if look in ("gone", "changed") else Hue.PLAIN)
