"""The surface that maps are drawn on, and the small antialiased stamps that are pressed on to it.

Supersampling a whole page is slow and greedy, so only stamps are drawn large and reduced.
"""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from crawl.level.model import Point
from renderers.map.geometry import Points
from renderers.map.inks import INK, STEPS, WHITE, Hue, palette
from renderers.map.options import Style

# Line weights in squares, beneath the walls' own.
BOLD = 0.07
MEDIUM = 0.042
FINE = 0.026

Pixel = tuple[int, int]

_DRAWN = [0] + [255] * 255
_STEP_OF_TONE = [round(tone * (STEPS - 1) / WHITE) for tone in range(256)]


class Stroke(NamedTuple):
    """A line, or with a `fill` a shape. Fills and lines are tones."""

    points: Points
    fill: int | None = None
    line: int | None = INK
    weight: float = MEDIUM
    hue: Hue | None = None  # of the fill, if not that of the whole stamp


class Stamp(NamedTuple):
    corner: Pixel  # measured from the point that it is pressed at
    tone: Image.Image
    mask: Image.Image
    hue: Image.Image
    cover: Image.Image  # the mask without its soft edge, since hues cannot be blended


class _Plate:
    """Just enough supersampled blank to hold some points."""

    def __init__(self, points: Points, scale: float, margin: float, *, fine: bool = False) -> None:
        xs, ys = zip(*points, strict=True)
        self.scale = scale
        self.corner = left, top = floor((min(xs) - margin) * scale), floor((min(ys) - margin) * scale)
        self.size = ceil((max(xs) + margin) * scale) + 1 - left, ceil((max(ys) + margin) * scale) + 1 - top
        self.zoom = max(2, min(6, round(200 / scale)) if fine else min(4, round(56 / scale)))
        self.image = Image.new("L", (self.size[0] * self.zoom, self.size[1] * self.zoom))
        self.pen = ImageDraw.Draw(self.image)

    def place(self, points: Points, zoom: int) -> list[Point]:
        unit, left, top = self.scale * zoom, self.corner[0] * zoom, self.corner[1] * zoom
        return [(x * unit - left, y * unit - top) for x, y in points]

    def draw(self, stroke: Stroke) -> None:
        points = self.place(stroke.points, self.zoom)
        if stroke.fill is not None:
            self.pen.polygon(points, stroke.fill)
            points += points[:2]
        if stroke.line is not None:
            width = max(1, round(stroke.weight * self.scale * self.zoom))
            self.pen.line(points, stroke.line, width, "curve" if stroke.weight >= BOLD else None)


def make_stamp(strokes: Sequence[Stroke], scale: float, hue: Hue, *, fine: bool = False) -> Stamp:
    """The strokes at `scale` pixels to the square. `fine` is slower, for stamps that are kept."""
    margin = max(stroke.weight for stroke in strokes)
    plate = _Plate([point for stroke in strokes for point in stroke.points], scale, margin, fine=fine)
    for stroke in strokes:
        plate.draw(stroke)
    mask = plate.image.point(_DRAWN).reduce(plate.zoom)
    # Reducing against black multiplies each tone by its coverage, which the conversion undoes.
    tone = Image.merge("La", (plate.image.reduce(plate.zoom), mask)).convert("LA").getchannel("L")
    hues = Image.new("L", plate.size, hue * STEPS)
    if any(stroke.hue is not None for stroke in strokes):
        pen = ImageDraw.Draw(hues)
        for stroke in strokes:
            if stroke.fill is not None:
                pen.polygon(
                    plate.place(stroke.points, 1), (hue if stroke.hue is None else stroke.hue) * STEPS
                )
    return Stamp(plate.corner, tone, mask, hues, mask.convert("1", dither=Image.Dither.NONE))


def silhouette(polygon: Points, scale: float) -> tuple[Pixel, Image.Image]:
    """An antialiased mask of the polygon, and where its corner lies."""
    plate = _Plate(polygon, scale, 0)
    plate.draw(Stroke(polygon, WHITE, None))
    return plate.corner, plate.image.reduce(plate.zoom)


class Canvas:
    """A picture in tones and hues, of `scale` pixels to the unit, with `origin` at its top left."""

    def __init__(self, size: Pixel, scale: float, origin: Point = (0, 0)) -> None:
        self.scale = scale
        self.shift = -round(origin[0] * scale), -round(origin[1] * scale)
        self.tone = Image.new("L", size, WHITE)
        self.hue = Image.new("L", size, Hue.PLAIN * STEPS)

    def pixel(self, point: Point, plus: Pixel = (0, 0)) -> Pixel:
        return (
            round(point[0] * self.scale) + self.shift[0] + plus[0],
            round(point[1] * self.scale) + self.shift[1] + plus[1],
        )

    def press(self, stamp: Stamp, at: Point = (0, 0)) -> None:
        corner = self.pixel(at, stamp.corner)
        self.tone.paste(stamp.tone, corner, stamp.mask)
        self.hue.paste(stamp.hue, corner, stamp.cover)

    def draw(self, strokes: Sequence[Stroke], hue: Hue = Hue.PLAIN) -> None:
        self.press(make_stamp(strokes, self.scale, hue))

    def tint(self, polygon: Points, hue: Hue) -> None:
        ImageDraw.Draw(self.hue).polygon(self._pixels(polygon), hue * STEPS)

    def wash(self, polygon: Points, tone: int, hue: Hue) -> None:
        """Fill without antialiasing, which a pale tone does not need."""
        corners = self._pixels(polygon)
        ImageDraw.Draw(self.tone).polygon(corners, tone)
        ImageDraw.Draw(self.hue).polygon(corners, hue * STEPS)

    def tile(self, pattern: Image.Image, corner: Pixel, mask: Image.Image) -> None:
        """Fill a silhouette with a pattern that repeats from (0, 0), so that neighbours line up."""
        fill = Image.new("L", mask.size)
        for y in range(-(corner[1] % pattern.height), mask.height, pattern.height):
            for x in range(-(corner[0] % pattern.width), mask.width, pattern.width):
                fill.paste(pattern, (x, y))
        self.tone.paste(fill, self.pixel((0, 0), corner), mask)

    def inset(self, other: "Canvas", corner: Pixel) -> None:
        self.tone.paste(other.tone, corner)
        self.hue.paste(other.hue, corner)

    def picture(self, style: Style) -> Image.Image:
        """A palette image."""
        image = ImageChops.add_modulo(self.tone.point(_STEP_OF_TONE), self.hue)
        image.putpalette(palette(style))
        return image

    def png(self, style: Style, dpi: int) -> bytes:
        file = BytesIO()
        self.picture(style).save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
        return file.getvalue()

    def _pixels(self, points: Points) -> list[Pixel]:
        scale, (left, top) = self.scale, self.shift
        return [(round(x * scale) + left, round(y * scale) + top) for x, y in points]
