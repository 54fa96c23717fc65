"""Each edit changes what it names, and what spoke of that, and nothing else."""

from functools import cache

import pytest
from msgspec.structs import asdict, replace

from crawl import RefusedError, SplinterError, make_level
from crawl.content.tables import load_tables
from crawl.edit import edits
from crawl.edit.applying import apply_edit
from crawl.edit.bench import Bench, Issued
from crawl.edit.tunnels import Digger
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.level.moment import Moment
from crawl.level.soundness import faults
from tests.edit.truths import check, untruths


@cache
def level_of(**options):
    return make_level("amber", **options)


def edited(level, edit):
    after = apply_edit(level, edit, Issued()).level
    check(after)
    return after


def changed(old, new):
    return {field for field, value in asdict(old).items() if getattr(new, field) != value}


def room_of(level, number):
    return next(room for room in level.rooms if room.id == number)


def first_allowed(level, asked):
    for edit in asked:
        try:
            return edit, edited(level, edit)
        except SplinterError:
            continue
    pytest.fail("Every one was refused.")


LORE = {"clue", "set_piece", "sign"}


@pytest.mark.parametrize(
    ("part", "fields"),
    [
        ("treasure", {"items"}),
        ("creature", {"creatures"}),
        ("trap", {"trap", "trap_at"}),
        ("text", {"name", "description", "note", "cache", "props", "lights", "source"}),
    ],
)
def test_a_reroll_changes_only_its_part(part, fields):
    level = level_of()
    room = max(level.rooms, key=lambda room: room.gp)
    after = edited(level, edits.Reroll(room.id, part))
    assert set() < changed(room, room_of(after, room.id)) - LORE <= fields
    assert changed(level, after) <= {"rooms", "hook", "history", "sects", "feuds", "wanderers"}
    for old, new in zip(level.rooms, after.rooms, strict=True):
        assert old is room or changed(old, new) <= LORE
    assert room_of(after, room.id).gp == room.gp


def test_rerolled_treasure_has_new_ids_and_leaves_the_keys():
    level = level_of()
    room = room_of(level, next(way.key_room for way in level.passages if way.key_room))
    items = room_of(edited(level, edits.Reroll(room.id, "treasure")), room.id).items
    assert [item for item in items if item.opens] == [item for item in room.items if item.opens]
    highest = max(item.id for each in level.rooms for item in each.items)
    assert min(item.id for item in items if not item.opens) > highest


def test_a_reroll_uses_the_tables_that_the_level_was_made_with(tmp_path):
    (beasts := tmp_path / "beasts.txt").write_text("Goose\nBadger\n")
    level = generate_level(Recipe(seed="own", rooms=8), load_tables([f"only creatures={beasts}"]))
    beasts.unlink()
    room = next(room for room in level.rooms if room.creatures)
    after = room_of(edited(level, edits.Reroll(room.id, "creature")), room.id)
    assert {each.creatures[0].name.lower() for each in (room, after)} == {"goose", "badger"}


def test_a_new_name_reaches_the_clue_and_the_key_tag_that_gave_the_old_one():
    level = level_of()
    host = next(room for room in level.rooms if room.clue)
    lock = next(way for way in level.passages if way.key_room)
    old = room_of(level, host.clue.room).name
    after = edited(level, edits.Rewrite(host.clue.room, name="Bob's {1d6} $room"))
    assert room_of(after, host.id).clue.text == host.clue.text.replace(old, "Bob's {1d6} $room")
    after = edited(level, edits.Rewrite(lock.a, name="Nook"))
    assert "Nook" in next(item.text for item in room_of(after, lock.key_room).items if item.opens == lock.id)


def test_the_reader_of_truths_notices_a_name_changed_by_hand():
    level = level_of()
    target = next(room.clue.room for room in level.rooms if room.clue)
    rooms = tuple(replace(room, name="Nook") if room.id == target else room for room in level.rooms)
    assert list(untruths(replace(level, rooms=rooms)))


def test_a_sect_and_its_feuds_go_with_its_last_room():
    level = level_of()
    sect, sects = level.sects[0], len(level.sects)
    for den in sect.rooms:
        level = edited(level, edits.Clear(den, "creature"))
    assert len(level.sects) == sects - 1
    assert len(level.feuds) <= (sects - 1) * (sects - 2) // 2
    assert not any(sect.name in other.aim + other.offer for other in level.sects)
    assert not any(sect.name in room.sign.note for room in level.rooms if room.sign)


