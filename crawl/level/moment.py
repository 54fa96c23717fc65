"""What stands at one moment, and how a shift changes it."""

from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from msgspec.structs import asdict, replace

from crawl.level.model import Level, Passage, Room, Shift


class Changes(NamedTuple):
    """Rooms and passages by id, as they become. None means that it no longer stands."""

    rooms: dict[int, Room | None]
    passages: dict[int, Passage | None]


class Moment:
    """The rooms and passages that stand. It begins as the level does."""

    def __init__(self, level: Level) -> None:
        self.all_rooms: dict[int, Room] = {}
        self.all_passages: dict[int, Passage] = {}
        self.rooms: dict[int, Room] = {}
        self.passages: dict[int, Passage] = {}
        self.touching: dict[int, list[int]] = {}
        self.add_floor(level, level.rooms, level.passages)

    def add_floor(self, level: Level, rooms: tuple[Room, ...], passages: tuple[Passage, ...]) -> None:
        """`level` is this one with the floor joined to it."""
        self.level = level
        self.all_rooms.update({room.id: room for room in rooms})
        self.all_passages.update({way.id: way for way in passages})
        self.rooms.update({room.id: room for room in rooms if not room.later})
        self.passages.update({way.id: way for way in passages if not way.later})
        self.touching.update({room.id: [] for room in rooms})
        for way in passages:
            self.touching[way.a].append(way.id)
            self.touching[way.b].append(way.id)

    def remove_floor(self, level: Level, rooms: tuple[Room, ...], passages: tuple[Passage, ...]) -> None:
        """Take back `add_floor`."""
        self.level = level
        for way in passages:
            self.touching[way.a].remove(way.id)
            del self.all_passages[way.id]
            self.passages.pop(way.id, None)
        for room in rooms:
            del self.all_rooms[room.id], self.touching[room.id]
            self.rooms.pop(room.id, None)

    def exits(self, room: int) -> list[Passage]:
        return [self.passages[passage] for passage in self.touching[room] if passage in self.passages]

    def heading(self, way: Passage, room: int) -> str:
        """The wall that it leaves this room by or, for stairs, up or down."""
        below = self.all_rooms[way.beyond(room)].floor > self.all_rooms[room].floor
        return way.heading_from(room) or ("down" if below else "up")

    def is_unlocked(self, passage: Passage) -> bool:
        return passage.kind == "door" and self.all_passages[passage.id].kind == "locked"

    def door_name(self, passage: Passage) -> str:
        """What a passage is called, which follows the theme on its near side. A lock keeps its name."""
        room = self.rooms.get(passage.a) or self.all_rooms[passage.a]
        words = self.level.theme_doors.get(room.theme) or (self.level.doors[room.tech],)
        kind = "locked" if self.is_unlocked(passage) else passage.kind
        name: str = getattr(words[passage.id % len(words)], kind)
        return name

    def rooms_touched(self, shift: Shift) -> list[int]:
        """The rooms from which a shift, and its tell, can be seen."""
        passages = [self.all_passages[passage] for passage in shift.passages]
        rooms = {end for passage in passages for end in (passage.a, passage.b)}
        return sorted(rooms if shift.room is None else rooms | {shift.room})

    def changes(self, shift: Shift) -> Changes | None:
        """What the shift would do now, or None if what it works on is not there."""
        needed = [room for room in self.rooms_touched(shift) if shift.kind != "grow" or room != shift.room]
        if any(room not in self.rooms for room in needed):
            return None
        if shift.room is not None:
            return self._room_changes(shift, shift.room)
        number = shift.passages[0]
        if (number in self.passages) == (shift.kind == "open"):
            return None
        passage = self.all_passages[number]
        if shift.kind == "seal":
            return Changes({}, {number: None})
        kind = "rubble" if shift.kind == "cave-in" else shift.becomes or passage.kind
        return Changes({}, {number: replace(passage, kind=kind)})

    def _room_changes(self, shift: Shift, number: int) -> Changes | None:
        if shift.kind == "grow":
            grown = Changes(
                {number: self.all_rooms[number]}, {p: self.all_passages[p] for p in shift.passages}
            )
            return None if number in self.rooms else grown
        room = self.rooms[number]
        if shift.kind == "collapse":
            if shift.refuge not in self.rooms:
                return None
            refuge = self.rooms[shift.refuge]
            loose = tuple(item for item in room.items if not item.hidden)
            rooms = {number: None, refuge.id: replace(refuge, items=refuge.items + loose)}
            return Changes(rooms, {passage.id: None for passage in self.exits(number)})
        if change := shift.ground or shift.dressing:
            room = replace(room, **asdict(change))
        floor = set(room.cells)
        props = tuple(prop for prop in room.props if floor.issuperset(prop.cells))
        return Changes({number: replace(room, props=props)}, {})

    def apply(self, changes: Changes) -> Changes:
        """Make the changes, and return those that would take them back."""
        undo = Changes(
            {room: self.rooms.pop(room, None) for room in changes.rooms},
            {passage: self.passages.pop(passage, None) for passage in changes.passages},
        )
        self.rooms.update({number: room for number, room in changes.rooms.items() if room})
        self.passages.update({number: passage for number, passage in changes.passages.items() if passage})
        return undo

    def copy(self) -> "Moment":
        twin = copy(self)
        twin.rooms, twin.passages = dict(self.rooms), dict(self.passages)
        return twin


def shifts_between(level: Level, after: int, until: int) -> Iterator[Shift]:
    """The shifts later than `after` and no later than `until`, in order, with the cycle unrolled."""
    first, last = (bisect_right(level.shifts, time, key=lambda shift: shift.time) for time in (after, until))
    yield from level.shifts[first:last]
    if level.cycle:
        skipped = max(0, after - level.horizon) // level.period
        for start in range(level.horizon + skipped * level.period, until, level.period):
            for shift in level.cycle:
                if after < start + shift.time <= until:
                    yield replace(shift, time=start + shift.time)


def moment_at(level: Level, time: int) -> Moment:
    """The level as its timetable leaves it at this time."""
    if level.cycle and time > level.horizon:
        time = level.horizon + (time - level.horizon) % level.period
    moment = Moment(level)
    for shift in shifts_between(level, 0, time):
        if changes := moment.changes(shift):
            moment.apply(changes)
    return moment
