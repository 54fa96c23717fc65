"""The zones on a page: their rooms, and their names written on the bare paper beside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import groupby, product
from math import ceil, dist
from textwrap import wrap
from typing import NamedTuple

from crawl.level.model import Cell, Room, Zone
from renderers.map.geometry import Box, centre, encloses
from renderers.map.inks import DARK, Hue
from renderers.map.lettering import Words
from renderers.map.marks import Label
from renderers.map.plan import Chamber, Plan, zone_patterns

_LEADING = 1.12


class District(NamedTuple):
    """The part of a zone that is on one page."""

    zone: Zone
    chambers: list[Chamber]
    pattern: int  # of its paving

    @property
    def rooms(self) -> list[str]:
        """Its room numbers, with runs joined, such as `4–7` and `12`."""
        numbers = sorted(chamber.room.id for chamber in self.chambers)
        runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
        return [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]

    @property
    def strays(self) -> list[Room]:
        """Its rooms of another tech level."""
        return [room for room, _ in self.chambers if room.tech != self.zone.tech]


def districts(zones: Sequence[Zone], plan: Plan, window: Box) -> list[District]:
    """In the order of their first rooms."""
    known = {zone.id: zone for zone in zones}
    chambers = defaultdict(list)
    for chamber in plan.chambers:
        if chamber.room.zone in known and window.holds(chamber.room.label_at):
            chambers[chamber.room.zone].append(chamber)
    patterns = zone_patterns(zones)
    return [
        District(known[zone], rooms, patterns[zone, known[zone].tech]) for zone, rooms in chambers.items()
    ]


def zone_names(
    shown: Sequence[District], plan: Plan, window: Box, size: float, spare: Set[Cell] = frozenset()
) -> list[Label]:
    """Each zone's name on bare paper beside it, or failing that on the `spare` floor of one of its rooms."""
    plan = plan.within(window)
    covered = {
        cell
        for shape in [chamber.shape for chamber in plan.chambers] + plan.reserved
        for cell in shape.box.cells
    }
    for way in plan.corridors:
        covered.update(cell for x, y in way.passage.cells for cell in Box(x, y, x + 1, y + 1).grown(1).cells)
    labels = []
    for zone, chambers, _ in shown:
        for on_floor, block in product((False, True), _blocks(zone, size)):
            pitch = block[0].size * _LEADING
            wide, tall = ceil(max(words.width for words in block) + 0.3), ceil(len(block) * pitch - 0.1)
            spots = (
                _on_floor(chambers, wide, tall, spare)
                if on_floor
                else _on_paper(chambers, wide, tall, covered, window)
            )
            if spot := next(spots, None):
                covered.update(spot.grown(1).cells)
                x, top = spot.left + wide / 2, spot.top + (tall - (len(block) - 1) * pitch) / 2
                labels += [Label(words, (x, top + row * pitch)) for row, words in enumerate(block)]
                break
    return labels


def _blocks(zone: Zone, size: float) -> Iterator[list[Words]]:
    """Ways to set a name, from the best."""
    for share, letters in product((1, 0.78), (len(zone.name) + 1, len(zone.name) * 2 // 3 + 1, 11)):
        if 0 < len(lines := wrap(zone.name, letters, break_long_words=False)) <= 4:
            yield [Words(line, size * share, "SemiboldIt", DARK, Hue(zone.tech)) for line in lines]


def _on_paper(
    chambers: list[Chamber], wide: int, tall: int, covered: set[Cell], window: Box
) -> Iterator[Box]:
    spots = (spot for chamber in chambers for spot in _beside(chamber.shape.box, wide, tall))
    for spot in _from_the_heart(chambers, spots):
        inside = window.holds(spot[:2]) and window.holds((spot.right - 1, spot.bottom - 1))
        if inside and covered.isdisjoint(spot.cells):
            yield spot


def _on_floor(chambers: list[Chamber], wide: int, tall: int, spare: Set[Cell]) -> Iterator[Box]:
    outlines = {Box(x, y, x + wide, y + tall): room.outline for room, _ in chambers for x, y in room.cells}
    for spot in _from_the_heart(chambers, outlines):
        corners = product((spot.left + 0.1, spot.right - 0.1), (spot.top + 0.1, spot.bottom - 0.1))
        if all(cell in spare for cell in spot.cells) and all(encloses(outlines[spot], at) for at in corners):
            yield spot


def _from_the_heart(chambers: list[Chamber], spots: Iterable[Box]) -> list[Box]:
    xs, ys = zip(*(centre(chamber.room.label_at) for chamber in chambers), strict=True)
    heart = sum(xs) / len(xs), sum(ys) / len(ys)
    return sorted(
        spots, key=lambda spot: dist(heart, ((spot.left + spot.right) / 2, (spot.top + spot.bottom) / 2))
    )


def _beside(box: Box, wide: int, tall: int) -> Iterator[Box]:
    """Boxes of this size that touch the given one, with their middles abreast of it."""
    for left in range(box.left - wide // 2 + 2, box.right - wide // 2 - 1):
        yield Box(left, box.top - tall, left + wide, box.top)
        yield Box(left, box.bottom, left + wide, box.bottom + tall)
    for top in range(box.top - tall // 2 + 2, box.bottom - tall // 2 - 1):
        yield Box(box.left - wide, top, box.left, top + tall)
        yield Box(box.right, top, box.right + wide, top + tall)
