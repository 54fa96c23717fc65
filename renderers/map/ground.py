"""The rock round the walls and the paving within them. Both depend on place alone, never on a seed."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import Any

from PIL import Image

from renderers.map.canvas import Canvas, silhouette
from renderers.map.geometry import Box, centre, grown, scatter, stations
from renderers.map.glyphs import art, glyph_stamp
from renderers.map.inks import BAND, FLOOR, Hue
from renderers.map.plan import Shape
from renderers.map.walls import ragged

_REACH = 0.72  # of the band, in squares
_PAVING_REPEAT = 7
_LITTERED = 0.3  # the share of squares
_TURNS = 12  # few enough to keep every stamp
_HONEYCOMB = 0.866  # the height of a row of hexagons, in widths


def language(tech: int) -> dict[str, Any]:
    found: dict[str, Any] = art("techs")["tech"][tech]
    return found


def draw_rock(canvas: Canvas, shapes: Sequence[Shape]) -> None:
    """A pale band round every shape, and its tech level's texture on the band."""
    for reach in (_REACH + 0.6, _REACH, 0.5):  # nearer walls claim the hue last
        for shape in shapes:
            canvas.tint(grown(shape.outline, reach), Hue(shape.tech))
    for tech in sorted({shape.tech for shape in shapes}):
        alike = [shape for shape in shapes if shape.tech == tech]
        if "hatch" in language(tech):
            _rule(canvas, alike, tech)
        else:
            _strew(canvas, alike, tech)


def _rule(canvas: Canvas, shapes: list[Shape], tech: int) -> None:
    """A straight-edged band of ruled lines."""
    pattern = Canvas((round(canvas.scale),) * 2, canvas.scale)
    pattern.tone.paste(BAND, (0, 0, *pattern.tone.size))
    pattern.press(glyph_stamp(language(tech)["hatch"], canvas.scale), (0.5, 0.5))
    for shape in shapes:
        canvas.tile(pattern.tone, *silhouette(grown(shape.outline, _REACH), canvas.scale))


def _strew(canvas: Canvas, shapes: list[Shape], tech: int) -> None:
    """Glyphs on those points of a honeycomb that lie near a wall."""
    words = language(tech)
    pitch, upright, glyphs = words["pitch"], words.get("upright", False), words["rock"]
    sites = set()
    for shape in shapes:
        if not upright:
            canvas.wash(ragged(shape.outline, _REACH - 0.1, _REACH + 0.25, 0.5), BAND)
        for reach in (0.3, _REACH - 0.1):
            for x, y, _, _ in stations(grown(shape.outline, reach), pitch * 0.7):
                row = floor(y / pitch / _HONEYCOMB + 0.5)
                sites.add((floor(x / pitch - row % 2 / 2 + 0.5) + row % 2 / 2, row))
    for luck, column, row in sorted((scatter(*site), *site) for site in sites):
        glyph = glyphs[int(luck * 1000) % len(glyphs)]
        turn = 0 if upright else int(luck * 77777) % _TURNS * 360 // _TURNS * 7 // 6
        stray = 0 if upright else (luck * 131 % 1 - 0.5) * 0.3
        at = (column + stray) * pitch, (row * _HONEYCOMB - stray) * pitch
        canvas.press(glyph_stamp(glyph, canvas.scale, None, turn), at)


@lru_cache(maxsize=12)
def paving(tech: int, scale: float) -> Image.Image:
    """A repeating piece of floor, with its grid."""
    words = language(tech)
    piece = Canvas((round(_PAVING_REPEAT * scale),) * 2, scale)
    piece.tone.paste(FLOOR, (0, 0, *piece.tone.size))
    square = glyph_stamp(f"{words['paving']}; {art('techs')['grid']}", scale)
    for cell in Box(0, 0, _PAVING_REPEAT, _PAVING_REPEAT).cells:
        piece.press(square, centre(cell))
        if words["litter"] and (luck := scatter(*cell, tech)) < _LITTERED:
            glyph = words["litter"][int(luck * 1000) % len(words["litter"])]
            piece.press(glyph_stamp(glyph, scale, None, int(luck * 77777) % 4 * 90), centre(cell))
    return piece.tone
