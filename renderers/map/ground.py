"""The rock round the walls and the paving within them. Both depend on place alone, never on a seed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image

from renderers.map.canvas import Canvas, Stamp, silhouette
from renderers.map.geometry import Box, Points, centre, grown, scatter, stations
from renderers.map.glyphs import art, glyph_stamp, language
from renderers.map.inks import BAND, FLOOR, Hue
from renderers.map.plan import Shape
from renderers.map.walls import ragged

_REACH = 0.72  # of the band, in squares
_PAVING_REPEAT = 7
_LITTERED = 0.3  # the share of squares
_HONEYCOMB = 0.866  # the height of a row of hexagons, in widths
_WIDEST_GLYPH = 1.5  # squares from its site, as it strays

Grid = Literal["dotted", "ruled", False]
_Site = tuple[float, int, int]  # column, row and tech level


def draw_rock(canvas: Canvas, shapes: Sequence[Shape]) -> None:
    """A pale band round every shape, and its tech level's texture on the band."""
    for shape in shapes:
        if language(shape.tech).get("band"):
            canvas.wash(_band(shape.outline), BAND, Hue(shape.tech))
    # Where two tech levels meet, what lies nearer to a wall is drawn later, and so wins.
    outer, inner = _sites(shapes, _REACH - 0.1), _sites(shapes, 0.3)
    _strew(canvas, outer - inner)
    for shape in shapes:
        if "hatch" in language(shape.tech):
            band = grown(shape.outline, _REACH - 0.08)
            canvas.tile(_ruled(shape.tech, canvas.scale), *silhouette(band, canvas.scale))
            canvas.tint(band, Hue(shape.tech))
    _strew(canvas, inner)


def _sites(shapes: Sequence[Shape], reach: float) -> set[_Site]:
    return {site for shape in shapes for site in _sites_round(shape.outline, shape.tech, reach)}


@lru_cache(maxsize=256)
def _sites_round(outline: Points, tech: int, reach: float) -> set[_Site]:
    """The points of a tech level's honeycomb that lie about `reach` from a wall."""
    sites = set()
    if pitch := language(tech).get("pitch"):
        for x, y, _, _ in stations(grown(outline, reach), pitch * 0.7):
            row = round(y / pitch / _HONEYCOMB)
            sites.add((round(x / pitch - row % 2 / 2) + row % 2 / 2, row, tech))
    return sites


@lru_cache(maxsize=128)
def _band(outline: Points) -> Points:
    return ragged(outline, _REACH - 0.1, 0.3, 0.5)


def _strew(canvas: Canvas, sites: set[_Site]) -> None:
    for luck, column, row, tech in sorted((scatter(*site), *site) for site in _near(canvas, sites)):
        words, stamps = language(tech), _rocks(tech, canvas.scale)
        turned = stamps[int(luck * 1000) % len(stamps)]
        stray = (luck * 131 % 1 - 0.5) * words["stray"]
        at = column * words["pitch"] + stray, row * words["pitch"] * _HONEYCOMB - stray
        canvas.press(turned[int(luck * 77777) % len(turned)], at)


@lru_cache(maxsize=24)
def _rocks(tech: int, scale: float) -> list[list[Stamp]]:
    """Each of a tech level's rocks at each turn."""
    words = language(tech)
    return [
        [glyph_stamp(glyph, scale, Hue(tech), turn) for turn in words["turns"]] for glyph in words["rock"]
    ]


def _near(canvas: Canvas, sites: set[_Site]) -> Iterator[_Site]:
    """A tile of the screen's map shows a little of many rooms, and most of their rock lies beyond it."""
    left, top = (-pixels / canvas.scale - _WIDEST_GLYPH for pixels in canvas.shift)
    wide, tall = (pixels / canvas.scale + 2 * _WIDEST_GLYPH for pixels in canvas.tone.size)
    for column, row, tech in sites:
        pitch = language(tech)["pitch"]
        if 0 < column * pitch - left < wide and 0 < row * pitch * _HONEYCOMB - top < tall:
            yield column, row, tech


@lru_cache(maxsize=4)
def _ruled(tech: int, scale: float) -> Image.Image:
    piece = Canvas((round(2 * scale),) * 2, scale, (-1, -1))
    piece.press(glyph_stamp(language(tech)["hatch"], scale))
    return piece.tone


@lru_cache(maxsize=18)
def paving(tech: int, pattern: int, scale: float, grid: Grid) -> Image.Image:
    """A repeating piece of floor, with its grid."""
    words = language(tech)
    piece = Canvas((round(_PAVING_REPEAT * scale),) * 2, scale)
    piece.tone.paste(FLOOR, (0, 0, *piece.tone.size))
    pavings = [words["paving"], *words["others"]]
    pattern %= len(pavings)
    square = "; ".join(filter(None, [pavings[pattern], art("techs")["grid"].get(grid)]))
    for cell in Box(0, 0, _PAVING_REPEAT, _PAVING_REPEAT).cells:
        if square:
            piece.press(glyph_stamp(square, scale), centre(cell))
        if words["litter"] and not pattern and (luck := scatter(*cell, tech)) < _LITTERED:
            glyph = words["litter"][int(luck * 1000) % len(words["litter"])]
            piece.press(glyph_stamp(glyph, scale, turn=int(luck * 77777) % 4 * 90), centre(cell))
    return piece.tone
