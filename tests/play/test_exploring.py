"""Locks, secrets, traps, carrying, and what each side knows."""

import pytest

from crawl.content.things import Item
from crawl.errors import RefusedError
from crawl.play.events.base import Tested as Rolled
from crawl.play.events.places import TrapSpent
from crawl.play.views import side_view
from tests.play.table import PIT, RAT, gold, level, of_type, play, several, shift, snapshot, start


def refused(game, line, match):
    before = snapshot(game), len(game.entries)
    with pytest.raises(RefusedError, match=match):
        game.play(line)
    assert (snapshot(game), len(game.entries)) == before


def test_a_lock_needs_its_key_but_opens_freely_from_behind():
    key = Item(1, "iron key", "key", opens=1)
    game = start(level({1: {"items": (key,)}}, {1: {"kind": "locked"}, 2: {"kind": "locked"}}))
    refused(game, "go 2", "locked")
    play(game, "take key", "go 2")
    refused(game, "go 3", "locked")
    play(game, "place Ann in 3", "go 2", "go 3")
    assert game.state.actors["Ann"].room == 3


def test_a_secret_door_must_be_found_but_is_plain_from_behind():
    game = start(level(passages={1: {"kind": "secret"}, 2: {"kind": "secret"}}))
    refused(game, "go 2", "secret door")
    play(game, "search rolled fail")
    refused(game, "go 2", "secret door")
    play(game, "search rolled pass", "go 2", "place Ann in 3", "go 2", "go 3")
    assert game.state.actors["Ann"].room == 3


def test_the_gm_can_simply_declare_a_way_open():
    game = start(level(passages={1: {"kind": "secret"}, 2: {"kind": "rubble"}, 3: {"kind": "locked"}}))
    play(game, "open 2", "go 2", "open east", "go east", "open 4", "go 4")
    assert (game.state.actors["Ann"].room, game.state.time) == (4, 180)


def test_hidden_treasure_takes_a_search():
    game = start(level({1: {"items": (gold(1, 100, hidden=True),)}}))
    refused(game, "take", "Nothing lies in sight")
    play(game, "search then take")
    assert game.state.actors["Ann"].gp == 100


def test_taking_everything_goes_by_value_for_weight_and_evens_the_scores():
    hoard = (gold(1, 500, 13), gold(2, 400, 2), gold(3, 300, 2), gold(4, 50, 1))
    game = start(level({1: {"items": hoard}}), "Ann", "Bob")
    play(game, "take")
    assert [game.state.actors[name].gp for name in ("Ann", "Bob")] == [400, 350]
    refused(game, "take coin1", "Nobody has room")


def test_whoever_insists_on_too_much_cannot_move():
    game = start(level({1: {"items": (gold(1, 500, 14), gold(2, 5, 0.1))}}), "Ann", "Bob")
    play(game, "as Ann take coin1", "as Ann take coin2")
    refused(game, "go 2", "0.1 too much")
    play(game, "give coin2 to Bob", "go 2")
    assert game.state.actors["Ann"].room == 2


def test_the_dead_can_be_looted():
    game = start(level({1: {"items": (gold(1, 500),)}}), "Ann", "Bob")
    play(game, "as Ann take", "kill Ann by Bob", "take")
    assert (game.state.actors["Bob"].gp, game.state.actors["Bob"].kills) == (500, 1)


def test_an_unnoticed_trap_springs_once():
    game = start(level({2: {"trap": PIT}}))
    play(game, "go 2 rolled fail, fail")
    assert 28 - 12 <= game.state.actors["Ann"].lp <= 28 - 2
    assert not of_type(play(game, "go 1", "go 2"), TrapSpent)


def test_a_noticed_trap_is_walked_round_but_guards_the_loot():
    game = start(level({2: {"trap": PIT, "items": (gold(1, 100),)}}))
    assert not of_type(play(game, "go 2 rolled pass", "go 3", "go 2"), TrapSpent)
    events = play(game, "take rolled pass")
    assert of_type(events, TrapSpent)
    assert of_type(events, Rolled)[0].target == 3


def test_no_fight_is_forced_on_the_table():
    game = start(level({2: {"creatures": (several(RAT, 3),)}}))
    play(game, "go 2", "mood hostile", "go 3", "go 2", "hurt rat 2 4", "kill rat 1 by Ann")
    assert [rat.lp for rat in game.state.present(2) if rat.creature] == [6, 10]
    play(game, "kill rats")
    assert game.state.present(2) == [game.state.actors["Ann"]]
    assert (game.state.actors["Ann"].lp, game.state.actors["Ann"].kills) == (28, 0)


def test_a_long_walk_stops_where_the_map_has_gone_stale():
    game = start(level(shifts=(shift(1, 600, "cave-in", passages=(1,)),)))
    play(game, "go 2", "go 3", "go 4", "wait 10m")
    assert [way.kind for way in side_view(game.state, None).passages].count("rubble") == 0
    play(game, "go port")
    assert game.state.actors["Ann"].room == 2
    assert [way.kind for way in side_view(game.state, None).passages].count("rubble") == 1


def test_the_players_map_has_only_what_they_have_seen():
    game = start(level({2: {"trap": PIT, "items": (gold(1, 9),), "note": "Boo."}}, {2: {"kind": "secret"}}))
    play(game, "go 2 rolled pass")
    view = side_view(game.state, None)
    assert [room.name for room in view.rooms] == ["Hall A", "Hall B"]
    assert len(view.passages) == 1
    assert not any(room.trap or room.items or room.note for room in view.rooms)


def test_competitors_keep_separate_maps():
    game = start(None, "Ann", "Bob", compete=True)
    walker = game.up_next()[0].name
    play(game, "go 2")
    sizes = {name: len(side_view(game.state, name).rooms) for name in ("Ann", "Bob")}
    assert sizes.pop(walker) == 2
    assert list(sizes.values()) == [1]


def test_a_benched_pc_sits_out_and_comes_back_to_the_party():
    game = start(None, "Ann", "Bob")
    play(game, "bench Bob", "go 2", "go 3")
    refused(game, "hurt Bob 3", "on the bench")
    refused(game, "bench Ann", "last PC")
    play(game, "bench Bob", "go 4")
    assert game.state.actors["Bob"].room == 4


@pytest.mark.parametrize("words", ["2", "room 2", "to 2", "EAST", "e"])
def test_a_way_can_be_named_as_people_say_it(words):
    game = start()
    play(game, f"Go {words}")
    assert game.state.actors["Ann"].room == 2


def test_names_may_hold_spaces_accents_and_markup():
    game = start(None, "Zoë <b>van</b> Dam", "=SUM(A1)")
    play(game, "as zoë go 2", "hurt =SUM(A1) 3")
    assert [(pc.room, pc.lp) for pc in game.state.pcs()] == [(2, 28), (1, 25)]
