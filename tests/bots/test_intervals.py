"""Confidence intervals, against published examples and against how often they hold the truth."""

from math import comb

import pytest

from crawl.bots.intervals import mean, pooled_share, quantile, share
from crawl.dice.streams import Dice


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],  # Newcombe, 1998
)
def test_a_share_has_wilsons_interval(hits, trials, low, high):
    assert share(hits, trials) == pytest.approx((hits / trials, low, high), abs=1e-4)


def test_a_mean_and_its_interval():
    assert mean([8, 12] * 50) == pytest.approx((10, 10 - 0.394, 10 + 0.394), abs=1e-3)


def test_a_party_that_lives_or_dies_together_counts_as_one():
    assert pooled_share([(4, 4)] * 30 + [(0, 4)] * 20) == pytest.approx(share(30, 50))


def test_survival_intervals_hold_the_truth_95_times_in_100_though_a_party_shares_its_luck():
    dice, samples = Dice("coverage"), 500

    def party():
        luck = dice.pick((0.2, 1.0))
        return sum(dice.chance(luck) for _ in range(4)), 4

    estimates = (pooled_share([party() for _ in range(40)]) for _ in range(samples))
    assert 0.92 <= sum(one.low <= 0.6 <= one.high for one in estimates) / samples <= 0.98


@pytest.mark.parametrize(("count", "below"), [(40, 0.5), (200, 0.5), (200, 0.9)])
def test_a_quantiles_interval_holds_it_95_times_in_100(count, below):
    middle, low, high = quantile(range(1, count + 1), below)
    cover = sum(comb(count, k) * below**k * (1 - below) ** (count - k) for k in range(low, high))
    assert middle == round(count * below)
    assert 0.95 <= cover <= 0.99
