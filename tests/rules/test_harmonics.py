import re

import pytest

from crawl.content.tables import Tables
from crawl.dice.pools import Pool
from crawl.english import slug
from crawl.errors import SplinterError
from crawl.rules.bloodlines import Bloodlines, bloodline_rules
from crawl.rules.harmonics.book import Harmonics, harmonic_level, harmonic_rules, harmonics_of
from crawl.rules.harmonics.effects import worked
from crawl.rules.harmonics.oddities import Graft
from crawl.rules.harmonics.using import described, known_powers, power_pool
from crawl.rules.skills import Skills
from tests.rules.people import TABLES, body

BOOK = TABLES.rules(Harmonics).harmonic


def house_rule(**power):
    return Tables(
        {"rules": {"harmonics": {"harmonic": {"healers-craft": {"power": {"healers-craft": power}}}}}}
    )


def test_each_bloodline_has_four_of_the_27():
    assert len(BOOK) == 27
    assert [len(harmonics_of(TABLES, line)) for line in TABLES.rules(Bloodlines).bloodline] == [4] * 7


def test_no_two_harmonics_share_a_power_id():
    ids = [key for harmonic in BOOK.values() for key in harmonic.power]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("key", BOOK)
def test_every_level_is_a_step_up_and_says_so(key):
    line = bloodline_rules(TABLES, BOOK[key].bloodlines[0])
    readings = [tuple(described(TABLES, line, key, level)) for level in range(1, 6)]
    assert len(set(readings)) == 5
    assert all(each.text.endswith(".") and "{" not in each.text for reading in readings for each in reading)


@pytest.mark.parametrize("key", BOOK)
def test_a_description_takes_every_figure_from_the_data(key):
    for part in (BOOK[key].passive | BOOK[key].power).values():
        texts = part["text"].values() if isinstance(part["text"], dict) else [part["text"]]
        assert not re.search(r"\d", "".join(texts))


@pytest.mark.parametrize("key", BOOK)
def test_every_power_does_something_and_names_only_what_exists(key):
    skills = TABLES.rules(Skills).skill
    for level in BOOK[key].levels:
        for power in level.power.values():
            lasting = power.condition or power.recurring or power.bonus
            assert lasting or power.attack or power.heal or power.narrative or power.odd
            assert power.duration or not lasting
            assert (power.action == "time") == (power.seconds > 0)
            assert set(power.with_weapons) <= set(TABLES.rules(Bloodlines).weapon)
            assert all(set(bonus.rolls) <= {"attack", "damage", *skills} for bonus in power.bonus.values())
            if isinstance(power.odd, Graft):
                assert {*power.odd.arm_skills, *power.odd.leg_skills} <= set(skills)


@pytest.mark.parametrize(
    ("bloodline", "harmonic", "level", "power", "pool"),
    [
        ("aventine", "regal-mien", 4, "hawk", Pool(3 + 2 + 4)),  # the passive dice are not counted as well
        ("mnemonic", "kraftwerx", 2, "kraft", Pool(3 + 2)),
        ("needlekin", "battle-scream", 1, "battle scream", Pool(3)),
        ("vryx", "camouflage", 1, "camouflage", Pool(4 + 1, 1)),
        ("vryx", "camouflage", 5, "camouflage", Pool(4 + 5, -1)),
        ("wyndlass", "silver-wing", 4, "Silver Wing", Pool(3 + 2)),
    ],
)
def test_the_dice_of_a_power(bloodline, harmonic, level, power, pool):
    user = body(bloodline, skills={"intimidate": 2, "stealth": 4}, harmonics={harmonic: level})
    known = known_powers(TABLES, user)
    (test,) = (
        each.power.test for key, each in known.items() if slug(each.power.name).startswith(slug(power))
    )
    assert power_pool(TABLES, user, test) == pool


def test_a_power_arrives_at_its_level():
    assert [len(level.power) for level in BOOK["cobras-gaze"].levels] == [1, 2, 3, 4, 5]
    assert [bool(level.power["raw-tuning"].area) for level in BOOK["raw-tuning"].levels] == [False] * 2 + [
        True
    ] * 3


@pytest.mark.parametrize(
    ("formula", "dice"), [("1d6+s-1", "1d6+2"), ("-s", "-3"), ("1+net", "3"), ("2d6", "2d6")]
)
def test_formulas(formula, dice):
    assert str(worked(formula, successes=3, net=2)) == dice


@pytest.mark.parametrize(
    "typed", ["Royal Mien", "Storm-Crow", "Form-Function", "Jam-Tuning", "Lock-Lash", "Cutthroat"]
)
def test_the_books_other_spellings(typed):
    assert harmonic_rules(TABLES, typed).name[-4:].lower() == typed[-4:].lower()


def test_a_house_rule_changes_the_description_too():
    tables = house_rule(heal="9d6", tp=[1, 2, 3, 4, 5])
    (paragraph,) = described(tables, bloodline_rules(tables, "tzaetzi"), "healers-craft", 2)
    assert "9d6 LP" in paragraph.text
    assert "2 TP" in paragraph.terms


@pytest.mark.parametrize(
    "rule",
    [
        {"heal": "lots"},
        {"tp": -1},
        {"tp": [1, 2]},
        {"text": "{nothing}"},
        {"time": "soon"},
        {"shapes": ["bat"]},
    ],
)
def test_a_bad_house_rule_names_the_harmonic(rule):
    with pytest.raises(SplinterError, match="Healer's Craft at level 1"):
        harmonic_level(house_rule(**rule), "healers-craft", 1)
