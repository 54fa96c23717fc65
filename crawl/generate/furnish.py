"""Furniture: where each prop stands, and which squares are kept clear."""

from collections.abc import Collection, Iterator, Sequence

from crawl.content.entries import PropEntry
from crawl.content.tables import Tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.level.geometry import STEPS, in_one_piece
from crawl.level.model import Cell, Facing, Light, Prop

_OPPOSITE: dict[Facing, Facing] = {"north": "south", "south": "north", "east": "west", "west": "east"}
_MOST_COVERED = 0.4  # of the floor, after the first prop


class Floor:
    """A room's floor as it fills up. What is left free stays in one piece, so no prop blocks a way."""

    def __init__(self, cells: Sequence[Cell], doors: Sequence[Cell], dice: Dice) -> None:
        self.cells, self.doors, self.dice = cells, doors, dice
        self.props: list[Prop] = []
        self.kept = set(doors)
        self._all = set(cells)
        self._free = set(cells)
        xs, ys = zip(*cells, strict=True)
        self.west, self.east, self.north, self.south = min(xs), max(xs), min(ys), max(ys)
        self.middle = (self.west + self.east) / 2, (self.north + self.south) / 2
        self._tall = self.south - self.north >= self.east - self.west
        self._head = max(dice.shuffled(STEPS), key=self._stateliness)

    def furnish(self, kinds: Sequence[str], tables: Tables, spare: int = 0) -> None:
        """Set out these props, leaving `spare` squares that are neither covered nor kept."""
        for kind in kinds:
            if kind not in tables.props:
                raise SplinterError(f"There is no prop called {kind!r}. {suggest(kind, tables.props)}")
            entry = tables.props[kind]
            wanted = max(entry.count[0], min(self.dice.between(*entry.count), len(self.cells) // 9))
            if entry.place == "rows":
                wanted = entry.count[1]
            left = wanted
            for group in self._groups(kind, entry, wanted):
                left -= len(group) if len(group) <= left and self._put(group, spare) else 0
                if left <= 0:
                    break
            if not self.props:
                any(self._put([prop], spare) for prop in self._anywhere(kind, entry))

    def keep(self, near: tuple[float, float]) -> Cell:
        """Keep clear the free square nearest to this point."""
        x, y = near
        cell = min(
            self._free - self.kept,
            key=lambda cell: ((cell[0] - x) * (cell[0] - x) + (cell[1] - y) * (cell[1] - y), cell),
        )
        self.kept.add(cell)
        return cell

    def toward(self, share: float) -> tuple[float, float]:
        """A point on the axis, from the middle (0) to the wall that the room faces (1) or its opposite (-1)."""
        (x, y), (dx, dy) = self.middle, STEPS[self._head]
        return x + dx * share * (self.east - x), y + dy * share * (self.south - y)

    def lights(self) -> tuple[Light, ...]:
        """One in the middle, or a line of them down a long room."""
        width, height = self.east - self.west + 1, self.south - self.north + 1
        count = max(1, max(width, height) // max(5, min(width, height)))
        across, down = (1, count) if self._tall else (count, 1)
        return tuple(
            Light(
                (
                    self.west + width * (2 * column + 1) * 2 // across / 4,
                    self.north + height * (2 * row + 1) * 2 // down / 4,
                ),
                max(width // across, height // down),
            )
            for column in range(across)
            for row in range(down)
        )

    def _stateliness(self, wall: Facing) -> float:
        """A throne wants a blank wall that faces the way in, at the end of the long axis."""
        (x, y), (dx, dy) = self.middle, STEPS[wall]
        reach = self.east - x if dx else self.south - y
        sides = [((door_x - x) * dx + (door_y - y) * dy) / reach for door_x, door_y in self.doors]
        return 2.5 * (bool(dy) == self._tall) - 4 * (1 in sides) - sum(sides[:1])

    def _put(self, group: Sequence[Prop], spare: int) -> bool:
        cells = [cell for prop in group for cell in prop.cells]
        if (
            not self._free.issuperset(cells)
            or not self.kept.isdisjoint(cells)
            or len(set(cells)) < len(cells)
        ):
            return False
        free = self._free.difference(cells)
        crowded = self.props and len(free) < (1 - _MOST_COVERED) * len(self.cells)
        if crowded or len(free) - len(self.kept) < spare or not in_one_piece(free):
            return False
        self._free = free
        self.props += group
        return True

    def _groups(self, kind: str, entry: PropEntry, wanted: int) -> Iterator[list[Prop]]:
        """Props that go in together or not at all, best first."""
        if entry.place == "centre":
            yield from ([prop] for prop in self._on_axis(kind, entry))
        elif entry.place == "wall":
            yield from self._along_walls(kind, entry, wanted)
        elif entry.place == "rows":
            yield from self._in_rows(kind, entry)
        elif entry.place == "corner":
            yield from ([prop] for prop in self._in_corners(kind, entry))
        else:
            yield from ([Prop(kind, cell, *entry.size)] for cell in self.dice.shuffled(self.cells))

    def _at(self, kind: str, x: float, y: float, size: tuple[int, int], facing: Facing) -> Prop:
        """A prop with its middle as near to this point as the grid allows."""
        width, height = size if STEPS[facing][1] else size[::-1]
        return Prop(
            kind, (int((x - (width - 1) / 2) // 1), int((y - (height - 1) / 2) // 1)), width, height, facing
        )

    def _on_axis(self, kind: str, entry: PropEntry) -> Iterator[Prop]:
        """Rooms are an odd number of squares across, so a prop grows by a square to sit true, if it can."""
        along, out = entry.size
        facing: Facing = "east" if self._tall == (along > out) else "south"
        roomy = min(self.east - self.west, self.south - self.north) >= 4
        sizes = [(along | 1, out | 1)] * (roomy and along > 1 and (out > 1 or along % 2 == 0))
        for share in (0, 0.5, -0.5, 0.75, -0.75):
            for size in (*sizes, entry.size):
                yield self._at(kind, *self.toward(share), size, facing)

    def _against(self, kind: str, wall: Facing, offset: float, size: tuple[int, int]) -> Prop | None:
        """With its back to this wall, however the wall curves."""
        (x, y), (dx, dy) = self.middle, STEPS[wall]
        reach = (self.east - x if dx else self.south - y) - (size[1] - 1) / 2
        for back in (reach, reach - 1):
            at = (x + dx * back, y + offset) if dx else (x + offset, y + dy * back)
            prop = self._at(kind, *at, size, _OPPOSITE[wall])
            if self._all.issuperset(prop.cells):
                return prop
        return None

    def _along_walls(self, kind: str, entry: PropEntry, wanted: int) -> Iterator[list[Prop]]:
        """One stands at the head of the room. More line the long walls, in mirrored pairs."""
        along, out = entry.size
        flanks = [wall for wall in STEPS if wall not in (self._head, _OPPOSITE[self._head])]
        walls = [self._head, *flanks, _OPPOSITE[self._head]]
        if wanted % 2:
            true = (along | 1, out) if len(self.cells) > 20 else entry.size
            yield from ([prop] for wall in walls[:1] if (prop := self._against(kind, wall, 0, true)))
        singles = []
        for wall in walls if wanted < 3 else flanks + walls[::3]:
            half = (self.south - self.north if STEPS[wall][0] else self.east - self.west) // 2
            for near in range(1, half - along + 2, along + (along == 1)):
                offsets = (near + (along - 1) / 2, -near - (along - 1) / 2)
                pair = [prop for at in offsets if (prop := self._against(kind, wall, at, entry.size))]
                singles += pair
                if len(pair) == 2:
                    yield pair
        yield from ([prop] for wall in walls if (prop := self._against(kind, wall, 0, entry.size)))
        yield from ([prop] for prop in singles)

    def _in_rows(self, kind: str, entry: PropEntry) -> Iterator[list[Prop]]:
        """Two rows with an aisle between them, mirrored both ways."""
        x, y = self.middle
        length, breadth = self.south - y, self.east - x
        length, breadth = (length, breadth) if self._tall else (breadth, length)
        aside = max(1 + (entry.size[0] - 1) / 2, breadth - 1 - (breadth > 3) - (entry.size[0] - 1) / 2)
        facing: Facing = (
            self._head if bool(STEPS[self._head][1]) == self._tall else "north" if self._tall else "west"
        )
        for along in range(int(length - 1) % 2, max(2, int(length)), 2):
            spots = [(side * aside, end) for end in sorted({-along, along}) for side in (-1, 1)]
            spots = spots if self._tall else [(down, across) for across, down in spots]
            yield [self._at(kind, x + across, y + down, entry.size, facing) for across, down in spots]

    def _in_corners(self, kind: str, entry: PropEntry) -> Iterator[Prop]:
        width, height = entry.size
        (x, y), (dx, dy) = self.middle, STEPS[self._head]
        corners = [(east, south) for east in (-1, 1) for south in (-1, 1)]
        for east, south in sorted(corners, key=lambda corner: -corner[0] * dx - corner[1] * dy):
            at_x, at_y = max(self.cells, key=lambda cell: (cell[0] - x) * east + (cell[1] - y) * south * 1.01)
            at = at_x - (width - 1) * (east > 0), at_y - (height - 1) * (south > 0)
            yield Prop(kind, at, width, height, "north" if south > 0 else "south")

    def _anywhere(self, kind: str, entry: PropEntry) -> Iterator[Prop]:
        facings: Collection[Facing] = ("south", "east")
        return (self._at(kind, *cell, entry.size, facing) for cell in self.cells for facing in facings)
