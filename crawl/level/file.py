"""A level's file: JSON, the same bytes for the same level."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from crawl.content.tables import convert
from crawl.errors import SplinterError
from crawl.files import check_format, read_bytes, save_file, stem_for
from crawl.level.model import LEVEL_FORMAT, Level, Shift
from crawl.limits import MAX_GAME_FILE_MB

LEVEL_FILE = "level.json"


def encode_level(level: Level) -> bytes:
    return msgspec.json.encode(level) + b"\n"


def save_level(level: Level, path: Path, *, force: bool) -> None:
    save_file(path, encode_level(level), force=force)


def level_file(path: Path) -> Path:
    return path / LEVEL_FILE if path.is_dir() else path


def usual_folder(level: Level) -> Path:
    return Path(stem_for(f"level {level.recipe.seed}", "level"))


def load_level(path: Path) -> Level:
    """Read a level file, or the one in a level's folder."""
    file = level_file(path)
    return decode_level(read_bytes(file, MAX_GAME_FILE_MB), file)


def decode_level(data: bytes, where: object) -> Level:
    """The level in these bytes. If they are damaged, the error names `where` they came from."""
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise SplinterError(f"{where} is not a level file, or is damaged: {error}.") from error
    if not isinstance(document, dict) or not {"format", "rooms"} <= document.keys():
        raise SplinterError(f"{where} is not a level file. `splinter generate` makes one, as {LEVEL_FILE}.")
    check_format(document["format"], LEVEL_FORMAT, where)
    level = convert(document, Level, where)
    if problem := next(loose_ends(level), None):
        raise SplinterError(f"{where} is damaged: {problem}.")
    return level


def loose_ends(level: Level) -> Iterator[str]:
    """Whatever a hand edit can break that the schema does not see."""
    ids = {
        "zone": [zone.id for zone in level.zones],
        "room": [room.id for room in level.rooms],
        "passage": [passage.id for passage in level.passages],
        "item": [item.id for room in level.rooms for item in room.items],
        "shift": [shift.id for shift in level.shifts + level.cycle],
    }
    for noun, numbers in ids.items():
        yield from (
            f"{noun} {number} appears twice" for number, count in Counter(numbers).items() if count > 1
        )
    known = {noun: set(numbers) for noun, numbers in ids.items()} | {"the doors of tech": set(level.doors)}
    for owner, noun, number in _references(level):
        if number is not None and number not in known[noun]:
            yield f"{owner} names {noun} {number}, which the level does not have"
    if not any(room.spawn and not room.later for room in level.rooms):
        yield "no room has a spawn"
    for room in level.rooms:
        if not room.cells or len(room.outline) < 3:
            yield f"room {room.id} needs cells and an outline"
    for passage in level.passages:
        if (passage.kind == "stairs") == bool(passage.cells):
            yield f"passage {passage.id} must either be stairs or have cells"
    yield from _timetable_ends(level)
    yield from _storey_ends(level)


def _references(level: Level) -> Iterator[tuple[str, str, int | None]]:
    for room in level.rooms:
        yield f"room {room.id}", "zone", room.zone
        yield f"room {room.id}", "the doors of tech", room.tech
        yield f"the clue in room {room.id}", "room", room.clue.room if room.clue else None
        yield f"the bleed in room {room.id}", "zone", room.bleed.zone if room.bleed else None
        yield from ((f"item {item.id}", "passage", item.opens) for item in room.items)
    yield from ((sect.name, "room", room) for sect in level.sects for room in sect.rooms)
    yield from (("a wanderer", "room", wanderer.lair) for wanderer in level.wanderers)
    for way in level.passages:
        yield from ((f"passage {way.id}", "room", end) for end in (way.a, way.b, way.key_room))
    for shift in level.shifts + level.cycle:
        yield from ((f"shift {shift.id}", "room", room) for room in (shift.room, shift.refuge))
        yield from ((f"shift {shift.id}", "passage", passage) for passage in shift.passages)
        yield f"shift {shift.id}", "the doors of tech", shift.dressing.tech if shift.dressing else None


def _storey_ends(level: Level) -> Iterator[str]:
    if not level.storeys:
        return
    rooms, ways = {room.id: room for room in level.rooms}, {way.id for way in level.passages}
    if [number for storey in level.storeys for number in storey.rooms[: len(rooms) + 1]] != sorted(rooms):
        yield "its storeys do not share out its rooms"
    for storey in level.storeys:
        if storey.way_on is not None and not (storey.way_on in rooms and rooms[storey.way_on].way_on):
            yield f"floor {storey.floor} has no way on in room {storey.way_on}"
        if any(not shift.passages or not ways.issuperset(shift.passages) for shift in storey.cycle):
            yield f"the cycle of floor {storey.floor} names a passage that the level does not have"
        if storey.cycle and storey.period < 1:
            yield f"the period of floor {storey.floor} must be more than nothing"
        for quest in storey.quests:
            needs_item = quest.kind in ("robbery", "intrigue")
            if not quest.rooms or {quest.room, *quest.rooms} - rooms.keys() or needs_item != bool(quest.item):
                yield f"quest {quest.id} lacks a room or a thing that it needs"


def _timetable_ends(level: Level) -> Iterator[str]:
    if min(level.tick, level.limit, level.players) < 1 or (level.cycle and level.period < 1):
        yield "its tick, limit, players and period must be more than nothing"
    for shifts in (level.shifts, level.cycle):
        latest = 1
        for shift in shifts:
            if shift.time < latest:
                yield f"shift {shift.id} is out of order in time"
            if not _is_whole(shift):
                yield f"shift {shift.id} lacks what a `{shift.kind}` shift needs"
            latest = shift.time


def _is_whole(shift: Shift) -> bool:
    parts = {"wall": shift.ground, "collapse": shift.refuge, "grow": shift.passages, "tech": shift.dressing}
    if shift.kind in parts:
        return shift.room is not None and bool(parts[shift.kind])
    return shift.room is None and len(shift.passages) == 1
