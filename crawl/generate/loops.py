"""Loops: further corridors between rooms that lie side by side but are a long walk apart."""

from collections.abc import Iterator
from typing import NamedTuple

from crawl.dice.streams import Dice
from crawl.generate.draft import Link, Plot
from crawl.generate.plan import Layout
from crawl.generate.rock import Rock
from crawl.level.geometry import STEPS
from crawl.level.model import Cell

_LONG_WALK = 4  # rooms


class Probe(NamedTuple):
    """A corridor driven straight out from a wall, as far as the rock allows."""

    plot: Plot
    step: Cell
    end: Cell
    length: int
    cost: float  # doors look best on an axis, and a cell looks best with one

    def cells(self, length: int) -> list[Cell]:
        (x, y), (dx, dy) = self.end, self.step
        return [(x + dx * along, y + dy * along) for along in range(1, length + 1)]


class Route(NamedTuple):
    """Two probes that meet, head on or at a corner, after so many squares of each."""

    cost: float
    first: Probe
    out: int
    second: Probe
    back: int

    def dead_ends(self) -> list[Plot]:
        return [plot for plot in (self.first.plot, self.second.plot) if plot.dead_end]

    def is_free(self, rock: Rock) -> bool:
        """Whether its rock is still there, and its rooms have no passage between them yet."""
        _, first, out, second, back = self
        corner = bool(back)  # which needs rock beyond it too
        return (
            rock.run(first.end, first.step, out + corner) == out + corner
            and rock.run(second.end, second.step, back) == back
            and all(link.beyond(first.plot) is not second.plot for link in first.plot.links)
        )

    def walk(self) -> int:
        """How many rooms apart its ends are without it, counting no further than a long walk."""
        start, goal = self.first.plot, self.second.plot
        near, far = set(start.neighbours()), set(goal.neighbours())
        if not near.isdisjoint(far):
            return 2
        return 3 if any(not far.isdisjoint(plot.neighbours()) for plot in near) else _LONG_WALK

    def cut(self, rock: Rock, *, later: bool) -> None:
        _, first, out, second, back = self
        cells = (*first.cells(out), *second.cells(back)[::-1])
        Link(first.plot, second.plot, (first.end, second.end), cells, later=later).join()
        rock.tunnel(cells)


def add_loops(plots: list[Plot], rock: Rock, rules: Layout, dice: Dice) -> None:
    """Cut the floor's loops, and keep ground for some that shifts will open."""
    routes = sorted(_routes(plots, rock, rules.longest_loop, dice), key=lambda route: route.cost)
    loops = int(len(plots) * rules.loops + dice.fraction())
    if plots[0].floor > 1 and loops > 1:
        loops -= 1  # the second flight of stairs makes one
    loops -= _cure_dead_ends(
        routes, rock, sum(plot.dead_end for plot in plots) - len(plots) * rules.dead_ends, loops
    )
    sparing = [route for route in routes if not route.dead_ends()]
    loops -= _cut_some(sparing, rock, loops, later=False)
    _cut_some(routes, rock, loops - len(plots) // 15, later=False)
    _cut_some(routes, rock, round(len(plots) * rules.spare_passages), later=True)


def _cure_dead_ends(routes: list[Route], rock: Rock, surplus: float, most: int) -> int:
    """Give dead ends a second door, and cells last of all: a cell is meant to be one."""
    loops = 0
    for walk, cells_too in ((3, False), (2, False), (3, True), (2, True)):
        for route in routes:
            if surplus < 0.5 + cells_too or loops == most:
                break
            cured = route.dead_ends()
            wanted = cured and (cells_too or all(plot.size != "cell" for plot in cured))
            if wanted and route.is_free(rock) and route.walk() >= walk:
                route.cut(rock, later=False)
                loops, surplus = loops + 1, surplus - len(cured)
    return loops


def _cut_some(routes: list[Route], rock: Rock, most: int, *, later: bool) -> int:
    """Those that save the longest walk go first."""
    loops = 0
    for walk in (_LONG_WALK, 3, 2):
        left = []
        for route in routes:
            if loops >= most:
                return loops
            if not route.is_free(rock):
                continue
            if route.walk() < walk:
                left.append(route)
            else:
                route.cut(rock, later=later)
                loops += 1
        routes = left
    return loops


def _routes(plots: list[Plot], rock: Rock, longest: int, dice: Dice) -> Iterator[Route]:
    probes = [probe for plot in plots for probe in _probes(plot, rock, longest)]
    mouths = {(probe.end, probe.step): probe for probe in probes}
    across: dict[Cell, list[tuple[Probe, int]]] = {}
    for probe in probes:
        if probe.step[0] and probe.length > 1:
            for out, cell in enumerate(probe.cells(probe.length)[1:], 2):
                across.setdefault(cell, []).append((probe, out))
    for probe in probes:
        (x, y), (dx, dy), stop = probe.end, probe.step, probe.length + 1
        if dx + dy > 0 and (facing := mouths.get(((x + dx * stop, y + dy * stop), (-dx, -dy)))):
            cost = probe.length / 3 + probe.cost + facing.cost + 3 * dice.fraction()
            yield Route(cost, probe, probe.length, facing, 0)
        for back in range(1, probe.length if dy else 0):
            for other, out in across.get((x, y + dy * (back + 1)), ()):
                if other.plot is not probe.plot and out + back <= longest:
                    cost = 1 + (out + back) / 3 + probe.cost + other.cost + 2 * dice.fraction()
                    yield Route(cost, other, out, probe, back)


def _probes(plot: Plot, rock: Rock, longest: int) -> Iterator[Probe]:
    for step in STEPS.values():
        most = plot.door_range(step)
        for offset in range(-most, most + 1):
            end = plot.box.at_wall(step, offset)
            if length := rock.run(end, step, longest):
                yield Probe(plot, step, end, length, 1.5 * (offset != 0) + 4 * (plot.size == "cell"))
