"""Each way that each mode can end, ties included."""

import pytest

from crawl.errors import RefusedError, SplinterError
from crawl.level.model import Port
from crawl.play.events.contest import Hunted, PortedOut
from tests.play.table import RAT, always, arena, gold, level, of_type, play, sheet, start


def quest(*scores, **options):
    """PCs P1, P2... at the port with these scores."""
    coins = tuple(gold(number, gp) for number, gp in enumerate(scores, 1))
    game = start(level({1: {"items": coins}}), *(f"P{coin.id}" for coin in coins), **options)
    play(game, *(f"as P{coin.id} take {coin.name}" for coin in coins))
    return game


def fates(game):
    return [player.death.cause if player.death else player.status for player in game.state.players]


def test_the_port_opens_only_for_the_four_highest():
    game = quest(600, 500, 400, 300, 200, 100)
    play(game, "as P5 port", "as P4 port")
    assert fates(game) == ["inside"] * 3 + ["out", "inside", "inside"]
    play(game, "as P1,P2,P3 port")
    assert fates(game) == ["out"] * 4 + ["seat"] * 2
    assert game.state.progress.winners == ("P1", "P2", "P3", "P4")


def test_with_four_or_fewer_alive_it_opens_for_anyone():
    game = quest(600, 500, 400, 300, 1)
    play(game, "as P5 port", "kill P1")
    assert fates(game)[4] == "out"


def test_a_tie_across_the_cut_keeps_it_shut():
    game = quest(600, 500, 400, 300, 300)
    play(game, "as P4 port")
    assert fates(game)[3] == "inside"


def test_when_all_wait_a_tie_goes_by_lot():
    last_seat = set()
    for seed in "abcdefgh":
        game = quest(600, 500, 400, 300, 300, seed=seed)
        *_, last = of_type(play(game, "port"), PortedOut)
        assert last.by_lot
        assert sorted(fates(game)) == ["out"] * 4 + ["seat"]
        last_seat.add(last.actor)
    assert last_seat == {"P4", "P5"}


def test_at_the_limit_those_away_die_and_then_the_seats_go_by_score():
    game = quest(900, 500, 400, 300, 200, 100, limit=600)
    play(game, "as P1 go 2", "wait 10m", "wait 10m")
    assert fates(game) == ["clock", "out", "out", "out", "out", "seat"]


def test_a_tie_at_the_limit_goes_by_lot_too():
    game = quest(600, 500, 400, 300, 300, limit=600)
    *_, last = of_type(play(game, "wait 10m"), PortedOut)
    assert last.by_lot
    assert sorted(fates(game)) == ["out"] * 4 + ["seat"]


def test_handing_over_treasure_changes_who_has_a_seat():
    game = quest(600, 500, 400, 300, 200)
    play(game, "as P1 give coin1 to P5", "port")
    assert fates(game) == ["seat"] + ["out"] * 4


def test_a_team_scores_its_average_counting_those_who_have_left():
    game = quest(900, 0, 0, 200, 200, 200, teams=2)
    play(game, "as P1 port", "as P4 port", "as P2 port")
    assert fates(game) == ["out", "out"] + ["inside"] * 4


def test_walking_away_gives_up_the_place_in_the_queue():
    game = quest(600, 500, 400, 300, 200)
    play(game, "as P5 port", "as P5 go 2", "kill P1")
    assert fates(game)[4] == "inside"


def escape(*pcs, **options):
    ports = {
        1: {"port": None},
        2: {"port": Port((7, 1), False, True)},
        3: {"port": Port((13, 1), True, True)},
    }
    return start(level(ports, mode="escape"), *pcs, **options)


def test_a_port_is_found_by_searching_and_shows_dead_only_when_tried():
    game = escape()
    play(game, "go 2")
    with pytest.raises(RefusedError, match="No port has been found"):
        play(game, "port")
    play(game, "search")
    assert not game.state.sides["party"].dead_ports
    play(game, "port")
    assert (fates(game), game.state.sides["party"].dead_ports) == (["inside"], {2})
    play(game, "go 3", "search", "port")
    assert game.state.progress.winners == ("Ann",)


