from fractions import Fraction

import pytest

from crawl.rules.guests.splicers import Building
from tests.guests.asking import Loaded, broken, character, facts, refusal, system


def statistics(*scores):
    return dict(zip(("physical", "cyber", "tech", "mental"), scores, strict=True))


@pytest.mark.parametrize("numbers", [(16, 12, 8, 4), (14, 10, 7, 3), (6, 4, 3, 1), (3, 2, 1, 0)])
def test_the_four_classes(numbers):
    found = facts(f"roll --system splicers classes {numbers[0]}")
    assert (found["rc"], found["cc"], found["dc"], found["ec"]) == numbers


def test_nothing_is_automatic():
    assert facts("odds --system splicers 3 vs extreme")["chance"] == 0
    assert facts("odds --system splicers 20 vs RC")["chance"] == 1


def test_the_hardest_difficulty_is_extreme_passed_twice(sheets):
    assert facts("odds splicers.toml optic jack --difficulty 5")["fraction"] == "1/25"
    assert facts("odds --system splicers 16 demanding --twice")["fraction"] == "4/25"


def test_statistics_are_the_array_or_rolled():
    assert not broken("splicers", statistics=statistics(16, 6, 8, 14))
    assert "6, 8, 14 and 16" in broken("splicers", statistics=statistics(16, 16, 8, 14))
    assert not broken("splicers", method="rolled", statistics=statistics(3, 18, 18, 9))
    assert "Cyber is 19" in broken("splicers", method="rolled", statistics=statistics(3, 19, 18, 9))


def test_the_lowest_of_four_dice_is_dropped():
    thrown = Building().roll(Loaded(1, 6, 5, 2, 1, 1, 1, 1, 6, 6, 6, 6, 3, 2, 3, 3))
    assert thrown.facts["statistics"] == [13, 3, 18, 9]
    assert Building().odds().facts["totals"][18] == Fraction(21, 1296)


def test_hit_points_and_speed_equal_physical_and_the_change_is_money():
    derived = system("splicers").derived(character("splicers"))
    assert (derived["Hit points"], derived["Speed"], derived["Nanites"]) == (14, 14, 420_000)


def test_the_budget(sheets):
    assert not broken("splicers", equipment=[{"name": "Van", "price": 420_000}])
    assert "1 nanites over" in broken("splicers", equipment=[{"name": "Van", "price": 420_001}])
    assert facts("roll budget splicers.toml --sell optic --buy 500,000")["left"] == 0
    assert facts("roll budget splicers.toml --buy 420001")["legal"] is False
    assert "no possession called" in refusal("roll budget splicers.toml --sell van")


def test_a_gms_own_lists_are_shopped_from(sheets):
    (sheets / "mine.toml").write_text(
        '[rules.splicers]\nresale = 0.5\nequipment = [{ name = "Van", price = 9000 }]'
    )
    assert facts("roll --tables mine.toml budget splicers.toml --buy van --sell optic")["left"] == 451_000


def test_a_computer_takes_cyber():
    assert [system("splicers").asks("security", tech) for tech in (1, 4)] == ["Tech", "Cyber"]
