"""Furnishing a room: its props and lights, and the squares that are kept clear."""

from collections.abc import Sequence
from itertools import product

from crawl.content.tables import Tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.generate.placing import Placing
from crawl.generate.risk import Stocking
from crawl.level.geometry import cut_squares, in_one_piece
from crawl.level.model import Cell, Ground, Light, Point, Prop, Room

_LEAST_FREE = 0.65  # of the floor, unless the first prop needs more
_SQUARES_A_PROP = 12
_HALL = 45  # squares


class Floor:
    """A room's floor as it fills up. What is left free stays in one piece, so no prop blocks a way."""

    def __init__(self, ground: Ground, doors: Sequence[Cell], dice: Dice) -> None:
        self.cells, self.dice = ground.cells, dice
        self._whole = set(self.cells) - cut_squares(ground.outline)
        self.placing = Placing(self.cells, self._whole, doors, dice)
        self.props: list[Prop] = []
        self.kept = set(doors)
        self._free = set(self.cells)

    def furnish(self, kinds: Sequence[str], tables: Tables, spare: int = 0) -> None:
        """Set out these props, leaving `spare` whole squares that are neither covered nor kept."""
        for kind in kinds:
            if kind not in tables.props:
                raise SplinterError(f"There is no prop called {kind!r}. {suggest(kind, tables.props)}")
            entry = tables.props[kind]
            fewest, most = entry.count
            left = max(fewest, min(most, len(self.cells) // _SQUARES_A_PROP + self.dice.between(-1, 1)))
            left = most if entry.place == "rows" else left
            for group in self.placing.groups(kind, entry, left):
                if len(group) <= left and self._put(group, spare):
                    left -= len(group)
                if not left:
                    break
            if not self.props:
                any(self._put([prop], spare) for prop in self.placing.anywhere(kind, entry.size))

    def fill_out(self, kinds: Sequence[str], tables: Tables) -> None:
        """Add these in turn to a hall, for as long as it is bare."""
        for kind in kinds:
            if len(self.cells) >= _HALL and len(self.props) < len(self.cells) / _SQUARES_A_PROP - 1:
                self.furnish([kind], tables)

    def keep(self, near: Point) -> Cell:
        """Keep clear the nearest free square: above or below by choice, since a number is wide."""
        x, y = near
        free = self._free - self.kept
        _, cell = min(
            (1.2 * (a - x) * (a - x) + (b - y) * (b - y), (a, b)) for a, b in free & self._whole or free
        )
        self.kept.add(cell)
        return cell

    def lights(self) -> tuple[Light, ...]:
        """One in the middle, or a line of them down a long room."""
        (x, y), (rx, ry) = self.placing.middle, self.placing.radii
        length, width = 2 * max(rx, ry) + 1, 2 * min(rx, ry) + 1
        count = max(1, int(length // max(5, width)))
        spacing = length // count
        offsets = [(number - (count - 1) / 2) * spacing for number in range(count)]
        spots = [(x + offset, y) if rx > ry else (x, y + offset) for offset in offsets]
        return tuple(Light((across + 0.5, down + 0.5), max(spacing, width)) for across, down in spots)

    def _put(self, group: Sequence[Prop], spare: int) -> bool:
        cells = [cell for prop in group for cell in prop.cells]
        if not (
            self._whole.issuperset(cells) and self._free.issuperset(cells) and self.kept.isdisjoint(cells)
        ):
            return False
        free = self._free.difference(cells)
        overlap = len(free) + len(cells) > len(self._free)
        crowded = (self.props or len(group) > 1) and len(free) < _LEAST_FREE * len(self.cells)
        cramped = spare and len(free & self._whole - self.kept) < spare
        if overlap or crowded or cramped or not self._passable(group, free):
            return False
        self._free = free
        self.props += group
        return True

    def _passable(self, group: Sequence[Prop], free: set[Cell]) -> bool:
        """If the squares round one prop are in one piece then so is the room, which saves walking it all."""
        if len(group) == 1:
            (x, y), width, height = group[0].at, group[0].width, group[0].height
            if in_one_piece(
                free.intersection(product(range(x - 1, x + width + 1), range(y - 1, y + height + 1)))
            ):
                return True
        return in_one_piece(free)


def refurnished(room: Room, kinds: Sequence[str], doors: Sequence[Cell], tables: Tables, dice: Dice) -> Floor:
    """A finished room's floor with other props, which keep clear of its marks."""
    floor = Floor(Ground(room.cells, room.outline), doors, dice)
    floor.kept.update(room.marks)
    floor.furnish(kinds, tables)
    floor.fill_out(tables.rules(Stocking).hall_props[room.tech], tables)
    return floor
