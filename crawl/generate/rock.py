"""The rock of one floor, and what has been cut from it."""

from collections import defaultdict
from collections.abc import Iterable

from crawl.generate.draft import Box
from crawl.level.model import Cell


class Rock:
    """Each row of squares is the bits of one integer, so that a whole room is tested in a few steps."""

    def __init__(self, reach: int) -> None:
        """Nothing may be cut further west of the origin than `reach`."""
        self._west = reach
        self._rows: defaultdict[int, int] = defaultdict(int)

    def cut(self, box: Box) -> None:
        mask = self._mask(box.x, box.rx)
        for y in range(box.y - box.ry, box.y + box.ry + 1):
            self._rows[y] |= mask

    def tunnel(self, cells: Iterable[Cell]) -> None:
        for x, y in cells:
            self._rows[y] |= 1 << x + self._west

    def solid(self, x: int, y: int, rx: int, ry: int) -> bool:
        """Whether nothing has been cut from this box."""
        mask, rows = self._mask(x, rx), self._rows
        for row in range(y - ry, y + ry + 1):  # noqa: SIM110 (twice as fast, on the hottest path)
            if rows[row] & mask:
                return False
        return True

    def run(self, start: Cell, step: Cell, longest: int) -> int:
        """How far a corridor could be driven on from this square, with rock on either hand."""
        (x, y), (dx, dy), rows = start, step, self._rows
        if dx:
            band = rows[y - 1] | rows[y] | rows[y + 1]
            if dx > 0:
                ahead = band >> x + self._west + 1 | 1 << longest
                return (ahead & -ahead).bit_length() - 1
            return longest - (band >> x + self._west - longest & (1 << longest) - 1).bit_length()
        mask, length = self._mask(x, 1), 0
        while length < longest and not rows[y + dy * (length + 1)] & mask:
            length += 1
        return length

    def snugness(self, box: Box) -> float:
        """The share of a free box's wall that has something just behind it."""
        mask, rows = self._mask(box.x, box.rx + 2), self._rows
        behind = sum((rows[y] & mask).bit_count() for y in range(box.y - box.ry - 2, box.y + box.ry + 3))
        return behind / (4 * (box.rx + box.ry + 4))

    def _mask(self, x: int, rx: int) -> int:
        return ((2 << 2 * rx) - 1) << x - rx + self._west
