from collections import Counter

import pytest

from crawl.content.tables import Tables
from crawl.errors import SplinterError
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.building import make_sheet
from crawl.rules.harmonics.book import Harmonics
from crawl.rules.legality import broken_rules, loose_ends
from crawl.rules.profile import avatar_profile
from crawl.rules.strikes import strikes
from tests.rules.people import TABLES


@pytest.fixture(scope="module")
def crowd():
    return [make_sheet(TABLES, str(seed)) for seed in range(5000)]


def test_5000_characters_are_legal_and_leave_nothing_unspent(crowd):
    assert [
        found for sheet in crowd for found in broken_rules(TABLES, sheet) + loose_ends(TABLES, sheet)
    ] == []


def test_they_can_fight_and_have_room_for_loot(crowd):
    for sheet in crowd[:1000]:
        man = avatar_profile(TABLES, sheet, "man")
        assert any(
            each.pool.dice >= 4 and not each.pool.steps for each in strikes(TABLES, man, sheet.avatar.gear)
        )
        assert sum(item.stone for item in sheet.avatar.gear) < man.capacity / 3


def test_they_vary(crowd):
    assert len({sheet.avatar.bloodline for sheet in crowd}) == 7
    assert {sheet.avatar.sect for sheet in crowd} == {"", *TABLES.rules(Bloodlines).sect}
    assert {key for sheet in crowd for key in sheet.avatar.harmonics} == set(TABLES.rules(Harmonics).harmonic)
    skills = Counter(key for sheet in crowd for key in sheet.avatar.skills)
    assert len(skills) == 16
    assert min(skills["security"], skills["first-aid"]) > len(crowd) / 3


def test_a_seed_always_makes_the_same_character_whatever_the_name():
    assert make_sheet(TABLES, "x") == make_sheet(TABLES, "x") != make_sheet(TABLES, "y")
    assert make_sheet(TABLES, "x", name="Ada").avatar == make_sheet(TABLES, "x").avatar


def test_what_is_asked_for_is_kept():
    sheet = make_sheet(TABLES, "x", name="{2d6}", bloodline="TZAE", origin="Amateur")
    assert (sheet.player.name, sheet.avatar.bloodline, sheet.player.origin) == ("{2d6}", "tzaetzi", "amateur")


@pytest.mark.parametrize(
    "rules",
    [
        {"origin": {"professional": {"points": 5}, "amateur": {"points": 40}}},
        {"statistic_roll": "3d6", "skill_limit": {"start": 1}, "harmonic_limit": {"start": 1}},
        {"talent_base": 0},
    ],
)
def test_characters_follow_house_rules(rules):
    tables = Tables({"rules": {"characters": rules}})
    assert not [rule for seed in range(30) for rule in broken_rules(tables, make_sheet(tables, str(seed)))]


def test_house_rules_that_allow_no_character_are_reported():
    with pytest.raises(SplinterError, match="almost never"):
        make_sheet(Tables({"rules": {"characters": {"reroll_up_to": 72}}}), "x")
