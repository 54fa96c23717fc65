"""A survey of a finished level: what can be said of it that will stay true for the whole game."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Annotated, ClassVar

from msgspec import Meta

from crawl.content.rolling import Where
from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Creature, Share
from crawl.gametime import clock, parse_time
from crawl.generate.draft import CLEAR, NEARBY
from crawl.level.geometry import spread
from crawl.level.model import Level, Passage, Room, Shift
from crawl.level.moment import Moment
from crawl.rules.modes import mode_rules

_FAR = 3  # rooms
_REWARDS = ("secret", "lock", "cache", "trap", "shift")


class Lore(RuleSection, frozen=True):
    section: ClassVar[str] = "lore"
    sects: Annotated[int, Meta(ge=0, le=8)]
    set_pieces: Share
    clues: Share
    bleeds: Share
    legend_titles: Share
    rooted: tuple[str, ...]
    bulky: tuple[str, ...]


class Survey:
    def __init__(self, level: Level, tables: Tables) -> None:
        self.level, self.tables, self.rules = level, tables, tables.rules(Lore)
        self.moment = moment = Moment(level)
        closing = mode_rules(tables, level.mode).closes_after  # after which nothing is true for long
        until = min(level.limit, parse_time(closing)) if closing else level.limit
        if mode_rules(tables, level.mode).is_endless:  # a floor is left long before the rig fails
            until = min(until, level.horizon)
        self.until = until
        self._given: set[str] = set()
        self.shifts = [shift for shift in level.shifts if shift.time <= until]
        self._shifted = {way for shift in self.shifts for way in shift.passages}
        changed = {shift.room for shift in self.shifts if shift.kind in ("collapse", "tech")}
        self.steady = {room.id: room for room in moment.rooms.values() if room.id not in changed}
        self._beside = {room: [way.beyond(room) for way in moment.exits(room)] for room in moment.rooms}
        self.depth = dict(spread(level.spawns, self._beside.__getitem__))
        self._threats: dict[int, list[Shift]] = defaultdict(list)
        for shift in self.shifts:
            if shift.kind in ("seal", "collapse") and 3 * shift.time >= until:
                self._threats[moment.rooms_touched(shift)[0]].append(shift)

    @cached_property
    def heart(self) -> Room:
        """The richest room, or with no treasure a large one far off."""
        rooms = (self.steady or self.moment.rooms).values()
        return max(rooms, key=lambda room: (room.gp, self.depth[room.id] + len(room.cells) / 40))

    def around(self, start: int) -> list[tuple[Room, int]]:
        """The steady rooms near this one, nearest first, each with its distance."""
        near = islice(spread([start], self._beside.__getitem__), 1, NEARBY)
        return [(self.steady[room], steps) for room, steps in near if room in self.steady]

    def open_ways(self, room: Room) -> list[Passage]:
        return [way for way in self.moment.exits(room.id) if way.kind in CLEAR]

    def barred(self, room: Room, kind: str) -> Iterator[Passage]:
        """The locks or the secret doors that face this room, and that no shift changes."""
        for way in self.moment.exits(room.id):
            if (way.kind, way.a) == (kind, room.id) and way.id not in self._shifted and way.b in self.steady:
                yield way

    def roamers(self, room: Room) -> list[Creature]:
        return [creature for creature in room.creatures if creature.source not in self.rules.rooted]

    def when(self, shift: Shift) -> str:
        """A later floor of an endless level is surveyed before its times are set to the game's clock."""
        return clock(shift.time + self.level.start)

    def zone_name(self, zone: int) -> str:
        """As it is written in the middle of a sentence."""
        name = self.level.zones[zone - 1].name
        return f"the {name[4:]}" if name.startswith("The ") else name

    def facts(self, start: Room) -> dict[str, str]:
        """What each $name stands for, seen from this room: the nearest of its kind, if there is one."""
        facts = {"heart": titled(self.heart)}
        if len(self.level.spawns) == 1:
            facts["home"] = titled(self.moment.rooms[self.level.spawns[0]])
        for room, steps in reversed(self.around(start.id)):
            facts |= {name: phrase for name, phrase in self.facts_of(room) if phrase not in self._given}
            if steps >= _FAR and not room.spawn and not room.port and room is not self.heart:
                facts["far"] = titled(room)
        return facts

    def give(self, facts: dict[str, str], *texts: str) -> None:
        """Any reward that these texts name is not offered again."""
        said = " ".join(texts)
        self._given.update(facts[name] for name in _REWARDS if name in facts and facts[name] in said)

    def facts_of(self, room: Room) -> Iterator[tuple[str, str]]:
        for creature in self.roamers(room):
            yield "lair", f"room {room.id}"
            yield "beasts", creature.title
        if room.trap:
            yield "trap", f"the trap in room {room.id} ({room.trap.name})"
        if room.cache and any(item.hidden for item in room.items):
            yield "cache", f"{titled(room)}, {room.cache}"
        for way in self.barred(room, "secret"):
            yield "secret", f"the secret door from room {way.a} to room {way.b}"
        for way in self.barred(room, "locked"):
            yield "lock", f"the lock between rooms {way.a} and {way.b}"
        for shift in self._threats[room.id][-1:]:
            rooms = " and ".join(map(str, self.moment.rooms_touched(shift)))
            what = f"the fall of room {rooms}" if shift.room else f"the sealing between rooms {rooms}"
            yield "shift", f"shift {shift.id} ({what}, due at {self.when(shift)})"


def titled(room: Room) -> str:
    return f"room {room.id} ({room.name})"


def where_is(room: Room) -> Where:
    return Where(room.tech, theme=room.theme)
