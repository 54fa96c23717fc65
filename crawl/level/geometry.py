"""Squares and outlines, in plain arithmetic that every platform works out alike."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from math import ceil, floor
from typing import TypeVar

from crawl.level.model import Cell, Facing, Point

N = TypeVar("N", bound=Hashable)

STEPS: dict[Facing, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_PACE = 0.3
_GRAZE = 0.14  # of a square


def spread(starts: Iterable[N], beside: Callable[[N], Iterable[N]]) -> Iterator[tuple[N, int]]:
    """Everything that can be reached, nearest first, each with its number of steps."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for here in queue:
        steps = found[here]
        yield here, steps
        for there in beside(here):
            if there not in found:
                found[there] = steps + 1
                queue.append(there)


def trails(start: N, beside: Callable[[N], Iterable[N]]) -> Iterator[tuple[N, ...]]:
    """A shortest way to everything that can be reached, nearest first, each with both its ends."""
    found, queue = {start}, deque[tuple[N, ...]]([(start,)])
    while queue:
        yield (trail := queue.popleft())
        for there in beside(trail[-1]):
            if there not in found:
                found.add(there)
                queue.append((*trail, there))


def in_one_piece(cells: Collection[Cell]) -> bool:
    """Whether a walker can get from any of these squares to any other, with no diagonal step."""
    left = set(cells)
    queue = [left.pop()] if left else []
    for x, y in queue:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in left:
                left.remove(cell)
                queue.append(cell)
    return not left


def edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], *outline[:1]), strict=True)


def enclosed(outline: Sequence[Point]) -> list[Cell]:
    """The squares whose centres lie inside the outline, row by row."""
    crossings: dict[int, list[float]] = {}
    for (x, y), (to_x, to_y) in edges(outline):
        first, last = ceil(y - 0.5), ceil(to_y - 0.5)
        if first != last:
            for row in range(min(first, last), max(first, last)):
                crossings.setdefault(row, []).append(x + (to_x - x) * (row + 0.5 - y) / (to_y - y))
    cells: list[Cell] = []
    for row in sorted(crossings):
        walls = sorted(crossings[row])
        for west, east in zip(walls[::2], walls[1::2], strict=True):
            cells += [(x, row) for x in range(floor(west + 0.5), ceil(east - 0.5))]
    return cells


def cut_squares(outline: Sequence[Point]) -> set[Cell]:
    """The squares that a wall runs through, rather than along the side of or across the tip of."""
    squares = set()
    for (x, y), (to_x, to_y) in edges(outline):
        if (x == to_x and x % 1 == 0) or (y == to_y and y % 1 == 0):
            continue
        paces = ceil((abs(to_x - x) + abs(to_y - y)) / _PACE)
        for pace in range(paces):
            at_x, at_y = x + (to_x - x) * pace / paces, y + (to_y - y) * pace / paces
            if _GRAZE < at_x % 1 < 1 - _GRAZE and _GRAZE < at_y % 1 < 1 - _GRAZE:
                squares.add((floor(at_x), floor(at_y)))
    return squares


def rounded(outline: Iterable[Point]) -> tuple[Point, ...]:
    """To two decimals, with no point repeated."""
    points = [(round(x * 100) / 100, round(y * 100) / 100) for x, y in outline]
    return tuple(point for point, following in edges(points) if point != following)


def cut(outline: Sequence[Point], axis: int, at: int, sign: int) -> tuple[Point, ...] | None:
    """What is left when a straight wall cuts off the side that `sign` points to, if that is one piece."""
    left: list[Point] = []
    crossings = 0
    for start, end in edges(outline):
        stays = (start[axis] - at) * sign < 0
        if stays:
            left.append(start)
        if stays != ((end[axis] - at) * sign < 0):
            share = (at - start[axis]) / (end[axis] - start[axis])
            left.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
            crossings += 1
    return rounded(left) if crossings == 2 else None
