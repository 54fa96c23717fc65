"""One floor of a view as shapes in squares: all that is known before a size is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from math import dist, sin
from typing import NamedTuple

from crawl.level.model import Cell, Passage, Point, Room, Shift, Zone
from crawl.level.view import Climb, Token, View
from renderers.map.geometry import (
    Box,
    Points,
    Station,
    centre,
    encloses,
    grown,
    ribbon,
    scatter,
    smoothed,
    stations,
    tucked,
)

PRIMEVAL, WEIRD = 0, 5
HALF_WIDTH = 0.42  # of a corridor, which leaves room for a wall between two that run side by side
_ROCK = 1  # the squares of rock drawn round a shape


class Shape(NamedTuple):
    outline: tuple[Point, ...]  # hashable, so that what is drawn from it can be kept
    tech: int
    box: Box  # with its rock
    pattern: int = 0  # of its paving

    @classmethod
    def of(cls, outline: Points, tech: int, pattern: int = 0) -> "Shape":
        return cls(tuple(outline), tech, Box.around(outline).grown(_ROCK), pattern)


class Chamber(NamedTuple):
    room: Room
    shape: Shape

    def tuck(self, cell: Cell, width: int = 1, height: int = 1) -> tuple[Point, float]:
        """The middle and relative size of a thing on these squares, kept off the wall."""
        left, top, right, bottom = self.shape.box
        squares = Box(*cell, cell[0] + width, cell[1] + height)
        return tucked(self.shape.outline, squares, ((left + right) / 2, (top + bottom) / 2))


class Corridor(NamedTuple):
    passage: Passage
    shape: Shape
    door_at: Point
    door_turn: int
    unexplored: bool  # a stub, whose far room has not been seen


class Stairs(NamedTuple):
    room: int
    at: Cell
    beyond: Room | None  # None until the party has climbed them
    climb: Climb | None = None


@dataclass
class Plan:
    floor: int
    gm: bool
    chambers: list[Chamber] = field(default_factory=list)
    corridors: list[Corridor] = field(default_factory=list)
    stairs: list[Stairs] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    growing: list[Shape] = field(default_factory=list)  # rooms that are yet to stand
    growing_numbers: dict[int, Cell] = field(default_factory=dict)  # and where each is numbered
    growing_times: dict[int, int] = field(default_factory=dict)
    opening: list[tuple[Cell, Shape]] = field(default_factory=list)  # such passages, each with its middle
    coming: list[Shift] = field(default_factory=list)
    keys: dict[int, list[Passage]] = field(default_factory=dict)  # the locks whose keys lie in each room

    @property
    def shapes(self) -> list[Shape]:
        """What stands, with corridors first, as rooms are drawn over their ends."""
        return [corridor.shape for corridor in self.corridors] + [chamber.shape for chamber in self.chambers]

    @property
    def reserved(self) -> list[Shape]:
        return [shape for _, shape in self.opening] + self.growing

    @property
    def box(self) -> Box:
        boxes = [shape.box for shape in self.shapes + self.reserved]
        return Box.around([corner for box in boxes for corner in (box[:2], box[2:])] or [(0, 0), (1, 1)])

    def advancing_walls(self) -> list[list[Station]]:
        """For each wall that a coming shift will move, places along the line where it will stand."""
        outlines = {room.id: room.outline for room, _ in self.chambers}
        walls = (
            _new_wall(outlines[shift.room], shift.ground.outline)
            for shift in self.coming
            if shift.ground and shift.room in outlines
        )
        return [wall for wall in walls if wall]

    def shows_in(self, window: Box) -> bool:
        inner = window.grown(-_ROCK)
        return any(shape.box.meets(inner) for shape in self.shapes + self.reserved)

    def within(self, window: Box) -> "Plan":
        """Only what can show in the window."""
        return replace(
            self,
            chambers=[chamber for chamber in self.chambers if chamber.shape.box.meets(window)],
            corridors=[corridor for corridor in self.corridors if corridor.shape.box.meets(window)],
            growing=[shape for shape in self.growing if shape.box.meets(window)],
            opening=[(middle, shape) for middle, shape in self.opening if shape.box.meets(window)],
        )


def plans(view: View) -> dict[int, Plan]:
    """Each floor that has a room standing, from the top down."""
    standing = {room.id: room for room in view.rooms}
    rooms = {room.id: room for room in view.reserved_rooms} | standing
    floors = {floor: Plan(floor, view.gm) for floor in sorted({room.floor for room in rooms.values()})}
    patterns = zone_patterns(view.zones)
    for room in view.rooms:
        shape = Shape.of(room.outline, room.tech, patterns.get((room.zone, room.tech), 0))
        floors[room.floor].chambers.append(Chamber(room, shape))
    for passage in view.passages:
        known = [standing[end] for end in (passage.a, passage.b) if end in standing]
        if passage.kind == "stairs":
            for room in known:
                beyond, climb = standing.get(passage.beyond(room.id)), view.unclimbed.get(passage.id)
                if beyond:
                    climb = "up" if beyond.floor < room.floor else "down"
                floors[room.floor].stairs.append(Stairs(room.id, passage.end_in(room.id), beyond, climb))
        elif known and passage.cells:
            pattern = patterns.get((known[0].zone, known[0].tech), 0)
            floors[known[0].floor].corridors.append(_corridor(passage, known, pattern))
    for room in view.rooms:  # an endless level's stairs, to a floor that is not in the view
        flights = floors[room.floor].stairs
        ends: dict[Climb, Cell | None] = {"down": room.way_on, "up": room.landing}
        unjoined = [(at, way) for way, at in ends.items() if at and all(at != one.at for one in flights)]
        flights += [Stairs(room.id, at, None, way) for at, way in unjoined]
    for token in view.tokens:
        if token.room in standing:
            floors[standing[token.room].floor].tokens.append(token)
    _add_secrets(floors, view, standing)
    _add_reserved(floors, view, rooms)
    return {floor: plan for floor, plan in floors.items() if plan.chambers}


def zone_patterns(zones: Sequence[Zone]) -> dict[tuple[int, int], int]:
    """By zone and its tech level: how many zones of that level come before it, so that each is paved anew."""
    return {
        (zone.id, zone.tech): sum(other.tech == zone.tech for other in zones[:place])
        for place, zone in enumerate(zones)
    }


@lru_cache(maxsize=256)
def _new_wall(before: tuple[Point, ...], after: tuple[Point, ...]) -> list[Station]:
    floor = grown(before, -0.15)
    return [spot for spot in stations(after, 0.4) if encloses(floor, spot[:2])]


def _add_secrets(floors: dict[int, Plan], view: View, standing: dict[int, Room]) -> None:
    passages = {passage.id: passage for passage in view.reserved_passages + view.passages}
    for holder in view.rooms:
        if locks := [passages[item.opens] for item in holder.items if item.opens in passages]:
            floors[holder.floor].keys[holder.id] = locks
    for shift in view.coming:
        near = [passages[number].a for number in shift.passages if number in passages]
        for room in near if shift.room is None else [shift.room]:
            if room in standing:
                floors[standing[room].floor].coming.append(shift)


def _add_reserved(floors: dict[int, Plan], view: View, rooms: dict[int, Room]) -> None:
    for room in view.reserved_rooms:
        floors[room.floor].growing.append(Shape.of(room.outline, room.tech))
        floors[room.floor].growing_numbers[room.id] = _middle(room)
    for shift in reversed(view.coming):
        if shift.kind == "grow" and shift.room in rooms:
            floors[rooms[shift.room].floor].growing_times[shift.room] = shift.time
    for passage in view.reserved_passages:
        if passage.cells and passage.a in rooms and passage.b in rooms:
            line = [centre(cell) for cell in (passage.ends[0], *passage.cells, passage.ends[1])]
            near, middle = rooms[passage.a], passage.cells[len(passage.cells) // 2]
            floors[near.floor].opening.append((middle, Shape.of(_straight(line, 0.3), near.tech)))


def _middle(room: Room) -> Cell:
    """Where an empty room is widest open: the square with most floor round it, nearest to the middle."""
    cells, (left, top, right, bottom) = set(room.cells), Box.around(room.outline)

    def fitness(cell: Cell) -> tuple[int, float]:
        around = Box(*cell, cell[0] + 1, cell[1] + 1).grown(1).cells
        return len(cells.intersection(around)), -dist(centre(cell), ((left + right) / 2, (top + bottom) / 2))

    return max(room.cells, key=fitness)


def _corridor(passage: Passage, known: list[Room], pattern: int) -> Corridor:
    path = [passage.ends[0], *passage.cells, passage.ends[1]]
    if len(known) == 1:  # a stub of one square, which says nothing of where the rest goes
        path = (path if known[0].id == passage.a else path[::-1])[:2]
    line = [centre(cell) for cell in path]
    (x, y), (door_x, door_y) = line[:2]
    dx, dy = door_x - x, door_y - y
    if len(known) == 1:
        line.append((door_x + dx / 2, door_y + dy / 2))
    # In a square where the corridor bends, the door stands back at the room's wall.
    back = 0 if (line[2][0] - door_x) * dy == (line[2][1] - door_y) * dx else 0.5
    tech = known[0].tech
    outline = _winding(line, tech) if tech in (PRIMEVAL, WEIRD) else _straight(line, HALF_WIDTH)
    turn = {(0, 1): 0, (-1, 0): 90, (0, -1): 180}.get((round(dx), round(dy)), 270)
    door_at = door_x - dx * back, door_y - dy * back
    return Corridor(passage, Shape.of(outline, tech, pattern), door_at, turn, len(known) == 1)


def _straight(line: list[Point], half: float) -> Points:
    bends = [
        b
        for (a, b), (_, c) in pairwise(pairwise(line))
        if (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])
    ]
    return ribbon([line[0], *bends, line[-1]], [half] * (len(bends) + 2))


def _winding(line: list[Point], tech: int) -> Points:
    """A rough tunnel, or a weird one that swells and narrows like a gut."""
    line = smoothed(line, closed=False, passes=1 if tech == PRIMEVAL else 2)
    if tech == PRIMEVAL:
        return ribbon(line, [HALF_WIDTH - 0.12 * scatter(x, y) for x, y in line])
    return ribbon(line, [HALF_WIDTH - 0.05 + 0.05 * sin((x + y) * 6.28) for x, y in line])
