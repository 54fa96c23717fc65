"""What stops sight on a floor: walls that follow the drawn floor's edge, and doors from wall to wall.

The walls are the closed edges of all the floor joined together, so they can have no gap.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import dist
from typing import NamedTuple

from crawl.level.geometry import edges
from crawl.level.model import Cell, Passage, Point
from renderers.export.polygons import joined, shared, swollen
from renderers.map.geometry import Box, Points, moved, square_at, turned
from renderers.map.plan import Corridor, Plan

IN_THE_INK = 0.06  # squares beyond the floor, so that players see a wall's face
_REACH = 0.9  # of a door from its middle: further than any corridor's wall
_SNAP = 0.02  # a door's end this near a corner takes the corner
_TOUCHING = 0.003
_COLUMN = [(-0.24, -0.24), (0.24, -0.24), (0.24, 0.24), (-0.24, 0.24)]


class Door(NamedTuple):
    passage: Passage
    ends: tuple[Point, Point]


class Barriers(NamedTuple):
    walls: list[list[Point]]  # lines, which break wherever a door meets them
    doors: list[Door]


class _Spot(NamedTuple):
    """A place on one of the rings."""

    ring: int
    side: int
    along: float
    at: Point


class _Rings:
    """The floor's edges, filed by square, and the places where they are to be broken."""

    def __init__(self, rings: list[list[Point]]) -> None:
        self.rings = rings
        self.breaks: dict[int, set[_Spot]] = defaultdict(set)
        self._near: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
        for number, ring in enumerate(rings):
            for side, ends in enumerate(edges(ring)):
                for cell in Box.around(ends).grown(1).cells:
                    self._near[cell].append((number, side))

    def _sides_near(self, point: Point) -> Iterator[tuple[int, int, Point, Point]]:
        for number, side in self._near[square_at(point)]:
            ring = self.rings[number]
            yield number, side, ring[side], ring[(side + 1) % len(ring)]

    def nearest(self, point: Point) -> _Spot | None:
        spots = []
        for ring, side, (x, y), (to_x, to_y) in self._sides_near(point):
            dx, dy = to_x - x, to_y - y
            along = max(0, min(1, ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy)))
            spots.append(_Spot(ring, side, along, (x + dx * along, y + dy * along)))
        return min(spots, key=lambda spot: dist(spot.at, point), default=None)

    def hit(self, point: Point, heading: Point) -> _Spot | None:
        """The first wall within reach in this direction."""
        spots = []
        for ring, side, (x, y), (to_x, to_y) in self._sides_near(point):
            dx, dy, east, south = to_x - x, to_y - y, x - point[0], y - point[1]
            if abs(slant := heading[0] * dy - heading[1] * dx) > 1e-9:
                along = (east * heading[1] - south * heading[0]) / slant
                if -1e-9 <= along <= 1 + 1e-9 and 0 < (east * dy - south * dx) / slant <= _REACH:
                    spots.append(_Spot(ring, side, along, (x + dx * along, y + dy * along)))
        return min(spots, key=lambda spot: dist(spot.at, point), default=None)

    def break_at(self, spot: _Spot) -> Point:
        ring = self.rings[spot.ring]
        for side in (spot.side, (spot.side + 1) % len(ring)):
            if dist(spot.at, ring[side]) < _SNAP:
                spot = _Spot(spot.ring, side, 0, ring[side])
        self.breaks[spot.ring].add(spot)
        return spot.at

    def lines(self) -> Iterator[list[Point]]:
        for number, ring in enumerate(self.rings):
            corners = {_Spot(number, side, 0, corner) for side, corner in enumerate(ring)}
            yield from _broken(sorted(corners | self.breaks[number]), self.breaks[number])


def _broken(ring: list[_Spot], breaks: set[_Spot]) -> list[list[Point]]:
    """A ring in pieces. They meet head to head and tail to tail: dd-import mishandles head to tail."""
    first = ring.index(min(breaks, default=ring[0]))
    lines = [[ring[first].at]]
    for spot in ring[first + 1 :] + ring[: first + 1]:
        lines[-1].append(spot.at)
        if spot in breaks and spot != ring[first]:
            lines.append([spot.at])
    if len(lines) % 2 and len(lines) > 1:
        longest = max(range(len(lines)), key=lambda index: len(lines[index]))
        line = lines[longest]
        lines[longest : longest + 1] = [line[: len(line) // 2 + 1], line[len(line) // 2 :]]
    return [line[::-1] if index % 2 else line for index, line in enumerate(lines)]


def barriers(plan: Plan) -> Barriers:
    rooms = {room.id: swollen(shape.outline, IN_THE_INK) for room, shape in plan.chambers}
    ways = [swollen(way.shape.outline, IN_THE_INK) for way in plan.corridors]
    rings = _Rings(joined([*rooms.values(), *ways]))
    doors = []
    for way, outline in zip(plan.corridors, ways, strict=True):
        if way.passage.kind != "open":
            one, other = _doorway(rings, way) or _mouth(rings, rooms[way.passage.a], outline)
            doors.append(Door(way.passage, (rings.break_at(one), rings.break_at(other))))
    return Barriers([*rings.lines(), *_columns(plan)], doors)


def _doorway(rings: _Rings, way: Corridor) -> tuple[_Spot, _Spot] | None:
    """The walls on either side of a door, where it is drawn. A secret one has no such place."""
    one, other = (rings.hit(way.door_at, side) for side in turned([(-1, 0), (1, 0)], way.door_turn))
    return (one, other) if one and other and way.passage.kind != "secret" else None


def _mouth(rings: _Rings, room: Points, corridor: Points) -> tuple[_Spot, _Spot]:
    """Where a corridor breaks through a room's wall. A door here casts the same shadow as the wall."""
    spots = [
        spot
        for piece in shared(room, corridor)
        for corner in piece
        if (spot := rings.nearest(corner)) and dist(spot.at, corner) < _TOUCHING
    ]
    return max(combinations(spots, 2), key=lambda pair: dist(pair[0].at, pair[1].at))


def _columns(plan: Plan) -> Iterator[list[Point]]:
    """A column that has a room's light on it is left out, or the room would be dark."""
    for chamber in plan.chambers:
        for prop in chamber.room.props:
            if prop.kind == "column":
                middle, _ = chamber.tuck(prop.at, prop.width, prop.height)
                if all(dist(middle, light.at) > 0.4 for light in chamber.room.lights):
                    yield moved([*_COLUMN, _COLUMN[0]], *middle)
