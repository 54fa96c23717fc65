"""The many ways in which a GM may put a command."""

import pytest
from msgspec.structs import replace

from crawl.errors import RefusedError
from crawl.level.model import Sign
from renderers.table.briefing import only_looks, opening, what_next
from tests.play.table import RAT, gold, level, play, snapshot, start

PEDLAR = replace(RAT, name="pedlar", plural="pedlars", sentient=True)


def said(lines):
    return "\n".join(line.text for line in lines)


def pair(rooms=None):
    return start(level({1: {"items": (gold(1, 100), gold(2, 200))}} | (rooms or {})), "Ann", "Bob")


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ("pick up coin1", "take coin1"),
        ("Bob pick up coin1", "as Bob take coin1"),
        ("ann, bob: go 2", "go 2"),
        ("Ann go 2", "as Ann go 2"),
        ("east", "go 2"),
        ("enter 2 then back", "go 2 then go 1"),
        ("sleep", "rest"),
        ("as all search", "search"),
        ("Ann searches", "as Ann search"),
        ("Bob picks up coin1", "as Bob take coin1"),
        ("Ann goes east", "as Ann go 2"),
        ("e", "go 2"),
        ("search for secret doors", "search"),
        ("take coin1 and coin2", "take coin1, coin2"),
        ("hurt Ann 9 then hurt Bob 4 then heal all full", "hurt Ann 9 then hurt Bob 4 then heal party 9"),
    ],
)
def test_a_loose_wording_does_what_the_exact_one_does(loose, exact):
    one, other = pair(), pair()
    assert play(one, loose)
    play(other, exact)
    assert snapshot(one) == snapshot(other)


@pytest.mark.parametrize(
    ("line", "pointer"),
    [
        ("equip sword", "attack ghoul with sword"),
        ("revive Ann", "`undo` takes back a death"),
        ("2", "go 2"),
        ("serch", "Did you mean `search`"),
        ("xyzzy go 2", "no command 'xyzzy'"),
        ("talk to Bob", "test diplomacy against"),
        ("give 100 gp to Bob", "Name the treasure"),
    ],
)
def test_what_is_no_command_points_to_what_is(line, pointer):
    with pytest.raises(RefusedError, match=pointer):
        pair().play(line)


def test_any_dice_can_be_rolled():
    (told,) = play(pair(), "roll 2d1+3")
    assert told.text == "2d1+3 comes to 5."


def test_a_mood_can_be_set_for_one_creature():
    game = pair(rooms={2: {"creatures": (RAT, PEDLAR)}})
    play(game, "go 2", "mood friendly", "mood pedlar hostile")
    assert {one.name: one.mood for one in game.state.present(2) if one.creature} == {
        "rat": "friendly",
        "pedlar": "hostile",
    }


def test_several_things_can_be_bartered_for_one():
    game = pair(rooms={2: {"creatures": (PEDLAR,), "items": (gold(3, 300),)}})
    play(game, "take", "go 2", "mood friendly", "barter coin1, coin2 for coin3 rolled pass")
    assert sum(pc.gp for pc in game.state.pcs()) == game.state.actors["pedlar"].gp == 300


def test_a_fight_in_another_room_is_shown_and_so_is_who_is_busy():
    game = start(level({2: {"creatures": (RAT,)}}), "Ann", "Bob", "Cy")
    play(game, "as Cy search", "as Ann go 2", "as Ann mood hostile", "as Ann fight")
    shown = said(what_next(game))
    assert [pc.name for pc in game.up_next()] == ["Bob", "Cy"]
    assert "Fight in room 2" in shown
    assert "begin with `as Ann`" in shown
    assert "Fight in room 2" in said(only_looks(game, "Ann look"))
    game = pair()
    play(game, "as Ann go 2", "as Bob wait", "as Ann search")
    assert "Busy: Ann until 0:11" in said(what_next(game))


def test_things_and_scenery_can_be_looked_at():
    assert "200 GP" in said(only_looks(pair(), "examine coin2"))
    assert "Bare stone." in said(only_looks(pair(), "look at the stone"))
    with pytest.raises(RefusedError, match="anvil"):
        said(only_looks(pair(), "look anvil"))


def test_a_search_for_traps_is_not_let_set_one_off():
    with pytest.raises(RefusedError, match="disarm"):
        pair().play("search for traps")


def test_a_search_stands_though_there_is_nothing_to_take():
    one, other = pair(), pair()
    *_, told = play(one, "go 2", "search then take then go 3")
    play(other, "go 2", "search")
    assert snapshot(one) == snapshot(other)
    assert "without `take then go 3`. Nothing lies in sight" in told.text


def test_a_go_in_a_fight_is_refused_whole():
    game = pair(rooms={2: {"creatures": (replace(RAT, lp=500),)}})
    play(game, "go 2", "fight")
    before = snapshot(game)
    with pytest.raises(RefusedError, match="nothing on that line has happened"):
        game.play("attack then move Z9")
    assert snapshot(game) == before


def test_a_price_for_each_is_multiplied():
    carried, _ = play(pair(), "add 3 gems 50 gp each")
    assert [(item.name, item.gp) for item in carried.items] == [("lot of 3 gems", 150)]


def test_a_lock_keeps_its_name_once_it_is_open():
    game = start(level(passages={1: {"kind": "locked"}}), "Ann", "Bob")
    play(game, "open 2")
    assert "(iron door, unlocked)" in said(what_next(game))


def test_all_that_is_to_be_read_out_is_marked_so():
    rooms = {1: {"sign": Sign("history", "A chalk arrow.", "It points home.")}, 2: {"creatures": (RAT,)}}
    game = start(level(rooms, hook="Welcome, viewers."), "Ann", "Bob")
    lines = [*opening(game), *only_looks(game, "look around"), *only_looks(game, "look 2")]
    assert [line.text for line in lines if line.tone == "read"] == [
        "Welcome, viewers.",
        "Bare stone.",
        "A chalk arrow.",
        "Bare stone.",
        "A rat. It squeaks.",
    ]


def test_a_fighter_answers_to_its_letters_on_the_grid():
    game = pair(rooms={2: {"creatures": (replace(RAT, count=3, lp=500),)}})
    play(game, "go 2", "fight")
    assert " r2" in said(what_next(game))
    assert play(game, "hurt r2 1")[0].actor == "rat 2"
