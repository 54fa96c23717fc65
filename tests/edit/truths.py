"""Random edits, and a reader of the finished level that checks what its words claim.

For a longer run than the tests make: python -m tests.edit.truths LEVELS
"""

import re
import sys
from collections import Counter

from crawl import SplinterError, make_level
from crawl.dice.streams import Dice
from crawl.edit import edits
from crawl.edit.applying import apply_edit
from crawl.edit.bench import Issued
from crawl.generate.depths import as_plain_level
from crawl.level.file import decode_level, encode_level
from crawl.level.soundness import level_faults

MODES = (
    "dungeon-quest",
    "escape",
    "survival",
    "deathmatch",
    "capture-the-flag",
    "predator-and-prey",
    "adventures",
)
KINDS = ("open", "door", "locked", "secret", "rubble")


def random_edit(level, dice):
    room = dice.pick(level.rooms)
    way = dice.pick(level.passages)
    spoken_of = [each.clue.room for each in level.rooms if each.clue] + [s.rooms[0] for s in level.sects]
    richest = max(level.rooms, key=lambda each: each.gp).id
    number = dice.pick([room.id, dice.pick([*spoken_of, richest])])
    near = sorted(
        level.rooms,
        key=lambda each: sum(abs(a - b) for a, b in zip(each.label_at, room.label_at, strict=True)),
    )
    ports = [each.id for each in level.rooms if each.port]
    return dice.pick(
        [
            edits.Reroll(number),
            edits.Reroll(number, dice.pick(("treasure", "creature", "trap", "text"))),
            edits.Clear(number, dice.pick(("treasure", "creature", "trap"))),
            edits.Rewrite(number, name=dice.pick(("e", "Bob's {1d6} $room", f"Hall {dice.die(999)}"))),
            edits.AddDoor((room.id, dice.pick(near[1:6]).id), dice.pick(KINDS)),
            edits.ChangeDoor((way.a, way.b), dice.pick(KINDS)),
            edits.ChangeDoor((way.a, way.b), "locked", key_room=room.id),
            edits.RemoveDoor((way.b, way.a)),
            edits.MovePort(room.id, dice.pick(ports or [None])),
            edits.CancelShift(dice.pick([shift.id for shift in level.shifts[:20] + level.cycle[:5]] or [1])),
        ]
    )


def untruths(level):
    rooms = {room.id: room for room in level.rooms}
    kinds = {(way.a, way.b): way.kind for way in level.passages if not way.later}
    ways = {way.id: way for way in level.passages}
    for room in level.rooms:
        for key in (item for item in room.items if item.opens):
            lock = ways[key.opens]
            if (lock.kind, lock.key_room) != ("locked", room.id) or rooms[lock.a].name not in key.text:
                yield f"key {key}"
        if room.clue and not _is_true(room.clue, rooms[room.clue.room], level):
            yield f"clue {room.clue}"
    for wanderer in level.wanderers:
        if wanderer.creature.name not in [creature.name for creature in rooms[wanderer.lair].creatures]:
            yield f"wanderer {wanderer}"
    yield from (f"sect {sect}" for sect in level.sects if not all(rooms[den].creatures for den in sect.rooms))
    if " GP" in level.hook and not any(
        item.name in level.hook for room in level.rooms for item in room.items
    ):
        yield f"hook {level.hook}"
    for quest in (quest for storey in level.storeys for quest in storey.quests):
        there = [rooms[room] for room in quest.rooms]
        marks = [creature.source for room in there for creature in room.creatures]
        named = all(room.name.removeprefix("The ") in quest.goal for room in there)
        ready = quest.item in there[0].items if quest.kind == "robbery" else tuple(marks) == quest.marks
        if not (
            named and ready and rooms[quest.room].creatures and quest.sect in [s.name for s in level.sects]
        ):
            yield f"quest {quest}"
    claims = {
        r"the lock between rooms (\d+) and (\d+)": lambda a, b: kinds.get((int(a), int(b))) == "locked",
        r"the secret door from room (\d+) to room (\d+)": lambda a, b: (
            kinds.get((int(a), int(b))) == "secret"
        ),
        r"the trap in room (\d+) \((.*)": lambda n, rest: (
            rooms[int(n)].trap and rest.startswith(rooms[int(n)].trap.name)
        ),
        r"(?<!trap in )room (\d+) \((.*)": lambda n, rest: rest.startswith(f"{rooms[int(n)].name})"),
        r"shift (\d+) \((the)": lambda n, _: any(shift.id == int(n) for shift in level.shifts),
        r"(?<!in )(?<!of )(?<!from )room (\d+)\b(?! \()()": lambda n, _: rooms[int(n)].creatures,
    }
    for text in _lore(level):
        plain = re.sub(r"door from room \d+ to room", "", text)
        for claim, holds in claims.items():
            found = re.findall(claim, text if "secret" in claim else plain)
            yield from (f"{claim} in {text}" for each in found if not holds(*each))


def _lore(level):
    yield from (level.hook, level.history)
    for sect in level.sects:
        yield from (sect.aim, sect.offer)
    for room in level.rooms:
        yield from (room.set_piece.text, *room.set_piece.choices) if room.set_piece else ()
        yield from (room.sign.text, room.sign.note) if room.sign else ()


def _is_true(clue, room, level):
    mine = [way for way in level.passages if way.key_room == room.id]
    truths = [
        f"holds {room.gp:,} GP",
        f"has {sum(item.gp for item in room.items if item.hidden):,} GP hidden",
        room.port and f"hides a {'working' if room.port.working else 'dead'} port",
        *(f"has the key from room {way.a} to room {way.b}" for way in mine),
        *(f"has a secret door to room {w.b}" for w in level.passages if (w.a, w.kind) == (room.id, "secret")),
    ]
    falls = any(shift.kind == "collapse" and shift.room == room.id for shift in level.shifts)
    return room.name in clue.text and (clue.truth in truths or (falls and clue.truth.startswith("collapses")))


def check(level):
    plain = as_plain_level(level) if level.storeys else level
    assert level_faults(plain, plain.horizon + plain.period) == []
    assert decode_level(encode_level(level), "the edited level") == level
    assert list(untruths(level)) == []


def sweep(levels):
    tally = Counter()
    for number in range(levels):
        level = make_level(f"edit-{number}", mode=MODES[number % len(MODES)], floors=1 + number % 5 // 4)
        dice, issued = Dice("sweep", number), Issued()
        check(level)
        for _ in range(40):
            edit = random_edit(level, dice)
            try:
                level, _, _, issued = apply_edit(level, edit, issued)
            except SplinterError as error:
                tally[type(edit).__name__, type(error).__name__] += 1
                continue
            tally[type(edit).__name__, "made"] += 1
            try:
                check(level)
            except AssertionError:
                print(f"Level {number}, after {edit}:", *untruths(level), sep="\n")
                raise
    for (kind, result), count in sorted(tally.items()):
        print(kind, result, count)


if __name__ == "__main__":
    sweep(int(sys.argv[1]))
