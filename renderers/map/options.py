"""How a map is to be printed. This imports no Pillow, so that every command can afford it."""

from dataclasses import dataclass
from math import floor, sqrt
from typing import Literal

from crawl.errors import SplinterError
from crawl.limits import MAX_MEGAPIXELS

Paper = Literal["letter", "a4", "a3"]
Style = Literal["colour", "ink"]

POINTS_PER_INCH = 72
PAPER_INCHES: dict[Paper, tuple[float, float]] = {
    "letter": (8.5, 11),
    "a4": (210 / 25.4, 297 / 25.4),
    "a3": (297 / 25.4, 420 / 25.4),
}
MIN_DPI, MAX_DPI = 30, 1_000_000
MIN_WIDTH = 100
_SAFE_WIDTH = 7500  # even the tallest picture is within the limit at this width


@dataclass(frozen=True)
class MapOptions:
    paper: Paper = "letter"
    dpi: int = 300
    width: int | None = None  # in pixels: one picture a floor, for a screen, in place of sheets of paper
    style: Style = "colour"

    def __post_init__(self) -> None:
        """Refuse what no level could make small enough, before any work is done."""
        short, long = PAPER_INCHES[self.paper]
        if self.width:
            self.check_size(self.width * (self.width // 3))
        else:
            self.check_size(round(short * self.dpi) * round(long * self.dpi))

    def check_size(self, pixels: int) -> None:
        if pixels > MAX_MEGAPIXELS * 1_000_000:
            short, long = PAPER_INCHES[self.paper]
            advice = (
                f"Try --width {_SAFE_WIDTH} or less, or leave it out to have a large floor tiled over pages."
                if self.width
                else f"Try --dpi {floor(sqrt(MAX_MEGAPIXELS / short / long) * 100) * 10} or less: "
                "a large floor is tiled over pages at any DPI."
            )
            raise SplinterError(f"That map would be over the limit of {MAX_MEGAPIXELS} megapixels. {advice}")
