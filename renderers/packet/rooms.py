"""The room key and the shift timetable."""

import re
from collections.abc import Iterator, Sequence

from crawl.english import capital
from crawl.gametime import clock
from crawl.level.model import Level, Room, Shift
from crawl.level.moment import Moment
from renderers.blocks import READ_OUT, crush_test, shift_effect
from renderers.lore import story_notes
from renderers.notes import Note, RoomNotes, grown_rooms, timetable_ending, zone_lines
from renderers.packet.columns import Entry, opened
from renderers.packet.setting import Run, Setter, Strip, joined
from renderers.pen import FAINT, Face
from renderers.terms import SPLINTER, Terms

_HANG = 0.8
_LEAD = re.compile(r"(Tell|Sprung|Way round|Tactic|Wants|Aim|Offer|GM):(.*)")
_NAMED = re.compile(r"(.+?)( \(.*|\. .*|\.)")  # an item or a trap, and all that follows its name
_EXIT = re.compile(r"(\w+ to \d+[^:]*:)(.*)")
_WHEN = re.compile(r"At (.+?:) (.*)")
_ROLL = re.compile(r"([\d-]+:)(.*)")
_LISTS = {"Exits": _EXIT, "Shifts": _WHEN}
_NAME = 45  # characters: a note's first line is no longer, if it is a name
_VITALS = re.compile(r"(\d+ LP[^.]*\.)(.*)")
_SCORE = re.compile(r"\b([VMCOB]|Cv) (?=\d)")  # closed up, so that a row of them reads in pairs
_GUIDE = "Read out what is tinted, and the italic line about any creature."


def zones(setter: Setter, level: Level) -> Iterator[Entry]:
    for zone, facts in zone_lines(Moment(level)):
        name, about = setter.label(f"{capital(zone.name)}."), Run(zone.description, "It")
        yield Entry(setter.text(name, Run(facts, "", FAINT), about, zone.light))


def background(setter: Setter, level: Level, *, with_zones: bool) -> list[Entry]:
    """The level's story, but for the hook, which is on the first page; and its wandering creatures."""
    notes = [Note(*note) for note in story_notes(level)]
    story = [
        Entry(_story(setter, note._replace(label=f"{note.label}:")))
        for note in notes
        if not note.label.startswith(("Hook", "Wanderers"))
    ]
    story += zones(setter, level) if with_zones else []
    entries = opened(setter.heading("Background"), "Background", story) if story else []
    for note in notes:
        if note.label.startswith("Wanderers"):
            lead, *rows = note.text.split("\n")
            heading = setter.heading(
                "Wandering creatures", "d6", f"{lead} Its stat block is under that room."
            )
            lines = [line for row in rows for line in setter.text(*_led(_ROLL, row), hang=_HANG)]
            entries += opened(heading, "Wandering creatures", [Entry(joined(lines))])
    return entries


def room_key(
    setter: Setter, level: Level, shifts: Sequence[Shift], handouts: dict[int, str], terms: Terms = SPLINTER
) -> list[Entry]:
    notes = RoomNotes(Moment(level), shifts, terms)
    rooms = [_room(setter, notes, room, handouts.get(room.id, "")) for room in notes.moment.rooms.values()]
    later = {
        room.id: _room(setter, notes, room, f"Grows at {clock(time)}")
        for room, time in grown_rooms(notes, shifts)
    }
    return opened(
        setter.heading("Rooms", guide=_GUIDE), "Rooms", [*rooms, *(later[key] for key in sorted(later))]
    )


def _room(setter: Setter, notes: RoomNotes, room: Room, remark: str) -> Entry:
    strips = [setter.title(str(room.id), capital(room.name), remark)]
    strips += joined(setter.read_out(room.description))
    small = setter._replace(size=setter.size * 0.9)
    strips += joined([setter.gap(0.15), *small.text(Run(notes.setting(room), "It", FAINT))])
    for note in notes.notes(room):
        strips += [setter.gap()._replace(joined=True), *_note(setter, note)]
    continued = setter.title(str(room.id), capital(room.name), "continued")
    return Entry(strips, notes.title(room), continued=continued)