def test_escape_has_no_seats_and_overstaying_kills():
    game = escape(*"ABCDEF", rivals=2, rules=always("way-out"))
    play(game, "go 2", "go 3", "search", "as A,B,C,D,E port", "go 4", "wait 8h")
    assert fates(game) == ["out"] * 5 + ["clock", "out", "out"]


def deathmatch(mode, *pcs, **options):
    return start(arena(mode, range(1, len(pcs) + 1), limit=1800), *pcs, **options)


def test_players_spawn_alone_and_unarmed():
    armed = sheet("Ann", gear=(gold(1, 5),))
    game = deathmatch("deathmatch", armed, "Bob", "Cy")
    assert len({pc.room for pc in game.state.pcs()}) == 3
    assert not game.state.actors["Ann"].items


def test_the_last_one_standing_goes_home():
    game = deathmatch("deathmatch", "Ann", "Bob", "Cy")
    play(game, "kill Ann by Bob", "kill Bob")
    assert game.state.progress.winners == ("Cy",)


@pytest.mark.parametrize("ending", [["wait 1h", "wait 1h"], ["kill Ann, Bob"]])
def test_an_undecided_or_mutual_end_has_no_winner(ending):
    game = deathmatch("deathmatch", "Ann", "Bob")
    play(game, *ending)
    assert (game.state.progress.over, game.state.progress.winners) == (True, ())


@pytest.mark.parametrize(
    ("kills", "winners"),
    [
        (["kill D by A"], ("A",)),
        (["kill D by A", "kill C by B"], ("A", "B")),
        ([], ()),  # a tie at none
        (["kill D by A", "kill C by A", "kill A by B"], ()),  # the sole survivor has fewer than the dead
        (["kill D by A", "kill A by B"], ("B",)),  # tied with the dead
    ],
)
def test_a_timed_deathmatch_goes_by_kills(kills, winners):
    game = deathmatch("deathmatch-timed", *"ABCD")
    play(game, *kills)
    while not game.state.progress.over:
        play(game, "wait 1h")
    assert game.state.progress.winners == winners
    assert not game.state.living()


def test_the_last_team_standing_goes_home():
    game = start(arena("team-deathmatch", (1, 3, 5)), *"ABCDEF")
    assert [pc.room for pc in game.state.pcs()] == [1, 1, 3, 3, 5, 5]
    play(game, "kill A, B, C, E")
    assert not game.state.progress.over
    play(game, "kill F")
    assert game.state.progress.winners == ("D",)


@pytest.mark.parametrize("ending", [["wait 1h", "wait 1h"], ["kill A, B, C, D"]])
def test_teams_that_last_to_the_cap_or_die_together_have_no_winner(ending):
    game = start(arena("team-deathmatch", limit=1800), *"ABCD")
    play(game, *ending)
    assert (game.over, game.state.progress.winners) == (True, ())


def flags():
    game = start(
        arena("capture-the-flag", rooms={1: {"port": Port((1, 3), True)}, 5: {"port": Port((25, 3), True)}}),
        *"ABCD",
    )
    play(game, "place C, D in 3", "place A in 5", "as A take Blue flag")
    return game


def act(game, who, line):
    """Let the others wait until it is this PC's turn."""
    while game.state.actors[who].side != game.up_next()[0].side:
        play(game, "wait")
    return play(game, f"as {who} {line}")


def test_the_enemys_flag_opens_one_port_and_the_winners_must_still_reach_it():
    game = flags()
    with pytest.raises(RefusedError, match="locked until"):
        act(game, "B", "port")
    play(game, "place A in 1", "place B in 2")
    act(game, "A", "port")
    assert fates(game) == ["out"] + ["inside"] * 3
    play(game, "place C in 1", "as C take Red flag", "place C in 5")
    with pytest.raises(RefusedError, match="never will"):
        act(game, "C", "port")
    play(game, "kill B by D")
    assert fates(game) == ["out", "player", "seat", "seat"]


def test_a_winner_who_is_not_at_the_open_port_by_the_cap_dies():
    game = flags()
    play(game, "place A in 1", "place B in 2")
    act(game, "A", "port")
    while not game.over:
        play(game, "wait 8h")
    assert game.state.progress.winners == ("A",)
    assert fates(game)[1] == "clock"


