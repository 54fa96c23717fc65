"""Shapes, care, meetings and porting in."""

import pytest

from crawl.content.things import Item, Statistics
from crawl.play.events import base
from tests.combat.ring import Ring, ann, bob, ogre
from tests.play.table import gold, of_type, sheet, start


def test_the_books_vryx_loses_lp_by_shifting_and_does_not_get_them_back():
    ring = Ring(ann("vryx", strength=3), foes=())
    lp = [(ring.ann.lp, ring.ann.lp_max)]
    for shape in ("abbadon", "man"):
        ring.do(f"shape {shape}")
        lp.append((ring.ann.lp, ring.ann.lp_max))
    assert lp == [(18, 18), (12, 12), (12, 18)]


def test_the_books_asilos_gains_no_tp_by_shifting():
    ring = Ring(ann("asilos", will=3, rolled=Statistics(7, 7, 7, 7, 7, 6)), foes=(), shape="lich")
    assert (ring.ann.tp, ring.ann.tp_max) == (21, 27)


def test_gnosis_limits_stages_in_a_turn_and_in_a_fight():
    ring = Ring(ann("aventine", will=3), shape="gyre")
    ring.refuses("shape man", "1 stage a turn, and that would make 2")
    for shape in ("rione", "man", "rione"):
        ring.do(f"shape {shape} then attack")
        ring.until()
    ring.refuses("shape gyre", "3 stages in a fight")
    ring.do("fight end")
    ring.do("shape gyre")
    assert ring.ann.shape == "beast"


def test_with_gnosis_one_a_stage_takes_the_whole_turn():
    ring = Ring(ann(will=1))
    ring.refuses("move away then shape middle", "whole turn")
    ring.refuses("shape middle then attack", "has used")
    ring.do("shape middle")
    assert ring.up is ring.foe


def test_first_aid_is_harder_without_tools_and_on_oneself_and_works_once():
    kit = Item(0, "kit", "tool", tool="first-aid")
    for gear, who, target in [((kit,), "Bob", "4+"), ((), "Bob", "5+"), ((), "Ann", "6")]:
        ring = Ring(ann(skills={"first-aid": 4}, gear=gear), bob(), foes=())
        ring.do(f"hurt {who} 20")
        aid = ring.do(f"as Ann aid {who}", {"Aid": 2, "healed": 9})
        assert (aid.dice("Aid"), aid.dice("healed"), ring[who].lp) == ([f"4 dice on {target}"], ["2d6"], 31)
        ring.do(f"hurt {who} 1 nonlethal")
        ring.refuses(f"aid {who}", "until wounded again")
        ring.do(f"hurt {who} 1")
        assert ring.do(f"aid {who}").tests


def test_an_hours_rest_restores_tp_clears_bruises_and_heals_by_vitality():
    ring = Ring(ann("tzaetzi", {"raw-tuning": 1}), foes=())
    for line in ("use trivial change", "hurt Ann 20", "hurt Ann 5 nonlethal", "rest"):
        ring.do(line)
    assert (ring.ann.tp, ring.ann.bruises, ring.ann.lp, ring.state.time) == (42, 0, 29, 3610)


@pytest.mark.parametrize(
    ("roll", "mood"), [(4, "hostile"), (7, "guarding"), (10, "indifferent"), (11, "friendly")]
)
def test_not_every_meeting_is_a_fight(roll, mood):
    ring = Ring(ann(), foes=(), rooms={3: {"creatures": (ogre(temper="wary"),)}})
    ring.do("go 3", {"Reaction": roll})
    assert (ring["ogre"].mood, ring.state.fights) == (mood, {})


def test_a_lie_meets_full_omniscience_and_a_friend_tells_the_truth_and_barters():
    rooms = {3: {"items": (gold(2, 5, hidden=True),)}}
    ring = Ring(ann(gear=(gold(9, 100),)), fight=False, rooms=rooms, room={"items": (gold(1, 300),)})
    ring.refuses("barter coin9 for coin1", "willing")
    lie = ring.do("talk deceit", {"Deceit": 1, "resist": 1})
    assert (lie.dice("resist"), ring.foe.mood) == (["4 dice on 4+"], "hostile")
    assert (
        "east, something of value" in [ring.do("talk diplomacy", {"Diplomacy": 1}) for _ in range(3)][-1].text
    )
    for successes, gp in [(1, 100), (2, 300)]:
        ring.do("barter coin9 for coin1", {"Barter": successes})
        assert ring.ann.gp == gp


def test_the_player_wins_control_on_a_tie():
    outcomes = set()
    for seed in range(12):
        game = start(None, sheet("Ann", will=2), seed=str(seed))
        avatar, player = of_type(game.history.events(), base.Tested)[:2]
        assert (avatar.dice, player.dice) == (3, 2)
        margin = player.successes - avatar.successes
        assert game.state.actors["Ann"].control == ("player" if margin >= 0 else "avatar")
        outcomes.add(max(-1, min(1, margin)))
    assert outcomes >= {-1, 0}


@pytest.mark.parametrize(("grade", "dice"), [("decent", 5), ("good", 6), ("great", 7), ("+5", 9)])
def test_commentary_comes_first_covers_one_turn_and_shows_in_the_story(grade, dice):
    ring = Ring(ann(skills={"unarmed-combat": 4}))
    assert "“Watch this, then cheer!”" in ring.do(f"commentary {grade} Watch this, then cheer!").text
    assert ring.do("attack").dice(" at ") == [f"{dice} dice on 4+"]
    ring.until()
    ring.refuses(f"move away then commentary {grade} Too late", "comes before")
    assert ring.do("attack").dice(" at ") == ["4 dice on 4+"]


@pytest.mark.parametrize(("control", "wait"), [("player", "59m"), ("avatar", "23h")])
def test_commentary_has_wits_uses_an_hour_or_a_day(control, wait):
    ring = Ring(ann(wits=2), foes=(), limit=30 * 3600)
    ring.do(f"control Ann {control}")
    for _ in range(2):
        ring.do("commentary good Hello")
        ring.do("test might")
    ring.do(f"wait {wait}")
    ring.refuses("commentary good Again", "all 2 uses")
    ring.do("wait 1h")
    ring.do("commentary good Again")
    assert ring.ann.commentary == 2
