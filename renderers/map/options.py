"""How a map is to be printed. This imports no Pillow, so that every command can afford it."""

from dataclasses import dataclass
from typing import Literal

Paper = Literal["letter", "a4", "a3"]
Style = Literal["colour", "ink"]

POINTS_PER_INCH = 72
PAPER_INCHES: dict[Paper, tuple[float, float]] = {
    "letter": (8.5, 11),
    "a4": (210 / 25.4, 297 / 25.4),
    "a3": (297 / 25.4, 420 / 25.4),
}
MIN_DPI = 30
MIN_WIDTH = 100


@dataclass(frozen=True)
class MapOptions:
    paper: Paper = "letter"
    dpi: int = 300
    width: int | None = None  # in pixels: one picture a floor, for a screen, in place of sheets of paper
    style: Style = "colour"
