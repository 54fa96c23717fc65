"""Pools of six-sided dice, in which each die succeeds or fails on its own."""

from collections.abc import Iterable
from typing import NamedTuple

from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.limits import MAX_DICE

PLAIN_TARGET = 4


class Pool(NamedTuple):
    """Some dice, and how many steps harder (or easier, if negative) the test is."""

    dice: int
    steps: int = 0

    @property
    def target(self) -> int:
        """The lowest face that succeeds. Past two steps harder, none does."""
        return max(PLAIN_TARGET + self.steps, PLAIN_TARGET - 1)

    def plus(self, *, dice: int = 0, steps: int = 0) -> "Pool":
        return Pool(max(0, self.dice + dice), self.steps + steps)

    def throw(self, dice: Dice) -> tuple[int, ...]:
        if self.dice > MAX_DICE:
            raise SplinterError(f"{self.dice:,} dice are over the limit of {MAX_DICE:,} in a roll.")
        return tuple(dice.die() for _ in range(self.dice))

    def successes(self, faces: Iterable[int]) -> int:
        target = self.target
        return sum(face >= target for face in faces)

    @property
    def mean(self) -> float:
        return self.dice * max(0, 7 - self.target) / 6

    def __str__(self) -> str:
        needs = {6: "on 6", 7: "too hard to succeed"}.get(min(self.target, 7), f"on {self.target}+")
        return f"{self.dice} {'die' if self.dice == 1 else 'dice'} {needs}"
