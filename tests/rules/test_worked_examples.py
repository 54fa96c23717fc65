"""The book's own examples, as far as they need no running game."""

import pytest

from crawl.content.things import Statistics
from crawl.rules.bloodlines import bloodline_rules, stages_between
from crawl.rules.characters import starting_harmonic_levels, talent_points
from crawl.rules.earthside import attribute_bonus, defense, health
from crawl.rules.harmonics.book import harmonic_level
from crawl.rules.harmonics.effects import weakened, worked
from crawl.rules.legality import broken_rules
from crawl.rules.tests import statistic_pool
from tests.rules.people import TABLES, body, person


def test_strength_4_is_24_health():
    assert health(TABLES, person(strength=4).player) == 24


def test_attribute_bonuses_are_not_half_the_score():
    assert [attribute_bonus(TABLES, score) for score in range(1, 7)] == [0, 0, 1, 2, 2, 3]


def test_defense_rounds_up():
    assert defense(person(speed=4, wits=3).player) == 4


def test_a_vryx_of_18_lp_has_12_as_abaddon():
    assert [body("vryx", shape, strength=3, vitality=6).lp for shape in ("man", "beast")] == [18, 12]


def test_an_asilos_of_21_tp_has_27_as_lich():
    man, lich = (body("asilos", shape, will=3, conviction=7) for shape in ("man", "beast"))
    assert (man.tp, lich.statistics.conviction, lich.tp) == (21, 9, 27)


def test_speed_4_and_omniscience_7_react_on_3d6_plus_4():
    assert str(body(speed=4, omniscience=7).reaction) == "3d6+4"


def test_talent_points():
    man = Statistics(brilliance=8, might=9, omniscience=4, conviction=7, vitality=10, celerity=6)
    assert talent_points(TABLES, 4, man) == 26


@pytest.mark.parametrize(
    "split",
    [
        {"raw-tuning": 4},
        {"raw-tuning": 2, "star-venom": 2},
        {"raw-tuning": 1, "star-venom": 1, "cobras-gaze": 1, "healers-craft": 1},
    ],
)
def test_wits_3_and_brilliance_6_give_four_harmonic_levels_split_any_way(split):
    assert starting_harmonic_levels(3, Statistics(brilliance=6)) == 4
    assert not broken_rules(TABLES, person("tzaetzi", wits=3, brilliance=6, harmonics=split))


@pytest.mark.parametrize(("score", "dice"), [(1, 0), (2, 1), (3, 1), (7, 3), (12, 6), (15, 7)])
def test_a_statistic_rolls_half_its_score(score, dice):
    assert statistic_pool(body(might=score), "might").dice == dice


def test_stages_of_a_shift():
    shape = bloodline_rules(TABLES, "aventine").shape_called
    assert stages_between(shape("Man Shape"), shape("Rione")) == 1
    assert stages_between(shape("Gyre"), shape("Man Shape")) == 2


@pytest.mark.parametrize(("level", "taken"), [(1, 7), (3, 9), (5, 12)])
def test_the_gauntlets_weakness_on_six_damage(level, taken):
    weakness = harmonic_level(TABLES, "aventine-gauntlet", level).power["aventine-gauntlet"].condition
    assert weakened(6, worked(weakness.amount).lowest) == taken


def test_prehensile_swordplay_5():
    tail = harmonic_level(TABLES, "prehensile-swordplay", 5).passive["tail"].tail
    assert tail.attack_dice(1) == [0, tail.dice, tail.dice]
    assert tail.attack_dice(2) == [-1, -1, tail.dice - 1, tail.dice - 1]
