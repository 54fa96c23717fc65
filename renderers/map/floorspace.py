"""Handing out a room's bare squares to symbols and labels."""

from itertools import product
from math import dist

from crawl.level.model import Cell, Point, Room
from renderers.map.geometry import Box, centre, encloses, grown, stations


class Floorspace:
    """The squares of one room that nothing has yet been drawn on."""

    def __init__(self, room: Room, taken: set[Cell], window: Box, doors: list[Point]) -> None:
        self.outline = room.outline
        self.pinned = doors or [centre(room.label_at)]  # what a symbol on the wall keeps away from
        self.free = {cell for cell in room.cells if cell not in taken and window.holds(cell)}
        self.free -= {cell for prop in room.props for cell in prop.cells}

    def claim(self, near: Cell, span: int = 1) -> Point | None:
        """The middle of the nearest `span` squares in a row that are clear of the wall."""

        def distance(cell: Cell) -> tuple[float, Cell]:
            across = max(0, cell[0] - near[0], near[0] - cell[0] - span + 1)
            off_centre = abs(cell[0] + (span - 1) / 2 - near[0])
            return across**2 + 1.2 * (cell[1] - near[1]) ** 2 + off_centre / 10, cell

        for x, y in sorted(self.free, key=distance):
            run = {(x + across, y) for across in range(span)}
            if run <= self.free and self._clears_the_wall(x + 0.02, y + 0.1, x + span - 0.02, y + 0.9):
                self.free -= run
                return x + span / 2, y + 0.5
        return None

    def _clears_the_wall(self, left: float, top: float, right: float, bottom: float) -> bool:
        """A ragged wall can poke in between a box's corners."""
        inside = all(encloses(self.outline, corner) for corner in product((left, right), (top, bottom)))
        return inside and not any(left < x < right and top < y < bottom for x, y in self.outline)

    def claim_or_wall(self, near: Cell) -> Point:
        """In a room with no square left, a symbol is pinned to the wall rather than lost."""
        if at := self.claim(near):
            return at
        spots = [spot[:2] for spot in stations(grown(self.outline, 0.3), 0.5)]
        self.pinned.append(max(spots, key=lambda spot: min(dist(spot, other) for other in self.pinned)))
        return self.pinned[-1]
