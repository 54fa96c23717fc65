"""The one checker of soundness: a shift can delay, never doom.

It looks only at what a level stores, and trusts nothing that the generator worked out.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

import networkx as nx

from crawl.gametime import clock
from crawl.level.agreement import plan_faults, room_faults
from crawl.level.model import Level, Passage, Shift
from crawl.level.moment import Moment, shifts_between

_BARRED = ("locked", "secret")


def faults(moment: Moment) -> list[str]:
    """Why this moment is unsound, judging by its connections alone. A sound one has no faults."""
    if broken := [*_missing(moment)]:
        return broken
    parts = Parts(moment)
    spawns = [room.id for room in moment.rooms.values() if room.spawn] or [min(moment.rooms)]
    return [*_cut_off(parts, spawns), *_lost_keys(parts, spawns), *_stranded(parts, spawns)]


def level_faults(level: Level, until: int) -> list[str]:
    """Why the level is unsound: in its plan, or else at the first bad tick up to this time."""
    moment = Moment(level)
    if found := [*plan_faults(level), *_misplaced_keys(level), *faults(moment)]:
        return found
    # Once the cycle has come back to where it began, there is nothing new to see.
    last = min(until, level.horizon + level.period) if level.cycle else until
    settled = None
    for time, shifts in groupby(shifts_between(level, 0, last), key=lambda shift: shift.time):
        if time > level.horizon and settled is None:
            settled = moment.copy()
        if found := _tick_faults(moment, list(shifts)):
            return [f"At {clock(time)}: {fault}" for fault in found]
    whole_cycle = level.cycle and last == level.horizon + level.period
    if settled and whole_cycle and (moment.rooms, moment.passages) != (settled.rooms, settled.passages):
        return ["The cycle of shifts does not leave the level as it found it."]
    return []


def _tick_faults(moment: Moment, shifts: list[Shift]) -> list[str]:
    found: list[str] = []
    for shift in shifts:
        changes = moment.changes(shift)
        if changes is None:
            return [f"Shift {shift.id} has nothing to work on."]
        before = moment.apply(changes)
        if shift.room is not None and (shift.ground or shift.dressing):
            room, was = moment.rooms[shift.room], before.rooms[shift.room]
            found += room_faults(room, [moment.all_passages[way] for way in moment.touching[room.id]])
            if was and not set(room.cells) <= set(was.cells):
                found.append(f"Room {room.id} has spread beyond its ground.")
    # Other shifts only add a way, or change what a room is like inside.
    if any(shift.kind in ("seal", "collapse", "grow") or shift.becomes in _BARRED for shift in shifts):
        found += faults(moment)
    return found


class Parts:
    """The level in parts, inside each of which anyone can walk or dig, and the barred ways between them."""

    def __init__(self, moment: Moment) -> None:
        self.moment = moment
        free: nx.Graph[int] = nx.Graph()
        free.add_nodes_from(moment.rooms)
        free.add_edges_from((way.a, way.b) for way in moment.passages.values() if way.kind not in _BARRED)
        self.of = {room: part for part, rooms in enumerate(nx.connected_components(free)) for room in rooms}
        self.barred = [way for way in moment.passages.values() if way.kind in _BARRED]
        self.gates = [way for way in self.barred if self.of[way.a] != self.of[way.b]]

    def reached(
        self, rooms: Iterable[int], opened: Iterable[Passage], *, backwards: bool = False
    ) -> set[int]:
        """The parts that these rooms lead to (or that lead to them). Every gate opens from its far side."""
        ways = [(way.b, way.a) for way in self.gates] + [(way.a, way.b) for way in opened]
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_edges_from((self.of[way[backwards]], self.of[way[not backwards]]) for way in ways)
        graph.add_edges_from((-1, self.of[room]) for room in rooms)
        return set(nx.dfs_preorder_nodes(graph, -1))

    def unlocked(self, rooms: list[int], *, secrets: bool) -> set[int]:
        """The parts that these rooms lead to, picking up keys on the way."""
        reached = {self.of[room] for room in rooms}
        while True:
            opened = [
                way
                for way in self.gates
                if (secrets if way.kind == "secret" else way.key_room and self.of[way.key_room] in reached)
            ]
            if len(further := self.reached(rooms, opened) - {-1}) == len(reached):
                return reached
            reached = further

    def rooms_outside(self, parts: set[int]) -> list[int]:
        return sorted(room for room, part in self.of.items() if part not in parts)


def _missing(moment: Moment) -> Iterator[str]:
    level = moment.level
    if not moment.rooms:
        yield "No room is standing."
    for way in moment.passages.values():
        if way.a not in moment.rooms or way.b not in moment.rooms:
            yield f"Passage {way.id} leads to a room that is not standing."
    for way in level.passages:
        if way.key_room is not None and way.key_room not in moment.rooms:
            yield f"Room {way.key_room} holds a key, and must stand."
    for room in level.rooms:
        if room.id not in moment.rooms and not room.later:
            if room.port:
                yield f"Room {room.id} has a port, and must stand."
            elif room.way_on or room.landing:
                yield f"Room {room.id} has stairs to another floor, and must stand."
            elif room.spawn and not _is_arena(level):
                yield f"Room {room.id} has a spawn, and must stand."


def _is_arena(level: Level) -> bool:
    return len(level.spawns) > 1 and not any(room.port for room in level.rooms)


def _cut_off(parts: Parts, spawns: list[int]) -> Iterator[str]:
    for room in parts.rooms_outside(parts.reached(spawns, parts.gates)):
        yield f"Room {room} cannot be reached from a spawn."


def _lost_keys(parts: Parts, spawns: list[int]) -> Iterator[str]:
    at_hand = {parts.of[spawn] for spawn in spawns}
    keys = {way.id: way.key_room for way in parts.barred if way.kind == "locked" and way.key_room}
    if any(parts.of[room] not in at_hand for room in keys.values()):
        reached = parts.unlocked(spawns, secrets=True)
        for way, room in keys.items():
            if parts.of[room] not in reached:
                yield f"The key to passage {way}, in room {room}, cannot be reached without passing its lock."


def _stranded(parts: Parts, spawns: list[int]) -> Iterator[str]:
    ports = [room for room in parts.moment.rooms.values() if room.port]
    working = [room.id for room in ports if room.port and room.port.working]
    if ports and not working:
        yield "No port works."
        return
    # Any working port will do, but where sides start apart there must be a way to each port, or each spawn.
    any_port = bool(ports) and len(spawns) == 1
    for goals in [working] if any_port else {parts.of[room]: [room] for room in working or spawns}.values():
        home = parts.reached(goals, (), backwards=True)
        doubtful = parts.rooms_outside(home)
        one_of_each = {parts.of[room]: room for room in doubtful}
        home |= {part for part, room in one_of_each.items() if home & parts.unlocked([room], secrets=False)}
        goal = "a working port" if any_port else f"the {'port' if ports else 'spawn'} in room {goals[0]}"
        for room in doubtful:
            if parts.of[room] not in home:
                yield f"Room {room} has no way to {goal} that needs no dice and no secret door."


def _misplaced_keys(level: Level) -> Iterator[str]:
    lying = {(item.opens, room.id) for room in level.rooms for item in room.items}
    for way in level.passages:
        if way.key_room is not None and (way.id, way.key_room) not in lying:
            yield f"The key to passage {way.id} is not in room {way.key_room}."
