"""Fitting a floor to paper: which way round, at what scale, and over how many pages. Lengths are points."""

from math import ceil, floor
from typing import NamedTuple

from renderers.map.floors import MIN_DETAILED
from renderers.map.geometry import Box
from renderers.map.legend import HEADER, MARGIN, Legend
from renderers.map.options import PAPER_INCHES, POINTS_PER_INCH, MapOptions

LARGEST_SQUARE = 26  # so that a lone room stays the size of a room
OVERLAP = 3  # the squares that neighbouring pages share, at least
GUTTER = 11  # round a part of a floor, for saying where it continues
_SCREEN_WIDTH = 700  # a picture for a screen is laid out as if on paper this wide
_SCREEN_HEIGHTS = (220, 1400)  # of the map in it


class Sheet(NamedTuple):
    """The measurements of one page."""

    width: float
    height: float
    zoom: float  # pixels to the point
    legend_height: float
    scale: float  # pixels to the square
    gutter: float = 0

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.zoom), round(self.height * self.zoom)

    @property
    def square(self) -> float:
        return self.scale / self.zoom

    @property
    def legend_top(self) -> float:
        return self.height - MARGIN - self.legend_height

    @property
    def space(self) -> tuple[float, float]:
        """What is left for the map."""
        return self.width - 2 * (MARGIN + self.gutter), self.legend_top - MARGIN - HEADER - 2 * self.gutter

    @property
    def squares(self) -> tuple[int, int]:
        return floor(self.space[0] / self.square + 1e-9), floor(self.space[1] / self.square + 1e-9)

    def fitted(self, wide: int, tall: int) -> "Sheet":
        """At the largest scale that shows this many squares."""
        scale = min(self.space[0] / wide, self.space[1] / tall, LARGEST_SQUARE) * self.zoom
        return self._replace(scale=floor(scale) if scale >= MIN_DETAILED else scale)

    def window(self, box: Box) -> Box:
        """All the squares that there is space for, with the box in their middle."""
        wide, tall = self.squares
        left, top = box.left - (wide - box.width) // 2, box.top - (tall - box.height) // 2
        return Box(left, top, left + wide, top + tall)


def whole_sheet(box: Box, legend: Legend, options: MapOptions) -> Sheet:
    """The sheet that shows the whole box largest."""
    if options.width is None:
        sheets = [sheet.fitted(box.width, box.height) for sheet in _both_ways(legend, options)]
        return max(
            sheets, key=lambda sheet: (sheet.scale, (sheet.width > sheet.height) == (box.width > box.height))
        )
    shortest, tallest = _SCREEN_HEIGHTS
    frame = 2 * MARGIN + HEADER + legend.height(_SCREEN_WIDTH)
    sheet = Sheet(
        _SCREEN_WIDTH, frame + tallest, options.width / _SCREEN_WIDTH, legend.height(_SCREEN_WIDTH), 0
    )
    sheet = sheet.fitted(box.width, box.height)
    return sheet._replace(height=frame + max(shortest, (box.height + 2) * sheet.square))


def split_sheet(box: Box, legend: Legend, options: MapOptions, square: float) -> tuple[Sheet, list[Box]]:
    """The fewest windows that cover the box with squares at least this large, and the sheet for them."""
    splits = []
    for blank in _both_ways(legend, options):
        sheet = blank._replace(gutter=GUTTER, scale=ceil(square * blank.zoom))
        (lefts, wide), (tops, tall) = map(_spans, (box.width, box.height), sheet.squares)
        corners = [(box.left + left, box.top + top) for top in tops for left in lefts]
        splits.append((sheet.fitted(wide, tall), [Box(x, y, x + wide, y + tall) for x, y in corners]))
    return min(splits, key=lambda split: (len(split[1]), -split[0].scale))


def _spans(length: int, most: int) -> tuple[list[int], int]:
    """The starts of equal, overlapping spans that cover a length, and how long each is."""
    count = max(1, ceil((length - OVERLAP) / (most - OVERLAP)))
    step = ceil((length - OVERLAP) / count)
    return [number * step for number in range(count)], step + OVERLAP


def _both_ways(legend: Legend, options: MapOptions) -> list[Sheet]:
    short, long = (inches * POINTS_PER_INCH for inches in PAPER_INCHES[options.paper])
    zoom = options.dpi / POINTS_PER_INCH
    return [
        Sheet(width, height, zoom, legend.height(width), 0)
        for width, height in ((long, short), (short, long))
    ]
