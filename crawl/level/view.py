"""What a map may show. Whatever players see is drawn from their view alone, so it holds no secret."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from crawl.content.things import Record
from crawl.gametime import clock
from crawl.level.model import Cell, Level, Passage, Room, Shift, Zone
from crawl.level.moment import Moment, shifts_between

Climb = Literal["up", "down"]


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
    unclimbed: dict[int, Climb] = {}  # which way stairs lead, by passage, where only one end has been seen
    # The rest is for the GM alone.
    zones: tuple[Zone, ...] = ()
    coming: tuple[Shift, ...] = ()
    reserved_rooms: tuple[Room, ...] = ()  # where the coming shifts will build
    reserved_passages: tuple[Passage, ...] = ()


def gm_view(
    moment: Moment,
    time: int,
    caption: str,
    tokens: Iterable[Token] = (),
    shifts: Iterable[Shift] | None = None,
) -> View:
    """`shifts` are those to come, where a game has changed the level's timetable."""
    level = moment.level
    coming = tuple(shifts_between(level, time, level.limit) if shifts is None else shifts)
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


def level_view(level: Level) -> View:
    """The GM's map of a level as it starts."""
    return unplayed_view(Moment(level), 0, gm=True)


def unplayed_view(moment: Moment, time: int, *, gm: bool) -> View:
    """Of a level as its timetable leaves it at this time."""
    when = f"at {clock(time)}" if time else ""
    if gm:
        return gm_view(moment, time, gm_caption(moment.level, when))
    return players_view(moment, when.capitalize())


def gm_caption(level: Level, when: str = "") -> str:
    bases = (f"{room.base} base: {room.id}" for room in level.rooms if room.base)
    return " · ".join([f"Seed: {level.recipe.seed}{when and ', ' + when}", *bases])


def only_rooms(view: View, numbers: set[int]) -> View:
    """These rooms and the ways out of them, with nothing that is yet to be built."""
    return replace(
        view,
        rooms=tuple(room for room in view.rooms if room.id in numbers),
        passages=tuple(way for way in view.passages if {way.a, way.b} & numbers),
        reserved_rooms=(),
        reserved_passages=(),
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
    return seen_view(moment.level.title, caption, rooms, map(_as_a_door, passages.values()))


def rooms_view(moment: Moment, numbers: Iterable[int], caption: str) -> View:
    """Just these rooms, as someone standing in them would see them."""
    chosen = set(numbers)
    ways = {
        way.id: _as_a_door(way)
        for room in sorted(chosen)
        for way in moment.exits(room)
        if way.kind != "secret" or way.a not in chosen
    }
    rooms = (without_secrets(moment.rooms[room]) for room in chosen)
    return seen_view(moment.level.title, caption, rooms, ways.values(), built=moment.all_rooms)


def _as_a_door(way: Passage) -> Passage:
    """A lock does not show, and a secret door is plain from behind."""
    return replace(way, kind="door") if way.kind in ("locked", "secret") else way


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
        way_on=room.way_on,
        landing=room.landing,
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
    title: str,
    caption: str,
    rooms: Iterable[Room],
    passages: Iterable[Passage],
    tokens: Iterable[Token] = (),
    built: Mapping[int, Room] | None = None,
) -> View:
    """A players' view of these things, renumbered by position: gaps in the GM's numbers would tell.

    `built` is every room of the level, from which it takes only whether stairs lead up or down.
    """
    ordered = sorted(rooms, key=lambda room: (room.floor, room.label_at))
    number = {room.id: new for new, room in enumerate(ordered, 1)}
    ways = [(_as_seen(way, number.get(way.a, 0), number.get(way.b, 0)), way) for way in passages]
    ways = sorted(
        (pair for pair in ways if pair[0].a or pair[0].b),
        key=lambda pair: (pair[0].a, pair[0].b, pair[0].ends),
    )
    unclimbed: dict[int, Climb] = {
        new: "down" if (built[way.b].floor > built[way.a].floor) == bool(seen.a) else "up"
        for new, (seen, way) in enumerate(ways, 1)
        if built and way.kind == "stairs" and not (seen.a and seen.b)
    }
    return View(
        gm=False,
        title=title,
        caption=caption,
        rooms=tuple(replace(room, id=number[room.id]) for room in ordered),
        passages=tuple(replace(way, id=new) for new, (way, _) in enumerate(ways, 1)),
        unclimbed=unclimbed,
        tokens=tuple(replace(token, room=number[token.room]) for token in tokens if token.room in number),
    )
