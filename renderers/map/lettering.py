"""Words on a canvas. Sizes and places are in the canvas's own units."""

import unicodedata
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from crawl.level.model import Point
from renderers.map.canvas import Canvas
from renderers.map.inks import INK, STEPS, Hue

Face = Literal["", "It", "Semibold", "SemiboldIt", "Bold", "Black"]

_MEASURED_AT = 200
_CAP_HEIGHT = 0.65  # of the size
_UNHINTED = 30  # pixels: smaller type is drawn large and reduced, or its spacing goes uneven
_NARROWEST = 0.68
_LONGEST = 400  # characters: more than any line can hold


@lru_cache(maxsize=64)
def _font(face: Face, pixels: float) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.font_files_ttf[f"SourceSansPro{face}"]
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


def halves(text: str) -> list[str]:
    """Two lines of about the same length, unless it is one word."""
    words = text[:_LONGEST].split()
    cuts = ([" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words)))
    return min(cuts, key=lambda lines: max(map(len, lines)), default=[text])


class Words(NamedTuple):
    text: str
    size: float
    face: Face = ""
    tone: int = INK
    hue: Hue = Hue.PLAIN
    squeeze: float = 1  # its width, as a share of the usual

    @property
    def width(self) -> float:
        return _font(self.face, _MEASURED_AT).getlength(self.text) * self.size * self.squeeze / _MEASURED_AT

    def squeezed(self, width: float) -> "Words":
        """No wider than `width`: narrowed while it stays legible, and then smaller."""
        share = min(1, width / self.width) if self.text else 1
        squeeze = max(_NARROWEST, share * self.squeeze)
        return self._replace(squeeze=squeeze, size=self.size * share * self.squeeze / squeeze)

    def fitted(self, width: float, smallest: float) -> "Words":
        """One line no wider than `width`: smaller if that is enough, or else without its middle."""
        whole = " ".join(unicodedata.normalize("NFC", self.text).split())
        words, kept = self._replace(text=whole[:_LONGEST]), min(len(whole), _LONGEST) // 2
        if words.width <= width:
            return words
        words = words._replace(size=max(smallest, 0.99 * self.size * width / words.width))
        while kept and words.width > width:
            kept = min(kept - 1, int(kept * width / words.width))
            words = words._replace(text=f"{whole[:kept]}…{whole[len(whole) - kept :]}")
        return words

    def write(self, canvas: Canvas, at: Point, align: float = 0, halo: int | None = None) -> None:
        """Centre the capitals on `at`, with the share `align` of the line to its left.

        A halo of the given tone clears the texture close round the letters.
        """
        pixels = self.size * canvas.scale
        if pixels < 3:
            return
        zoom = ceil(_UNHINTED / pixels)
        font = _font(self.face, round(pixels * zoom * 2) / 2)
        length, pad = font.getlength(self.text) / zoom, ceil(pixels * 1.2)
        wide = ceil(length) + 2 * pad
        corner = canvas.pixel(
            at, (-round((pad + length * align) * self.squeeze), round(pixels * _CAP_HEIGHT / 2) - pad)
        )
        for tone, spread in ((halo, ceil(pixels * zoom / 14)), (self.tone, 0)):
            if tone is not None:
                mask = Image.new("L", (wide * zoom, 2 * pad * zoom))
                ImageDraw.Draw(mask).text(
                    (pad * zoom, pad * zoom), self.text, 255, font, "ls", stroke_width=spread
                )
                mask = mask.reduce(zoom).resize((round(wide * self.squeeze), 2 * pad))
                canvas.tone.paste(tone, corner, mask)
        canvas.hue.paste(self.hue * STEPS, corner, mask.point([0] + [255] * 255, "1"))
