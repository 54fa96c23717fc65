"""Edits inside one room. A reroll gives something that the level does not have yet, if the tables can."""

import unicodedata
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from crawl.content.entries import TreasureEntry
from crawl.content.rolling import Where
from crawl.content.things import GEAR_KINDS, Item
from crawl.dice.expressions import parse_dice
from crawl.edit.bench import Bench
from crawl.edit.edits import Clear, MovePort, Part, Reroll, Retitle, Rewrite
from crawl.english import a, listed
from crawl.errors import SplinterError
from crawl.generate.draft import E, suited
from crawl.generate.dress import Dresser
from crawl.generate.furnish import refurnished
from crawl.generate.lairs import SQUARES_A_CREATURE
from crawl.generate.risk import Stocking
from crawl.generate.venues import venue_of
from crawl.level.model import Room

_LONGEST_NAME, _LONGEST_TEXT = 80, 4000
_LIKE_PRICES = 5  # a treasure is replaced by one of this many that are nearest to it in worth


def reroll(bench: Bench, edit: Reroll) -> str:
    room = bench.room(edit.room)
    rolls = {"trap": _trap, "text": _text, "creature": _creature, "treasure": _treasure}
    has = {"trap": room.trap, "text": True, "creature": room.creatures, "treasure": _loot(room)}
    parts = [part for part in rolls if has[part]] if edit.part == "room" else [edit.part]
    for part in parts:
        room = rolls[part](bench, room)
    bench.put_room(room)
    what = "" if edit.part == "room" else f"the {edit.part} of "
    return f"Rerolled {what}room {room.id}: {_result(room, edit.part)}."


def clear(bench: Bench, edit: Clear) -> str:
    room = bench.room(edit.room)
    cleared = {
        "trap": replace(room, trap=None, trap_at=None),
        "creature": replace(room, creatures=()),
        "treasure": replace(room, items=tuple(item for item in room.items if item not in _loot(room))),
    }[edit.part]
    if cleared == room:
        raise SplinterError(f"Room {room.id} has no {edit.part} to clear.")
    bench.put_room(cleared)
    return f"Cleared the {edit.part} from room {room.id}."


def rewrite(bench: Bench, edit: Rewrite) -> str:
    room = bench.room(edit.room)
    typed = {"name": edit.name, "description": edit.description, "note": edit.note}
    words = {field: _checked(text, field) for field, text in typed.items() if text is not None}
    if not words:
        raise SplinterError("Give a new name, description or note.")
    bench.put_room(new := replace(room, **words))
    return f"Rewrote the {listed(words)} of room {room.id} ({new.name})."


def retitle(bench: Bench, edit: Retitle) -> str:
    bench.level = replace(bench.level, title=_checked(edit.title, "title"))
    return f"Retitled the level: {bench.level.title}."


def move_port(bench: Bench, edit: MovePort) -> str:
    ports = [room.id for room in bench.level.rooms if room.port]
    if not ports:
        raise SplinterError("This level has no port to move.")
    if edit.room is None and len(ports) > 1:
        raise SplinterError(f"There are ports in rooms {listed(ports)}. Say which one is to move.")
    old, new = bench.room(ports[0] if edit.room is None else edit.room), bench.first_room(edit.to)
    if not old.port:
        raise SplinterError(f"Room {old.id} has no port. Choose room {listed(ports, 'or')}.")
    if new.port:
        raise SplinterError(f"Room {new.id} has a port already.")
    if venue_of(bench.tables, bench.level.mode).ports == "bases":
        raise SplinterError("In this mode a port is its team's base, and must stay with their spawn.")
    x, y = new.label_at
    bench.put_room(replace(old, port=None))
    bench.put_room(replace(new, port=replace(old.port, at=bench.clear_square(new, (x, y - 2), "a port"))))
    return f"Moved the port from room {old.id} to room {new.id}."


