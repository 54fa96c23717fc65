"""Laying out a floor: each piece of the plan is set against those before it, where it sits best."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import fsum, isqrt, sqrt
from typing import NamedTuple

from crawl.dice.streams import Dice
from crawl.generate.draft import Box, Link, Plot, VetoError, standing
from crawl.generate.loops import add_loops
from crawl.generate.plan import Layout, Piece, piece_of
from crawl.generate.rock import Rock
from crawl.level.geometry import STEPS
from crawl.level.model import Cell

PAGE = 0.82  # width over height, of a portrait page between its title and its legend
_FILL = 0.72  # of the page, by rooms and their walls
_OUTER_ROOMS = 36
_WALLS_TRIED = 24
_CHOICES = 7  # places compared for each piece
_PATIENCE = 7  # pieces that a wall may turn down before it is left blank


class Site(NamedTuple):
    """Where a new room could go: through this wall of its parent, down a straight corridor."""

    parent: Plot
    step: Cell
    offset: int  # of the door from the parent's axis
    gap: int
    box: Box

    def corridor(self) -> list[Cell]:
        (x, y), (dx, dy) = self.parent.box.at_wall(self.step, self.offset), self.step
        return [(x + dx * along, y + dy * along) for along in range(self.gap + 2)]

    def mirrored(self, parent: Plot, sideways: bool) -> "Site":
        """The same way off another parent (or this one), with east for west or else north for south."""
        east, south = (-1, 1) if sideways else (1, -1)
        x, y, rx, ry = self.box
        box = Box(
            parent.box.x + east * (x - self.parent.box.x),
            parent.box.y + south * (y - self.parent.box.y),
            rx,
            ry,
        )
        offset = self.offset * (south if self.step[0] else east)
        return Site(parent, (self.step[0] * east, self.step[1] * south), offset, self.gap, box)


class Wall(NamedTuple):
    """A wall that can still be built against. Those nearest the middle of the page come first."""

    turn: float
    order: int
    plot: Plot
    step: Cell
    refusals: int = 0


def lay_out_floor(floor: int, pieces: list[Piece], rules: Layout, dice: Dice) -> list[Plot]:
    """Rooms round the origin, all joined, with ground kept for what will grow."""
    mason = Mason(floor, pieces, rules, dice)
    built, reserved, rooms = 1, 0, sum(piece.rooms for piece in pieces)
    for piece in pieces[1:]:
        # A small floor grows at its edges. A large one keeps ground inside too, for its inner zones.
        if rooms - built > _OUTER_ROOMS and reserved + 1 < built * rules.spare_rooms and piece.form != "row":
            mason.reserve()
            reserved += 1
        mason.build(piece)
        built += piece.rooms
    add_loops(standing(mason.plots), mason.rock, rules, dice)
    for _ in range(round(rooms * rules.spare_rooms) - reserved):
        mason.reserve()
    return mason.plots


class Mason:
    def __init__(self, floor: int, pieces: list[Piece], rules: Layout, dice: Dice) -> None:
        self.floor, self.rules, self.dice = floor, rules, dice
        stride = 2 * max(piece.radii[0] for piece in pieces) + max(*rules.corridors, rules.longest_loop) + 3
        self.rock = Rock(stride * (isqrt(2 * len(pieces)) + 4))
        self.plots: list[Plot] = []
        self._walls: list[Wall] = []
        self._twins: dict[Plot, Plot] = {}
        self._order = count()
        area = sum(piece.rooms * 4 * (piece.radii[0] + 1) * (piece.radii[1] + 1) for piece in pieces)
        self._half_height = sqrt(area / _FILL / PAGE) / 2
        length, width = pieces[0].radii
        self._add(Plot(floor, Box(0, 0, width, length), pieces[0].size, next(self._order)))

    def build(self, piece: Piece) -> None:
        """Rooms that cannot go in together go in one by one."""
        sites = self._row(piece) if piece.form == "row" else self._best(piece)
        self._cut(sites, piece, later=False)
        if sites and piece.form == "wings":
            self._twins |= zip(self.plots[-2:], self.plots[:-3:-1], strict=True)
        if not sites and piece.form == "single":
            raise VetoError("A room found no place.")
        for _ in range(piece.rooms - len(sites)):
            self.build(piece._replace(form="single", rooms=1))

    def reserve(self) -> None:
        piece = piece_of(self.dice.pick(("chamber", "chamber", "round")), self.rules, self.dice, min)
        self._cut(self._best(piece), piece, later=True)

    def _add(self, plot: Plot) -> None:
        self.plots.append(plot)
        self.rock.cut(plot.box)
        if not plot.later and plot.size != "cell":
            for step in STEPS.values():
                x, y = plot.box.at_wall(step)
                turn = max(abs(x) / PAGE, abs(y)) + 4 * self.dice.fraction()
                heappush(self._walls, Wall(turn, next(self._order), plot, step))

    def _cut(self, sites: list[Site], piece: Piece, *, later: bool) -> None:
        number = next(self._order)
        for site in sites:
            plot = Plot(self.floor, site.box, piece.size, number, later)
            start, *cells, end = site.corridor()
            Link(site.parent, plot, (start, end), tuple(cells), later=later).join()
            self.rock.tunnel(cells)
            self._add(plot)

    def _best(self, piece: Piece) -> list[Site]:
        """The best of the first few places where the piece fits, or nothing."""
        single = piece.form == "single"
        choices: list[list[Site]] = []
        tried: list[Wall] = []
        on_page = 0
        while self._walls and on_page < _CHOICES and (len(tried) < _WALLS_TRIED or (single and not choices)):
            wall = heappop(self._walls)
            if self._is_blank(wall):
                sites = list(filter(self._fits, self._offers(wall, piece)))
                found = [[site] for site in sites] if single else list(self._paired(sites))
                on_page += sum(all(_extent(site.box) <= self._half_height for site in each) for each in found)
                choices += found
                refused = single and not sites
                tried.append(
                    Wall(wall.turn + refused, wall.order, wall.plot, wall.step, wall.refusals + refused)
                )
        for wall in tried:
            if wall.refusals < _PATIENCE:
                heappush(self._walls, wall)
        return max(choices, key=lambda sites: fsum(map(self._merit, sites)), default=[])

    def _is_blank(self, wall: Wall) -> bool:
        """Whether there is room for even a cell somewhere along it."""
        box, (dx, dy) = wall.plot.box, wall.step
        most = wall.plot.door_range(wall.step)
        for offset in (0, -most, most):
            x, y = box.at_wall(wall.step, offset)
            if self.rock.solid(x + 3 * dx, y + 3 * dy, 2, 2):
                return True
        return False

    def _offers(self, wall: Wall, piece: Piece) -> Iterator[Site]:
        """On the axis first, then with one side flush with the parent's, or pushed further along."""
        parent, step, dice = wall.plot, wall.step, self.dice
        reach, breadth = piece.radii if dice.chance(0.55) else piece.radii[::-1]
        door_range = parent.door_range(step)
        slide_range = 0 if piece.size == "round" else breadth - 1
        side = dice.pick((-1, 1))
        flush = abs(parent.box.breadth(step) - breadth)
        for shift in dict.fromkeys((0, side * flush, -side * (door_range + slide_range))):
            # The door keeps to the new room's axis if it can, and else to the parent's.
            for offset in (shift, 0, max(-door_range, min(door_range, shift))):
                if abs(offset) <= door_range and abs(shift - offset) <= slide_range:
                    yield _site(parent, step, offset, shift, dice.pick(self.rules.corridors), reach, breadth)
                    break

    def _paired(self, sites: list[Site]) -> Iterator[list[Site]]:
        """Each with its mirror image: off its parent's twin, to lengthen a wing, or off its parent."""
        for site in sites:
            twin = self._twins.get(site.parent)
            images = [site.mirrored(twin, twin.box.y == site.parent.box.y)] if twin else []
            images += (site.mirrored(site.parent, sideways) for sideways in (True, False))
            for image in images:
                crossed = site.parent.box.apart(image.box) < site.parent.box.apart(site.box)
                if not crossed and site.box.is_clear_of(image.box) and self._fits(image):
                    yield [site, image]

    def _row(self, piece: Piece) -> list[Site]:
        """Cells down one side of the gallery just built, or facing each other across it."""
        gallery = self.plots[-1]
        steps = [(0, -1), (0, 1)] if gallery.box.rx > gallery.box.ry else [(-1, 0), (1, 0)]
        half = max(gallery.box.rx, gallery.box.ry)
        rows = []
        for first in (1 - half, half - 1):
            offsets = range(first, half, 4) if first < 0 else range(first, -half, -4)
            sides = [[_site(gallery, step, at, at, 1, *piece.radii) for at in offsets] for step in steps]
            rows += [[site for site in side if self._fits(site)][: piece.rooms] for side in sides]
            pairs = [pair for pair in zip(*sides, strict=True) if all(map(self._fits, pair))]
            rows.append([site for pair in pairs[: piece.rooms // 2] for site in pair])
        return max(rows, key=lambda row: (len(row), fsum(map(self._merit, row))))

    def _fits(self, site: Site) -> bool:
        x, y, rx, ry = site.box
        if not self.rock.solid(x, y, rx + 1, ry + 1):
            return False
        return self.rock.run(site.parent.box.at_wall(site.step, site.offset), site.step, site.gap) == site.gap

    def _merit(self, site: Site) -> float:
        box = site.box
        extent = _extent(box)
        on_axis = site.parent.box.x == box.x or site.parent.box.y == box.y
        return (
            9 * self.rock.snugness(box)
            + 1.6 * on_axis
            + 0.35 * site.gap  # a corridor stands clear of its parent, and must not lose by it
            - 1.5 * max(0, extent - self._half_height)
            - 0.05 * extent
            + self.dice.fraction()
        )


def _extent(box: Box) -> float:
    """Half the height of the smallest page that holds it."""
    return max((abs(box.x) + box.rx) / PAGE, abs(box.y) + box.ry)


def _site(parent: Plot, step: Cell, offset: int, shift: int, gap: int, reach: int, breadth: int) -> Site:
    x, y = parent.box.at_wall(step, shift)
    out = gap + reach + 1
    if step[0]:
        return Site(parent, step, offset, gap, Box(x + step[0] * out, y, reach, breadth))
    return Site(parent, step, offset, gap, Box(x, y + step[1] * out, breadth, reach))
