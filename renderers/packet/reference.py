"""One page of tests, combat and action times."""

from math import comb

from crawl.dice.pools import Pool
from renderers.key_rules import HOUSE_RULES, TIMES, LevelRules
from renderers.packet.book import Book
from renderers.packet.columns import Column, Entry, opened, pour
from renderers.packet.setting import Run, Setter, joined
from renderers.pen import FAINT

_SIZES = (10.4, 10, 9.6, 9.2, 8.8, 8.4, 8)
_POOLS = (1, 2, 3, 4, 5, 6, 8, 10)
_DIFFICULTIES = range(1, 6)


def reference(book: Book, rules: LevelRules) -> list[Column]:
    """In the largest type that keeps it to one page."""
    for size in _SIZES:
        columns = pour(_entries(book.setter(size), rules), book.body.height)
        if len(columns) <= 2:
            break
    return columns


def _entries(setter: Setter, rules: LevelRules) -> list[Entry]:
    costs = setter.table([("Action", "Time"), *rules.costs.items()], (0.82, 0.18))
    odds = [["Dice", *map(str, _POOLS)]]
    odds += [[f"Needs {needed}", *(_chance(dice, needed) for dice in _POOLS)] for needed in _DIFFICULTIES]
    if chances := rules.terms.chances():
        odds = [list(row) for row in chances]
    first, others = 0.3 if chances else 0.2, len(odds[0]) - 1
    converting = [Entry(joined(setter.table(rows, (0.42, 0.58)))) for rows in rules.terms.conversions()]
    caption = setter.text(setter.label("Chance of passing"), Run("a plain test, in 100", "It", FAINT))
    return opened(
        setter.heading(rules.heading, guide=f"{HOUSE_RULES} {TIMES}"),
        "Running it",
        [
            Entry(costs),
            *(Entry(setter.text(setter.label(topic), text)) for topic, text in rules.topics.items()),
            Entry(caption + joined(setter.table(odds, [first, *[(1 - first) / others] * others]))),
            *converting,
        ],
    )


def _chance(dice: int, needed: int) -> str:
    each = Pool(1).mean
    ways = (comb(dice, hits) * each**hits * (1 - each) ** (dice - hits) for hits in range(needed, dice + 1))
    return str(min(99, round(100 * sum(ways))) or "–")
