import pytest

from crawl.content.rolling import Roller
from crawl.content.things import Attack, Item, Statistics, Weapon
from crawl.dice.pools import Pool
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.profile import Alteration, creature_profile, evasion
from crawl.rules.sheet import SHAPES
from crawl.rules.strikes import spare_successes, squares, strikes
from crawl.rules.tests import named_pool, skill_pool
from tests.rules.people import TABLES, body

LEATHER = Item(1, "leather", "armour", armour=1)
PLATE = Item(2, "plate", "armour", armour=2)
SHIELD = Item(3, "shield", "shield", armour=1)
SWORD = Item(4, "sword", "weapon", weapon=Weapon("2d6"))
AXE = Item(5, "axe", "weapon", weapon=Weapon("2d6", hands=2))
BOW = Item(6, "bow", "weapon", weapon=Weapon("1d6", "ranged", 2, yards=40))
RIFLE = Item(7, "rifle", "weapon", weapon=Weapon("3d6", "ranged", 2, high_tech=True, yards=90))

EVERY_SHAPE = [body(line, shape) for line in TABLES.rules(Bloodlines).bloodline for shape in SHAPES]


def armed(profile, *items):
    return {strike.name: strike for strike in strikes(TABLES, profile, items)}


def shapes_where(wanted):
    return {profile.shape_name for profile in EVERY_SHAPE if wanted(profile)}


