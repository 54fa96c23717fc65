"""Whether picture and graph agree: two rooms meet on the map exactly where a passage joins them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from crawl.level.geometry import edges, enclosed, in_one_piece
from crawl.level.model import Cell, Level, Passage, Room

Owners = dict[Cell, Room | Passage]


def plan_faults(level: Level) -> Iterator[str]:
    """Faults in the ground plan, counting ground that is only reserved."""
    rooms = {room.id: room for room in level.rooms}
    touching: defaultdict[int, list[Passage]] = defaultdict(list)
    floors: defaultdict[int, list[Room | Passage]] = defaultdict(list)
    for way in level.passages:
        touching[way.a].append(way)
        touching[way.b].append(way)
        floors[rooms[way.a].floor].append(way)
        yield from _passage_faults(way, rooms[way.a], rooms[way.b])
    for room in level.rooms:
        floors[room.floor].append(room)
        yield from room_faults(room, touching[room.id])
    for things in floors.values():
        yield from dict.fromkeys(_clashes(things))


def room_faults(room: Room, ways: Iterable[Passage]) -> Iterator[str]:
    floor = set(room.cells)
    ends = {way.id: way.end_in(room.id) for way in ways}
    marks = room.marks
    covered = [cell for prop in room.props for cell in prop.cells]
    free = floor.difference(covered)
    for way, end in ends.items():
        if end not in floor:
            yield f"Passage {way} does not end inside room {room.id}."
    if sum(x * to_y - to_x * y for (x, y), (to_x, to_y) in edges(room.outline)) <= 0:
        yield f"The wall of room {room.id} does not run clockwise."
    if not floor.issubset(enclosed(room.outline)):
        yield f"Room {room.id} has squares outside its wall."
    if len(free) + len(covered) != len(floor):
        yield f"Room {room.id} has a prop in a wall or on another prop."
    if not in_one_piece(free) or not floor.intersection(ends.values()) <= free:
        yield f"Room {room.id} cannot be crossed."
    if len(set(marks)) < len(marks) or not free.issuperset(marks):
        yield f"Room {room.id} needs a clear square each for its number, spawn, trap and port."


def _passage_faults(way: Passage, a: Room, b: Room) -> Iterator[str]:
    if way.kind == "stairs":
        if way.ends[0] != way.ends[1] or abs(a.floor - b.floor) != 1 or way.cells:
            yield f"The stairs of passage {way.id} do not line up."
        return
    steps = pairwise((way.ends[0], *way.cells, way.ends[1]))
    unbroken = all(abs(x - to_x) + abs(y - to_y) == 1 for (x, y), (to_x, to_y) in steps)
    if not (way.cells and unbroken) or a.floor != b.floor or a is b:
        yield f"Passage {way.id} does not lead from room {a.id} to room {b.id}."


def _clashes(things: list[Room | Passage]) -> Iterator[str]:
    owners: Owners = {}
    for thing in things:
        # A wall must keep off its neighbours too, where it stands out beyond the room's own squares.
        for cell in (*thing.cells, *(enclosed(thing.outline) if isinstance(thing, Room) else ())):
            if (other := owners.setdefault(cell, thing)) is not thing:
                yield f"{_name(thing).capitalize()} overlaps {_name(other)}."
    for (x, y), thing in owners.items():
        for beside in ((x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1)):
            other = owners.get(beside, thing)
            if other is not thing and not (
                _enters(owners, (x, y), beside) or _enters(owners, beside, (x, y))
            ):
                yield f"{_name(thing).capitalize()} touches {_name(other)}."


def _enters(owners: Owners, cell: Cell, beside: Cell) -> bool:
    """Whether this is a passage meeting its own room, at its end or a doorpost of it."""
    way, room = owners[cell], owners[beside]
    if not isinstance(way, Passage) or not isinstance(room, Room) or room.id not in (way.a, way.b):
        return False
    at_mouth = cell == way.cells[0 if room.id == way.a else -1]
    return at_mouth and (beside == way.end_in(room.id) or (cell[0] != beside[0] and cell[1] != beside[1]))


def _name(thing: Room | Passage) -> str:
    return f"{'room' if isinstance(thing, Room) else 'passage'} {thing.id}"
