"""The zones on a page: their rooms, and their names written on the bare paper beside them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil, dist
from textwrap import wrap
from typing import NamedTuple

from crawl.level.model import Cell, Zone
from renderers.map.geometry import Box, centre
from renderers.map.inks import DARK, Hue
from renderers.map.lettering import Words
from renderers.map.marks import Label
from renderers.map.plan import Chamber, Plan

_LEADING = 1.12


class District(NamedTuple):
    """The part of a zone that is on one page."""

    zone: Zone
    chambers: list[Chamber]

    @property
    def rooms(self) -> list[str]:
        """Its room numbers, with runs joined, such as `4–7` and `12`."""
        numbers = sorted(chamber.room.id for chamber in self.chambers)
        runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
        return [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]


def districts(zones: Sequence[Zone], plan: Plan, window: Box) -> list[District]:
    """In the order of their first rooms."""
    known = {zone.id: zone for zone in zones}
    chambers = defaultdict(list)
    for chamber in plan.chambers:
        if chamber.room.zone in known and window.holds(chamber.room.label_at):
            chambers[chamber.room.zone].append(chamber)
    return [District(known[zone], members) for zone, members in chambers.items()]


def zone_names(shown: Sequence[District], plan: Plan, window: Box, size: float) -> list[Label]:
    """A name for each zone that has bare paper beside it. The legend names them all."""
    plan = plan.within(window)
    covered = {cell for shape in plan.shapes + plan.reserved for cell in shape.box.cells}
    labels = []
    for zone, chambers in shown:
        for letters in (len(zone.name) + 1, len(zone.name) * 2 // 3 + 1, 11):
            lines = wrap(zone.name, letters, break_long_words=False) or [""]
            block = [Words(line, size, "SemiboldIt", DARK, Hue(zone.tech)) for line in lines]
            wide, tall = ceil(max(words.width for words in block) + 0.4), ceil(len(block) * size * _LEADING)
            if len(block) <= 3 and (spot := _bare_spot(chambers, wide, tall, covered, window)):
                covered.update(spot.grown(1).cells)
                x, top = spot.left + wide / 2, spot.top + (tall - (len(block) - 1) * size * _LEADING) / 2
                labels += [Label(words, (x, top + n * size * _LEADING)) for n, words in enumerate(block)]
                break
    return labels


def _bare_spot(chambers: list[Chamber], wide: int, tall: int, covered: set[Cell], window: Box) -> Box | None:
    xs, ys = zip(*(centre(chamber.room.label_at) for chamber in chambers), strict=True)
    heart = sum(xs) / len(xs), sum(ys) / len(ys)
    spots = [spot for chamber in chambers for spot in _beside(chamber.shape.box, wide, tall)]
    spots.sort(key=lambda spot: dist(heart, (spot.left + wide / 2, spot.top + tall / 2)))
    for spot in spots:
        inside = window.holds(spot[:2]) and window.holds((spot.right - 1, spot.bottom - 1))
        if inside and covered.isdisjoint(spot.cells):
            return spot
    return None


def _beside(box: Box, wide: int, tall: int) -> Iterator[Box]:
    """Boxes of this size that touch the given one, with their middles abreast of it."""
    for left in range(box.left - wide // 2 + 2, box.right - wide // 2 - 1):
        yield Box(left, box.top - tall, left + wide, box.top)
        yield Box(left, box.bottom, left + wide, box.bottom + tall)
    for top in range(box.top - tall // 2 + 2, box.bottom - tall // 2 - 1):
        yield Box(box.left - wide, top, box.left, top + tall)
        yield Box(box.right, top, box.right + wide, top + tall)
