"""Figures from a sample of games, each with its 95% confidence interval."""

from collections.abc import Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(hits: float, trials: float) -> Estimate:
    """Wilson's interval, which stays honest near none and all."""
    if not trials:
        return Estimate(0, 0, 1)
    value, pull = hits / trials, Z * Z / trials
    middle = (value + pull / 2) / (1 + pull)
    half = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    return Estimate(value, max(0, min(value, middle - half)), min(1, max(value, middle + half)))


def pooled_share(games: Sequence[tuple[int, int]]) -> Estimate:
    """From each game's hits and trials. A party shares its fate, so it counts for less than its size."""
    games = [game for game in games if game[1]]
    hits, trials = sum(hit for hit, _ in games), sum(size for _, size in games)
    if not trials:
        return share(0, 0)
    value, count = hits / trials, len(games)
    spread = sum((hit - value * size) ** 2 for hit, size in games) / trials**2 * count / max(1, count - 1)
    worth = min(trials, max(count, value * (1 - value) / spread)) if spread else count
    return share(value * worth, worth)._replace(value=value)


def mean(values: Sequence[float]) -> Estimate:
    """Of things that cannot be less than nothing."""
    value = fmean(values)
    half = Z * sqrt(variance(values) / len(values)) if len(values) > 1 else 0
    return Estimate(value, max(0, value - half), value + half)


def quantile(values: Sequence[float], below: float) -> Estimate:
    """The value with this share of the sample at or under it, between ranks that the binomial law gives."""
    ranked, count = sorted(values), len(values)
    rank, half = count * below, Z * sqrt(count * below * (1 - below))
    places = (ceil(rank) - 1, floor(rank - half) - 1, ceil(rank + half))
    return Estimate(*(ranked[max(0, min(count - 1, place))] for place in places))
