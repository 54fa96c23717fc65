"""Shifts in play: tells, crushing, and the GM's changes to the timetable."""

import pytest
from msgspec.structs import replace

from crawl.errors import RefusedError
from crawl.level.model import Ground
from crawl.level.moment import moment_at
from crawl.play.events.base import Tested as Rolled
from crawl.play.events.people import Hurt
from crawl.play.events.places import Shifted, ShiftSensed, ShiftSkipped
from tests.play.table import gold, level, of_type, passage, play, room, shift, start

COLLAPSE = shift(1, 1200, "collapse", room=5, refuge=4, difficulty=3)


def at_the_far_end(*shifts, **rooms):
    game = start(level({5: rooms}, shifts=shifts))
    play(game, "place Ann in 5")
    return game


def test_a_tell_comes_one_tick_ahead_and_cuts_a_rest_short():
    game = at_the_far_end(COLLAPSE)
    (sensed,) = of_type(play(game, "rest rolled pass"), ShiftSensed)
    assert (sensed.time, sensed.tell, game.state.time) == (600, "Dust.", 600)


def test_a_tell_elsewhere_is_not_tested_for():
    assert not of_type(play(start(level(shifts=(COLLAPSE,))), "rest"), Rolled)


@pytest.mark.parametrize(("successes", "damage"), [(0, ["6d6"]), (2, ["2d6"]), (3, [])])
def test_crushing_is_2d6_for_each_missing_success(successes, damage):
    events = play(at_the_far_end(COLLAPSE), f"wait 1h rolled fail, {successes}")
    assert [hurt.roll.dice for hurt in of_type(events, Hurt)] == damage


def test_survivors_and_loose_treasure_land_next_door():
    game = at_the_far_end(COLLAPSE, items=(gold(1, 100), gold(2, 200, hidden=True)))
    play(game, "wait 1h rolled fail, pass")
    assert game.state.actors["Ann"].room == 4
    assert [item.gp for item in game.state.loose[4]] == [100]
    assert 5 not in game.state.sides["party"].rooms


def test_an_advancing_wall_pushes_and_crushes():
    left = tuple(cell for cell in room(5).cells if cell[0] < 26)
    game = at_the_far_end(shift(1, 1200, "wall", room=5, ground=Ground(left, room(5).outline)))
    events = play(game, "wait 20m rolled fail, 1")
    assert game.state.actors["Ann"].square in left
    assert [hurt.roll.dice for hurt in of_type(events, Hurt)] == ["2d6"]


def test_a_passage_that_seals_catches_whoever_is_in_it():
    game = start(level(shifts=(shift(1, 600, "seal", passages=(1,)),)))
    events = play(game, "wait 9m30s", "go 2 rolled 0")
    assert [hurt.roll.dice for hurt in of_type(events, Hurt)] == ["4d6"]


def test_a_shift_undoes_digging_only_on_its_own_passage():
    rubble = {1: {"kind": "rubble"}, 2: {"kind": "rubble"}}
    game = start(level(passages=rubble, shifts=(shift(1, 7200, "cave-in", passages=(1,)),)))
    play(game, "dig", "go 2", "dig 3", "wait 1h")
    assert [way.kind for way in game.state.exits(2)] == ["rubble", "open"]


def test_play_follows_the_printed_timetable():
    game = start(level(shifts=(shift(2, 600, "door", passages=(2,), becomes="locked"), COLLAPSE)))
    play(game, "wait 1h")
    printed = moment_at(game.state.level, 3600)
    assert (game.state.moment.rooms, game.state.moment.passages) == (printed.rooms, printed.passages)


@pytest.mark.parametrize(("ruling", "times"), [("force 1", [0]), ("delay 1 25m", [2700]), ("cancel 1", [])])
def test_the_gm_can_force_delay_or_cancel_a_shift(ruling, times):
    events = play(start(level(shifts=(COLLAPSE,))), f"shift {ruling}", "wait 2h")
    assert [event.time for event in of_type(events, Shifted)] == times


def test_a_shift_that_has_become_unsound_is_skipped():
    bypass = passage(1, id=9, later=True, ends=((4, 0), (6, 0)), cells=((5, 0),))
    shifts = (shift(1, 600, "open", passages=(9,)), shift(2, 1200, "seal", passages=(1,)))
    ways = (*level().passages, bypass)
    game = start(replace(level(shifts=shifts), passages=ways))
    with pytest.raises(RefusedError, match="cannot happen now"):
        play(game, "shift force 2")
    events = play(game, "shift cancel 1", "wait 1h")
    assert [event.shift for event in of_type(events, ShiftSkipped)] == [2]
    assert 1 in game.state.moment.passages
