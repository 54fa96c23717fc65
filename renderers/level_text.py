"""A level, or one of its rooms, for reading at a terminal."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from crawl.english import capital, counted, one_line
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.level.model import Room, Shift
from crawl.level.moment import Moment, shifts_between
from renderers.blocks import crush_test, shift_line
from renderers.notes import Note, RoomNotes, level_notes, options_line, room_list, zone_lines
from renderers.terms import SPLINTER, Terms

_WIDTH = 100
_NEXT_SHIFTS = 5


def describe_level(moment: Moment, time: int, terms: Terms = SPLINTER) -> str:
    level = moment.level
    coming = list(shifts_between(level, time, level.limit))
    lines = [
        one_line(f"{level.title}, at {clock(time)}"),
        _wrapped(options_line(level)),
        *_note_lines(level_notes(moment)),
        "",
        *_note_lines(Note(capital(one_line(zone.name)), facts) for zone, facts in zone_lines(moment)),
        "",
        *(_room_line(moment, moment.rooms[number]) for number in sorted(moment.rooms)),
        "",
        *_obstacles(moment, coming, terms),
        f"{counted(len(coming), 'shift')} to come by {clock(level.limit)}{'. Next:' if coming else '.'}",
        *(_wrapped(shift_line(moment, shift, terms), "  ") for shift in coming[:_NEXT_SHIFTS]),
    ]
    return "\n".join(lines)


def describe_room(moment: Moment, room_id: int, time: int, terms: Terms = SPLINTER) -> str:
    room = standing_room(moment, room_id, time)
    notes = RoomNotes(moment, shifts_between(moment.level, time, moment.level.limit), terms)
    lines = [
        one_line(f"{notes.title(room)}, at {clock(time)}"),
        _wrapped(notes.setting(room)),
        "",
        fill(one_line(room.description), _WIDTH),
        "",
        *_note_lines(notes.notes(room)),
    ]
    return "\n".join(lines)


def standing_room(moment: Moment, room_id: int, time: int) -> Room:
    """The room, or an error that says when it can be seen."""
    if room_id in moment.rooms:
        return moment.rooms[room_id]
    if room_id not in moment.all_rooms:
        rooms = room_list(moment.all_rooms.values())
        raise SplinterError(f"There is no room {room_id}. This level has {rooms}.")
    level = moment.level
    shifts = [shift for shift in shifts_between(level, 0, level.horizon) if shift.room == room_id]
    why = [
        f" It {shift.kind}s at {clock(shift.time)}." for shift in shifts if shift.kind in ("grow", "collapse")
    ]
    raise SplinterError(f"Room {room_id} is not standing at {clock(time)}.{''.join(why)}")


def _obstacles(moment: Moment, coming: list[Shift], terms: Terms) -> list[str]:
    """Every check that the level asks for, where they are in another game's terms."""
    if not terms.title:
        return []
    rooms = [moment.rooms[number] for number in sorted(moment.rooms)]
    ways = [(room, way) for room in rooms for way in moment.exits(room.id) if way.a == room.id]
    lists = {
        "Locks": [
            f"Room {room.id} to {way.b}: {terms.lock(way.difficulty, room.tech)}."
            for room, way in ways
            if way.kind == "locked"
        ],
        "Traps": [
            f"Room {room.id}, {trap.name}: {terms.difficulty(trap.difficulty)}. "
            f"{'. '.join(terms.trap(trap, room.tech))}."
            for room in rooms
            if (trap := room.trap)
        ],
        "Closing spaces": [
            f"{shift_line(moment, shift, terms)} {check}"
            for shift in coming
            if (check := crush_test(shift, terms))
        ],
    }
    notes = (
        Note(f"{label}, in {terms.title}", "\n".join(["", *lines])) for label, lines in lists.items() if lines
    )
    return [*_note_lines(notes), ""]


def _room_line(moment: Moment, room: Room) -> str:
    exits = (
        f"{way.beyond(room.id)}" + ("" if way.kind in ("open", "door") else f" ({way.kind})")
        for way in moment.exits(room.id)
    )
    contents = [
        *(creature.called for creature in room.creatures),
        room.trap and f"trap: {room.trap.name}",
        room.gp and f"{room.gp:,} GP",
        *(item.name for item in room.items if item.kind != "treasure"),
    ]
    facts = [", ".join(map(str, filter(None, contents))), f"to {', '.join(exits)}"]
    return _wrapped(f"{room.id}. {capital(room.name)}: {'; '.join(filter(None, facts))}")


def _note_lines(notes: Iterable[Note]) -> Iterator[str]:
    for note in notes:
        first, *rest = note.text.split("\n")
        yield _wrapped(f"{note.label}: {first}")
        yield from (_wrapped(line, "  ") for line in rest)


def _wrapped(text: str, indent: str = "") -> str:
    return fill(
        one_line(text), _WIDTH, initial_indent=indent, subsequent_indent="    ", break_on_hyphens=False
    )
