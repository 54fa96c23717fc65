"""The sheet that a pencil keeps: the clock, what each PC carries, and how the rivals fare."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import ceil

from crawl.gametime import HOUR, MINUTE, clock, span
from crawl.level.model import Level, Shift
from renderers.key_rules import LevelRules
from renderers.packet.book import GUTTER, Book
from renderers.packet.cast import d100_table
from renderers.packet.setting import Run, Setter, Strip, height, stack
from renderers.pen import FAINT, INK, Box, Pen

_LINE = 15.5  # to write on
_MOST_ROWS = 24
_HEADING = 20
_RIVALS_A_COLUMN = 8
_ROOMS_A_ROW = 15
_MOST_ROOMS = 90
_SCORES = {"quest": "GP", "escape": "GP", "exploration": "Points", "adventure": "Points"}


def draw_tally(
    book: Book, level: Level, shifts: Sequence[Shift], rules: LevelRules, rivals: list[str]
) -> None:
    book.bookmark("Tally")
    book.head("Tally")
    box = book.body
    box = box._replace(top=_clock(book.pen, box, level, shifts) - 4)
    if rivals:
        box = box._replace(bottom=_rivals(book, box, _keyed(level, shifts), rules, rivals) + 8)
    _carried(book.pen, box, _score(rules))
    book.turn()


def _score(rules: LevelRules) -> str:
    """What is tallied for each Player."""
    return _SCORES.get(rules.mode.layout, "Kills")


def _keyed(level: Level, shifts: Sequence[Shift]) -> list[int]:
    """The rooms that can stand before the game ends."""
    grown = {shift.room for shift in shifts}
    return sorted(room.id for room in level.rooms if not room.later or room.id in grown)


def _clock(pen: Pen, box: Box, level: Level, shifts: Sequence[Shift]) -> float:
    """A row of 60 boxes for each hour, or for each ten minutes of a short game. Gives where it ends."""
    step, group = (10, 6) if level.limit <= HOUR else (MINUTE, 10)
    # A floor of an endless level has a sheet of its own, from the hour in which it was reached.
    first, end = level.start // HOUR * HOUR, min(level.limit, level.horizon) if level.storeys else level.limit
    rows = min(_MOST_ROWS, ceil((end - first) / step / 60))
    aside = f"a box is {span(step)}; ▼ is a shift, by number, and its tell comes {span(level.tick)} before"
    top = stack(Setter(pen, 8, box.width).heading("Clock", aside), box.left, box.top)
    pitch, left = (24 if rows <= 12 else 15), box.left + 26
    wide, tall = (box.right - left) / 60, pitch * 0.52
    due = defaultdict(list)
    for shift in shifts:
        due[ceil((shift.time - first) / step) - 1].append(str(shift.id))
    for place in range(min(rows * 60, ceil((level.limit - first) / step))):
        row, column = divmod(place, 60)
        x, y = left + column * wide, top - (row + 1) * pitch
        if not column:
            pen.write(clock(first + place * step), (left - 4, y + tall / 2 - 3), 9, "Black", align=1)
        pen.outline(Box(x, y, x + wide, y + tall))
        if column % group == group - 1:
            pen.outline(Box(x - (group - 1) * wide, y, x + wide, y + tall), INK, 0.7)
        elif column and column % group == 0:
            minutes = f":{place * step // MINUTE % 60:02}"
            pen.write(minutes, (x + 0.7, y + tall / 2 - 1.8), 5.4, "", FAINT)
        if place in due:
            pen.write("▼", (x + wide, y + tall + 0.6), 6, "", pen.accent, align=0.75)
            if level.tick >= group * step:  # or there is no room between one tick and the next
                at, room = (x + wide - 5, y + tall + 1.2), wide * (group - 1)
                pen.write(", ".join(due[place]), at, 6.5, "Semibold", pen.accent, room=room, align=1)
    return top - rows * pitch - 6


def _rivals(book: Book, box: Box, rooms: list[int], rules: LevelRules, names: list[str]) -> float:
    """Along the foot of the box, beside their d100 table. Gives where it begins."""
    pen, setter = book.pen, Setter(book.pen, 8, box.width * 0.38)
    table = d100_table(setter, rules).strips
    if rules.mode.layout in ("quest", "escape"):
        table += _crossed(setter, rooms[:_MOST_ROOMS], both_ways=rules.mode.layout == "quest")
    columns = ceil(len(names) / _RIVALS_A_COLUMN)
    rows = ceil(len(names) / columns)
    top = box.bottom + max(rows * _LINE + 9, height(table))
    stack(Setter(pen, 8, box.width).heading("Rivals"), box.left, top + _HEADING)
    stack(table, box.right - setter.width, top)
    width = (box.width - setter.width) / columns
    shares = {
        "": 0.2,
        "Rolls made": 0.34,
        _score(rules): 0.28,
        "Fate": 0.18,
    }
    if columns > 1:
        shares = {"": 0.6, "Fate": 0.4}
    for column in range(columns):
        left = box.left + column * width
        lines = Box(left, top - 9 - rows * _LINE, left + width - GUTTER, top)
        _ruled(pen, lines, shares)
        for row, name in enumerate(names[column * rows : (column + 1) * rows], 1):
            pen.write(name, (left, top - 4.5 - row * _LINE), 9, "Semibold", room=shares[""] * lines.width - 3)
    return top + _HEADING


def _crossed(setter: Setter, rooms: list[int], *, both_ways: bool) -> list[Strip]:
    """A box for each room, since a room causes rolls only once each way."""
    pen, side = setter.pen, setter.width / _ROOMS_A_ROW

    def draw(first: int, left: float, top: float) -> None:
        for place, room in enumerate(rooms[first : first + _ROOMS_A_ROW]):
            x = left + place * side
            pen.outline(Box(x, top - side, x + side, top))
            pen.write(str(room), (x + side / 2, top - side / 2 - 2.5), 7, "", FAINT, align=0.5)

    advice = "Strike / going in, and \\ coming out." if both_ways else "Strike each as it is rolled for."
    rows = [Strip(side, partial(draw, first)) for first in range(0, len(rooms), _ROOMS_A_ROW)]
    return [*setter.text(setter.label("Rooms crossed"), Run(advice, "It", FAINT)), setter.gap(), *rows]


def _carried(pen: Pen, box: Box, score: str) -> None:
    aside = "the limit is the most stone that the Avatar can carry"
    top = stack(Setter(pen, 8, box.width).heading(f"{score} and weight", aside), box.left, box.top)
    rows = 2 if top - box.bottom > 260 else 1
    columns = 3 if rows == 2 else 4
    wide, tall = (box.width + 8) / columns, (top - box.bottom + 6) / rows
    for place in range(rows * columns):
        left, upper = box.left + place % columns * wide, top - place // columns * tall
        _card(pen, Box(left, upper - tall + 6, left + wide - 8, upper), score)


def _card(pen: Pen, card: Box, score: str) -> None:
    """One PC's."""
    head, foot = card._replace(bottom=card.top - 24), card._replace(top=card.bottom + 17)
    for band in (head, foot):
        pen.fill(band, pen.tint(0.075))
    for label, share in (("PC", 0), ("LP", 0.56), ("Limit", 0.8)):
        pen.write(label, (card.left + share * card.width + 3, card.top - 8), 6.5, "Semibold", FAINT)
    pen.write("Total", (card.left + 3, card.bottom + 6), 7.5, "Semibold")
    _ruled(
        pen, card._replace(top=head.bottom, bottom=foot.top), {"Carrying": 0.56, score: 0.24, "Stone": 0.2}
    )
    for share in (0.56, 0.8):
        x = card.left + share * card.width
        pen.outline(Box(x, card.bottom, x, card.top))
    pen.outline(card, INK, 0.7)


def _ruled(pen: Pen, box: Box, shares: dict[str, float]) -> None:
    """Lines to write on, under small headings."""
    left = box.left
    for title, share in shares.items():
        pen.write(title, (left + 3, box.top - 7), 6.5, "Semibold", FAINT)
        if left > box.left:
            pen.outline(Box(left, box.bottom, left, box.top))
        left += share * box.width
    lines = max(1, int((box.height - 9) / _LINE + 0.01))
    for line in range(lines + 1):
        pen.rule(box.left, box.right, box.bottom + line * (box.height - 9) / lines)
