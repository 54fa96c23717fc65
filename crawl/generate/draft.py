"""A level while it is being made: plots of ground and the links between them, which each pass adds to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from crawl.content.entries import Entry, Size, ThemeEntry
from crawl.content.rolling import Where
from crawl.level.geometry import spread
from crawl.level.model import Cell, Passage, PassageKind, Point

E = TypeVar("E", bound=Entry)

CLEAR = ("open", "door", "stairs")
NEARBY = 60  # rooms searched for a way round, which keeps the work in step with the size of the level


class VetoError(Exception):
    """This attempt at a level will not do. The message is the reason."""


class Box(NamedTuple):
    """A middle square, and how many squares lie to each side of it. Odd sizes give every wall an axis."""

    x: int
    y: int
    rx: int
    ry: int

    def breadth(self, step: Cell) -> int:
        return self.ry if step[0] else self.rx

    def at_wall(self, step: Cell, offset: int = 0) -> Cell:
        """The square inside the wall that `step` leads through, `offset` from its axis."""
        if step[0]:
            return self.x + step[0] * self.rx, self.y + offset
        return self.x + offset, self.y + step[1] * self.ry

    def is_clear_of(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) > self.rx + other.rx + 1 or abs(self.y - other.y) > self.ry + other.ry + 1
        )

    def apart(self, other: "Box") -> int:
        """The square of the distance between the middles."""
        across, down = self.x - other.x, self.y - other.y
        return across * across + down * down


@dataclass(eq=False, slots=True)
class Plot:
    """A room to be."""

    floor: int
    box: Box
    size: Size
    piece: int  # of the floor's plan: rooms that share one are built alike
    later: bool = False
    links: list["Link"] = field(default_factory=list, repr=False)
    id: int = 0
    depth: int = 0  # rooms from the nearest spawn
    spawn: bool = False
    port: bool | None = None  # whether it works
    prize: bool = False
    zone: int = 0
    tech: int = 1
    theme: ThemeEntry = field(init=False, repr=False)
    outline: tuple[Point, ...] = ()
    cells: tuple[Cell, ...] = ()

    def door_range(self, step: Cell) -> int:
        """How far from the axis a door in this wall may be. None is ever in a corner."""
        return 0 if self.size == "round" else self.box.breadth(step) - 1

    def neighbours(self) -> list["Plot"]:
        return [link.b if link.a is self else link.a for link in self.links if not link.later]

    def open_neighbours(self, avoiding: "Link | None" = None) -> Iterator["Plot"]:
        """Those that can be walked to with no key, search or spade."""
        for link in self.links:
            if link.kind in CLEAR and not link.later and link is not avoiding:
                yield link.beyond(self)

    def where(self, danger: int) -> Where:
        return Where(self.tech, danger, self.theme.id)

    def ends(self) -> list[Cell]:
        """Where passages arrive, now or later."""
        return [link.ends[link.b is self] for link in self.links]

    @property
    def dead_end(self) -> bool:
        return len(self.neighbours()) == 1

    @property
    def shut_away(self) -> bool:
        return not any(self.open_neighbours())


@dataclass(eq=False, slots=True)
class Link:
    """A passage to be."""

    a: Plot
    b: Plot
    ends: tuple[Cell, Cell]
    cells: tuple[Cell, ...]
    kind: PassageKind = "door"
    later: bool = False
    id: int = 0
    key_room: Plot | None = None
    difficulty: int = 1

    def beyond(self, plot: Plot) -> Plot:
        return self.b if plot is self.a else self.a

    def join(self) -> None:
        self.a.links.append(self)
        self.b.links.append(self)

    def turn_round(self) -> None:
        self.a, self.b = self.b, self.a
        self.ends, self.cells = (self.ends[1], self.ends[0]), self.cells[::-1]

    def passage(self) -> Passage:
        return Passage(
            id=self.id,
            a=self.a.id,
            b=self.b.id,
            kind=self.kind,
            ends=self.ends,
            cells=self.cells,
            difficulty=self.difficulty,
            key_room=self.key_room.id if self.key_room else None,
            later=self.later,
        )


def links_of(plots: Iterable[Plot]) -> list[Link]:
    return [link for plot in plots for link in plot.links if link.a is plot]


def standing(plots: Iterable[Plot]) -> list[Plot]:
    return [plot for plot in plots if not plot.later]


def depths_from(starts: Iterable[Plot]) -> dict[Plot, int]:
    return dict(spread(starts, Plot.neighbours))


def suited(entries: Sequence[E], where: Where, misses: Sequence[int] = (0, -1, 1, -2, 2)) -> list[E]:
    """The entries for this place, or failing that for the nearest danger that has any."""
    for miss in misses:
        near = where._replace(danger=(where.danger or 0) + miss)
        if found := [entry for entry in entries if near.allows(entry)]:
            return found
    return []
