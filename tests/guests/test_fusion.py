from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from crawl.rules.guests.fusion.pools import PoolCheck
from crawl.rules.guests.fusion.rules import Damage
from tests.guests.asking import SHEETS, Loaded, broken, character, facts, refusal, run, system

FUSION = system("fusion")
ATTRIBUTES = SHEETS["fusion"]["attributes"]


def check(skill, attribute=4, tn=4, **options):
    usual = {"rules": FUSION.rules, "ignored": skill // 4}
    return PoolCheck(skill=skill, attribute=attribute, tn=tn, **usual | options)


def derived(**attributes):
    return FUSION.derived(character("fusion", attributes=ATTRIBUTES | attributes))


def test_thresholds_and_ignored_failures():
    assert [derived()["Failure threshold"][name] for name in ("CHA", "STR", "WIL")] == [5, 2, 1]
    assert derived()["True failures ignored"]["Security"] == 2
    assert not check(1, attribute=1, tn=2).judge((5,)).passed
    assert [check(1, tn=2).judge((face,)).passed for face in (2, 3)] == [False, True]


def test_successes_needed_to_affect():
    assert derived()["Successes to affect"] == {"ranged": 2, "magical": 3, "social": 1}


def test_healing_modifiers():
    healing = [derived(essence=each)["Social and magical healing TN"] for each in (0.5, 3, 5, 6, 9)]
    assert healing == [2, 1, 0, 0, -1]
    assert [derived(magic=each)["Technological healing TN"] for each in (0, 7, 8)] == [0, 0, 1]


def test_matrices_cost_an_initiate_a_technique():
    initiate = FUSION.derived(character("fusion", attributes=ATTRIBUTES | {"magic": 8}, matrices=True))
    assert (initiate["Matrices"], initiate["Metamagic techniques"]) == (2, 1)
    assert "need MAGIC 7" in broken("fusion", matrices=True)


def test_what_a_sheet_may_not_have():
    assert not broken("fusion")
    assert "ESSENCE is 0" in broken("fusion", attributes=ATTRIBUTES | {"essence": 0})
    assert "level 3 allows 1" in broken(
        "fusion", skills={"Guns": {"level": 3, "attribute": "dex", "concentrations": ["a", "b"]}}
    )
    assert "not a skill" in broken("fusion", skills={"Build/Repair": {"level": 3, "attribute": "int"}})


def test_magic_six_cuts_medium_drain_to_light():
    found = facts("roll --system fusion drain 6 medium")
    assert (found["boxes"], found["wound"], found["physical"]) == (1, "L", 0)
    assert [
        facts(f"roll --system fusion drain 6 M --corrupt {more}")["physical"] for more in ("", "--matrix")
    ] == [1, 0]


def test_staging():
    nine = {"damage": Damage.read("9m")}
    assert check(2, **nine).judge((7, 3)).facts["damage"] == "10M"
    assert check(2, **nine).judge((4, 5)).facts["damage"] == "9S"
    assert check(2, unfocused=True, **nine).judge((10, 3)).facts["damage"] == "10M"
    assert check(2, glory=True, **nine).judge((13, 3)).facts["damage"] == "12D"
    assert check(2, glory=True, **nine).judge((11, 3)).facts["damage"] == "11M"
    assert facts("roll --system fusion stage 9S --coup")["damage"] == "9D"
    assert facts("roll --system fusion stage 9M --net 9")["damage"] == "9D"


def test_a_spirit_ties_up_its_level():
    assert facts("roll --system fusion conjure 6 3")["free"] == 3
    assert "level 4 spirit cannot be bound" in refusal("roll --system fusion conjure 6 3 4")


def test_cheap_parts_are_unreliable():
    assert [facts(f"roll --system fusion gear 1000 {parts}")["rating"] for parts in (500, 250)] == [1, 2]
    assert "from 1 to" in refusal("roll --system fusion gear 1000 0")
    mishaps = [check(2, rating=Fraction(rating)).judge((1, 3)).facts["mishap"] for rating in (1, 2)]
    assert mishaps == ["failure", "catastrophic"]


def test_a_true_failure_cancels_a_success_unless_skill_ignores_it():
    assert check(3, karma=2).judge((1, 2, 4, 4, 6)).facts["net"] == 2
    assert check(5).judge((1, 2, 4, 4, 6)).facts["net"] == 3


def test_the_monitor_of_body_eight():
    found = facts("roll --system fusion monitor 8 D")
    assert (found["monitor"], found["conscious"]) == ("xxLxMxxSxxxDxx", True)
    assert facts("roll --system fusion monitor 8 S S")["conscious"] is False
    assert facts("roll --system fusion monitor 8 D S")["overflow"] == 2


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((1, 2, 2, 2, 3, 3), (1, 3, "failure")),
        ((1, 1, 2, 2, 3, 3), (2, 2, "catastrophic")),
        ((2, 2, 2, 2, 3, 3), (0, 4, None)),
        ((1, 1, 1, 1, 2, 4), (4, 1, None)),
    ],
)
def test_mishaps(faces, expected):
    result = check(6).judge(faces)
    assert not result.passed
    assert tuple(result.facts[key] for key in ("true_failures", "standard_failures", "mishap")) == expected


