import pytest

from crawl.content.things import Item, Statistics
from crawl.play.events.fighting import FightJoined
from crawl.play.events.people import Hurt
from tests.combat.ring import Ring, ann, bob, ogre, weapon
from tests.play.table import gold, play

SWORDSMAN = {"skills": {"melee-combat": 5}, "gear": (weapon("sword", "2d6"), weapon("maul", "2d6", hands=2))}


def test_reaction_is_rolled_once_and_the_highest_acts_first():
    ring = Ring(ann("asilos", speed=4), bob(speed=1), fight=False)
    began = ring.do("fight manual", {"Ann": 7, "Bob": 19, "ogre": 8})
    assert began.dice("Ann") == ["3d6+4"]  # the book's example: Speed 4 and Omniscience 7
    order = []
    for _ in range(6):
        order.append(ring.up.name)
        assert not ring.do("end").of(FightJoined)
    assert (order, ring.state.time) == (["Bob", "ogre", "Ann"] * 2, 20)
    ring.refuses("as Ann attack", "Bob's go")


def test_a_move_is_twice_celerity_in_yards_and_comes_before_or_after_the_attack():
    ring = Ring(ann(), at=(10,))  # 14 yards are 8 squares
    ring.refuses("move N3", "9 squares away")
    assert "still 2 squares off" in ring.do("attack").text
    ring.next_turn()
    ring.refuses("attack then move away", "no further")
    ring.do("attack")
    ring.until()
    ring.refuses("attack then attack", "has used")
    ring.do("attack then move away")
    assert ring.ann.square[0] in (11, 27)


def test_reach_and_range_decide_how_far_an_attacker_closes():
    ring = Ring(ann(gear=(weapon("pike", yards=4), weapon("dart", use="ranged", yards=10))), at=(9,))
    for name, column in [("dart", 13), ("pike", 17), ("punch", 18)]:
        ring.until()
        assert ring.do(f"attack with {name}").tests
        assert ring.ann.square[0] == column


@pytest.mark.parametrize(
    ("name", "successes", "damage", "word"),
    [
        ("sword", 1, [], "a miss"),
        ("sword", 2, ["2d6+3"], "a hit"),
        ("sword", 5, ["5d6+3"], "a hit"),
        ("maul", 2, ["2d6+7"], "a hit"),
    ],
)
def test_spare_successes_and_might_add_to_damage(name, successes, damage, word):
    blow = Ring(ann(**SWORDSMAN)).do(f"attack with {name}", {" at ": successes})
    assert blow.dice("damage") == damage
    assert f"Ann: {name} at the ogre. 5 dice on 4+: (typed) = {successes} succ" in blow.text
    assert f"needs 2: {word}." in blow.text


def test_a_hit_needs_one_success_and_every_die_succeeding_always_hits():
    slug = ogre(statistics=Statistics(8, 8, 1, 4, 4, 4))
    assert not Ring(ann(**SWORDSMAN), foes=[slug]).do("attack", {" at ": 0}).of(Hurt)
    ring = Ring(ann(**SWORDSMAN), foes=[ogre(armour=9)])
    assert ring.do("attack with sword", {" at ": 5}).dice("damage") == ["2d6+3"]


@pytest.mark.parametrize(
    ("skills", "pool"),
    [
        ({"technology": 2, "ranged-combat": 6}, "2 dice on 4+"),
        ({"ranged-combat": 6}, "6 dice on 5+"),
        ({}, "3 dice on 6"),
    ],
)
def test_a_high_tech_weapon_falls_back_on_ranged_combat_and_then_omniscience(skills, pool):
    gun = weapon("gun", use="ranged", yards=30, high_tech=True)
    assert Ring(ann(skills=skills, gear=(gun,))).do("attack with gun").dice("gun at") == [pool]


def test_a_blast_is_rolled_once_against_each_ef_and_catches_friends():
    bomb = weapon("bomb", "2d6", use="ranged", yards=30, blast_yards=4)
    foes = [ogre(2), ogre(name="troll", armour=3)]
    ring = Ring(ann(skills={"ranged-combat": 5}, gear=(bomb,)), bob(), foes=foes, at=(2, 5, 3))
    blast = ring.do("attack ogre 1 with bomb", {"bomb at": 3, "from the bomb": 7, "to Bob": 6})
    assert [(hurt.actor, hurt.damage) for hurt in blast.of(Hurt)] == [("ogre 1", 8), ("Bob", 13)]
    assert "The troll (EF 5) escapes it." in blast.text
    assert not ring["Bob"].is_foe(ring.ann)