def _checked(text: str, field: str) -> str:
    """As one paragraph, which is how every page sets it."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    longest = _LONGEST_NAME if field in ("name", "title") else _LONGEST_TEXT
    if not text and field != "note":
        raise SplinterError(f"The {field} cannot be empty.")
    if len(text) > longest:
        raise SplinterError(f"That {field} has {len(text):,} characters, and the most is {longest:,}.")
    if odd := [letter for letter in text if unicodedata.category(letter) in ("Cc", "Cs")]:
        raise SplinterError(f"That {field} has a character that cannot be printed: {odd[0]!a}.")
    return text


def _result(room: Room, part: Part) -> str:
    if part == "creature":
        return listed(creature.called for creature in room.creatures)
    if part == "treasure":
        return listed(a(item.name) + f" ({item.gp:,} GP)" * bool(item.gp) for item in _loot(room))
    return room.trap.name if part == "trap" and room.trap else room.name


def _loot(room: Room) -> list[Item]:
    """Keys and flags belong to something else, and stay."""
    return [item for item in room.items if item.kind in ("treasure", *GEAR_KINDS)]


def _where(room: Room) -> Where:
    return Where(room.tech, max(1, room.danger), room.theme)


def _choices(
    entries: Sequence[E], where: Where, here: Collection[str], used: Collection[str], noun: str
) -> list[E]:
    others = [entry for entry in entries if entry.id not in here]
    fresh = suited([entry for entry in others if entry.id not in used], where, misses=(0, -1, 1))
    if found := fresh or suited(others, where) or suited(others, where, misses=range(-5, 6)):
        return found
    raise SplinterError(f"The level's tables have no other {noun} for that room's tech level.")


def _draw(bench: Bench, entries: Sequence[E]) -> E:
    return bench.roller.draw(entries) or entries[0]


def _creature(bench: Bench, room: Room) -> Room:
    used = {creature.source for each in bench.level.rooms for creature in each.creatures}
    here = {creature.source for creature in room.creatures}
    entry = _draw(bench, _choices(bench.tables.creatures, _where(room), here, used, "creature"))
    creature = bench.roller.creature(entry, _where(room))
    most = max(1, len(room.cells) // SQUARES_A_CREATURE)
    return replace(room, creatures=(replace(creature, count=min(creature.count, most)),))


def _trap(bench: Bench, room: Room) -> Room:
    used = {each.trap.source for each in bench.level.rooms if each.trap}
    here = [room.trap.source] if room.trap else []
    entry = _draw(bench, _choices(bench.tables.traps, _where(room), here, used, "trap"))
    way_in = bench.ways(room.id)[0].end_in(room.id)
    at = room.trap_at or bench.clear_square(room, way_in, "a trap")
    return replace(room, trap=bench.roller.trap(entry, _where(room)), trap_at=at)


def _treasure(bench: Bench, room: Room) -> Room:
    """Piece for piece and like for like, so that the prize is still a prize and an arena stays fair."""
    rules, where = bench.tables.rules(Stocking), _where(room)
    usual = rules.gp_per_room * venue_of(bench.tables, bench.level.mode).gp
    blank = Item(0, "", "treasure", gp=round(usual)) if usual else Item(0, "", "weapon")
    used = {item.source for each in bench.level.rooms for item in each.items}
    here = {item.source for item in room.items}
    items = [item for item in room.items if item not in _loot(room)]
    for old in _loot(room) or [blank]:
        if old.kind == "treasure":
            entries = _choices(bench.tables.treasure, where._replace(danger=None), here, used, "treasure")
            item = _worth_as_much(bench, entries, old.gp, where)
        else:
            gear = _choices(bench.tables.gear, where, here, (), "gear")
            piece = _draw(bench, [each for each in gear if each.kind == old.kind] or gear)
            item = bench.roller.gear(piece, bench.new_item(), where)
        cached = [each.stone for each in (*items, item) if each.hidden or each is item]
        fits = sum(round(10 * stone) for stone in cached) <= 10 * rules.cache_stone
        items.append(replace(item, hidden=old.hidden and fits))
        here.add(item.source)
    return replace(room, items=tuple(items))


def _worth_as_much(bench: Bench, entries: list[TreasureEntry], gp: int, where: Where) -> Item:
    """Ours take the old piece's price. The GM's keep their own, so it need only be of the same order."""
    priced = sorted(((parse_dice(entry.gp).mean, entry) for entry in entries), key=lambda it: abs(it[0] - gp))
    own = [entry for worth, entry in priced[_LIKE_PRICES:] if entry.origin and gp / 4 <= worth <= 2 * gp]
    entry = _draw(bench, [entry for _, entry in priced[:_LIKE_PRICES]] + own)
    item = bench.roller.treasure(entry, bench.new_item(), where)
    return item if entry.origin else replace(item, gp=gp)


def _text(bench: Bench, room: Room) -> Room:
    """The furniture and the light change too, since the words describe them."""
    tables, rules = bench.tables, bench.tables.rules(Stocking)
    theme = next((each for each in tables.themes if each.id == room.theme), tables.themes[0])
    dresser = Dresser(bench.roller, rules.senses)
    turned = {shift.dressing.name for shift in bench.level.shifts if shift.dressing}
    used = {each.source for each in bench.level.rooms} | turned
    dresser.avoid(entry for entry in tables.rooms if entry.id in used or entry.name in used)
    entry, words = dresser.dress(room.size, Where(room.tech, room.danger, theme.id), theme)
    doors = [way.end_in(room.id) for way in bench.ways(room.id)]
    floor = refurnished(room, entry.props, doors, tables, bench.dice)
    return replace(
        room,
        name=words.name,
        description=words.description,
        note=words.note,
        cache=words.cache,
        props=tuple(floor.props),
        lights=() if entry.dark else floor.lights(),
        source=entry.id,
    )