def _note(setter: Setter, note: Note) -> list[Strip]:
    label, lines = setter.label(note.label), [line for line in note.text.split("\n") if line]
    if note.label.startswith("Creature"):
        return _stat_block(setter, note.text)
    if note.label == "Trap":
        parts = [Run(lines[0], "Semibold"), *(run for line in lines[1:] for run in _led(_LEAD, line, "It"))]
        return setter.ruled(setter.text(label, *parts, indent=_HANG))
    if note.label.startswith(("In view", "Hidden")):
        word, bracket, cache = note.label.partition(" (")
        opening = [setter.label(word), Run(bracket + cache, "It")]
        return setter.text(*opening, *(run for line in lines for run in _item(line)), hang=_HANG)
    if note.label in _LISTS:
        return setter.text(
            label, *(run for line in lines for run in _led(_LISTS[note.label], line)), hang=_HANG
        )
    return _story(setter, note)


def _story(setter: Setter, note: Note) -> list[Strip]:
    """Its parts run on, but for any that is to be read out."""
    first, *parts = note.text.split("\n")
    runs, strips = (
        [setter.label(note.label), Run(first, "Semibold" if parts and len(first) < _NAME else "")],
        [],
    )
    for part in parts:
        if part.startswith(READ_OUT):
            strips += [*setter.text(*runs, hang=_HANG), *setter.read_out(part.removeprefix(READ_OUT))]
            runs = []
        else:
            runs += _led(_LEAD, part, "It") if _LEAD.match(part) else [setter.label("•"), Run(part)]
    strips += setter.text(*runs, **{"indent" if strips else "hang": _HANG})
    return [strips[0], *joined(strips[1:])]


def _stat_block(setter: Setter, block: str) -> list[Strip]:
    """A creature, from the lines that `creature_block` gives."""
    opening, numbers, *rest = block.split("\n")
    name, stop, text = opening.partition(". ")
    play = [run for line in rest for run in _led(_LEAD, line, "It")]
    strips = setter.text(setter.label(name + stop), Run(text, "It"), indent=_HANG)
    strips += joined(setter.text(*_led(_VITALS, _SCORE.sub(r"\1", numbers)), indent=_HANG))
    return setter.ruled(strips + joined(setter.text(*play, indent=_HANG)))


def _led(lead: re.Pattern[str], line: str, face: Face = "Semibold") -> list[Run]:
    """The line with its opening words picked out, if it opens that way."""
    if found := lead.fullmatch(line):
        opening = f"{found[1]}:" if lead is _LEAD else found[1]
        return [Run(opening, face), Run(found[2])]
    return [Run(line)]


def _item(line: str) -> list[Run]:
    name, rest = found.groups() if (found := _NAMED.fullmatch(line)) else (line, "")
    return (
        [Run(f"{name}.", "Semibold"), Run(rest[1:])]
        if rest[:1] == "."
        else [Run(name, "Semibold"), Run(rest)]
    )


def timetable(setter: Setter, level: Level, shifts: Sequence[Shift], terms: Terms = SPLINTER) -> list[Entry]:
    moment = Moment(level)
    entries = [_shift(setter, moment, shift, terms) for shift in shifts]
    ending = timetable_ending(level, shifts)
    if level.cycle and level.limit > level.horizon + level.period:
        ending = f"The shifts after {clock(level.horizon)} repeat every {clock(level.period)}. {ending}"
    return opened(
        setter.heading("Shift timetable", guide=f"Read out what is in italics. {ending}"),
        "Shift timetable",
        entries or [Entry([])],
    )


def _shift(setter: Setter, moment: Moment, shift: Shift, terms: Terms) -> Entry:
    margin = 3.4
    tell = Run(f"Tell, {clock(max(0, shift.time - moment.level.tick))}:", "", FAINT), Run(shift.tell, "It")
    then = Run("Then:", "", FAINT), Run(shift.text, "It")
    first, *rest = setter.text(
        setter.strong(shift_effect(moment, shift, terms=terms)), crush_test(shift, terms), indent=margin
    )
    rest += joined(setter.text(*tell, *then, indent=margin))

    def draw(left: float, top: float) -> None:
        pen, size, room = setter.pen, setter.size, (margin - 0.4) * setter.size
        pen.write(clock(shift.time), (left, top - 0.9 * size), size * 1.2, "Black", pen.accent, room=room)
        pen.write(f"shift {shift.id}", (left, top - 2 * size), size * 0.85, "", FAINT, room=room)
        if first.draw:
            first.draw(left, top)

    return Entry([first._replace(draw=draw), *rest])
