"""Adding, changing and removing a door, with its key and the shifts that work on it."""

from itertools import islice

from msgspec.structs import replace

from crawl.content.things import FEET_IN_A_SQUARE, Item
from crawl.edit.bench import Bench, between
from crawl.edit.edits import AddDoor, CancelShift, ChangeDoor, RemoveDoor
from crawl.edit.tunnels import LONGEST, Digger
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.generate.draft import CLEAR
from crawl.generate.furnish import refurnished
from crawl.generate.survey import where_is
from crawl.level.geometry import spread
from crawl.level.model import Cell, Passage, PassageKind, Prop, Room, Shift
from crawl.level.moment import Moment, moment_at

_CALLED: dict[PassageKind, str] = {
    "open": "an open way",
    "door": "a door",
    "locked": "a locked door",
    "secret": "a secret door",
    "rubble": "a way choked with rubble",
    "stairs": "stairs",
}
_KEY_WALK = 3  # rooms from a lock to its key, by choice


def add_door(bench: Bench, edit: AddDoor) -> str:
    moment = Moment(bench.level)
    depth = dict(spread(bench.level.spawns, lambda room: (way.beyond(room) for way in moment.exits(room))))
    near, far = sorted(map(bench.first_room, edit.rooms), key=lambda room: (depth.get(room.id, 0), room.id))
    if near is far:
        raise SplinterError("A door needs two different rooms.")
    way = next((way for way in bench.ways(near.id) if way.beyond(near.id) == far.id), None)
    if way and not way.later:
        raise SplinterError(f"There is already {_CALLED[way.kind]} {between(way)}. It can be changed.")
    if way:
        number = way.id
        bench.drop_shifts(lambda shift: number in shift.passages, "would have opened that way later")
        way = replace(way, later=False)
    else:
        way = _dug(bench, near, far)
    bench.put_passage(way)
    kind = None if way.kind == "stairs" and edit.kind == "door" else edit.kind
    way = _fit(bench, way, ChangeDoor(edit.rooms, kind, edit.key_room, edit.difficulty))
    return f"Added {_described(way)}."


def change_door(bench: Bench, edit: ChangeDoor) -> str:
    old = _door(bench, edit.rooms)
    if old.later:
        raise SplinterError(f"The way {between(old)} is made by a shift, so it can only be added or removed.")
    way = _fit(bench, old, edit)
    if way.kind != old.kind:
        _keep_as_set(bench, way)
    return f"Changed to {_described(way)}."


def remove_door(bench: Bench, edit: RemoveDoor) -> str:
    way = _door(bench, edit.rooms)
    for room in (way.a, way.b):
        if bench.room(room).later:
            raise SplinterError(f"Room {room} grows later, and that is the way into it.")
    _take_key(bench, way)
    bench.drop_shifts(lambda shift: way.id in shift.passages, "would have changed that way")
    bench.level = replace(bench.level, passages=tuple(each for each in bench.level.passages if each != way))
    _find_refuges(bench)
    return f"Removed the {'stairs' if way.kind == 'stairs' else 'way'} {between(way)}."


def cancel_shift(bench: Bench, edit: CancelShift) -> str:
    level = bench.level
    shift = next((shift for shift in level.shifts + level.cycle if shift.id == edit.shift), None)
    if shift is None:
        raise SplinterError(f"There is no shift {edit.shift}. The key's timetable gives their numbers.")
    if shift.kind == "grow":
        raise SplinterError(f"Shift {shift.id} grows room {shift.room}, which needs it. Cancel it in play.")
    later = level.shifts[level.shifts.index(shift) + 1 :] if shift in level.shifts else ()
    # Each was planned for what this one would have left.
    followers = {
        each.id
        for each in later + level.cycle
        if (shift.passages and each.passages == shift.passages)
        or (shift.ground and each.ground and each.room == shift.room)
    }
    shifts, cycle = (tuple(each for each in some if each != shift) for some in (level.shifts, level.cycle))
    bench.level = replace(level, shifts=shifts, cycle=cycle)
    bench.drop_shifts(lambda each: each.id in followers, "followed from it")
    used = {way for each in bench.level.shifts + bench.level.cycle for way in each.passages}
    passages = tuple(way for way in level.passages if not way.later or way.id in used)
    bench.level = replace(bench.level, passages=passages)
    _find_refuges(bench)
    return f"Cancelled shift {shift.id}."