def test_what_each_shape_is_like():
    nimble = shapes_where(lambda each: evasion(TABLES, each, ()) > each.statistics.celerity // 3)
    assert nimble == {"Gyre", "Aurora", "Telane", "Abaddon", "Numidium", "Ouroboros"}
    assert shapes_where(lambda each: each.sees_in_dark and each.holds_weapons) == {
        "Bladeling",
        "Lich",
        "Numidium",
    }
    assert shapes_where(lambda each: each.sees_in_dark) == shapes_where(lambda each: not each.wears_armour)
    assert shapes_where(lambda each: each.undead) == {"Ghola", "Lich"}


@pytest.mark.parametrize(
    ("celerity", "items", "ef"),
    [
        (6, [], 2),
        (6, [LEATHER, LEATHER], 3),
        (6, [LEATHER, SHIELD, SWORD], 4),
        (6, [LEATHER, SHIELD, AXE], 3),
        (3, [PLATE, SHIELD], 3),
        (9, [PLATE], 4),
        (15, [PLATE], 5),
    ],
)
def test_worn_armour(celerity, items, ef):
    assert evasion(TABLES, body(celerity=celerity), items) == ef


def test_ignoring_armour_leaves_a_slender_shape_its_bonus():
    bladeling = body("needlekin", "beast", celerity=6, harmonics={"skin-like-plate-mail": 3})
    assert [evasion(TABLES, bladeling, [PLATE], ignore_armour=it) for it in (False, True)] == [4, 2]
    assert evasion(TABLES, body("aventine", "beast", celerity=6), [], ignore_armour=True) == 3


@pytest.mark.parametrize(
    ("typed", "name", "pool"),
    [
        ("stealth", "Stealth", Pool(3)),
        ("FIRST AID", "First Aid", Pool(2, 1)),
        ("tech", "Technology", Pool(3, 2)),
        ("Intimidation", "Intimidate", Pool(3, 1)),
        ("survival", "Survival", Pool(2, 1)),
        ("melee", "Melee Combat", Pool(5, 1)),
        ("Cv", "Conviction", Pool(3)),
        ("mig", "Might", Pool(5)),
    ],
)
def test_skills_and_defaulting(typed, name, pool):
    assert named_pool(TABLES, body(skills={"stealth": 3}, might=10, omniscience=4), typed) == (name, pool)


@pytest.mark.parametrize(
    ("typed", "message"), [("s", "Security, Stealth"), ("stelth", "mean Stealth"), ("", "no skill")]
)
def test_a_name_that_is_unclear_is_refused(typed, message):
    with pytest.raises(SplinterError, match=message):
        named_pool(TABLES, body(), typed)


def test_bonus_damage_goes_by_the_hands_used():
    found = armed(body(might=9), SWORD, AXE, BOW)
    assert [str(found[name].damage) for name in ("Punch", "sword", "axe", "bow")] == [
        "1d6+4",
        "2d6+4",
        "2d6+9",
        "1d6",
    ]
    assert not found["Punch"].lethal


def test_an_abaddon_has_its_own_weapons_and_holds_no_other():
    found = armed(body("vryx", "beast", might=9, celerity=8), SWORD)
    damage = {name: str(strike.damage) for name, strike in found.items()}
    assert damage == {"Claw": "1d6+4", "Tail Blade": "1d6+5", "Razortongue": "1d6+9"}


@pytest.mark.parametrize(
    ("skills", "pool"),
    [({"technology": 2, "ranged-combat": 5}, Pool(2)), ({"ranged-combat": 5}, Pool(5, 1)), ({}, Pool(3, 2))],
)
def test_a_high_tech_weapon(skills, pool):
    assert armed(body(skills=skills), RIFLE)["rifle"].pool == pool


@pytest.mark.parametrize(
    ("successes", "dice", "ef", "spare"),
    [
        (3, 5, 3, 0),
        (5, 6, 3, 2),
        (2, 5, 3, None),
        (0, 4, 0, None),
        (2, 4, 0, 1),
        (2, 2, 5, 0),
        (0, 0, 1, None),
    ],
)
def test_what_hits(successes, dice, ef, spare):
    assert spare_successes(successes, dice, ef) == spare


def test_yards_in_squares():
    assert [squares(yards) for yards in (0, 2, 10, 25, 30)] == [1, 1, 6, 15, 18]


def test_form_function_feeds_derived_values_outside_man_shape():
    man, clockwork, numidium = (
        body("mnemonic", shape, might=6, celerity=5, harmonics={"form-function": 5}) for shape in SHAPES
    )
    assert [evasion(TABLES, each, ()) for each in (man, clockwork, numidium)] == [1, 4, 5]
    assert [str(armed(each)["Punch"].damage) for each in (man, clockwork)] == ["1d6+3", "1d6+10"]
    assert (man.capacity, clockwork.capacity) == (12, 20)


@pytest.mark.parametrize(
    ("level", "dice", "damage"),
    [(1, 2, "1d6+4"), (2, 2, "2d6+4"), (3, 6, "2d6+4"), (4, 6, "3d6+4"), (5, 7, "4d6+4")],
)
def test_arms_like_swords(level, dice, damage):
    skills = {"unarmed-combat": 2, "melee-combat": 5}
    punch = armed(body("needlekin", "middle", skills=skills, harmonics={"arms-like-swords": level}))["Punch"]
    assert (punch.pool.dice, str(punch.damage), punch.lethal) == (dice, damage, True)


def test_regal_mien_helps_the_trained_and_the_untrained():
    noble = body("aventine", skills={"diplomacy": 3}, harmonics={"regal-mien": 4})
    pools = [skill_pool(TABLES, noble, skill) for skill in ("diplomacy", "intimidate", "barter")]
    assert pools == [Pool(7), Pool(7, 1), Pool(3, 1)]


@pytest.mark.parametrize(
    ("level", "shape", "flies", "glides", "yards"),
    [
        (5, "man", False, False, 14),
        (1, "middle", False, False, 14),
        (2, "middle", False, True, 14),
        (5, "middle", True, True, 14),
        (1, "beast", True, True, 14),
        (5, "beast", True, True, 28),
    ],
)
def test_flight(level, shape, flies, glides, yards):
    bird = body("aventine", shape, harmonics={"flight": level})
    assert (bird.flies, bird.glides, bird.move_yards) == (flies, glides, yards)


def test_a_drain_stops_at_nothing_and_derived_values_follow():
    weary = body(alteration=Alteration(drained=Statistics(might=9, celerity=2)))
    assert (weary.statistics.might, weary.capacity, weary.move_yards, evasion(TABLES, weary, ())) == (
        0,
        0,
        10,
        1,
    )


def test_a_graft_lends_only_what_is_better_and_gains_nothing_from_form_function():
    graft = Alteration(
        borrowed_statistics=Statistics(might=11, celerity=3),
        borrowed_skills={"security": 2, "stealth": 4},
        borrowed_attacks=(Attack("pincer", 4, "2d6"),),
        borrowed_harmonics={"skin-like-plate-mail": 1},
    )
    maker = body("mnemonic", "middle", graft, skills={"security": 5}, harmonics={"form-function": 2})
    assert (maker.statistics.might, maker.statistics.celerity, maker.natural_armour) == (11, 9, 1)
    assert maker.skills == {"security": 5, "stealth": 4}
    assert "pincer" in armed(maker)


def test_jamming_stops_passives():
    assert not body("aventine", "beast", Alteration(passives_jammed=True), harmonics={"flight": 5}).flies


def test_every_creature_has_the_ef_and_attacks_of_its_stat_block():
    for entry in TABLES.creatures:
        creature = Roller(TABLES, Dice("test")).creature(entry)
        profile = creature_profile(TABLES, creature)
        assert evasion(TABLES, profile, [PLATE]) == creature.ef
        assert list(armed(profile, SWORD)) == [attack.name for attack in creature.attacks]
        assert all(
            named_pool(TABLES, profile, skill)[1] == Pool(level) for skill, level in creature.skills.items()
        )
