"""Rivals tracked by d100: when they roll, and how often each thing befalls them."""

from collections import Counter
from math import sqrt

import pytest
from msgspec.structs import replace

from crawl.content.tables import our_tables
from crawl.play.events.contest import RivalMet, RivalRoll
from crawl.play.game import Game
from crawl.rules.rivals import RivalRules
from tests.play.table import always, arena, level, of_type, play, start


def rolls(game, *lines):
    return [(roll.table, roll.time) for roll in of_type(play(game, *lines), RivalRoll)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("way-in", [("killed", 5), ("nothing", 89), ("treasure", 5), ("encounter", 1)]),
        ("way-out", [("killed", 5), ("nothing", 89), ("way-out", 5), ("encounter", 1)]),
        ("fighting", [("killed", 5), ("nothing", 79), ("weapon", 10), ("encounter", 6)]),
        ("surviving", [("killed", 5), ("nothing", 94), ("encounter", 1)]),
    ],
)
def test_the_tables_are_the_rules(table, expected):
    rules = our_tables().rules(RivalRules)
    assert list(Counter(rules.result(table, roll) for roll in range(1, 101)).items()) == expected


def test_a_room_causes_rolls_once_each_way():
    game = start(rivals=1, rules=always("nothing"))
    assert len(rolls(game, "go 2", "go 3", "go 2", "go 3", "go 1")) == 2
    assert [table for table, _ in rolls(game, "turn back")] == ["way-in"] * 13
    assert [table for table, _ in rolls(game, "go 2", "go 3", "go 2", "go 1")] == ["way-out"] * 3
    assert [table for table, _ in rolls(game, "press on", "go 3", "go 4")] == ["way-in"]


def test_a_split_party_causes_one_set_a_round():
    game = start(None, "Ann", "Bob", rivals=1, rules=always("nothing"))
    play(game, "place Bob in 4")
    assert len(rolls(game, "as Ann go 2", "as Bob go 5")) == 1
    assert len(rolls(game, "as Ann go 3", "as Bob go 4")) == 1


def test_trying_the_port_calls_in_the_rolls_still_owed():
    game = start(rivals=7, rules=always("treasure"))
    assert len(rolls(game, "port")) == 7 * 15
    assert game.state.actors["Ann"].inside


@pytest.mark.parametrize(("seasoned", "count"), [(False, 19), (True, 15)])
def test_seasoned_rivals_stop_after_fifteen(seasoned, count):
    rules = {"rivals": always("nothing")["rivals"] | {"seasoned": seasoned}}
    game = start(level(length=20), rivals=1, rules=rules)
    assert len(rolls(game, *(f"go {room}" for room in range(2, 21)))) == count


def test_a_rival_at_the_port_rolls_no_more():
    game = start(
        level(length=6),
        *"ABCD",
        rivals=1,
        rules={"rivals": {"way_out": always("way-out")["rivals"]["way_out"], "way_in_rolls": 0}},
    )
    assert len(rolls(game, "turn back", "go 2", "go 3")) == 1
    assert game.state.players[-1].waiting


def test_once_the_pcs_are_gone_rivals_roll_each_minute():
    game = start(rivals=1, rules=always("nothing"), limit=600)
    assert rolls(game, "kill Ann") == [("way-out", minute * 60) for minute in range(1, 11)]
    assert game.state.progress.over


@pytest.mark.parametrize(
    ("mode", "spawns", "table", "beat"),
    [
        ("deathmatch", (1, 5), "fighting", 60),
        ("survival", (1,), "surviving", 1800),
        ("predator-and-prey", (1, 5), "surviving", 3600),
    ],
)
def test_in_other_modes_rivals_roll_by_the_clock(mode, spawns, table, beat):
    game = start(arena(mode, spawns, players=2), rivals=1, rules=always("nothing"))
    assert rolls(game, "wait 2h") == [(table, time) for time in range(beat, 7201, beat)]


def test_rolling_stops_once_the_game_is_decided_and_a_rival_gets_the_kill():
    game = start(arena("deathmatch", (1, 2, 3, 4)), rivals=3, rules=always("killed"))
    assert len(rolls(game, "kill Ann")) == 2
    (winner,) = game.state.progress.winners
    assert sum(player.kills for player in game.state.players) == 2
    assert game.state.actors[winner].kills >= 1


def test_a_meeting_brings_the_rival_and_its_haul_until_the_party_moves_on():
    game = start(rivals=1, rules=always("treasure"))
    rival = game.state.players[1]
    play(game, "go 2", f"meet {rival.name}")
    haul = rival.gp
    assert (rival.room, haul >= 200) == (2, True)
    play(game, f"kill {rival.name} by Ann", "take treasure")
    assert game.state.actors["Ann"].gp == haul


@pytest.mark.parametrize("meetings", [True, False])
def test_meetings_can_be_switched_off(meetings):
    game = start(rivals=1, rules={"rivals": always("encounter")["rivals"] | {"meetings": meetings}})
    assert bool(of_type(play(game, "go 2"), RivalMet)) == meetings
    play(game, "search")
    assert game.state.players[1].room is None


def test_a_dead_pcs_owner_takes_over_a_rival():
    game = start(None, "Ann", "Bob", rivals=1, rules=always("treasure"))
    rival = game.state.players[2]
    play(game, "go 2", "kill Bob", "join")
    assert rolls(game, "go 3") == []
    assert (rival.role, rival.room, rival.gp > 0) == ("pc", 3, True)


def many_rivals(*lines, games=65):
    """Some 2,000 rivals, in real games with the real tables."""
    rules = {"rivals": {"meetings": False, "way_in_rolls": 0}}
    first = start(level(length=21), rivals=31, rules=rules)
    rivals = []
    for seed in range(games):
        game = Game(replace(first.header, setup=replace(first.header.setup, seed=str(seed))))
        play(game, "start", *lines)
        rivals += game.state.players[1:]
    return rivals


def within_chance(found, exact, deviation, count):
    return abs(found - exact) < 3.5 * deviation / sqrt(count)


def test_twenty_rooms_in_match_the_exact_figures():
    rivals = many_rivals(*(f"go {room}" for room in range(2, 22)))
    hauls = [rival.gp for rival in rivals if rival.inside]
    assert within_chance(len(hauls) / len(rivals), 0.95**20, 0.48, len(rivals))
    assert within_chance(sum(hauls) / len(hauls), 20 * 2100 / 19, 2300, len(hauls))


def test_twenty_rooms_out_match_the_exact_figure():
    rivals = many_rivals("turn back", *(f"go {room}" for room in range(2, 22)))
    arrived = sum(rival.waiting or rival.status == "out" for rival in rivals)
    assert within_chance(arrived / len(rivals), (1 - 0.9**20) / 2, 0.5, len(rivals))
