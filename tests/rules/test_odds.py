"""Exact odds, against counting every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from crawl.dice.expressions import parse_dice
from crawl.dice.pools import Pool
from crawl.rules import odds
from crawl.rules.rivals import RivalRules
from crawl.rules.strikes import Strike, expected_damage
from tests.rules.people import TABLES

RIVALS = TABLES.rules(RivalRules)


def falls(dice):
    return list(product(range(1, 7), repeat=dice))


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def test_an_expression():
    counts = Counter((a + b - c + 1) * 10 for a, b in falls(2) for c in range(1, 5))
    assert dict(odds.totals(parse_dice("2d6 - d4 + 1 x 10")).items()) == counts


@pytest.mark.parametrize("dice", [0, 1, 4])
@pytest.mark.parametrize("steps", [-1, 0, 1, 2, 3])
def test_a_pool(dice, steps):
    for need in (1, 2, 5):
        counted = share(sum(face >= 4 + steps for face in faces) >= need for faces in falls(dice))
        assert odds.at_least(odds.successes(Pool(dice, steps)), need) == counted


def test_a_contest():
    leads = [sum(face >= 5 for face in each[:3]) - sum(face >= 4 for face in each[3:]) for each in falls(5)]
    counted = (share(n > 0 for n in leads), share(n == 0 for n in leads), share(n < 0 for n in leads))
    assert odds.contest_odds(Pool(3, 1), Pool(2)) == counted


@pytest.mark.parametrize("ef", [0, 2, 5])
def test_an_attack(ef):
    dealt = []
    for faces in falls(6):  # three to attack, one of damage, and two for any spare successes
        successes = sum(face >= 4 for face in faces[:3])
        hit = successes >= max(1, ef) or successes == 3
        dealt.append(hit * (faces[3] + 2 + sum(faces[4 : 4 + max(0, successes - max(1, ef))])))
    found = odds.attack_odds(Pool(3), parse_dice("1d6+2"), ef, 8)
    assert (found.hit, found.mean_damage) == (share(each > 0 for each in dealt), share(dealt))
    ways = Counter(dealt)
    twice = Fraction(sum(ways[a] * ways[b] for a, b in product(ways, ways) if a + b >= 8), len(dealt) ** 2)
    assert found.fells[:2] == (share(each >= 8 for each in dealt), twice)
    strike = Strike(name="", pool=Pool(3), damage=parse_dice("1d6+2"), how="melee")
    assert expected_damage(strike, ef) == pytest.approx(float(found.mean_damage))


@pytest.mark.parametrize("target", [2, 5, 9])
def test_an_earthside_attack(target):
    dealt = [(die + 1 >= target) * (a + b) for die, a, b in falls(3)]
    found = odds.earthside_attack_odds(1, parse_dice("2d6"), target, 9)
    assert (found.mean_damage, found.fells[0]) == (share(dealt), share(each >= 9 for each in dealt))


@pytest.mark.parametrize("rooms", [0, 1, 20, 300])
def test_rivals_match_the_closed_forms(rooms):
    found = odds.rival_odds(RIVALS, rooms, rooms)
    assert found.survives_in == Fraction(95, 100) ** rooms
    assert found.mean_haul == Fraction(rooms * 2100, 19)
    assert found.finds_port == (1 - Fraction(9, 10) ** rooms) / 2
    assert found.finds_port + found.dies_out + found.still_lost == 1


def test_meeting_a_rival():
    met = []
    for way_in, way_out in product(range(1, 101), repeat=2):
        met.append(way_in == 100 or (way_in > 5 and way_out == 100))
    assert odds.rival_odds(RIVALS, 1, 1).meets_party == share(met)
    assert odds.rival_odds(replace(RIVALS, meetings=False), 1, 1).meets_party == 0