def test_sixes_are_rolled_again_and_the_highest_die_sets_the_level():
    assert check(2).throw(Loaded(6, 6, 1, 2)) == (13, 2)
    levels = [check(1).judge((total,)).facts["level"] for total in (4, 7, 10, 13, 40)]
    assert levels == ["average", "good", "excellent", "extraordinary", "extraordinary"]
    assert [check(1, unfocused=True).judge((total,)).passed for total in (5, 7)] == [False, True]
    assert [check(1, tn=tn).chance for tn in (4, 7, 10)] == [Fraction(1, 2), Fraction(1, 6), Fraction(1, 12)]


def test_karma_and_its_options(sheets):
    assert [
        check(1, karma=1, **more).judge((4, 1)).passed for more in ({}, {"cancel": 1}, {"ley_line": True})
    ] == [False, True, True]
    cursed = check(3, cursed=True).judge((9, 5, 4)).facts
    assert (cursed["net"], cursed["level"]) == (1, "average")
    assert "pool is 2" in refusal("roll fusion.toml security --karma 2 --cancel 1")
    assert "bars karma" in refusal("roll fusion.toml security --karma 1 --corrupt")
    costs = [facts(f"roll --system fusion karma {what} 3")["cost"] for what in ("pool", "skill", "attribute")]
    assert costs == [4, 4, 8]


def test_cards_go_where_they_do_most_good_but_not_on_a_die_under_the_threshold():
    assert check(2, tn=6, cards=1).judge((3, 2)).passed
    assert not check(2, tn=4, cards=3).judge((2, 2)).passed
    assert check(2, tn=9, cards=2).judge((3, 2)).passed
    assert check(2, cards=1).judge((4, 3)).facts["net"] == 2
    assert check(2, cards=1, unfocused=True).judge((4, 3)).facts["level"] == "good"


def test_hero_rerolls_each_failed_die_once_and_super_hero_keeps_the_better():
    assert check(3, reroll=True).throw(Loaded(5, 1, 2, 3, 4)) == (5, 2, 4)
    assert check(1, reroll=True).chance == check(1, twice=True).chance == Fraction(3, 4)


def test_teamwork():
    line = run("roll --system fusion team 6 4 8 vs 4 --attribute 4").output
    assert "Skill 8, attribute 4, helped by 6 and 4: 10 dice" in line
    team = facts("odds --system fusion team 6 4 8 vs 4 --attribute 4 --corrupt")
    assert Fraction(team["fraction"]) == check(8, ignored=4).chance
    assert [words.partition(", in ")[2][:3] for words in team["outcomes"]][:4] == ["1/4", "1/3", "1/2", ""]


@pytest.mark.parametrize(
    "options", [{}, {"cards": 2, "cursed": True}, {"karma": 1, "ley_line": True, "need": 2}]
)
@pytest.mark.parametrize("bonus", [3, 2])
def test_the_odds_are_those_of_every_throw(options, bonus):
    plain = check(3, tn=5, rules=replace(FUSION.rules, sixes_explode=False, card_bonus=bonus), **options)
    throws = list(product(range(1, 7), repeat=plain.size))
    assert plain.chance == Fraction(sum(plain.judge(faces).passed for faces in throws), len(throws))
