from fractions import Fraction

from crawl.rules.guests.splintered import LuckyCheck
from tests.guests.asking import SHEETS, broken, character, facts, refusal, system

ATTRIBUTES = SHEETS["splintered"]["attributes"]


def test_the_derived_values():
    assert system("splintered").derived(character("splintered")) == {
        "Health": 12,
        "Arcana": 6,
        "Sanity": 10,
        "Physical Resist": 8,
        "Arcana Resist": 5,
        "Trauma Resist": 5,
        "Speed": 1,
        "Arcana Speed": 1,
        "Inversion rating": 5,
    }


def test_everyone_can_act_once_and_the_quick_twice():
    for score, speed in ((1, 1), (5, 2)):
        derived = system("splintered").derived(
            character("splintered", attributes=dict.fromkeys(ATTRIBUTES, score))
        )
        assert (derived["Speed"], derived["Arcana Speed"]) == (speed, speed)


def test_severities_must_total_the_rating_in_which_luck_has_no_part():
    assert not broken("splintered", luck=9)
    assert "total 4, and must total the Inversion rating, 5" in broken(
        "splintered", inversions=[{"name": "a", "severity": 4}]
    )
    assert "at least 1" in broken(
        "splintered", inversions=[{"name": "a", "severity": 5}, {"name": "b", "severity": 0}]
    )
    assert "Willpower is 0" in broken("splintered", attributes=ATTRIBUTES | {"willpower": 0})
    assert "Luck is -1" in broken("splintered", luck=-1)
    assert facts("roll --system splintered inversions 4 3 5 --arcana 2")["rating"] == 5


def test_luck_is_spent_only_while_the_roll_is_short_and_the_rest_stays_banked():
    check = LuckyCheck(die=20, attribute=3, target=15, luck=2, bank=1)
    assert check.judge((12, 9, 9)).facts == {"total": 15, "target": 15, "luck_spent": 0, "bank": 1}
    assert check.judge((5, 9, 9)).facts == {"total": 15, "target": 15, "luck_spent": 1, "bank": 3}
    wasted = check.judge((1, 2, 3))
    assert (wasted.passed, wasted.kept) == (False, 6)


def test_odds_worked_by_hand(sheets):
    assert facts("odds --system splintered 3 vs 15")["fraction"] == "9/20"
    assert facts("odds --system splintered 3 15 --bank 4 --jinx 1")["fraction"] == "3/5"
    # Two d20s total 11 or less in 55 ways.
    assert Fraction(facts("odds --system splintered 3 vs 15 --luck 1")["fraction"]) == 1 - Fraction(55, 400)
    assert "has only 2 Luck" in refusal("odds splintered.toml strength --luck 3")


def test_an_attack_needs_ten_and_the_resist(sheets):
    assert facts("roll attack splintered.toml vs splintered.toml")["target"] == 18
    assert facts("roll attack splintered.toml will vs splintered.toml --resist trauma")["target"] == 15
    assert facts("odds attack splintered.toml vs 8")["fraction"] == "7/20"
    assert facts("odds attack splintered.toml vs 8 --ranged")["fraction"] == "2/5"


def test_an_arcana_beyond_the_fuel_draws_one_for_one(sheets):
    assert facts("roll fuel splintered.toml cold fire") == {"system": "splintered", "left": 0, "owed": 1}
    assert facts("roll fuel splintered.toml weightless")["left"] == 5
