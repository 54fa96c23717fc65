"""Rivals who are on the map, and what the PCs can tell of them."""

import pytest

from crawl.bots.playing import play_rivals
from crawl.play.entries import RIVAL
from crawl.play.events.contest import RivalRoll
from crawl.play.events.fighting import GoEnded
from crawl.play.views import side_view
from tests.play.table import arena, gold, level, of_type, play, sheet, start

KEPT = level({3: {"items": (gold(1, 500),)}}, {2: {"kind": "locked", "difficulty": 1}}, length=3)


def at_the_table(game, *lines):
    """As `splinter run` plays them: each line, and then the rivals."""
    list(play_rivals(game))
    for line in lines:
        game.play(line)
        list(play_rivals(game))


def test_rivals_go_by_d100_unless_bots_are_asked_for():
    game = start(KEPT, rivals=1)
    at_the_table(game, "go 2")
    assert game.state.players[1].room is None
    assert of_type(game.history.events(), RivalRoll)


def test_a_rival_takes_the_treasure_and_leaves_the_door_open_and_a_body():
    game = start(KEPT, rivals=1, bots=True)
    state, rival = game.state, game.state.players[1]
    while not rival.gp:
        at_the_table(game, "wait")
    assert (rival.room, state.in_sight(3)) == (3, [])
    assert not of_type(game.history.events(), RivalRoll)
    at_the_table(game, f"kill {rival.name}", "go 2", "go 3")
    assert state.actors["Ann"].room == 3
    assert rival in state.occupants[3]
    at_the_table(game, "take treasure")
    assert state.actors["Ann"].gp == 500


@pytest.mark.parametrize("seed", "abcd")
def test_a_rival_who_starts_a_fight_never_plays_a_pcs_go(seed):
    noisy = {"bots": {"temperament": {"careful": {"sneaks": False}, "greedy": {"sneaks": False}}}}
    ring, ann = arena("deathmatch", (1, 2), length=2), sheet("Ann", strength=20)
    game = start(ring, ann, rivals=1, bots=True, seed=seed, rules=noisy)  # surprise would cost Ann a go
    at_the_table(game)
    while not game.state.fights and not game.over:
        at_the_table(game, "wait")
    assert [actor.name for actor in game.up_next()] == ["Ann"]
    assert game.state.fight_of(game.state.actors["Ann"])
    by_rivals = [event for entry in game.entries if entry.by == RIVAL for event in entry.events]
    assert by_rivals
    assert "Ann" not in [event.actor for event in of_type(by_rivals, GoEnded)]


def test_one_undo_takes_back_a_command_and_the_rivals_answer():
    game = start(KEPT, rivals=2, bots=True)
    at_the_table(game)
    before = [(player.room, player.busy) for player in game.state.players]
    at_the_table(game, "wait 10m")
    assert [(player.room, player.busy) for player in game.state.players[1:]] != before[1:]
    game.play("undo")
    assert [(player.room, player.busy) for player in game.state.players] == before


def test_a_competitors_map_is_the_same_whatever_the_others_do():
    def anns_map(*rulings):
        game = start(KEPT, "Ann", "Bob", compete=True)
        play(game, "place Ann in 2", "place Ann in 1", *rulings)
        return side_view(game.state, "Ann")

    alone = anns_map()
    assert [token.name for token in alone.tokens] == ["Ann"]
    assert anns_map("place Bob in 2") == alone
    assert anns_map("place Bob in 3", "as Bob take", "kill Bob") == alone
