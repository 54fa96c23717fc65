"""Smooth noise over a floor, in whole numbers so that every processor agrees."""

import sys

from crawl.dice.streams import Dice

if sys.platform == "win32":
    from crawl.generate.perlin import pnoise2
else:
    from noise import pnoise2

_SPACING = 8  # squares between samples


class Field:
    """Perlin noise is exact at multiples of a quarter, so it is sampled there and blended in integers."""

    def __init__(self, dice: Dice) -> None:
        # The library's `base` reads outside its table, so a field is told apart by where it is sampled.
        self._origin = dice.between(0, 1023), dice.between(0, 1023)

    def at(self, x: int, y: int) -> int:
        (column, across), (row, down) = divmod(x, _SPACING), divmod(y, _SPACING)
        return sum(
            self._sample(column + right, row + below) * weight_x * weight_y
            for right, weight_x in enumerate((_SPACING - across, across))
            for below, weight_y in enumerate((_SPACING - down, down))
        )

    def _sample(self, column: int, row: int) -> int:
        x, y = (self._origin[0] + column) % 1024, (self._origin[1] + row) % 1024
        return int(pnoise2(x / 4, y / 4) * 1024)
