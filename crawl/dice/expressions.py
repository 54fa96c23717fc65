"""Dice expressions such as `2d6+3` and `2d20 x 100`."""

import re
from functools import lru_cache
from typing import NamedTuple

from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.limits import MAX_DICE

_TERM = r"(?:\d{0,9}d(?:\d{1,6}|%)|\d{1,9})"
_EXPRESSION = re.compile(rf"([+-]?{_TERM}(?:[+-]{_TERM})*)(?:[x*×](\d{{1,9}}))?")
_SIGNED_TERM = re.compile(r"([+-]?)(?:(\d*)d(\d+|%)|(\d+))")


class Throw(NamedTuple):
    faces: tuple[int, ...]
    total: int


class Expression(NamedTuple):
    """The sum of some dice and a bonus, multiplied. Dice that are taken away have a negative number."""

    groups: tuple[tuple[int, int], ...]  # (number, sides)
    bonus: int = 0
    times: int = 1

    def throw(self, dice: Dice) -> Throw:
        faces: list[int] = []
        total = self.bonus
        for number, sides in self.groups:
            rolled = [dice.die(sides) for _ in range(abs(number))]
            faces += rolled
            total += sum(rolled) if number > 0 else -sum(rolled)
        return Throw(tuple(faces), total * self.times)

    def plus(self, *, d6: int = 0, bonus: int = 0) -> "Expression":
        """With more six-sided dice (or fewer, down to none) and a greater bonus."""
        sixes = d6 + sum(number for number, sides in self.groups if sides == 6 and number > 0)
        others = tuple((number, sides) for number, sides in self.groups if sides != 6 or number < 0)
        return Expression(((sixes, 6), *others) if sixes > 0 else others, self.bonus + bonus, self.times)

    def repeated(self, count: int) -> "Expression":
        """Rolled this many times, and added up."""
        groups = tuple((number * count, sides) for number, sides in self.groups)
        return Expression(groups, self.bonus * count, self.times)

    @property
    def lowest(self) -> int:
        return (self.bonus + sum(min(n, n * sides) for n, sides in self.groups)) * self.times

    @property
    def highest(self) -> int:
        return (self.bonus + sum(max(n, n * sides) for n, sides in self.groups)) * self.times

    @property
    def mean(self) -> float:
        doubled = 2 * self.bonus
        for number, sides in self.groups:
            doubled += number * (sides + 1)
        return doubled * self.times / 2

    def __str__(self) -> str:
        text = "".join(f"{number:+}d{sides}" for number, sides in self.groups)
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+") + (f" x {self.times}" if self.times != 1 else "")


@lru_cache(maxsize=1024)
def is_expression(text: str) -> bool:
    return _EXPRESSION.fullmatch(_packed(text)) is not None


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Expression:
    """Read an expression. A multiplier comes last and applies to the whole sum."""
    found = _EXPRESSION.fullmatch(_packed(text))
    if not found:
        raise SplinterError(f"{text!r} is not a dice roll. Write it like d20, 2d6+3 or 2d20 x 100.")
    groups, bonus = [], 0
    for sign, number, sides, flat in _SIGNED_TERM.findall(found[1]):
        if flat:
            bonus += int(sign + flat)
        else:
            groups.append((int(sign + (number or "1")), 100 if sides == "%" else int(sides)))
    if any(sides == 0 for _, sides in groups):
        raise SplinterError(f"{text!r} has a die with no sides.")
    if sum(abs(number) for number, _ in groups) > MAX_DICE:
        raise SplinterError(f"{text} is over the limit of {MAX_DICE:,} dice in a roll.")
    return Expression(tuple(groups), bonus, int(found[2] or 1))


def roll(text: str, dice: Dice) -> int:
    return parse_dice(text).throw(dice).total


def _packed(text: str) -> str:
    # A space between two digits stays, so that "2d6 3" is refused rather than read as 2d63.
    return re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text.lower())


def check_dice(*expressions: str) -> None:
    """For a schema's __post_init__: msgspec adds the place to a ValueError."""
    try:
        for expression in expressions:
            parse_dice(expression)
    except SplinterError as error:
        raise ValueError(str(error)) from error
