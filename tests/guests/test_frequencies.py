"""What `odds` says of some words is what `roll` does with them."""

from math import sqrt

import pytest

from crawl.cli.guest_rolls import Procedures
from crawl.dice.streams import Dice
from crawl.rules.guests.asking import Asked, Side
from tests.guests.asking import system


def trial(line):
    key, name, *args = line.split()
    given = Procedures("odds", key).commands[name].make_context(name, args).params
    ours, _, theirs = " ".join(given.pop("words")).partition(" vs ")
    del given["as_json"], given["own"]
    asked = Asked(Side((), tuple(ours.split())), Side((), tuple(theirs.split())))
    return system(key).procedures[name].set_up(system(key), asked, **given)


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        ("splintered check 3 vs 15", 2000),
        ("splintered check 2 vs 30 --luck 2 --bank 3 --jinx 5", 2000),
        ("splintered attack 4 vs 8", 2000),
        ("splicers check 14 vs challenging", 2000),
        ("splicers check 16 vs demanding --twice", 2000),
        ("pulp check good vs epic --tag 1 --invoke zone", 2000),
        ("pulp check good vs decent --resisted good", 2000),
        ("pulp trump good --quality superb --people 3 --resisted average", 1000),
        ("pulp walk great decent --stress 1", 1000),
        ("fusion check 5 vs 10 --attribute 3", 1500),
        ("fusion check 4 vs 5 --attribute 2 --karma 2 --ley-line --need 2 --hero 1", 1000),
        ("fusion check 4 vs 8 --attribute 5 --cards 2 --cursed --no-concentration", 1000),
        ("fusion check 3 vs 9 --reroll --twice --successes -1", 1000),
        ("fusion team 5 4 vs 9 --attribute 4", 1000),
        ("fusion race 6 vs 3 --attribute 4 --tn 5", 400),
    ],
)
def test_exact_odds_agree_with_rolled_frequencies(line, rolls):
    tried, dice = trial(line), Dice(line)
    chance = float(tried.odds().facts["chance"])
    passes = sum(tried.roll(dice).facts["passed"] for _ in range(rolls))
    assert 0.05 < chance < 0.95
    assert passes / rolls == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / rolls))