def _door(bench: Bench, rooms: tuple[int, int]) -> Passage:
    one, other = (bench.room(number).id for number in rooms)
    ways = bench.ways(one)
    if way := next((way for way in ways if way.beyond(one) == other), None):
        return way
    beside = listed(sorted(way.beyond(one) for way in ways))
    raise SplinterError(f"No door joins rooms {one} and {other}. Room {one} leads to {beside}.")


def _described(way: Passage) -> str:
    lock = f", difficulty {way.difficulty}" if way.kind == "locked" else ""
    key = f", with its key in room {way.key_room}" if way.key_room else ""
    side = f", hidden on the side of room {way.a}" if way.kind == "secret" else ""
    return f"{_CALLED[way.kind]} {between(way)}{lock}{key}{side}"


def _dug(bench: Bench, near: Room, far: Room) -> Passage:
    # The second will be refused, but by the name of the shift that is in its way.
    if route := Digger(bench, near).route(far) or Digger(bench, near, heeds_walls=False).route(far):
        for room, end in zip((near, far), route.ends, strict=True):
            _make_way(bench, room, end)
        kind: PassageKind = "door" if route.cells else "stairs"
        return Passage(id=bench.new_passage(), a=near.id, b=far.id, kind=kind, **route._asdict())
    why = (
        "a passage needs a straight wall at each end, "
        f"and at most {FEET_IN_A_SQUARE * LONGEST} feet of clear rock"
        if near.floor == far.floor
        else "stairs need one room to be right above the other"
    )
    offers = "".join(_offer(bench, room) for room in sorted((near, far), key=lambda room: room.id))
    raise SplinterError(f"There is no way through from room {near.id} to room {far.id}: {why}.{offers}")


def _make_way(bench: Bench, room: Room, door: Cell) -> None:
    """Whatever furniture stands in the doorway goes, in each of the room's ages."""

    def cleared(props: tuple[Prop, ...]) -> tuple[Prop, ...]:
        return tuple(prop for prop in props if door not in prop.cells)

    def refitted(shift: Shift) -> Shift:
        if shift.room != room.id or not shift.dressing:
            return shift
        return replace(shift, dressing=replace(shift.dressing, props=cleared(shift.dressing.props)))

    props, kinds = cleared(room.props), list(dict.fromkeys(prop.kind for prop in room.props))
    if len({prop.kind for prop in props}) < len(kinds):  # the description may speak of it
        doors = [*(way.end_in(room.id) for way in bench.ways(room.id)), door]
        props = tuple(refurnished(room, kinds, doors, bench.tables, bench.dice).props)
    if props != room.props:
        bench.notes.append(f"The furniture in room {room.id} has made way for the door.")
    bench.put_room(replace(room, props=props))
    bench.level = replace(bench.level, shifts=tuple(map(refitted, bench.level.shifts)))


def _offer(bench: Bench, room: Room) -> str:
    digger = Digger(bench, room)
    joined = {room.id, *(way.beyond(room.id) for way in bench.ways(room.id))}
    able = [
        each.id for each in bench.level.rooms if not (each.later or each.id in joined) and digger.route(each)
    ]
    return f" Room {room.id} can be joined to {listed(able[:12], 'or')}." if able else ""


