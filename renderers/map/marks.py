"""Symbols and labels for a floor, each given squares of its own so that none covers another."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from crawl.english import initials
from crawl.gametime import clock
from crawl.level.model import Cell, Point, Port, Room
from renderers.map.canvas import Canvas, Stamp
from renderers.map.floorspace import Floorspace
from renderers.map.geometry import Box, centre, square_at
from renderers.map.glyphs import art, glyph_stamp
from renderers.map.inks import DARK, FLOOR, INK, VIVID, WHITE, Hue
from renderers.map.lettering import Words
from renderers.map.plan import Corridor, Plan

_NUMBER_SIZE = 1.25  # squares: its digits nearly fill a row
_CRAMPED_SIZE = 1.05
_ROOMY = 10  # free squares, below which a number keeps to one
_TAG_SIZE = 0.72
_MARKED_KINDS = ("locked", "secret", "rubble")


class Mark(NamedTuple):
    symbol: str
    at: Point
    size: float = 1


class Label(NamedTuple):
    words: Words
    at: Point


@dataclass
class Notes:
    marks: list[Mark] = field(default_factory=list)
    numbers: list[Label] = field(default_factory=list)
    tags: list[Label] = field(default_factory=list)
    initials: list[Label] = field(default_factory=list)
    symbols: set[str] = field(default_factory=set)  # for the legend
    spare: set[Cell] = field(default_factory=set)  # floor with nothing on it


def annotate(plan: Plan, window: Box, *, fully: bool = False) -> Notes:
    """What to write on the part of a floor in the window.

    `fully` adds creatures and the times of shifts, which a screen with tokens and a clock does without.
    """
    plan, notes = plan.within(window), Notes()
    taken = {square_at(spot.at(0, 0.2)) for wall in plan.advancing_walls() for spot in wall}
    taken |= {stairs.at for stairs in plan.stairs}
    spaces, doors = {}, defaultdict(list)
    for way in (way.passage for way in plan.corridors):
        doors[way.a].append(centre(way.cells[0]))
        doors[way.b].append(centre(way.cells[-1]))
    for chamber in plan.chambers:
        room, fixtures = chamber.room, _fixtures(chamber.room)
        notes.marks += [Mark(symbol, *chamber.tuck(cell)) for symbol, cell in fixtures]
        taken.update(cell for _, cell in fixtures)
        spaces[room.id] = Floorspace(room, taken, window, doors[room.id])
        if plan.gm:
            _number(notes, room, spaces[room.id], window)
            if room.base and room.spawn:
                _tag(
                    notes,
                    spaces[room.id],
                    centre(room.spawn),
                    Words(room.base, 0.9, "Bold", DARK, Hue.LEAF),
                    2,
                )
    _mark_stairs(notes, plan, spaces)
    _mark_tokens(notes, plan, spaces)
    notes.marks += [
        Mark(way.passage.kind, way.door_at) for way in plan.corridors if way.passage.kind in _MARKED_KINDS
    ]
    if plan.gm:
        _mark_keys(notes, plan, spaces)
        _mark_shifts(notes, plan, spaces, timed=fully)
        _number_what_will_grow(notes, plan, window, timed=fully)
        if fully:
            _mark_creatures(notes, plan, spaces)
    notes.spare = {cell for space in spaces.values() for cell in space.free}
    notes.symbols |= {mark.symbol for mark in notes.marks if window.holds(mark.at)}
    notes.symbols |= {way.passage.kind for way in plan.corridors if window.holds(way.door_at)}
    notes.symbols |= {"unexplored" for way in plan.corridors if way.unexplored}
    if plan.growing:
        notes.symbols.add("growth")
    return notes


def _fixtures(room: Room) -> list[tuple[str, Cell]]:
    """What the room itself has given squares to."""
    port = [(_port_symbol(room.port), room.port.at)] if room.port else []
    spawn = [("spawn", room.spawn)] if room.spawn else []
    return port + spawn + ([("trap", room.trap_at)] if room.trap and room.trap_at else [])


def _port_symbol(port: Port) -> str:
    return "hidden-" * port.hidden + ("port" if port.working else "dead-port")


def _number(notes: Notes, room: Room, space: Floorspace, window: Box) -> None:
    words = Words(str(room.id), _NUMBER_SIZE, "Bold")
    span = ceil(words.width + 0.1)
    if len(space.free) < _ROOMY:
        words, span = words._replace(size=_CRAMPED_SIZE), max(1, span - 1)
    at, words = space.claim(room.label_at, span), words.squeezed(span - 0.06)
    if at is None and window.holds(room.label_at):
        words = Words(str(room.id), _CRAMPED_SIZE, "Bold").squeezed(0.96)
        at = space.claim(room.label_at) or centre(room.label_at)
        space.free.discard(square_at(at))
    if at:
        notes.numbers.append(Label(words, at))


def _number_what_will_grow(notes: Notes, plan: Plan, window: Box, *, timed: bool) -> None:
    for number, at in plan.growing_numbers.items():
        if window.holds(at):
            words, (x, y) = Words(str(number), _CRAMPED_SIZE, "SemiboldIt", VIVID, Hue.SHIFT), centre(at)
            if timed and number in plan.growing_times:
                y -= 0.3
                notes.tags.append(Label(_time(plan.growing_times[number]), (x, y + 0.85)))
            notes.tags.append(Label(words, (x, y)))


def _time(seconds: int) -> Words:
    return Words(clock(seconds), _TAG_SIZE, "SemiboldIt", DARK, Hue.SHIFT)


def _mark_creatures(notes: Notes, plan: Plan, spaces: dict[int, Floorspace]) -> None:
    for room, _ in plan.chambers:
        if room.creatures:
            hostile = any(creature.temper == "hostile" for creature in room.creatures)
            at = spaces[room.id].claim_or_wall((room.label_at[0] + 1, room.label_at[1]))
            notes.marks.append(Mark("hostile" if hostile else "creatures", at))


def _tag(notes: Notes, space: Floorspace, beside: Point, words: Words, least: int = 1) -> None:
    """A few small words, as close to a mark as there is space for them, in at least `least` squares."""
    for span in range(max(least, ceil(words.width + 0.1)), least - 1, -1):
        if at := space.claim(square_at(beside), span):
            words = words.squeezed(span - 0.1)
            slack = (span - 0.1 - words.width) / 2
            notes.tags.append(Label(words, (max(at[0] - slack, min(at[0] + slack, beside[0])), at[1])))
            return


def _captioned(notes: Notes, space: Floorspace, near: Cell, symbol: str, words: Words) -> bool:
    """A symbol with words after it, if the room has three squares in a row for them."""
    if at := space.claim(near, 3):
        words = words.squeezed(1.85)
        notes.marks.append(Mark(symbol, (at[0] - 1, at[1])))
        notes.tags.append(Label(words, (at[0] - 0.42 + words.width / 2, at[1])))
    return at is not None


def _mark_stairs(notes: Notes, plan: Plan, spaces: dict[int, Floorspace]) -> None:
    for room, at, beyond, climb in plan.stairs:
        if room in spaces:
            notes.marks.append(Mark(climb or "stairs", centre(at)))
            if beyond and plan.gm:
                _tag(notes, spaces[room], centre(at), Words(f"to {beyond.id}", _TAG_SIZE, "SemiboldIt"))


def _mark_tokens(notes: Notes, plan: Plan, spaces: dict[int, Floorspace]) -> None:
    for token, short in zip(plan.tokens, initials(token.name for token in plan.tokens), strict=True):
        if token.room in spaces:
            at = spaces[token.room].claim(token.at) or centre(token.at)
            notes.marks.append(Mark("fallen" if token.dead else "token", at))
            letters = Words(short, 0.56, "Bold", INK if token.dead else WHITE, Hue.WATER)
            notes.initials.append(Label(letters.squeezed(0.72), at))


def _mark_keys(notes: Notes, plan: Plan, spaces: dict[int, Floorspace]) -> None:
    for room, _ in plan.chambers:
        for lock in plan.keys.get(room.id, ()):
            space, below = spaces[room.id], (room.label_at[0], room.label_at[1] + 1)
            door = Words(f"{lock.a}–{lock.b}", _TAG_SIZE, "SemiboldIt", DARK, Hue.GOLD).squeezed(1.85)
            if not _captioned(notes, space, below, "key", door):
                at = space.claim_or_wall(below)
                notes.marks.append(Mark("key", at))
                _tag(notes, space, at, door, 2)  # in one square it would run into the room's number


def _mark_shifts(notes: Notes, plan: Plan, spaces: dict[int, Floorspace], *, timed: bool) -> None:
    """One mark for each thing that will change, however often it does. A room's has its first time."""
    rooms = {room.id: room for room, _ in plan.chambers}
    moving = {passage for shift in plan.coming if shift.room is None for passage in shift.passages}
    notes.marks += [Mark("moving", _aside(way)) for way in plan.corridors if way.passage.id in moving]
    notes.marks += [Mark("opening", centre(middle)) for middle, _ in plan.opening]
    for (number, kind), shift in {(shift.room, shift.kind): shift for shift in plan.coming[::-1]}.items():
        if number not in rooms or kind == "grow":
            continue
        room = rooms[number]
        if shift.ground:
            notes.symbols.add("wall")
            continue
        space, above = spaces[room.id], (room.label_at[0], room.label_at[1] - 1)
        if not (timed and _captioned(notes, space, above, kind, _time(shift.time))):
            notes.marks.append(Mark(kind, space.claim_or_wall(above)))


def _aside(way: Corridor) -> Point:
    """A place in a corridor that its door leaves clear, or else on the wall beside the door."""
    cells = way.passage.cells
    if len(cells) > 1 or way.passage.kind == "open":
        return centre(cells[len(cells) // 2])
    x, y = way.door_at
    return (x, y - 0.75) if way.door_turn % 180 else (x + 0.75, y)


def symbol_stamp(symbol: str, scale: float) -> Stamp:
    entry = art("marks")[symbol]
    return glyph_stamp(entry["glyph"], scale, Hue[entry.get("hue", "plain").upper()])


def draw_notes(canvas: Canvas, notes: Notes) -> None:
    for symbol, at, size in notes.marks:
        canvas.press(symbol_stamp(symbol, canvas.scale * size), at)
    for words, at in notes.numbers + notes.tags:
        words.write(canvas, at, 0.5, FLOOR)
    for words, at in notes.initials:
        words.write(canvas, at, 0.5)
