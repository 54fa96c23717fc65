"""Fitting a floor to paper: which way round, at what scale, and over how many pages. Lengths are points."""

from math import ceil, floor
from typing import NamedTuple

from renderers.map.floors import MIN_DETAILED
from renderers.map.geometry import Box
from renderers.map.legend import COLUMN, HEADER, MARGIN, Legend
from renderers.map.options import PAPER_INCHES, POINTS_PER_INCH, MapOptions

LARGEST_SQUARE = 26  # so that a lone room stays the size of a room
OVERLAP = 3  # the squares that neighbouring pages share, at least
GAP = 12  # between the map and its legend
GUTTER = 18  # round a part of a floor, for saying where it continues
_SCREEN_WIDTH = 700  # a picture for a screen is laid out as if on paper this wide
_SCREEN_HEIGHTS = (220, 1400)  # of the map in it


class Sheet(NamedTuple):
    """The measurements of one page."""

    width: float
    height: float
    zoom: float  # pixels to the point
    legend: tuple[float, float]  # its width and height
    scale: float = 0  # pixels to the square
    gutter: float = 0

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.zoom), round(self.height * self.zoom)

    @property
    def square(self) -> float:
        return self.scale / self.zoom

    @property
    def legend_aside(self) -> bool:
        return self.legend[0] == COLUMN

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of what is left for the map."""
        wide, tall = (COLUMN + GAP, 0.0) if self.legend_aside else (0, self.legend[1] + GAP)
        return MARGIN, MARGIN + HEADER, self.width - MARGIN - wide, self.height - MARGIN - tall

    @property
    def space(self) -> tuple[float, float]:
        left, top, right, bottom = self.frame
        return right - left - 2 * self.gutter, bottom - top - 2 * self.gutter

    @property
    def squares(self) -> tuple[int, int]:
        return floor(self.space[0] / self.square + 1e-9), floor(self.space[1] / self.square + 1e-9)

    def fitted(self, wide: int, tall: int) -> "Sheet":
        """At the largest scale that shows this many squares."""
        scale = min(self.space[0] / wide, self.space[1] / tall, LARGEST_SQUARE) * self.zoom
        return self._replace(scale=floor(scale) if scale >= MIN_DETAILED else scale)

    def corner(self, drawn: Box) -> tuple[float, float]:
        """The top left of these squares, when they are in the middle of the frame."""
        left, top, right, bottom = self.frame
        return (left + right - drawn.width * self.square) / 2, (top + bottom - drawn.height * self.square) / 2

    def window(self, box: Box) -> Box:
        """All the squares that there is space for, with the box in their middle."""
        wide, tall = self.squares
        left, top = box.left - (wide - box.width) // 2, box.top - (tall - box.height) // 2
        return Box(left, top, left + wide, top + tall)


def whole_sheet(box: Box, legend: Legend, options: MapOptions) -> Sheet:
    """The sheet that shows the whole box largest."""
    if options.width is None:
        sheets = [sheet.fitted(box.width, box.height) for sheet in _blank_sheets(legend, options)]
        return max(sheets, key=lambda sheet: sheet.scale)
    shortest, tallest = _SCREEN_HEIGHTS
    strip = _strip(legend, _SCREEN_WIDTH)
    trim = 2 * MARGIN + HEADER + GAP + strip[1]
    sheet = Sheet(_SCREEN_WIDTH, trim + tallest, options.width / _SCREEN_WIDTH, strip).fitted(
        box.width, box.height
    )
    return sheet._replace(height=trim + max(shortest, (box.height + 2) * sheet.square))


def split_sheet(box: Box, legend: Legend, options: MapOptions, square: float) -> tuple[Sheet, list[Box]]:
    """The fewest windows that cover the box with squares at least this large, and the sheet for them."""
    splits = []
    for blank in _blank_sheets(legend, options):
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


def _strip(legend: Legend, page_width: float) -> tuple[float, float]:
    return page_width - 2 * MARGIN, legend.height(page_width - 2 * MARGIN)


def _blank_sheets(legend: Legend, options: MapOptions) -> list[Sheet]:
    """The paper either way round, with the legend beneath the map or, if it fits, beside it."""
    short, long = (inches * POINTS_PER_INCH for inches in PAPER_INCHES[options.paper])
    column = COLUMN, legend.height(COLUMN)
    return [
        Sheet(width, height, options.dpi / POINTS_PER_INCH, size)
        for width, height in ((short, long), (long, short))
        for size in (_strip(legend, width), column)
        if size[1] + GAP <= height - 2 * MARGIN - HEADER
    ]