def _fit(bench: Bench, old: Passage, edit: ChangeDoor) -> Passage:
    """Hang a door in the passage, and see that a lock has its key and no key outlives its lock."""
    kind = edit.kind or old.kind
    if old.kind == "stairs" and edit.kind:
        raise SplinterError(f"The way {between(old)} is a flight of stairs, which cannot have a door.")
    if kind != "locked" and (edit.key_room, edit.difficulty) != (None, None):
        raise SplinterError("Only a locked door has a key and a difficulty.")
    way = replace(old, kind=kind, key_room=None, difficulty=1)
    if kind == "locked":
        asked = None if edit.key_room is None else bench.first_room(edit.key_room).id
        difficulty = edit.difficulty or (old.difficulty if old.kind == "locked" else 2)
        way = replace(way, difficulty=difficulty, key_room=asked or old.key_room or _key_room(bench, way))
    if way.key_room != old.key_room:
        key = _take_key(bench, old, quietly=kind == "locked")
        if way.key_room:
            room = bench.room(way.key_room)
            bench.put_room(replace(room, items=(*room.items, key or _new_key(bench, way))))
    bench.put_passage(way)
    return way


def _take_key(bench: Bench, way: Passage, *, quietly: bool = False) -> Item | None:
    if way.key_room is None:
        return None
    room = bench.room(way.key_room)
    key = next((item for item in room.items if item.opens == way.id), None)
    bench.put_room(replace(room, items=tuple(item for item in room.items if item is not key)))
    if key and not quietly:
        bench.notes.append(f"Its key, the {key.name}, is gone from room {room.id}.")
    return key


def _new_key(bench: Bench, way: Passage) -> Item:
    near, tables = bench.room(way.a), bench.tables
    theme = next((each for each in tables.themes if each.id == near.theme), tables.themes[0])
    taken = {item.name for room in bench.level.rooms for item in room.items}
    name = min((bench.roller.text(theme.doors.key, where_is(near)) for _ in range(4)), key=taken.__contains__)
    tag = bench.teller.line("key", where_is(near), room=near.name)
    return Item(bench.new_item(), name, "key", tag, opens=way.id)


def _key_room(bench: Bench, lock: Passage) -> int:
    """A short walk from the lock, on its near side, in a room that stays as it is."""
    moment = Moment(bench.level)
    changing = {shift.room for shift in bench.level.shifts if shift.kind in ("collapse", "tech")}

    def beside(room: int) -> list[int]:
        return [way.beyond(room) for way in moment.exits(room) if way.kind in CLEAR and way.id != lock.id]

    def cost(room: int, steps: int) -> float:
        poor = 9 * (room in changing) + 4 * (room == lock.b or bool(moment.rooms[room].spawn))
        poor += 3 * any(item.opens for item in moment.rooms[room].items)
        return poor + abs(steps - _KEY_WALK) + 4 * bench.dice.fraction()

    return min((cost(room, steps), room) for room, steps in islice(spread([lock.a], beside), 14))[1]


def _keep_as_set(bench: Bench, way: Passage) -> None:
    """It still seals, opens and caves in on time, but no shift turns it into another kind of door."""
    needless = ("door", "cave-in") if way.kind == "rubble" else ("door",)
    bench.drop_shifts(
        lambda shift: way.id in shift.passages and shift.kind in needless, "would have changed that door"
    )
    # The cycle puts the door back as it found it.
    kind = moment_at(bench.level, bench.level.horizon).passages.get(way.id, way).kind
    cycle = (
        replace(shift, becomes=kind) if way.id in shift.passages and shift.becomes else shift
        for shift in bench.level.cycle
    )
    bench.level = replace(bench.level, cycle=tuple(cycle))


def _find_refuges(bench: Bench) -> None:
    """Those who flee a collapsing room need a way that is still there."""
    moment = Moment(bench.level)
    shifts = []
    for shift in bench.level.shifts:
        if shift.kind == "collapse" and shift.room is not None:
            ways = sorted(moment.exits(shift.room), key=lambda way: way.kind not in CLEAR)
            beside = [way.beyond(shift.room) for way in ways]
            if beside and shift.refuge not in beside:
                bench.notes.append(f"When room {shift.room} collapses, the way out is to room {beside[0]}.")
                shift = replace(shift, refuge=beside[0])
        if changes := moment.changes(shift):
            moment.apply(changes)
        shifts.append(shift)
    bench.level = replace(bench.level, shifts=tuple(shifts))
