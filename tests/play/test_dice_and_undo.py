"""Real dice at the table, and taking things back."""

import pytest

from crawl.bots.playing import play_to_the_end
from crawl.dice.streams import Dice
from crawl.errors import RefusedError, SplinterError
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.commands import COMMANDS
from crawl.play.events.base import Tested as Rolled
from crawl.play.events.contest import RivalRoll
from crawl.play.modes import MODES
from renderers.table.briefing import look_up, new_sights, what_next
from renderers.table.story import story
from tests.play.table import level, of_type, play, sheet, snapshot, start


def at_a_lock():
    picker = sheet("Ann", skills={"security": 4})
    game = start(level(passages={1: {"kind": "locked", "difficulty": 2}}), picker)
    play(game, "dice table")
    return game


@pytest.mark.parametrize(
    ("answer", "successes"), [("2", 2), ("1", 1), ("pass", 2), ("FAIL", 0), ("6 5 4 1", 2), ("6,6,6,6", 4)]
)
def test_the_table_is_asked_for_its_roll(answer, successes):
    game = at_a_lock()
    asked = game.play("unlock").entry.asks
    assert "4 dice on 5+, needs 2" in asked.text
    assert game.state.time == 0
    (roll,) = of_type(play(game, answer), Rolled)
    assert (roll.successes, roll.typed, game.state.time) == (successes, True, 300)
    assert (1 in game.state.opened) == (successes >= 2)


def test_enter_rolls_what_the_engine_would_have():
    asked, unasked = at_a_lock(), at_a_lock()
    assert of_type(play(asked, "unlock", ""), Rolled) == of_type(
        play(unasked, "dice engine", "unlock"), Rolled
    )


@pytest.mark.parametrize("answer", ["5", "6 6", "7 1 1 1", "-1", "go 2"])
def test_an_impossible_answer_leaves_the_question_open(answer):
    game = at_a_lock()
    play(game, "unlock")
    with pytest.raises(RefusedError):
        play(game, answer)
    assert game.history.paused
    play(game, "undo")
    assert (game.history.paused, game.state.progress.dice) == (None, "table")


def test_even_a_rivals_d100_can_be_typed():
    game = start(rivals=1)
    (roll,) = of_type(play(game, "dice all", "go 2", "97", "3100"), RivalRoll)
    assert (roll.roll, roll.result, roll.gp, roll.typed) == (97, "treasure", 3100, True)


def test_a_result_that_no_roll_used_is_refused():
    with pytest.raises(RefusedError, match="No roll"):
        play(start(), "go 2 rolled pass")


def test_undo_rewinds_the_dice():
    game = start(rivals=7)
    first = play(game, "go 2", "go 3")
    assert play(game, "undo 2", "note a different line", "go 2", "go 3")[1:] == first


def test_undo_and_redo_go_any_distance_and_past_the_end():
    game = start(rivals=3)
    beginning = snapshot(game)
    play(game, "go 2", "search", "hurt Ann 5", "go 1", "port")
    end = snapshot(game)
    assert game.state.progress.over
    play(game, "undo all")
    assert snapshot(game) == beginning
    with pytest.raises(RefusedError, match="nothing to undo"):
        play(game, "undo")
    play(game, "redo 2", "redo all")
    assert snapshot(game) == end


def test_a_new_command_ends_the_redo():
    game = start()
    play(game, "go 2", "undo", "search")
    with pytest.raises(RefusedError, match="nothing to redo"):
        play(game, "redo")


def babble(game, dice):
    """A line that a flustered GM might type."""
    state, group = game.state, game.up_next()
    if game.history.paused:
        return dice.pick(["", "", "", "pass", "1", "x"])
    here = group[0].room if group else None
    rooms = [str(way.beyond(here)) for way in state.exits(here)] if here else []
    people = [actor.name for actor in (*state.present(here), dice.pick(state.players))]
    things = [item.name for item in (*state.loose.get(here, ()), *(group[0].items if group else ()))]
    odd = [
        "",
        "",
        "",
        "all",
        "3",
        "2d6",
        "10m",
        "0",
        "to",
        "by",
        "in",
        "auto",
        "end",
        "manual",
        "back",
        "beast",
    ]
    odd += [
        "port",
        "party",
        "force 3",
        "delay 4",
        "cancel 2",
        "table",
        "engine",
        "then",
        "rolled 1",
        "é",
        ",",
        "²",
    ]
    if rooms and dice.chance(0.35):
        return "auto" if here in state.fights else f"go {dice.pick(rooms)}"
    words = [
        dice.pick(dice.pick([odd, odd, rooms or odd, people, things or odd]))
        for _ in range(dice.between(0, 3))
    ]
    subject = f"as {dice.pick(people)} " * dice.chance(0.3)
    return f"{subject}{dice.pick(sorted(COMMANDS))} {' '.join(words)}"


@pytest.mark.parametrize("mode", MODES)
def test_whatever_is_typed_is_played_or_cleanly_refused_and_can_be_undone(mode, seed="babble", lines=250):
    dice = Dice(seed, mode)
    limit = 12 * 3600 if mode in ("free-mode", "adventures") else None  # bots would play out all 1,000 hours
    on = generate_level(Recipe(seed=seed, mode=mode, rooms=12, players=4, shifts="violent", limit=limit))
    game = start(on, "Ann", sheet("Bob", "vryx"), rivals=2, seed=seed)
    played = 0
    for _ in range(lines):
        line, before = babble(game, dice), snapshot(game)
        try:
            outcome = game.play(line)
        except SplinterError:
            assert snapshot(game) == before, line
            continue
        played += 1
        shown = [
            *story(game.state, outcome.events),
            *new_sights(game, outcome.entry.events),
            *what_next(game),
        ]
        assert shown
        assert list(look_up(game, "status", ""))
        if game.state.progress.over or dice.chance(0.1):
            play(game, "undo")
            assert snapshot(game) == before, line
    assert played > lines / 5
    assert all(outcome.entry for outcome in play_to_the_end(game))  # no muddle leaves a game that cannot end
