"""The changes that can safely be made to a room, or to the passages that lead on from it.

One rule keeps every tick sound: nothing is closed unless there is an open way round it, close by.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from crawl.content.entries import ShiftKind
from crawl.dice.streams import Dice
from crawl.generate.draft import CLEAR, NEARBY
from crawl.level.geometry import STEPS, cut, in_one_piece, spread
from crawl.level.model import Dressing, Ground, Passage, PassageKind, Room, Shift
from crawl.level.moment import Moment

_SMALLEST_ROOM = 12  # squares that an advancing wall must leave


def sketch(
    kind: ShiftKind,
    room: int | None = None,
    passages: Iterable[int] = (),
    *,
    becomes: PassageKind | None = None,
    ground: Ground | None = None,
    refuge: int | None = None,
    dressing: Dressing | None = None,
) -> Shift:
    """A shift that has as yet no id, time or words."""
    return Shift(
        id=0,
        time=0,
        kind=kind,
        difficulty=1,
        tell="",
        text="",
        room=room,
        passages=tuple(passages),
        becomes=becomes,
        ground=ground,
        refuge=refuge,
        dressing=dressing,
    )


class Upheaval:
    def __init__(self, moment: Moment, spared: set[int], landmarks: set[int], dice: Dice) -> None:
        """The `spared` rooms never collapse, and the `landmarks` never turn to another tech level."""
        self.moment, self.spared, self.dice = moment, spared, dice
        self._kinds: dict[ShiftKind, Callable[[Room], Iterator[Shift]]] = {
            "seal": self._seal,
            "open": self._open,
            "door": self._door,
            "cave-in": self._cave_in,
            "wall": self._wall,
            "collapse": self._collapse,
            "grow": self._grow,
            "tech": lambda room: iter([] if room.id in landmarks else [sketch("tech", room.id)]),
        }

    def offers(self, kind: ShiftKind, room: Room) -> Iterator[Shift]:
        return self._kinds[kind](room)

    def can_close(self, way: Passage) -> bool:
        """Stairs stay, and so does a lock that has a key lying somewhere."""
        return way.kind != "stairs" and way.key_room is None and self._joined([way.a, way.b], [way])

    def _joined(self, rooms: list[int], without: list[Passage]) -> bool:
        shut = {way.id for way in without}
        standing, touching = self.moment.passages.get, self.moment.touching

        def beside(room: int) -> list[int]:
            return [
                way.b if way.a == room else way.a
                for way in map(standing, touching[room])
                if way and way.kind in CLEAR and way.id not in shut
            ]

        unseen = set(rooms)
        start = min(rooms, key=lambda room: len(beside(room)))  # a dead end is found out soonest from inside
        for room, _ in islice(spread([start], beside), NEARBY):
            unseen.discard(room)
            if not unseen:
                return True
        return False

    def _onward(self, room: Room) -> list[Passage]:
        """A passage shifts with the zone on its near side."""
        return self.dice.shuffled(way for way in self.moment.exits(room.id) if way.a == room.id)

    def _unbuilt(self, room: Room) -> list[Passage]:
        ways = (self.moment.all_passages[way] for way in self.moment.touching[room.id])
        return [way for way in ways if way.a == room.id and way.id not in self.moment.passages]

    def _seal(self, room: Room) -> Iterator[Shift]:
        return (sketch("seal", None, [way.id]) for way in self._onward(room) if self.can_close(way))

    def _cave_in(self, room: Room) -> Iterator[Shift]:
        ways = (way for way in self._onward(room) if way.kind in CLEAR)
        return (sketch("cave-in", None, [way.id]) for way in ways if self.can_close(way))

    def _open(self, room: Room) -> Iterator[Shift]:
        return (sketch("open", None, [way.id]) for way in self._unbuilt(room) if way.b in self.moment.rooms)

    def _door(self, room: Room) -> Iterator[Shift]:
        for way in self._onward(room):
            if way.kind in ("open", "door"):
                barred: PassageKind = self.dice.pick(("locked", "secret"))
                other: PassageKind = "open" if way.kind == "door" else "door"
                shuts = self.dice.chance(0.5) and self.can_close(way)
                yield sketch("door", None, [way.id], becomes=barred if shuts else other)
            elif way.kind in ("locked", "secret") and way.key_room is None:
                yield sketch("door", None, [way.id], becomes="door")

    def _grow(self, room: Room) -> Iterator[Shift]:
        for way in self._unbuilt(room):
            if way.b not in self.moment.rooms and self.moment.all_rooms[way.b].later:
                yield sketch("grow", way.b, [way.id])

    def _collapse(self, room: Room) -> Iterator[Shift]:
        ways = self.moment.exits(room.id)
        refuges = [way.beyond(room.id) for way in ways if way.kind in CLEAR]
        if (
            room.id not in self.spared
            and refuges
            and self._joined([way.beyond(room.id) for way in ways], ways)
        ):
            yield sketch("collapse", room.id, refuge=refuges[0])

    def _wall(self, room: Room) -> Iterator[Shift]:
        """A wall with no door in it steps in by a square or two."""
        kept = {self.moment.all_passages[way].end_in(room.id) for way in self.moment.touching[room.id]}
        kept.update(room.marks)
        spans = [set(rows) for rows in zip(*room.cells, strict=True)]
        for dx, dy in self.dice.shuffled(STEPS.values()):
            axis, sign = abs(dy), dx + dy
            rows = sorted(spans[axis], key=lambda row: row * sign)[: -2 if len(spans[axis]) > 6 else -1]
            last = rows[-1] * sign
            if len(rows) < 3 or any(cell[axis] * sign > last for cell in kept):
                continue
            cells = tuple(cell for cell in room.cells if cell[axis] * sign <= last)
            floor = set(cells)
            covered = [cell for prop in room.props if floor.issuperset(prop.cells) for cell in prop.cells]
            outline = cut(room.outline, axis, rows[-1] + (sign > 0), sign)
            if outline and len(cells) >= _SMALLEST_ROOM and in_one_piece(floor.difference(covered)):
                yield sketch("wall", room.id, ground=Ground(cells, outline))
