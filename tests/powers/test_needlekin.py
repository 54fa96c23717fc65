from crawl.play.events.people import Hurt
from tests.combat.ring import Ring, ann, bob, ogre
from tests.powers.levels import by_level


# A Razorback's Might is 9.
@by_level("damage, dice", ("1d6+4", 3), ("2d6+4", 3), ("2d6+4", 6), ("3d6+4", 6), ("4d6+4", 7))
def test_arms_like_swords(level, damage, dice):
    skills = {"unarmed-combat": 3, "melee-combat": 5}
    ring = Ring(ann("needlekin", {"arms-like-swords": level}, skills=skills), shape="razorback")
    blow = ring.do("attack", {" at ": 2})
    assert (blow.dice(" at "), blow.dice("damage")) == ([f"{dice} dice on 4+"], [damage])
    assert blow.of(Hurt)[0].lethal


@by_level(
    "armour, fist, club",
    (1, [], []),
    (1, ["1d6"], []),
    (2, ["1d6"], []),
    (2, ["2d6"], ["2d6"]),
    (3, ["2d6"], ["2d6"]),
)
def test_skin_like_plate_mail(level, armour, fist, club):
    for shape, ef, spines in [("bladeling", 2 + armour, [fist, club, []]), ("razorback", 2, [fist, [], []])]:
        ring = Ring(ann("needlekin", {"skin-like-plate-mail": level}), shape=shape)
        assert ring.ef() == ef
        for name, expected in zip(("fist", "club", "sling"), spines, strict=True):
            ring.until("ogre")
            assert ring.do(f"attack with {name}", {" at ": ef}).dice("spines") == expected
        assert ring.foe.lp == 200 - sum(int(dice[0]) for each in spines for dice in each)


@by_level(
    "reach, damage, radius", (18, "1d6", 0), (24, "2d6", 0), (24, "2d6", 6), (30, "3d6", 6), (30, "4d6", 15)
)
def test_rain_of_needles(level, reach, damage, radius):
    archer = ann("needlekin", {"rain-of-needles": level}, skills={"ranged-combat": 4})
    far = reach + 8  # after a move of 14 yards
    ring = Ring(archer, foes=[ogre(3)], shape="razorback", at=(far, far + max(1, radius), far + radius + 2))
    ring.refuses("use rain of needles on ogre 3", "beyond the reach")
    rain = ring.do("use rain on ogre 1", {"Needles at": 2, "how many": 4, "LP lost": 5})
    assert rain.dice("damage") == [damage]
    assert [each.actor for each in rain.of(Hurt)] == ["ogre 1", *["ogre 2"] * bool(radius), "Ann"]
    assert (ring.ann.tp, ring.ann.lp) == (37, 43)


def test_needles_may_be_fired_as_a_lower_level_and_their_cost_can_kill():
    ring = Ring(ann("needlekin", {"rain-of-needles": 5}), bob(), shape="bladeling")
    ring.do("hurt Ann 47")
    rain = ring.do("use rain of needles on ogre level 2", {"Needles at": 2})
    assert (rain.dice("damage"), ring["Bob"].lp, ring.ann.status, ring.up.name) == (
        ["2d6"],
        42,
        "dead",
        "Bob",
    )


# With 3 successes.
@by_level(
    "enemies, allies, lasts, damage",
    (-1, 1, [], 0),
    (-1, 1, ["1d6"], 0),
    (-3, 1, ["1d6"], 0),
    (-3, 3, ["1d6"], 0),
    (-3, 3, ["1d6+2"], 1),
)
def test_battle_scream(level, enemies, allies, lasts, damage):
    ring = Ring(ann("needlekin", {"battle-scream": level}), bob(skills={"unarmed-combat": 4}))
    assert ring.do("use battle scream", {"Scream, 3 dice": 3, "turns": 4}).dice("turns") == lasts
    ours, theirs = ring.do("attack", {" at ": 2}), ring.do("attack Ann with fist", {" at ": 2})
    assert (ours.dice(" at "), ours.dice("damage")) == ([f"{4 + allies} dice on 4+"], [f"{1 + damage}d6+3"])
    assert (theirs.dice(" at "), theirs.dice("damage")) == (
        [f"{6 + enemies} dice on 4+"],
        ["1d6"] * (not damage),
    )
    assert (ring.ann.bonus("attack"), ring.ann.tp) == (0, 37)
    assert ring.turns_under("ogre", "bonus") == (4 if lasts else 1)


def test_a_second_scream_keeps_the_stronger_value_and_the_longer_time():
    ring = Ring(ann("needlekin", {"battle-scream": 3}))
    ring.do("use scream", {"Scream, 3 dice": 3, "turns": 2})
    ring.until()
    ring.do("use scream", {"Scream, 3 dice": 1, "turns": 5})
    assert (ring.foe.bonus("attack"), ring.turns_under("ogre", "bonus")) == (-3, 5)
