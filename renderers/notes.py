"""What the GM needs to know of a level and its rooms, as plain text for the key and for `show`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from crawl.content.tables import load_tables
from crawl.content.things import TECH_NAMES, Item
from crawl.english import capital, listed, one_line
from crawl.gametime import clock, span
from crawl.level.model import Level, Room, Shift, Zone
from crawl.level.moment import Moment
from renderers.blocks import (
    READ_OUT,
    creature_block,
    crush_test,
    extent,
    item_line,
    shift_effect,
    trap_block,
)
from renderers.exits import exit_lines
from renderers.lore import room_lore, sect_notes, story_notes
from renderers.terms import SPLINTER, Terms


class Note(NamedTuple):
    label: str
    text: str  # any lines after the first are its parts


def options_line(level: Level) -> str:
    """The seed, and the options that would make this level again."""
    recipe, later = level.recipe, not any(room.spawn for room in level.rooms)
    options = {
        "mode": level.mode,
        "rooms": recipe.rooms,
        "floors": recipe.floors,
        "tech": ",".join(map(str, recipe.tech)),
        "danger": recipe.danger,
        "shifts": recipe.shifts or "",
        "players": level.players,
        "teams": recipe.teams or "",
        "limit": span(level.limit),
    }
    given = ", ".join(f"{name} {value}" for name, value in options.items() if value not in ("", None))
    since = clock(level.start) if level.start else "when it is reached"
    lead = f"Floor {level.floors}, from {since}. " * later
    return f'{lead}Seed "{one_line(recipe.seed)}": {given}{", with your own tables" if level.tables else ""}.'


def level_notes(moment: Moment) -> Iterator[Note]:
    rooms = [moment.rooms[number] for number in sorted(moment.rooms)]
    places = {
        "Spawn": [room for room in rooms if room.spawn and not room.base],
        **{f"{room.base} base": [room] for room in rooms if room.base},
        "Landing": [room for room in rooms if room.landing],
        "Way on": [room for room in rooms if room.way_on],
        "Exit Port": [room for room in rooms if room.port and room.port.working],
        "Dead port": [room for room in rooms if room.port and not room.port.working],
    }
    yield from (Note(label, f"{room_list(found)}.") for label, found in places.items() if found)
    if total := sum(room.gp for room in rooms):
        treasure = [item for room in rooms for item in room.items if item.gp]
        richest = max(rooms, key=lambda room: room.gp)
        yield Note(
            "Treasure",
            f"{total:,} GP weighing {sum(item.stone for item in treasure):,.0f} stone, of which "
            f"{sum(item.gp for item in treasure if item.hidden):,} GP is hidden. "
            f"Room {richest.id} has the most, {richest.gp:,} GP.",
        )
    yield from map(Note._make, story_notes(moment.level))


def source_notes(level: Level, rooms: Iterable[Room]) -> Iterator[Note]:
    """The table and the roll that each room, and each thing in it, came from."""
    from crawl.content.browsing import STOCK, sources  # only when asked for: it reads every table

    tables = load_tables(own=level.tables)
    known = {name: sources(tables, name) for name in STOCK}
    for room in rooms:
        things = [
            ("rooms", room.name, room.source),
            *(("creatures", creature.name, creature.source) for creature in room.creatures),
            *(("traps", trap.name, trap.source) for trap in [room.trap] if trap),
            *(("set-pieces", piece.name, piece.source) for piece in [room.set_piece] if piece),
            *(
                ("treasure" if item.kind == "treasure" else "gear", item.name, item.source)
                for item in room.items
            ),
        ]
        lines = (
            f"{capital(name)}: {known[table].get(source, source)}" for table, name, source in things if source
        )
        yield Note(f"Sources, room {room.id}", "\n".join(["", *map(one_line, lines)]))


def zone_lines(moment: Moment) -> Iterator[tuple[Zone, str]]:
    """Each zone that has a room standing, with its tech level, rate and rooms."""
    rooms = defaultdict(list)
    for room in moment.rooms.values():
        rooms[room.zone].append(room)
    for zone in moment.level.zones:
        if zone.id in rooms:
            yield zone, f"{TECH_NAMES[zone.tech]}, {zone.rate}; {room_list(rooms[zone.id])}."


def timetable_ending(level: Level, shifts: Collection[Shift]) -> str:
    if not shifts:
        return "Nothing shifts before the game ends."
    if level.storeys and level.horizon < level.limit:
        return f"After {clock(level.horizon)} only doors and passages shift, in a cycle that the engine runs."
    return f"The game ends at {clock(level.limit)}."


def room_list(rooms: Iterable[Room]) -> str:
    """`rooms 1-4, 7 and 9`."""
    numbers = sorted(room.id for room in rooms)
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [part for run in runs for part in ([f"{run[0]}-{run[-1]}"] if len(run) > 2 else map(str, run))]
    return f"{'room' if len(numbers) == 1 else 'rooms'} {listed(parts)}"


class RoomNotes:
    """Notes on the rooms of a moment, given the shifts that are still to come."""

    def __init__(self, moment: Moment, shifts: Iterable[Shift], terms: Terms = SPLINTER) -> None:
        self.moment, self.terms = moment, terms
        self._zones = {zone.id: zone for zone in moment.level.zones}
        self._floors = moment.level.floors
        self._shifts: dict[int, list[Shift]] = defaultdict(list)
        for shift in shifts:
            for room in moment.rooms_touched(shift):
                self._shifts[room].append(shift)

    def title(self, room: Room) -> str:
        return f"{room.id}. {capital(room.name)}"

    def setting(self, room: Room) -> str:
        floor = f", floor {room.floor}" if self._floors > 1 else ""
        facts = [TECH_NAMES[room.tech], extent(room.cells), "lit" if room.lights else "dark"]
        return f"{capital(self._zones[room.zone].name)}{floor}. {', '.join(facts)}."

    def notes(self, room: Room) -> Iterator[Note]:
        if room.note:
            yield Note("GM", one_line(room.note))
        yield from map(Note._make, room_lore(self.moment.level, room))
        yield from _places(room)
        for creature in room.creatures:
            yield Note("Creature" if creature.count == 1 else "Creatures", creature_block(creature))
        yield from map(Note._make, sect_notes(self.moment.level, room))
        if room.trap:
            yield Note("Trap", trap_block(room.trap, self.terms, room.tech))
        hidden = f"Hidden ({one_line(room.cache)})" if room.cache else "Hidden"
        shifts = [shift for shift in self._shifts[room.id] if shift.kind != "grow" or shift.room != room.id]
        lists = {
            "In view": _counted(self._item(item) for item in room.items if not item.hidden),
            hidden: _counted(self._item(item) for item in room.items if item.hidden),
            "Exits": list(exit_lines(self.moment, room, self.terms)),
            "Shifts": [self._shift(room, shift) for shift in shifts],
        }
        for label, lines in lists.items():
            if lines:
                yield Note(label, lines[0] if len(lines) == 1 else "\n".join(["", *lines]))
        yield from (_turned(room, shift) for shift in shifts if shift.dressing)

    def _item(self, item: Item) -> str:
        if item.opens is None:
            return item_line(item)
        lock = self.moment.all_passages[item.opens]
        return f"{item_line(item)} It is the key from room {lock.a} to room {lock.b}."

    def _shift(self, room: Room, shift: Shift) -> str:
        passages = (self.moment.all_passages[number] for number in shift.passages)
        walls = [way.heading_from(room.id) for way in passages if room.id in (way.a, way.b)]
        wall = f", {walls[0]}" if walls and walls[0] else ""
        effect = shift_effect(self.moment, shift, seen_from=room.id, terms=self.terms)
        check = crush_test(shift, self.terms) * bool(self.terms.title)  # a guest cannot read it off the map
        return f"At {clock(shift.time)}{wall}: {effect} {check}".rstrip()


def grown_rooms(notes: RoomNotes, shifts: Iterable[Shift]) -> Iterator[tuple[Room, int]]:
    """Each room as it first grows, and when. This runs the notes' moment on, so note each as it comes."""
    moment, grown = notes.moment, set()
    for shift in shifts:
        if changes := moment.changes(shift):
            moment.apply(changes)
            if shift.kind == "grow" and shift.room is not None and shift.room not in grown:
                grown.add(shift.room)
                yield moment.rooms[shift.room], shift.time


