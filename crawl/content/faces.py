"""The die of a table: the numbers that it can give, and the rows that they fall on."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, product

from crawl.dice.expressions import parse_dice
from crawl.errors import SplinterError
from crawl.limits import MAX_EXPANSIONS

Span = tuple[int, int]  # both ends included

DIGIT_DICE = ("d66", "d666")  # a six-sided die for each digit


@lru_cache(maxsize=64)
def ways(die: str) -> dict[int, int]:
    """Each total, lowest first, and in how many ways it can fall."""
    if die in DIGIT_DICE:
        return {int("".join(digits)): 1 for digits in product("123456", repeat=len(die) - 1)}
    expression = parse_dice(die)
    if sum(abs(number) * (sides - 1) for number, sides in expression.groups) >= MAX_EXPANSIONS:
        raise SplinterError(f"{die} is over the limit of {MAX_EXPANSIONS:,} results for a table.")
    counts = [1]
    for number, sides in expression.groups:
        for _ in range(abs(number)):
            sums = list(accumulate(counts + [0] * (sides - 1)))
            counts = [total - earlier for total, earlier in zip(sums, [0] * sides + sums, strict=False)]
    return {expression.lowest + step * expression.times: count for step, count in enumerate(counts)}


def winners(die: str, spans: Sequence[Span]) -> dict[int, int]:
    """For each total that has a row, the index of the first row that covers it."""
    totals = list(ways(die))
    won: dict[int, int] = {}
    for index, (low, high) in enumerate(spans):
        start, end = bisect_left(totals, low), bisect_right(totals, high)
        won |= dict.fromkeys(totals[start:end], index)
        del totals[start:end]
    return won


def chances(die: str, spans: Sequence[Span]) -> list[float]:
    """Each row's share of the results, when a gap is rolled again and the first row wins an overlap."""
    counts, totals = [0] * len(spans), ways(die)
    for total, index in winners(die, spans).items():
        counts[index] += totals[total]
    whole = sum(counts) or 1
    return [count / whole for count in counts]


def span_text(span: Span) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}-{span[1]}"


def runs(numbers: Iterable[int]) -> list[Span]:
    """Rising numbers, gathered into unbroken spans."""
    groups = (
        [number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])
    )
    return [(run[0], run[-1]) for run in groups]