def test_a_dead_carrier_drops_the_flag_and_its_own_team_sends_it_home():
    game = flags()
    play(game, "place A in 3", "kill A by C")
    assert [item.name for item in game.state.in_sight(3)] == ["Blue flag"]
    play(game, "as C take")
    assert [item.name for item in game.state.in_sight(5)] == ["Blue flag"]


def test_with_no_flag_captured_the_cap_kills_everyone():
    game = flags()
    while not game.state.progress.over:
        play(game, "wait 8h")
    assert fates(game) == ["clock"] * 4


def test_survivors_are_ported_out_and_hiding_is_no_answer():
    game = start(arena("survival", (1,), {5: {"creatures": (RAT,)}}), "Ann", "Bob")
    play(game, "kill Bob")
    hunts = []
    while not game.state.progress.over:
        hunts += of_type(play(game, "wait 8h"), Hunted)
    assert fates(game) == ["out", "ruling"]
    assert [hunt.time // 3600 for hunt in hunts] == [2, 4, 6]
    assert {(hunt.room, hunt.lair) for hunt in hunts} == {(1, 5)}


def test_survival_ends_at_once_when_all_are_dead():
    game = start(arena("survival", (1,)), "Ann", "Bob")
    play(game, "kill Ann, Bob")
    assert (game.over, game.state.time, game.state.progress.winners) == (True, 0, ())


def hunt(*pcs, **options):
    return start(arena("predator-and-prey", limit=24 * 3600, tick=600), *pcs, **options)


def test_the_hare_starts_naked_far_off_and_half_an_hour_ahead():
    game = hunt(sheet("Hound", gear=(gold(1, 5),)), sheet("Bun", gear=(gold(1, 5),)), hare="bun")
    assert [(pc.room, pc.busy, len(pc.items)) for pc in game.state.pcs()] == [(1, 1800, 1), (5, 0, 0)]


def test_hounds_who_kill_the_hare_leave():
    game = hunt("A", "B", "Bun")
    play(game, "kill Bun by A")
    assert game.state.progress.winners == ("A", "B")


def test_if_the_level_kills_the_hare_the_hounds_must_reach_the_body():
    game = hunt("A", "B", "Bun")
    play(game, "kill Bun", "go 2")
    play(game, "track rolled 2")
    assert game.state.sides["Hounds"].trail == (3, 4)
    play(game, "go 3", "go 4")
    assert not game.state.progress.over
    play(game, "go 5")
    assert game.state.progress.winners == ("A", "B")


def test_a_body_that_is_never_reached_saves_nobody():
    game = hunt("A", "Bun")
    play(game, "kill Bun", "wait 24h")
    assert (game.over, fates(game)) == (True, ["clock", "ruling"])


def test_a_hare_whose_hounds_are_dead_must_still_last():
    game = hunt("A", "Bun")
    play(game, "kill A")
    assert not game.over
    play(game, "wait 24h")
    assert game.state.progress.winners == ("Bun",)


def test_a_hare_tracked_by_d100_needs_no_reaching():
    game = hunt("A", "B", rivals=1, rules=always("killed"))
    play(game, "wait 1h")
    assert game.state.progress.winners == ("A", "B")


def test_a_hare_that_lasts_dooms_the_hounds():
    game = hunt("A", "Bun")
    play(game, "wait 24h", "wait 24h")
    assert fates(game) == ["clock", "out"]


@pytest.mark.parametrize(
    ("on", "options", "problem"),
    [
        (level(), {"mode": "escape"}, "cannot host Escape"),
        (arena("deathmatch-timed"), {"mode": "deathmatch", "rivals": 1}, "cannot host"),
        (arena("deathmatch"), {"mode": "deathmatch-timed", "limit": 3600, "rivals": 1}, "starts to close"),
        (arena("deathmatch"), {"mode": "deathmatch-timed", "limit": 420, "rivals": 1}, "multiple of 5m"),
        (arena("deathmatch"), {"rivals": 2}, "2 spawns"),
        (arena("deathmatch"), {"rivals": 1, "teams": 2}, "not played in teams"),
        (level(), {"hare": "Ann"}, "Only Predator and Prey"),
    ],
)
def test_an_impossible_game_is_refused(on, options, problem):
    with pytest.raises(SplinterError, match=problem):
        start(on, **options)