def _counted(lines: Iterable[str]) -> list[str]:
    """An arena deals the same piece to every side, and some rooms get several."""
    return [line if count == 1 else f"{count} x {line}" for line, count in Counter(lines).items()]


def _places(room: Room) -> Iterator[Note]:
    if room.base:
        flag = " Its flag starts here." if room.port else ""
        yield Note(f"{room.base} base", f"This side ports in here.{flag}")
    elif room.spawn:
        yield Note("Spawn", "Players port in here.")
    if room.landing:
        yield Note("Landing", f"Stairs come down here from floor {room.floor - 1}.")
    if room.way_on:
        yield Note(
            "Way on",
            f"Stairs lead down to floor {room.floor + 1}, which starts to shift once they are found.",
        )
    if room.port:
        working = "It is locked until the enemy's flag touches it" if room.base else "It works"
        state = working if room.port.working else "It is dead, which shows only when it is tried"
        yield Note("Exit Port", f"{'Found by searching' if room.port.hidden else 'In plain view'}. {state}.")


def _turned(room: Room, shift: Shift) -> Note:
    """A room's new words, once its tech level has turned."""
    assert shift.dressing
    cache = shift.dressing.cache if any(item.hidden for item in room.items) else ""
    lines = [
        f"{capital(shift.dressing.name)}.",
        f"{READ_OUT}{shift.dressing.description}",
        shift.dressing.note and f"GM: {shift.dressing.note}",
        cache and f"What is hidden is now {cache}.",
    ]
    return Note(f"From {clock(shift.time)}", "\n".join(one_line(line) for line in lines if line))
