import re

import msgspec
import pytest
from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.edit.applying import apply_edit
from crawl.edit.bench import Issued
from crawl.edit.edits import Clear
from crawl.errors import SplinterError
from crawl.gametime import HOUR, clock
from crawl.generate import depths
from crawl.generate.passes import generate_level
from crawl.level.file import decode_level, encode_level
from crawl.level.model import Recipe
from crawl.level.soundness import faults, level_faults
from crawl.level.storeys import joined
from crawl.play.events.endless import FloorAdded, FloorStirred
from crawl.play.events.places import Shifted, ShiftSkipped
from crawl.play.game import Game
from crawl.play.log import read_log
from crawl.play.verify import verify
from tests.endless.deep import descend, shaft
from tests.play.table import of_type, play, snapshot, start

GARRULOUS = Tables({"rules": {"lore": {"clues": 1}}})


def test_a_floor_is_made_when_its_stairs_are_reached_and_can_be_walked_down_to():
    game = start(shaft())
    assert game.state.level.floors == 1
    assert len(of_type(descend(game), FloorAdded)) == 1
    play(game, "go down")
    room = game.state.room_of(game.state.pcs()[0])
    assert (room.floor, bool(room.landing), room.spawn) == (2, True, None)
    assert not of_type(play(game, "go up", "go down"), FloorAdded)


def test_a_floor_is_the_same_whoever_reaches_it_and_when():
    level = shaft("adventures", danger=1, rooms=16)
    early, late = start(level, "Ann"), start(level, "Bob", "Cy", seed="other dice")
    play(late, "clock +7h5m")
    one, two = (of_type(descend(game), FloorAdded)[0].floor for game in (early, late))
    assert [shift.time + 7 * HOUR for shift in one.shifts] == [shift.time for shift in two.shifts] != []

    def timeless(floor):
        rooms = [
            replace(room, items=tuple(replace(item, id=0) for item in room.items)) for room in floor.rooms
        ]
        quests = [replace(quest, item=None) for quest in floor.storeys[0].quests]
        whole = (
            rooms,
            quests,
            floor.passages,
            floor.zones,
            floor.sects,
            [replace(s, time=0) for s in floor.shifts],
        )
        return re.sub(r"\d+:\d\d", "", msgspec.json.encode(whole).decode())

    assert timeless(one) == timeless(two)


def test_floors_join_into_one_sound_level_whose_words_are_true_of_it():
    level, tables, falls = shaft("adventures", danger=1, rooms=16, shifts="violent"), GARRULOUS, 0
    for number in range(1, 6):
        level = joined(level, depths.next_floor(level, tables, number * 5 * HOUR, number * 1000))
    assert level_faults(decode_level(encode_level(level), "it"), level.horizon) == []
    rooms = {room.id: room for room in level.rooms}
    collapses = {shift.room: clock(shift.time) for shift in level.shifts if shift.kind == "collapse"}
    for room in level.rooms:
        assert not room.clue or rooms[room.clue.room].floor == room.floor
        if room.clue and room.clue.truth.startswith("collapses"):
            assert room.clue.truth == f"collapses at {collapses[room.clue.room]}"
            falls += room.floor > 1
    assert falls
    quests = [quest for storey in level.storeys for quest in storey.quests]
    assert [quest.id for quest in quests] == list(range(1, len(quests) + 1))
    assert len({quest.kind for quest in quests}) >= 4
    for storey in level.storeys:
        assert sum(bool(rooms[number].port) for number in storey.rooms) == 1
        for quest in storey.quests:
            there = [rooms[number] for number in quest.rooms]
            assert storey.natives[rooms[quest.room].creatures[0].source] == quest.sect != quest.against
            assert all(
                room.name.removeprefix("The ") in quest.goal and room.id not in collapses for room in there
            )
            if quest.kind == "robbery":
                assert quest.item in there[0].items
            else:
                assert {storey.natives[room.creatures[0].source] for room in there} == {quest.against}


def test_later_floors_use_the_tables_that_the_level_was_made_with():
    own = Tables({"rules": {"endless": {"timetable": "2h"}}})
    game = start(generate_level(Recipe(seed="own", mode="free-mode", rooms=6, danger=0), own))
    assert of_type(descend(game), FloorAdded)[0].floor.horizon == 2 * HOUR


def test_undo_takes_a_floor_away_and_redo_brings_it_back():
    game = start(shaft(shifts="violent"))
    before = snapshot(game), game.state.level, sorted(game.state.shifts), str(game.state.moment.touching)
    descend(game)
    play(game, "go down", "clock +20h")
    after = snapshot(game), game.state.level
    play(game, "undo all")
    assert (
        snapshot(game),
        game.state.level,
        sorted(game.state.shifts),
        str(game.state.moment.touching),
    ) == before
    play(game, "redo all")
    assert (snapshot(game), game.state.level) == after


def test_an_old_floor_stirs_only_while_someone_is_on_it_and_stays_sound():
    game = start(shaft(rooms=16, shifts="violent"))
    descend(game)
    play(game, "go down", "clock +12h")
    below, moved = game.state.level.storeys[1], []
    for _ in range(30):
        events = play(game, "clock +20m")
        assert not of_type(events, ShiftSkipped)
        assert faults(game.state.moment) == []
        moved += [event.shift for event in of_type(events, Shifted)]
    assert set(moved) == {shift.id for shift in below.cycle} != set()
    assert len(moved) > len(below.cycle)
    assert of_type(play(game, "go up"), FloorStirred)


def test_a_changed_timetable_is_judged_a_floor_at_a_time():
    game = start(shaft(rooms=16, shifts="violent"))
    floor = of_type(descend(game), FloorAdded)[0].floor
    events = play(game, f"shift delay {floor.shifts[-1].id} 10m", "clock +13h")
    assert {shift.id for shift in floor.shifts} <= {event.shift for event in of_type(events, Shifted)}


def test_a_log_replays_and_verifies_with_no_generator(tmp_path, monkeypatch):
    game = start(shaft())
    game.save_to(tmp_path / "log")
    descend(game, 2)
    play(game, "undo", "clock +1h")
    descend(game)
    monkeypatch.delattr(depths, "next_floor")
    log = read_log(tmp_path / "log")
    assert snapshot(Game.resume(log)) == snapshot(game)
    assert verify(log).replayed == len(game.entries)


def test_the_last_floor_has_no_way_on(monkeypatch):
    monkeypatch.setattr(depths, "MAX_ROOMS", 20)
    game = start(shaft())
    descend(game, 2)
    assert [bool(storey.way_on) for storey in game.state.level.storeys] == [True, True, False]


def test_an_edit_leaves_no_quest_pointing_at_what_has_gone():
    level = shaft("adventures", danger=1, rooms=16)
    room = level.storeys[0].quests[0].room
    edited = apply_edit(level, Clear(room=room, part="creature"), Issued()).level
    assert all(room not in (quest.room, *quest.rooms) for quest in edited.storeys[0].quests)
    assert (edited.cycle, edited.storeys[0].cycle) == ((), level.storeys[0].cycle)


def test_adventures_need_creatures():
    with pytest.raises(SplinterError, match="needs sects"):
        shaft("adventures")


@pytest.mark.parametrize("damage", [{"way_on": 1}, {"last_room": 3}, {"period": 0}])
def test_a_damaged_storey_is_refused(damage):
    level = shaft(rooms=16, shifts="violent")
    with pytest.raises(SplinterError, match="damaged"):
        decode_level(encode_level(replace(level, storeys=(replace(level.storeys[0], **damage),))), "it")
