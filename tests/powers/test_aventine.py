import pytest
from msgspec.structs import replace

from crawl.content.things import Statistics
from crawl.play.events.people import Hurt
from crawl.play.events.places import TrapSpent
from tests.combat.ring import Ring, ann, bob, ogre, weapon
from tests.play.table import PIT
from tests.powers.levels import by_level

ZAPPER = weapon("zapper", kind="shock", use="ranged", yards=10)


@by_level(
    "shock, six_becomes, lasts",
    ("1d6+1", 7, []),
    ("2d6", 7, ["1d6"]),
    ("2d6", 9, ["1d6"]),
    ("3d6", 9, ["2d6"]),
    ("3d6", 12, ["2d6"]),
)
def test_aventine_gauntlet_with_one_spare_success(level, shock, six_becomes, lasts):
    ring = Ring(
        ann("aventine", {"aventine-gauntlet": level}, skills={"unarmed-combat": 5}), bob(gear=(ZAPPER,))
    )
    hit = ring.do("use gauntlet on ogre", {"Gauntlet at": 3, "damage": 6, "turns": 3})
    assert (hit.dice("Gauntlet at"), hit.dice("damage"), hit.dice("turns")) == (
        ["5 dice on 4+"],
        [shock],
        lasts,
    )
    assert [(each.damage, each.kind) for each in hit.of(Hurt)] == [(6, "shock")]
    assert ring.ann.tp == 42 - 5
    assert ring.do("attack with zapper", {"zapper at": 2, "damage": 6}).of(Hurt)[0].damage == six_becomes
    assert ring.do("hurt ogre 6").of(Hurt)[0].damage == 6
    assert ring.turns_under("ogre", "weak") == (1 if level == 1 else 2)  # the ogre's first go is past


@by_level(
    "squares, shock, strikes", (2, "1d6", 1), (6, "1d6", 1), (6, "1d6", 3), (6, "2d6", 3), (6, "2d6", 6)
)
def test_storm_crow(level, squares, shock, strikes):
    ring = Ring(ann("aventine", {"storm-crow": level}), bob(), foes=[ogre(2)], at=(squares, squares + 1))
    burst = ring.do("shape gyre with storm crow", {"turns": 3, "damage": 4})
    assert (burst.dice("damage"), ring.ann.shape, ring.ann.tp) == ([shock], "beast", 37)
    assert {each.actor for each in burst.of(Hurt)} == {"Bob", "ogre 1"}
    for _ in range(5):
        ring.next_turn({"damage": 4})
    assert (ring["ogre 1"].lp, ring["ogre 2"].lp) == (200 - 4 * strikes, 200)


def test_a_storm_ends_with_the_shape_and_toggling_it_gains_nothing():
    ring = Ring(ann("aventine", {"storm-crow": 5}))
    ring.do("use storm-crow")
    ring.do("stop storm")
    assert not ring.do("use storm crow").of(Hurt)
    assert (ring.ann.tp, ring.foe.lp) == (32, 198)
    ring.do("shape rione")
    assert not ring.ann.under("storm")


def test_below_level_five_a_storm_needs_the_shift():
    Ring(ann("aventine", {"storm-crow": 4}), shape="gyre").refuses("use storm crow", "comes with the shift")


@by_level("dice", 1, 2, 2, 4, 4)
def test_regal_mien(level, dice):
    proud = ogre(statistics=Statistics(8, 8, 6, 4, 4, 8))
    skills = {"diplomacy": 3, "intimidate": 2}
    ring = Ring(ann("aventine", {"regal-mien": level}, skills=skills), foes=[proud], fight=False)
    assert ring.do("talk diplomacy").dice("Diplomacy") == [f"{3 + dice} dice on 4+"]
    assert ring.do("talk intimidate").dice("Intimidate") == [f"{2 + dice} dice on 4+"]


def test_regal_mien_five_needs_no_roll_against_no_greater_conviction():
    ring = Ring(
        ann("aventine", {"regal-mien": 5}), foes=[ogre(statistics=Statistics(conviction=7))], fight=False
    )
    assert not ring.do("talk").asked
    assert ring.foe.mood == "guarding"


@pytest.mark.parametrize("level", [3, 4, 5])
def test_hawks_gaze_holds_while_the_user_only_stares(level):
    ring = Ring(ann("aventine", {"regal-mien": level}, skills={"intimidate": 2}))
    assert ring.do("use royal mien on ogre", {"Gaze": 3}).dice("Gaze") == [f"{3 + 2 + level} dice on 4+"]
    assert ring.foe.able
    ring.until()
    ring.do("use hawk's gaze", {"Gaze": 4})
    ring.next_turn()
    assert (ring.foe.able, ring.ann.tp) == (False, 32)
    ring.do("move away")
    assert ring.foe.able


# Celerity is 8. A walk is 16 yards, or 9 squares.
@by_level(
    "beast_squares, glides, middle_flies",
    (9, False, False),
    (9, True, False),
    (9, True, False),
    (9, True, False),
    (19, True, True),
)
def test_flight(level, beast_squares, glides, middle_flies):
    flier = ann("aventine", {"flight": level})
    spikes = replace(PIT, pit=False)
    for shape, trap, is_safe in [
        ("gyre", spikes, True),
        ("rione", PIT, glides),
        ("rione", spikes, middle_flies),
        ("man", PIT, False),
    ]:
        ring = Ring(flier, foes=(), shape=shape.replace("man", ""), rooms={3: {"trap": trap}})
        assert bool(ring.do("go 3").of(TrapSpent)) != is_safe
    ring = Ring(flier, shape="gyre", at=(40,))
    ring.do("move to ogre")
    assert ring.ann.square[0] == 10 + beast_squares


@pytest.mark.parametrize(("level", "in_passing"), [(4, False), (5, True)])
def test_only_a_master_of_flight_attacks_in_passing(level, in_passing):
    ring = Ring(ann("wyndlass", {"flight": level}), shape="aurora", at=(4,))
    if in_passing:
        ring.do("attack then move A1")
        assert ring.ann.square == (6, 0)
    else:
        ring.refuses("attack then move A1", "no further")
