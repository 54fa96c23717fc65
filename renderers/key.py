"""key.md: all that a GM needs to run a level from paper."""

from collections.abc import Iterator

from crawl.content.tables import load_tables
from crawl.english import capital, one_line
from crawl.gametime import clock
from crawl.level.model import Level, Room, Shift
from crawl.level.moment import Moment, shifts_between
from renderers.blocks import READ_OUT, crush_test, shift_effect
from renderers.key_rules import rules_pages
from renderers.markdown import bullet, escaped, heading
from renderers.notes import RoomNotes, grown_rooms, level_notes, options_line, timetable_ending, zone_lines
from renderers.terms import SPLINTER, Terms


def level_key(level: Level, terms: Terms = SPLINTER) -> str:
    moment = Moment(level)
    shifts = list(shifts_between(level, 0, level.limit))
    notes = RoomNotes(moment, shifts, terms)
    blocks = [
        heading(1, level.title),
        escaped(options_line(level)),
        "\n".join(bullet(*note) for note in level_notes(moment)),
        *rules_pages(level, load_tables(own=level.tables), terms),
        heading(2, "Zones"),
        *_zones(moment),
        heading(2, "Rooms"),
        "Read out a room's name, which clues and keys go by; the quoted text; whatever is marked "
        '"Read out"; and the first line about any creature. The rest is for you.',
        *(block for number in sorted(moment.rooms) for block in _room(notes, moment.rooms[number])),
        *_later_rooms(notes, shifts),
        heading(2, "Shift timetable"),
        "\n".join(timetable_entry(moment, shift, terms) for shift in shifts),
        timetable_ending(level, shifts),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _zones(moment: Moment) -> Iterator[str]:
    for zone, facts in zone_lines(moment):
        yield heading(3, capital(zone.name))
        yield escaped(f"{facts} Light: {zone.light}")
        yield f"> {escaped(zone.description)}"


def _room(notes: RoomNotes, room: Room, grows: str = "") -> Iterator[str]:
    yield heading(3, notes.title(room) + grows)
    yield f"> {escaped(room.description)}"
    yield escaped(notes.setting(room))
    yield "\n".join(bullet(*note) for note in notes.notes(room))


def _later_rooms(notes: RoomNotes, shifts: list[Shift]) -> list[str]:
    grown = {
        room.id: list(_room(notes, room, f" (from {clock(time)})"))
        for room, time in grown_rooms(notes, shifts)
    }
    blocks = [block for number in sorted(grown) for block in grown[number]]
    return [heading(2, "Rooms that grow later"), *blocks] if blocks else []


def timetable_entry(moment: Moment, shift: Shift, terms: Terms = SPLINTER) -> str:
    lines = [
        f"{shift_effect(moment, shift, terms=terms)} {crush_test(shift, terms)}",
        f"Tell, at {clock(max(0, shift.time - moment.level.tick))}: {shift.tell}",
        f"{READ_OUT}{shift.text}",
    ]
    return bullet(f"{clock(shift.time)}, shift {shift.id}", "\n".join(map(one_line, lines)))