def test_armour_has_a_ceiling_and_a_beast_gets_nothing_from_it_and_holds_no_sword():
    plate = Item(0, "plate", "armour", armour=2)
    ring = Ring(ann("wyndlass", gear=(plate, weapon("sword"))))
    assert [ring.ef(), ring.do("shape zu") and ring.ef()] == [4, 4]
    ring.do("drop plate then shape aurora")
    ring.refuses("attack with sword", "no attack called")
    assert ring.ef() == 4


def test_bruises_knock_out_at_current_lp_and_the_helpless_die_in_one_action():
    ring = Ring(ann(), bob(), foes=[ogre(lp=12)])
    ring.do("hurt ogre 3")
    ring.do("attack with punch", {" at ": 2, "damage": 8})
    assert (ring.foe.lp, ring.foe.able) == (9, True)
    ring.do("attack with punch", {" at ": 2})
    assert (ring.foe.lp, ring.foe.able, ring.up.name) == (9, False, "Ann")
    assert not ring.do("attack").asked
    assert (ring.foe.status, ring.state.fights) == ("dead", {})


def test_the_dark_is_one_step_harder_but_for_beasts_and_lamps():
    lamp = Item(9, "lamp", "tool", tool="light")
    for shape, gear, pool in [("", (), "on 5+"), ("numidium", (), "on 4+"), ("", (lamp,), "on 4+")]:
        ring = Ring(ann(skills={"unarmed-combat": 4}, gear=gear), shape=shape, room={"lights": ()})
        assert ring.do("attack").dice(" at ") == [f"4 dice {pool}"]


def test_those_who_are_sneaked_up_on_lose_a_turn_and_stay_unaware_until_it_ends():
    ring = Ring(ann(speed=1), foes=(), rooms={3: {"creatures": (ogre(),)}})
    ring.do("sneak 3", {"Stealth": 1})
    assert "loses this turn" in ring.do("fight ogre", {"ogre: Reaction": 15}).text
    assert ring["ogre"].unaware
    assert ring.do("end").tests[0].actor == "ogre"


def test_a_stealthy_creature_lies_in_wait_for_the_first_to_come():
    lurker = ogre(skills={"stealth": 4}, temper="hostile")
    ring = Ring(ann(), foes=(), rooms={3: {"creatures": (lurker,)}})
    ring.do("go 3", {"Stealth": 2})
    assert ring.ann.unaware


@pytest.mark.parametrize(("successes", "blows"), [(1, 1), (2, 0)])
def test_fleeing_costs_a_parting_blow_unless_the_foe_is_outrun(successes, blows):
    ring = Ring(ann())
    flight = ring.do("flee 1", {"to resist": 1, "break away": successes})
    assert (len(flight.dice(" at Ann")), ring.ann.room, ring.state.fights) == (blows, 1, {})


def test_what_the_dead_carried_can_be_looted():
    ring = Ring(ann(), bob(gear=(gold(1, 90),)))
    ring.do("kill Bob")
    ring.do("loot coin1")
    assert ring.ann.gp == 90


@pytest.mark.parametrize(("successes", "status"), [(1, "fled"), (2, "inside")])
def test_morale_is_tested_at_half_losses(successes, status):
    ring = Ring(ann(), foes=[ogre(fearless=False)], at=(-3,))
    ring.do("fight")
    ring.do("hurt ogre 99")
    assert not ring.do("end").dice("nerve")
    ring.do("hurt ogre 1")
    ring.do("end", {"nerve": successes})
    assert ring.foe.status == status


def test_a_result_can_be_typed_with_the_attack_or_simply_declared():
    ring = Ring(ann(**SWORDSMAN), foes=[ogre(2)])
    play(ring.game, "dice engine", "attack ogre 1 with sword rolled 6 5 4 1 1, 15")
    assert ring.foe.lp == 185
    play(ring.game, "kill creatures")
    assert not ring.state.fights


def test_a_roll_typed_with_the_first_attack_is_not_taken_for_reaction():
    ring = Ring(ann(**SWORDSMAN), fight=False)
    play(ring.game, "dice engine", "attack with sword rolled 2, 9")
    assert ring.foe.lp == 191


def test_whoever_dies_in_mid_go_leaves_the_next_a_whole_move():
    ring = Ring(ann(), bob(), at=(30,))
    ring.do("move to ogre")
    ring.do("kill Ann")
    ring.do("move to ogre")
    assert ring["Bob"].square[0] == 18
