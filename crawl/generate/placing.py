"""Where furniture belongs in a room: on its axis, against its walls, in rows, in corners or strewn about."""

from collections.abc import Iterator, Sequence
from math import floor

from crawl.content.entries import PropEntry
from crawl.dice.streams import Dice
from crawl.level.geometry import STEPS
from crawl.level.model import Cell, Facing, Point, Prop

_OPPOSITE: dict[Facing, Facing] = {"north": "south", "south": "north", "east": "west", "west": "east"}
_GRAND = 30  # squares in a room where a prop may grow by a square, to sit true on the axis


class Placing:
    """A room's axes, and its head: the wall where a throne would stand."""

    def __init__(self, cells: Sequence[Cell], whole: set[Cell], doors: Sequence[Cell], dice: Dice) -> None:
        """Props stand only on the `whole` squares, which no wall cuts."""
        self.cells, self.dice = [cell for cell in cells if cell in whole] or cells, dice
        self._floor = whole
        xs, ys = zip(*cells, strict=True)
        self.middle: Point = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.radii: Point = (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2
        self.head: Facing = max(dice.shuffled(STEPS), key=lambda wall: self._stateliness(wall, doors))

    def toward(self, wall: Facing, out: float, aside: float = 0) -> Point:
        """The point this many squares from the middle toward a wall, and so many along it."""
        (x, y), (dx, dy) = self.middle, STEPS[wall]
        return (x + dx * out, y + aside) if dx else (x + aside, y + dy * out)

    def on_axis(self, share: float) -> Point:
        """From the middle (0) to the head (1) or the foot (-1)."""
        return self.toward(self.head, share * self._reach(self.head))

    def groups(self, kind: str, entry: PropEntry, wanted: int) -> Iterator[list[Prop]]:
        """Props that go in together or not at all, best first."""
        if entry.place == "wall":
            yield from self._along_walls(kind, entry.size, wanted)
        elif entry.place == "rows":
            yield from self._in_rows(kind, entry.size)
        elif entry.place == "scatter":
            yield from ([Prop(kind, cell, *entry.size)] for cell in self.dice.shuffled(self.cells))
        else:
            singles = self._in_the_middle if entry.place == "centre" else self._in_corners
            yield from ([prop] for prop in singles(kind, entry.size))

    def anywhere(self, kind: str, size: Cell) -> Iterator[Prop]:
        """The last resort, for a prop that the room's description cannot do without."""
        facings: tuple[Facing, ...] = ("south", "east")
        return (_at(kind, cell, size, facing) for cell in self.cells for facing in facings)

    def _reach(self, wall: Facing) -> float:
        return self.radii[abs(STEPS[wall][1])]

    def _breadth(self, wall: Facing) -> float:
        return self.radii[abs(STEPS[wall][0])]

    def _stateliness(self, wall: Facing, doors: Sequence[Cell]) -> float:
        """Best is a blank wall at the end of the long axis, facing the way in."""
        (x, y), (dx, dy), reach = self.middle, STEPS[wall], self._reach(wall)
        sides = [((door_x - x) * dx + (door_y - y) * dy) / reach for door_x, door_y in doors]
        return 2.5 * (reach >= self._breadth(wall)) - 4 * (1 in sides) - sum(sides[:1])

    def _in_the_middle(self, kind: str, size: Cell) -> Iterator[Prop]:
        along, out = size
        tall = self.radii[1] >= self.radii[0]
        facing: Facing = "east" if along != out and tall == (along > out) else "south"
        sizes = [(along | 1, out | 1), size] if len(self.cells) >= _GRAND and along > 1 else [size]
        for share in (0, 0.5, -0.5, 0.75, -0.75):
            yield from (_at(kind, self.on_axis(share), each, facing) for each in sizes)

    def _against(self, kind: str, size: Cell, wall: Facing, *offsets: float) -> list[Prop]:
        """With their backs to this wall, however the wall curves."""
        reach = self._reach(wall) - (size[1] - 1) / 2
        for out in (reach, reach - 1):
            props = [_at(kind, self.toward(wall, out, aside), size, _OPPOSITE[wall]) for aside in offsets]
            if all(self._floor.issuperset(prop.cells) for prop in props):
                return props
        return []

    def _along_walls(self, kind: str, size: Cell, wanted: int) -> Iterator[list[Prop]]:
        """An odd one stands at the head of the room. The rest line the walls in mirrored pairs."""
        along, out = size
        ends = [self.head, _OPPOSITE[self.head]]
        flanks = [wall for wall in STEPS if wall not in ends]
        walls = [ends[0], *flanks, ends[1]] if wanted < 3 else flanks + ends
        if wanted % 2:
            yield self._against(kind, (along | 1, out) if len(self.cells) >= _GRAND else size, self.head, 0)
        singles = []
        for wall in walls:
            for near in range(1, int(self._breadth(wall)) - along + 2, max(2, along)):
                aside = near + (along - 1) / 2
                singles += (pair := self._against(kind, size, wall, aside, -aside))
                yield pair
        yield from (self._against(kind, size, wall, 0) for wall in walls)
        yield from ([prop] for prop in singles)

    def _in_rows(self, kind: str, size: Cell) -> Iterator[list[Prop]]:
        """Two rows down the length of the room with an aisle between them, mirrored both ways."""
        wall = max((self.head, *STEPS), key=self._reach)
        length, breadth, half = int(self._reach(wall)), self._breadth(wall), (size[0] - 1) / 2
        aside = max(1 + half, breadth - 1 - (breadth > 3) - half)
        for out in range((length - 1) % 2, max(2, length), 2):
            spots = [self.toward(wall, end, side) for end in sorted({-out, out}) for side in (-aside, aside)]
            yield [_at(kind, spot, size, wall) for spot in spots]

    def _in_corners(self, kind: str, size: Cell) -> Iterator[Prop]:
        (width, height), (dx, dy) = size, STEPS[self.head]
        corners = [(east, south) for east in (-1, 1) for south in (-1, 1)]
        for east, south in sorted(corners, key=lambda corner: -corner[0] * dx - corner[1] * dy):
            far_x, far_y = self.middle[0] + east * self.radii[0], self.middle[1] + south * self.radii[1]
            off = ((far_x - x, far_y - y, x, y) for x, y in self.cells)
            *_, x, y = min((across * across + 1.01 * down * down, x, y) for across, down, x, y in off)
            at = x - (width - 1) * (east > 0), y - (height - 1) * (south > 0)
            yield Prop(kind, at, width, height, "north" if south > 0 else "south")


def _at(kind: str, middle: Point, size: Cell, facing: Facing) -> Prop:
    """A prop with its middle as near to this point as the grid allows."""
    width, height = size if STEPS[facing][1] else size[::-1]
    at = floor(middle[0] - (width - 1) / 2), floor(middle[1] - (height - 1) / 2)
    return Prop(kind, at, width, height, facing)
