"""What actions cost, the limit, and taking turns."""

import pytest

from crawl.errors import RefusedError
from crawl.play.actors import names
from crawl.play.events.base import TimeWarning
from crawl.play.events.places import Shifted
from tests.play.table import PIT, arena, gold, level, of_type, play, shift, start


@pytest.mark.parametrize(
    ("lines", "seconds"),
    [
        (["go 2"], 60),
        (["go 2", "go 1"], 90),
        (["go 2", "go 3", "go 1"], 180),
        (["search"], 600),
        (["rest"], 3600),
        (["hurt Ann 3", "aid"], 600),
        (["wait 2h30m"], 9000),
        (["note hello", "hurt Ann 1", "shape beast"], 0),
    ],
)
def test_actions_cost_what_the_rules_say(lines, seconds):
    game = start()
    play(game, *lines)
    assert game.state.time == seconds


def test_each_try_at_a_lock_or_trap_and_each_dig_costs_its_time():
    game = start(level({2: {"trap": PIT}}, {1: {"kind": "locked"}, 2: {"kind": "rubble"}}))
    play(game, "unlock rolled fail", "force 2 rolled pass")
    assert game.state.time == 600
    play(game, "go 2 rolled pass", "disarm rolled pass", "dig 3", "go 3")
    assert game.state.time == 600 + 60 + 300 + 1800 + 60


def test_house_rules_change_the_costs():
    game = start(rules={"clock": {"search": "3m"}})
    play(game, "search")
    assert game.state.time == 180


def test_an_action_that_ends_exactly_on_the_limit_is_in_time():
    game = start(limit=90)
    play(game, "go 2", "go 1")
    assert (game.state.time, game.state.progress.winners) == (90, ("Ann",))


def test_an_action_that_would_end_later_is_cut_off():
    game = start(limit=89)
    play(game, "go 2", "go 1")
    ann = game.state.actors["Ann"]
    assert (game.state.time, ann.room, ann.death.cause) == (89, 2, "clock")


def test_a_search_that_is_cut_off_finds_nothing():
    game = start(level({1: {"items": (gold(1, 100, hidden=True),)}}), limit=599)
    play(game, "search")
    assert game.state.in_sight(1) == []


def test_warnings_come_as_the_limit_nears():
    warnings = of_type(play(start(), "wait 9h"), TimeWarning)
    assert [warning.left // 60 for warning in warnings] == [120, 60, 30, 10, 5, 1]
    assert all(warning.time + warning.left == 8 * 3600 for warning in warnings)


def test_ticks_inside_a_long_action_happen_in_order():
    shifts = (shift(1, 600, "seal", passages=(4,)), shift(2, 1200, "open", passages=(4,)))
    events = play(start(level(shifts=shifts)), "rest")
    assert [(event.shift, event.time) for event in of_type(events, Shifted)] == [(1, 600), (2, 1200)]


def test_a_split_party_shares_one_clock():
    game = start(None, "Ann", "Bob")
    play(game, "as Ann go 2")
    assert (game.state.time, names(game.up_next())) == (0, ("Bob",))
    play(game, "search")
    assert (game.state.time, names(game.up_next())) == (60, ("Ann",))
    play(game, "go 1", "go 2")  # together again, so Ann waits for Bob's search
    assert (game.state.time, game.state.actors["Bob"].room) == (630, 2)


def test_competitors_get_one_new_room_or_two_known_ones_a_turn():
    game = start(arena("deathmatch", length=9, spawns=(1, 9)), "Ann", "Bob")
    first = game.up_next()[0]
    home = first.room
    next_door = 2 if home == 1 else 8
    play(game, f"go {next_door}")
    assert game.up_next() != [first]
    with pytest.raises(RefusedError, match="It is the turn of"):
        play(game, f"as {first.name} go {home}")
    play(game, "wait", f"go {home}")
    assert game.up_next() == [first]
    play(game, f"go {next_door}")
    assert game.up_next() != [first]


def test_a_long_action_skips_its_owners_rounds():
    game = start(arena("deathmatch"), "Ann", "Bob")
    searcher = game.up_next()[0]
    play(game, "search")
    for _ in range(10):
        assert game.up_next() != [searcher]
        play(game, "wait")
    assert game.up_next() == [searcher]


@pytest.mark.parametrize(
    ("words", "time", "limit"),
    [
        ("+20m", 1260, 3600),
        ("0:30", 1800, 3600),
        ("-5m", 60, 3900),
        ("0:00", 60, 3660),
        ("limit 2h", 60, 7200),
    ],
)
def test_the_gm_can_adjust_the_clock_and_take_it_back(words, time, limit):
    game = start(level(shifts=(shift(1, 600, "seal", passages=(4,)),)), limit=3600)
    events = play(game, "go 2", f"clock {words}")
    assert (game.state.time, game.state.setup.limit) == (time, limit)
    assert bool(of_type(events, Shifted)) == (time > 600)
    play(game, "undo")
    assert (game.state.time, game.state.setup.limit) == (60, 3600)


def test_a_limit_in_the_past_is_refused():
    game = start()
    with pytest.raises(RefusedError, match="from 0:10"):
        play(game, "search", "clock limit 5m")