def test_a_lock_gets_a_key_and_loses_it_again():
    level = level_of()
    plain = [way for way in level.passages if way.kind == "door" and not way.later]
    edit, locked = first_allowed(level, (edits.ChangeDoor((way.a, way.b), "locked") for way in plain))
    (lock,) = [way for way in locked.passages if (way.a, way.b) == edit.rooms]
    assert lock.id in [item.opens for item in room_of(locked, lock.key_room).items]
    opened = edited(locked, edits.ChangeDoor(edit.rooms, "door"))
    assert [room.items for room in opened.rooms] == [room.items for room in level.rooms]


def test_removing_a_door_keeps_every_other_shift():
    level = level_of()
    shifted = {way for shift in level.shifts for way in shift.passages}
    ways = {(way.a, way.b): way.id for way in level.passages if way.id in shifted and not way.later}
    edit, after = first_allowed(level, map(edits.RemoveDoor, ways))
    others = [replace(shift, refuge=None) for shift in level.shifts if ways[edit.rooms] not in shift.passages]
    assert [replace(shift, refuge=None) for shift in after.shifts] == others
    assert len(others) < len(level.shifts)


def test_a_new_door_is_dug_and_stairs_join_floors():
    level = level_of(floors=2, rooms=16)
    joined = {frozenset((way.a, way.b)) for way in level.passages}
    bench = Bench(level, load_tables(), Issued(), 0)
    diggers = {room.id: Digger(bench, room) for room in level.rooms[:8]}
    pairs = [(a, b) for a in level.rooms[:8] for b in level.rooms if frozenset((a.id, b.id)) not in joined]
    for apart, kind in ((0, "door"), (1, "stairs")):
        able = ((a.id, b.id) for a, b in pairs if b.floor - a.floor == apart and diggers[a.id].route(b))
        _, after = first_allowed(level, map(edits.AddDoor, able))
        assert after.passages[:-1] == level.passages
        assert (after.passages[-1].kind, after.passages[-1].id) == (kind, level.passages[-1].id + 1)


def test_cutting_off_a_room_is_refused():
    level = level_of()
    moment = Moment(level)
    (way,) = next(ways for room in moment.rooms if len(ways := moment.exits(room)) == 1)
    with pytest.raises(RefusedError, match=f"Room {way.b} cannot be reached"):
        edited(level, edits.RemoveDoor((way.a, way.b)))


def test_a_port_may_not_move_to_a_room_that_will_collapse_until_that_is_cancelled():
    level = level_of(shifts="violent")
    fall = next(shift for shift in level.shifts if shift.kind == "collapse")
    assert not faults(Moment(level))
    with pytest.raises(
        RefusedError, match=rf"At \d+:\d\d, after .*shift {fall.id} .*has a port, and must stand"
    ):
        edited(level, edits.MovePort(fall.room))
    after = edited(edited(level, edits.CancelShift(fall.id)), edits.MovePort(fall.room))
    assert [room.id for room in after.rooms if room.port] == [fall.room]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (edits.Reroll(999), "no room 999"),
        (edits.Rewrite(1), "Give a new name"),
        (edits.Rewrite(1, name="  "), "cannot be empty"),
        (edits.Rewrite(1, name="x" * 81), "the most is 80"),
        (edits.Rewrite(1, description="a\x1b[2J"), "cannot be printed"),
        (edits.Clear(1, "creature"), "no creature"),
        (edits.AddDoor((1, 1)), "two different rooms"),
        (edits.AddDoor((1, 2)), "already"),
        (edits.RemoveDoor((1, 30)), "Room 1 leads to 2"),
        (edits.ChangeDoor((1, 2), "open", key_room=3), "Only a locked door"),
        (edits.ChangeDoor((1, 2)), "nothing has changed"),
        (edits.MovePort(3, 29), "Room 29 has no port"),
        (edits.CancelShift(9999), "no shift 9999"),
    ],
)
def test_an_edit_that_makes_no_sense_says_why(edit, words):
    with pytest.raises(SplinterError, match=words):
        apply_edit(level_of(), edit, Issued())
