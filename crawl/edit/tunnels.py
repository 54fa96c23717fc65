"""Finding rock for a new passage, in a level that is already built."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from crawl.edit.bench import Bench
from crawl.level.geometry import STEPS, cut_squares, enclosed
from crawl.level.model import Cell, Room

LONGEST = 40  # squares
_TURN = 4  # costs as much as this many squares


class Route(NamedTuple):
    ends: tuple[Cell, Cell]
    cells: tuple[Cell, ...]


class Mouth(NamedTuple):
    """A square inside a wall, the step through that wall, and how ill a door would look there."""

    end: Cell
    step: Cell
    cost: int

    @property
    def outside(self) -> Cell:
        return self.end[0] + self.step[0], self.end[1] + self.step[1]


class Digger:
    """Reserved ground counts as taken, so a new passage is clear of every shift."""

    def __init__(self, bench: Bench, start: Room, *, heeds_walls: bool = True) -> None:
        self.bench, self.start, self.heeds_walls = bench, start, heeds_walls
        self.rooms = {room.id: room for room in bench.level.rooms if room.floor == start.floor}
        self._owners: dict[Cell, int] = {}  # a room's id, or 0 for a passage
        for room in self.rooms.values():
            self._owners |= dict.fromkeys((*room.cells, *enclosed(room.outline)), room.id)
        for way in bench.level.passages:
            self._owners |= dict.fromkeys(way.cells if way.a in self.rooms else (), 0)
        self._reached = self._dig()

    def route(self, goal: Room) -> Route | None:
        if goal.floor != self.start.floor:
            return self._stairs(goal)
        found = []
        for mouth in self._mouths(goal):
            (x, y), (dx, dy) = mouth.outside, mouth.step
            inward = (-dx, -dy)
            # Either the two walls share one square of rock, or the passage comes straight at the door.
            if self._reached.get((mouth.outside, inward), (0, ()))[1][1:] == (mouth.outside,):
                cost, path = self._reached[mouth.outside, inward]
                found.append((cost + mouth.cost, Route((path[0], mouth.end), path[1:])))
            elif self._is_clear(mouth.outside, {goal.id}):
                for step in STEPS.values():
                    if step != mouth.step and (way := self._reached.get(((x + dx, y + dy), step))):
                        cost, path = way
                        if len(path) > 2 or step == inward:
                            route = Route((path[0], mouth.end), (*path[1:], mouth.outside))
                            found.append((cost + mouth.cost + _TURN * (step != inward), route))
        return min(found)[1] if found else None

    def _dig(self) -> dict[tuple[Cell, Cell], tuple[int, tuple[Cell, ...]]]:
        """The cheapest path to each square and heading. It begins with the square inside the room."""
        reached: dict[tuple[Cell, Cell], tuple[int, tuple[Cell, ...]]] = {}
        queue: list[tuple[int, tuple[Cell, ...], Cell]] = []
        for mouth in self._mouths(self.start):
            heappush(queue, (mouth.cost, (mouth.end, mouth.outside), mouth.step))
        while queue:
            cost, path, step = heappop(queue)
            if (path[-1], step) in reached:
                continue
            reached[path[-1], step] = cost, path
            at_door = len(path) == 2
            if len(path) > LONGEST or (at_door and not self._is_clear(path[-1], {self.start.id})):
                continue
            for turn in [step] if at_door else STEPS.values():
                ahead = path[-1][0] + turn[0], path[-1][1] + turn[1]
                if ahead != path[-2] and (ahead, turn) not in reached and self._is_clear(ahead, set()):
                    heappush(queue, (cost + 1 + _TURN * (turn != step), (*path, ahead), turn))
        return reached

    def _is_clear(self, cell: Cell, but_for: set[int]) -> bool:
        x, y = cell
        near = (self._owners.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return all(owner is None or owner in but_for for owner in near)

    def _mouths(self, room: Room) -> Iterator[Mouth]:
        """Never in a corner or beside another passage, and by choice in the middle of a straight wall."""
        floor, cut = set(room.cells), cut_squares(room.outline)
        xs, ys = zip(*room.cells, strict=True)
        clear, chief = self.bench.clear_floor(room), room.props[0].cells if room.props else ()
        for x, y in sorted(self._doorsteps(room)):
            for dx, dy in STEPS.values():
                posts = [(x + dy, y + dx), (x - dy, y - dx)]
                beyond = [(across + dx, down + dy) for across, down in ((x, y), *posts)]
                further = [self._owners.get((across + dx, down + dy)) for across, down in beyond]
                rock = not any(cell in self._owners for cell in beyond) and 0 not in further
                if rock and floor.issuperset(posts):
                    off = abs(2 * y - min(ys) - max(ys)) if dx else abs(2 * x - min(xs) - max(xs))
                    in_the_way = 8 * ((x, y) not in clear) + LONGEST * ((x, y) in chief)
                    yield Mouth((x, y), (dx, dy), off // 2 + 6 * ((x, y) in cut) + in_the_way)

    def _doorsteps(self, room: Room) -> set[Cell]:
        """Furniture can make way for a door, but an advancing wall cannot."""
        shifts = self.bench.shifts_of(room.id) if self.heeds_walls else []
        grounds = (shift.ground.cells for shift in shifts if shift.ground)
        ends = (way.end_in(room.id) for way in self.bench.ways(room.id))
        return set(room.cells).intersection(*grounds).difference(room.marks, ends)

    def _stairs(self, goal: Room) -> Route | None:
        if abs(goal.floor - self.start.floor) > 1:
            return None
        shared = self._doorsteps(self.start) & self._doorsteps(goal)
        shared &= self.bench.clear_floor(self.start) & self.bench.clear_floor(goal)
        shared -= cut_squares(self.start.outline) | cut_squares(goal.outline)
        return Route((min(shared), min(shared)), ()) if shared else None
