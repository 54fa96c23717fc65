"""Plane geometry in squares, with y to the south. Polygons run clockwise."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, copysign, cos, floor, hypot, radians, sin
from typing import NamedTuple

from crawl.level.model import Cell, Point

Points = Sequence[Point]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys)))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right))

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class Station(NamedTuple):
    """A place on a wall, and the way that the wall runs there."""

    x: float
    y: float
    dx: float
    dy: float

    def at(self, along: float, out: float) -> Point:
        return self.x + self.dx * along + self.dy * out, self.y + self.dy * along - self.dx * out


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def square_at(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def scatter(x: float, y: float, salt: int = 0) -> float:
    """A number from 0 to 1 that looks random but depends on the place alone, so texture betrays nothing."""
    mixed = (round(x * 64) * 374761393 + round(y * 64) * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 13) * 1274126177) & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) / 2**32


def turned(points: Points, degrees: float) -> list[Point]:
    """Turned clockwise about the origin."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [(x * c - y * s, x * s + y * c) for x, y in points]


def moved(points: Points, dx: float, dy: float) -> list[Point]:
    return [(x + dx, y + dy) for x, y in points]


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Part of a circle. Angles are degrees clockwise from east."""
    count = max(3, round(abs(end - start) / 360 * min(48, 8 + 60 * radius)))
    angles = (radians(start + (end - start) * step / count) for step in range(count + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def smoothed(points: Points, *, closed: bool, passes: int = 2) -> list[Point]:
    """The line with its corners cut again and again, which makes a smooth curve."""
    line = list(points)
    for _ in range(passes):
        cut = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(line + line[:1] if closed else line)
            for share in (0.25, 0.75)
        ]
        line = cut if closed else [line[0], *cut, line[-1]]
    return line


def _sides(polygon: Points) -> list[tuple[float, float, float, float, float]]:
    """Where each side starts, its direction and its length."""
    return [
        (x, y, (to_x - x) / length, (to_y - y) / length, length)
        for (x, y), (to_x, to_y) in pairwise([*polygon, polygon[0]])
        if (length := hypot(to_x - x, to_y - y)) > 1e-6
    ]


@lru_cache(maxsize=512)
def _corners(polygon: tuple[Point, ...]) -> list[Station]:
    """Each corner, scaled so that going `out` from all of them keeps the sides parallel."""
    sides = _sides(polygon)
    mitred = []
    for (_, _, last_dx, last_dy, _), (x, y, dx, dy, _) in pairwise([sides[-1], *sides]):
        # The least spread stops a needle-sharp corner from throwing a long spike.
        spread = max(0.5, 1 + last_dx * dx + last_dy * dy)
        mitred.append(Station(x, y, (last_dx + dx) / spread, (last_dy + dy) / spread))
    return mitred


def grown(polygon: Points, by: float) -> list[Point]:
    return [(x + dy * by, y - dx * by) for x, y, dx, dy in _corners(tuple(polygon))]


def stations(polygon: Points, gap: float) -> list[Station]:
    """Evenly spaced places round a polygon, about `gap` apart."""
    sides = _sides(polygon)
    perimeter = sum(side[-1] for side in sides)
    gap = perimeter / max(3, round(perimeter / gap))
    found, ahead = [], gap / 2
    for x, y, dx, dy, length in sides:
        while ahead < length:
            found.append(Station(x + dx * ahead, y + dy * ahead, dx, dy))
            ahead += gap
        ahead -= length
    return found


def ribbon(line: Points, halves: Sequence[float]) -> list[Point]:
    """The polygon that reaches `halves[i]` to either side of each point of a line."""
    first, last = (Station(*_sides(end)[0][:4]) for end in (line[:2], line[:-3:-1]))
    middle = list(zip(_corners(tuple(line))[1:-1], halves[1:-1], strict=True))
    return [
        first.at(0, halves[0]),
        *(corner.at(0, half) for corner, half in middle),
        last.at(0, -halves[-1]),
        last.at(0, halves[-1]),
        *(corner.at(0, -half) for corner, half in reversed(middle)),
        first.at(0, -halves[0]),
    ]


def dashes(polygon: Points, gap: float) -> list[list[Point]]:
    """Short lengths of a polygon's edge, one in every `gap`."""
    dots = [(spot.x, spot.y) for spot in stations(polygon, gap / 5)]
    return [dots[start : start + 4] for start in range(0, len(dots) - 3, 5)]


def encloses(polygon: Points, point: Point) -> bool:
    (x, y), (ax, ay), inside = point, polygon[-1], False
    for bx, by in polygon:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def tucked(outline: Points, box: Box, towards: Point) -> tuple[Point, float]:
    """Where to centre a thing that has the box to itself, and how to shrink it, to clear a curving wall."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    east, south = copysign(1, towards[0] - x), copysign(1, towards[1] - y)
    for size in (1, 0.85, 0.7):
        wide, tall = box.width * size / 2, box.height * size / 2
        middle = x + east * (box.width / 2 - wide), y + south * (box.height / 2 - tall)
        probes = [(dx * (wide - 0.12), dy * (tall - 0.12)) for dx in (-1, 1) for dy in (-1, 1)]
        if all(encloses(outline, probe) for probe in moved(probes, *middle)):
            break
    return middle, size
