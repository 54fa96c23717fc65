"""Tones and hues. Tone alone carries every meaning, so a map reads the same without its colour.

A pixel is a tone (how dark) and a hue (which ramp from ink to paper it is taken from). Together they
index one palette, which makes a style no more than a choice of palette.
"""

from enum import IntEnum

from renderers.map.options import Style

STEPS = 21  # of each ramp

INK = 1  # 0 is kept for "nothing drawn here"
DARK = 77
VIVID = 115  # where a ramp shows its hue most strongly
GREY = 166
PALE = 204
BAND = 217  # the ground behind hatching
MIST = 230
FLOOR = 242
WHITE = 255


class Hue(IntEnum):
    """The first six are the tech levels."""

    PRIMEVAL = 0
    MEDIEVAL = 1
    STEAM = 2
    MODERN = 3
    FUTURISTIC = 4
    WEIRD = 5
    PLAIN = 6
    DANGER = 7
    WATER = 8
    LEAF = 9
    GOLD = 10
    SHIFT = 11


Colour = tuple[int, int, int]

_BLACK: Colour = (24, 22, 28)
_PAPER: Colour = (255, 255, 255)
# Each hue at VIVID, BAND and FLOOR.
_RAMPS: dict[Hue, tuple[Colour, Colour, Colour]] = {
    Hue.PRIMEVAL: ((108, 118, 74), (212, 220, 184), (246, 247, 234)),
    Hue.MEDIEVAL: ((132, 114, 88), (229, 217, 193), (252, 248, 237)),
    Hue.STEAM: ((166, 96, 52), (240, 200, 166), (254, 243, 230)),
    Hue.MODERN: ((106, 116, 130), (213, 218, 226), (247, 248, 251)),
    Hue.FUTURISTIC: ((36, 126, 164), (178, 222, 238), (238, 250, 254)),
    Hue.WEIRD: ((150, 84, 144), (230, 198, 226), (252, 241, 250)),
    Hue.PLAIN: ((112, 110, 116), (217, 216, 218), (243, 243, 243)),
    Hue.DANGER: ((204, 62, 20), (252, 208, 184), (255, 244, 236)),
    Hue.WATER: ((0, 106, 184), (184, 221, 246), (238, 247, 254)),
    Hue.LEAF: ((0, 138, 100), (188, 228, 184), (240, 250, 238)),
    Hue.GOLD: ((172, 114, 0), (252, 224, 130), (255, 248, 224)),
    Hue.SHIFT: ((108, 76, 196), (218, 208, 246), (246, 243, 254)),
}
# Ink style leaves floors as bare paper and thins the band.
_GREYS: list[tuple[int, Colour]] = [
    (0, (0, 0, 0)),
    (VIVID, (100, 100, 100)),
    (BAND, (243, 243, 243)),
    (FLOOR, _PAPER),
    (WHITE, _PAPER),
]


def palette(style: Style) -> list[int]:
    """Red, green and blue for each step of each hue in turn."""
    channels: list[int] = []
    for hue in Hue:
        coloured = list(zip((0, VIVID, BAND, FLOOR, WHITE), (_BLACK, *_RAMPS[hue], _PAPER), strict=True))
        for step in range(STEPS):
            channels += _blend(_GREYS if style == "ink" else coloured, round(step * WHITE / (STEPS - 1)))
    return channels


def _blend(stops: list[tuple[int, Colour]], tone: int) -> list[int]:
    after = next(index for index in range(1, len(stops)) if stops[index][0] >= tone)
    (low, dark), (high, light) = stops[after - 1], stops[after]
    return [round(a + (b - a) * (tone - low) / (high - low)) for a, b in zip(dark, light, strict=True)]
