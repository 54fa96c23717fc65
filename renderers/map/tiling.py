"""Covering a floor with the fewest sheets of paper. Lengths are quarter squares."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import ceil
from operator import or_

from PIL import Image, ImageDraw

from renderers.map.geometry import Box, Points

PARTS = 4  # of a square's side
_FINE = 8  # samples along a quarter


def tiles(outlines: Sequence[Points], wide: int, tall: int) -> list[Box]:
    """Boxes that hold every outline, share no ground and fit `wide` by `tall`, either way round.

    They are cut from bands across the floor or down it, whichever needs fewer. Every place for the cuts
    between bands is tried, and both ways of turning each band's sheets.
    """
    box = Box.around(point for outline in outlines for point in outline)
    ground = _ground(outlines, box)
    across = _in_bands(_rows(ground), wide, tall)
    turned = _in_bands(_rows(ground.transpose(Image.Transpose.TRANSPOSE)), wide, tall)
    down = [Box(top, left, bottom, right) for left, top, right, bottom in turned]
    x, y = box.left * PARTS, box.top * PARTS
    fewest = min(across, down, key=len)
    return [Box(left + x, top + y, right + x, bottom + y) for left, top, right, bottom in fewest]


def _ground(outlines: Sequence[Points], box: Box) -> Image.Image:
    ground = Image.new("L", (box.width * PARTS, box.height * PARTS))
    for outline in outlines:
        own, scale = Box.around(outline), PARTS * _FINE
        fine = Image.new("L", (own.width * scale, own.height * scale))
        ImageDraw.Draw(fine).polygon(
            [((x - own.left) * scale, (y - own.top) * scale) for x, y in outline], 255
        )
        # A polygon's edge spills one sample into the next quarter, which does not count.
        mask = fine.reduce(_FINE).point(lambda share: 255 * (share > 255 * 2 / _FINE))
        ground.paste(255, ((own.left - box.left) * PARTS, (own.top - box.top) * PARTS), mask)
    return ground


def _rows(ground: Image.Image) -> list[int]:
    """Each row as the bits of a number, with the west end lowest."""
    packed, length = ground.convert("1").tobytes("raw", "1;R"), ceil(ground.width / 8)
    return [
        int.from_bytes(packed[start : start + length], "little") for start in range(0, len(packed), length)
    ]


def _starts(band: int, wide: int) -> Iterator[int]:
    while band:
        start = (band & -band).bit_length() - 1
        yield start
        band = band >> (start + wide) << (start + wide)


def _count(band: int, wide: int) -> int:
    return sum(1 for _ in _starts(band, wide))


def _widest(depth: int, wide: int, tall: int) -> int:
    """A shallow band's sheets can lie on their sides."""
    return max(wide, tall) if depth <= min(wide, tall) else min(wide, tall)


def _in_bands(rows: list[int], wide: int, tall: int) -> list[Box]:
    # For each row, the best from there down: its sheets, its unevenness, and the foot of its first band.
    best = {len(rows): (0, 0, 0)}
    for top in reversed(range(len(rows))):
        band, choices = 0, []
        for bottom in range(top + 1, min(len(rows), top + max(wide, tall)) + 1):
            band |= rows[bottom - 1]
            count = _count(band, _widest(bottom - top, wide, tall))
            choices.append((count + best[bottom][0], count * (bottom - top) ** 2 + best[bottom][1], bottom))
        best[top] = min(choices)
    found, top = [], 0
    while top < len(rows):
        bottom = best[top][2]
        band, widest = reduce(or_, rows[top:bottom]), _widest(bottom - top, wide, tall)
        # No wider than they need be, so that the last sheet is not left a sliver.
        width = next(width for width in range(1, widest + 1) if _count(band, width) == _count(band, widest))
        for left in _starts(band, width):
            held = {y: bits for y in range(top, bottom) if (bits := rows[y] >> left & (1 << width) - 1)}
            found.append(Box(left, min(held), left + reduce(or_, held.values()).bit_length(), max(held) + 1))
        top = bottom
    return found
