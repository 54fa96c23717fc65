"""What a map may show. Whatever players see is drawn from their view alone, so it holds no secret."""

from collections.abc import Iterable

from msgspec.structs import replace

from crawl.content.things import Record
from crawl.level.model import Cell, Passage, Room, Shift, Zone
from crawl.level.moment import Moment, shifts_between


class Token(Record, frozen=True):
    name: str
    room: int
    at: Cell
    dead: bool = False


class View(Record, frozen=True, kw_only=True):
    """A passage may lead to a room that is not in `rooms`: its near end has been seen, and no more."""

    gm: bool
    title: str
    caption: str
    rooms: tuple[Room, ...]
    passages: tuple[Passage, ...]
    tokens: tuple[Token, ...] = ()
    # The rest is for the GM alone.
    zones: tuple[Zone, ...] = ()
    coming: tuple[Shift, ...] = ()
    reserved_rooms: tuple[Room, ...] = ()  # where the coming shifts will build
    reserved_passages: tuple[Passage, ...] = ()


def gm_view(moment: Moment, time: int, caption: str, tokens: Iterable[Token] = ()) -> View:
    level = moment.level
    coming = tuple(shifts_between(level, time, level.limit))
    building = [shift for shift in coming if shift.kind in ("grow", "open")]
    rooms = {shift.room for shift in building if shift.room is not None} - moment.rooms.keys()
    passages = {passage for shift in building for passage in shift.passages} - moment.passages.keys()
    return View(
        gm=True,
        title=level.title,
        caption=caption,
        rooms=tuple(moment.rooms[room] for room in sorted(moment.rooms)),
        passages=tuple(moment.passages[passage] for passage in sorted(moment.passages)),
        tokens=tuple(tokens),
        zones=level.zones,
        coming=coming,
        reserved_rooms=tuple(moment.all_rooms[room] for room in sorted(rooms)),
        reserved_passages=tuple(moment.all_passages[passage] for passage in sorted(passages)),
    )


def players_view(moment: Moment, caption: str) -> View:
    """A handout: all that can be walked to from a spawn without finding a secret door."""
    reached = set(moment.level.spawns) & moment.rooms.keys() or set(moment.rooms)
    frontier = list(reached)
    passages = {}
    while frontier:
        room = frontier.pop()
        for passage in moment.exits(room):
            if passage.kind != "secret":
                passages[passage.id] = passage
                if (beyond := passage.beyond(room)) not in reached:
                    reached.add(beyond)
                    frontier.append(beyond)
    # In an arena each spawn is a secret from those who start at the others.
    shared_start = len(moment.level.spawns) == 1
    rooms = (
        replace(without_secrets(room), spawn=room.spawn if shared_start else None)
        for room in (moment.rooms[number] for number in reached)
    )
    doors = (
        replace(passage, kind="door") if passage.kind == "locked" else passage
        for passage in passages.values()
    )
    return seen_view(moment.level.title, caption, rooms, doors)


def without_secrets(room: Room, *, port_found: bool = False) -> Room:
    """The room as a visitor sees it. A dead port looks like any other."""
    port = room.port if room.port and (port_found or not room.port.hidden) else None
    return Room(
        id=room.id,
        floor=room.floor,
        zone=0,
        tech=room.tech,
        name=room.name,
        description=room.description,
        size=room.size,
        cells=room.cells,
        outline=room.outline,
        label_at=room.label_at,
        props=room.props,
        lights=room.lights,
        port=replace(port, working=True, hidden=False) if port else None,
    )


def _as_seen(way: Passage, a: int, b: int) -> Passage:
    """With one of its rooms unseen, a passage is cut to one square: more would say where it leads."""
    ends, cells = way.ends, way.cells
    if cells and not b:
        ends, cells = (ends[0], cells[0]), cells[:1]
    elif cells and not a:
        ends, cells = (cells[-1], ends[1]), cells[-1:]
    return Passage(id=0, a=a, b=b, kind=way.kind, ends=ends, cells=cells)


def seen_view(
    title: str, caption: str, rooms: Iterable[Room], passages: Iterable[Passage], tokens: Iterable[Token] = ()
) -> View:
    """A players' view of these things, renumbered by position: gaps in the GM's numbers would tell."""
    ordered = sorted(rooms, key=lambda room: (room.floor, room.label_at))
    number = {room.id: new for new, room in enumerate(ordered, 1)}
    ways = [_as_seen(way, number.get(way.a, 0), number.get(way.b, 0)) for way in passages]
    ways = [way for way in ways if way.a or way.b]
    ways.sort(key=lambda way: (way.a, way.b, way.ends))
    return View(
        gm=False,
        title=title,
        caption=caption,
        rooms=tuple(replace(room, id=number[room.id]) for room in ordered),
        passages=tuple(replace(way, id=new) for new, way in enumerate(ways, 1)),
        tokens=tuple(replace(token, room=number[token.room]) for token in tokens if token.room in number),
    )
