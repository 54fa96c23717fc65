"""Loops: further corridors between rooms that lie side by side but are a long walk apart."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from crawl.dice.streams import Dice
from crawl.generate.draft import Link, Plot
from crawl.generate.plan import Layout
from crawl.generate.rock import Rock
from crawl.level.geometry import STEPS, spread
from crawl.level.model import Cell


class Probe(NamedTuple):
    """A corridor driven straight out from a wall, as far as the rock allows."""

    plot: Plot
    step: Cell
    end: Cell
    length: int
    off_axis: bool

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


def add_loops(plots: list[Plot], rock: Rock, rules: Layout, dice: Dice) -> None:
    """Cut the floor's loops, and keep ground for some that shifts will open."""
    routes = sorted(_routes(plots, rock, rules.longest_loop, dice), key=lambda route: route.cost)
    loops = int(len(plots) * rules.loops + dice.fraction())
    surplus = sum(plot.dead_end for plot in plots) - round(len(plots) * rules.dead_ends)
    # Dead ends get a second door first, and cells last of all: a cell is meant to be one.
    for cells_too in (False, True):
        for route in routes:
            if surplus <= 0 or not loops:
                break
            cured = _dead_ends(route)
            wanted = cured and (cells_too or all(plot.size != "cell" for plot in cured))
            if wanted and _cut(route, rock, 3 - cells_too, later=False):
                loops, surplus = loops - 1, surplus - len(cured)
    for walk in (5, 4, 3, 2):
        for route in routes:
            if loops and not _dead_ends(route) and _cut(route, rock, walk, later=False):
                loops -= 1
    for route in routes:
        if loops > len(plots) // 15 and _cut(route, rock, 2, later=False):
            loops -= 1
    spares = round(len(plots) * rules.spare_passages)
    for walk in (4, 2):
        for route in routes:
            if spares and _cut(route, rock, walk, later=True):
                spares -= 1


def _dead_ends(route: Route) -> list[Plot]:
    return [plot for plot in (route.first.plot, route.second.plot) if plot.dead_end]


def _cut(route: Route, rock: Rock, walk: int, *, later: bool) -> bool:
    """Cut it, if the rock is still there and its rooms are at least `walk` rooms apart."""
    _, first, out, second, back = route
    if any(link.beyond(first.plot) is second.plot for link in first.plot.links):
        return False
    legs = (first.cells(out), first.step), (second.cells(back), second.step)
    if not all(rock.walled(cell, step) for cells, step in legs for cell in cells):
        return False
    if back and not rock.solid(*legs[0][0][-1], 1, 1):
        return False
    near = takewhile(lambda found: found[1] < walk, spread([first.plot], Plot.neighbours))
    if any(plot is second.plot for plot, _ in near):
        return False
    cells = (*legs[0][0], *legs[1][0][::-1])
    Link(first.plot, second.plot, (first.end, second.end), cells, later=later).join()
    rock.tunnel(cells)
    return True


def _routes(plots: list[Plot], rock: Rock, longest: int, dice: Dice) -> Iterator[Route]:
    probes = [probe for plot in plots for probe in _probes(plot, rock, longest)]
    mouths = {(probe.end, probe.step): probe for probe in probes}
    across: dict[Cell, list[tuple[Probe, int]]] = {}
    for probe in probes:
        if probe.step[0]:
            for out, cell in enumerate(probe.cells(probe.length)[1:], 2):
                across.setdefault(cell, []).append((probe, out))
    for probe in probes:
        *cells, stop = probe.cells(probe.length + 1)
        facing = mouths.get((stop, (-probe.step[0], -probe.step[1])))
        if facing and probe.step > (0, 0):
            cost = probe.length / 2 + 1.5 * (probe.off_axis + facing.off_axis) + 3 * dice.fraction()
            yield Route(cost, probe, probe.length, facing, 0)
        for back, cell in enumerate(cells[1:] if probe.step[1] else (), 1):
            for other, out in across.get(cell, ()):
                if other.plot is not probe.plot and out + back <= longest:
                    cost = 2 + (out + back) / 2 + 1.5 * (probe.off_axis + other.off_axis)
                    yield Route(cost + 2 * dice.fraction(), other, out, probe, back)


def _probes(plot: Plot, rock: Rock, longest: int) -> Iterator[Probe]:
    for step in STEPS.values():
        most = 0 if plot.size == "round" else plot.box.breadth(step) - 1  # never in a corner
        for offset in range(-most, most + 1):
            x, y = end = plot.box.at_wall(step, offset)
            length = 0
            while length < longest and rock.walled((x := x + step[0], y := y + step[1]), step):
                length += 1
            if length:
                yield Probe(plot, step, end, length, offset != 0)
