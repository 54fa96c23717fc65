"""Random numbers that are the same in every process and every version of Python."""

import hashlib
import json
import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """One stream, named by a seed and a purpose, so that new loot cannot move a wall.

    Everything is built on Random.random(), the only method whose sequence Python promises to keep.
    """

    def __init__(self, seed: str, *purpose: str | int) -> None:
        label = json.dumps([seed, *purpose]).encode()
        self.fraction = random.Random(int.from_bytes(hashlib.sha256(label).digest())).random

    def die(self, sides: int = 6) -> int:
        return int(self.fraction() * sides) + 1

    def between(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def weighted(self, options: Sequence[T], weights: Iterable[float]) -> T:
        totals = list(accumulate(weights))
        return options[bisect_right(totals, self.fraction() * totals[-1], hi=len(totals) - 1)]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.fraction())
