"""Pouring entries into columns, so that each stays whole unless that would waste much of a column."""

from collections.abc import Iterable
from typing import NamedTuple

from renderers.packet.setting import Strip, height, joined, stack

GAP = 7  # between entries, at least
_MOST_GAP = 15
_LEAST_PART = 40  # of an entry that is split


class Entry(NamedTuple):
    strips: list[Strip]
    name: str = ""  # its bookmark
    section: str = ""  # the name of the section that it opens
    continued: Strip | None = None  # what heads its second part, if it is split


Column = list[Entry]


def opened(heading: list[Strip], section: str, entries: Iterable[Entry]) -> list[Entry]:
    """The entries, with a heading that stays with the first."""
    first, *rest = entries
    strips = [*joined([*heading, *first.strips[:1]]), *first.strips[1:]]
    return [first._replace(strips=strips, section=section), *rest]


def pour(entries: Iterable[Entry], depth: float, waste: float = 0.6) -> list[Column]:
    """`waste` is the share of a column that may stay empty, to keep an entry whole."""
    columns: list[Column] = [[]]
    room = depth
    for entry in entries:
        while height(entry.strips) > room:
            cut = _cut(entry.strips, room, must=not columns[-1]) if room > waste * depth else 0
            if cut:
                columns[-1].append(entry._replace(strips=entry.strips[:cut]))
                rest = [*filter(None, [entry.continued]), *entry.strips[cut:]]
                entry = Entry(rest, continued=entry.continued)
            columns.append([])
            room = depth
        columns[-1].append(entry)
        room -= height(entry.strips) + GAP
    return columns


def _cut(strips: list[Strip], room: float, *, must: bool) -> int:
    """How many strips to leave in this column: whole paragraphs, unless one is deeper than a column."""
    used, whole, best, fitting = 0.0, height(strips), 0, 0
    for count, strip in enumerate(strips):
        if used > room:
            break
        fitting = count
        if not strip.joined and _LEAST_PART <= used <= whole - _LEAST_PART:
            best = count
        used += strip.height
    return best or (fitting if must else 0)


def draw_column(column: Column, left: float, top: float, depth: float) -> list[tuple[Entry, float]]:
    """Spare depth is shared between the entries. Gives the top of each."""
    spare = depth - sum(height(entry.strips) for entry in column)
    gap = min(_MOST_GAP, spare / max(1, len(column) - 1))
    placed = []
    for entry in column:
        placed.append((entry, top))
        top = stack(entry.strips, left, top) - gap
    return placed
