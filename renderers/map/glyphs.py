"""Small drawings, kept as text in art/. docs/maps.md sets out their vocabulary."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

import tomli

from crawl.level.model import Facing, Point, Prop
from renderers.map.canvas import BOLD, FINE, Stamp, Stroke, make_stamp
from renderers.map.geometry import arc, moved, ribbon, smoothed, turned
from renderers.map.inks import BAND, DARK, GREY, INK, MIST, PALE, VIVID, WHITE, Hue

TURNS: dict[Facing, int] = {"south": 0, "west": 90, "north": 180, "east": 270}
_UNIT = 0.1  # of a square


def _pairs(*numbers: float) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _smooth(*numbers: float, closed: bool) -> list[Point]:
    return smoothed(_pairs(*numbers), closed=closed)


def _box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> list[Point]:
    left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
    middles = [(right, bottom), (left, bottom), (left, top), (right, top)]
    if not radius:
        return middles
    return [point for n, (x, y) in enumerate(middles) for point in arc(x, y, radius, n * 90, n * 90 + 90)]


def _oval(x: float, y: float, across: float, down: float) -> list[Point]:
    return [(x + dx, y + dy * down / across) for dx, dy in arc(0, 0, across)]


def _spiked(x: float, y: float, radii: list[float], count: float) -> list[Point]:
    """The radii in turn, `count` times round, starting from north."""
    corners = radii * round(count / _UNIT)
    return moved([turned([(0, -r)], 360 * n / len(corners))[0] for n, r in enumerate(corners)], x, y)


def _horn(width: float, *numbers: float) -> list[Point]:
    """A curve that tapers to a point."""
    line = _smooth(*numbers, closed=False)
    return ribbon(line, [width / 2 * (1 - n / len(line)) for n in range(len(line))])


_SHAPES: dict[str, Callable[..., list[Point]]] = {
    "box": _box,
    "disc": arc,
    "oval": _oval,
    "poly": _pairs,
    "blob": partial(_smooth, closed=True),
    "star": lambda x, y, outer, inner, count: _spiked(x, y, [outer, inner], count),
    "cog": lambda x, y, outer, inner, count: _spiked(x, y, [outer, outer, inner, inner], count),
    "horn": _horn,
}
_LINES: dict[str, Callable[..., list[Point]]] = {
    "line": _pairs,
    "curve": partial(_smooth, closed=False),
    "arc": lambda x, y, radius, start, end: arc(x, y, radius, start / _UNIT, end / _UNIT),
}
_MANNERS: dict[str, dict[str, Any]] = {
    "mist": {"fill": MIST},
    "band": {"fill": BAND},
    "pale": {"fill": PALE},
    "grey": {"fill": GREY},
    "vivid": {"fill": VIVID},
    "dark": {"fill": DARK},
    "ink": {"fill": INK},
    "fine": {"weight": FINE},
    "bold": {"weight": BOLD},
    "bare": {"line": None},
    "chalk": {"line": WHITE},
    "faint": {"line": GREY},
    "tinted": {"line": VIVID},
    "soft": {"line": DARK},
    "water": {"hue": Hue.WATER, "fill": BAND},
    "leaf": {"hue": Hue.LEAF, "fill": BAND},
    "gold": {"hue": Hue.GOLD, "fill": BAND},
    "red": {"hue": Hue.DANGER, "fill": PALE},
    "wood": {"hue": Hue.MEDIEVAL, "fill": BAND},
    "glow": {"hue": Hue.SHIFT, "fill": BAND},
}


def _copies(points: list[Point], word: str) -> list[list[Point]]:
    match re.split("[:,]", word):
        case ["mirror"]:
            return [points, [(-x, y) for x, y in points]]
        case ["flip"]:
            return [points, [(x, -y) for x, y in points]]
        case ["turn", degrees]:
            return [turned(points, float(degrees))]
        case ["spin", count]:
            return [turned(points, 360 * n / int(count)) for n in range(int(count))]
        case ["step", count, dx, dy]:
            return [moved(points, n * float(dx) * _UNIT, n * float(dy) * _UNIT) for n in range(int(count))]
    raise ValueError(f"{word!r} is not a word that glyphs use")


def _read(order: str) -> Iterator[Stroke]:
    name, *rest = order.split()
    numbers = [float(word) * _UNIT for word in rest if not word[0].isalpha()]
    figures = [(_SHAPES | _LINES)[name](*numbers)]
    manner: dict[str, Any] = {"fill": WHITE} if name in _SHAPES else {}
    for word in rest[len(numbers) :]:
        if word in _MANNERS:
            manner |= _MANNERS[word]
        else:
            figures = [copy for figure in figures for copy in _copies(figure, word)]
    return (Stroke(figure, **manner) for figure in figures)


@cache
def parse(glyph: str) -> tuple[Stroke, ...]:
    """The strokes of a glyph, in squares from its middle."""
    return tuple(stroke for order in re.split("[;\n]", glyph) if order.strip() for stroke in _read(order))


@cache
def art(name: str) -> dict[str, Any]:
    return tomli.loads(files("renderers.map").joinpath(f"art/{name}.toml").read_text("utf-8"))


@cache
def language(tech: int) -> dict[str, Any]:
    """How a tech level is drawn."""
    found: dict[str, Any] = art("techs")["tech"][tech]
    return found


@lru_cache(maxsize=1024)
def glyph_stamp(
    glyph: str, scale: float, hue: Hue = Hue.PLAIN, turn: int = 0, stretch: Point = (1, 1)
) -> Stamp:
    strokes = [
        stroke._replace(points=turned([(x * stretch[0], y * stretch[1]) for x, y in stroke.points], turn))
        for stroke in parse(glyph)
    ]
    return make_stamp(strokes, scale, hue, fine=True)


@cache
def prop_glyphs() -> dict[str, tuple[str, int, int]]:
    """Each prop's glyph, and the squares that it was drawn to cover."""
    return {
        kind: (glyph, int(size[0]), int(size[-1]))
        for size, glyphs in art("props").items()
        for kind, glyph in glyphs.items()
    }


def prop_stamp(prop: Prop, tech: int, scale: float) -> Stamp:
    """The prop in the manner of its tech level, facing its way and fitted to its squares."""
    glyphs = prop_glyphs()
    glyph, wide, deep = glyphs.get(f"{prop.kind}-{tech}") or glyphs.get(prop.kind) or glyphs["unknown"]
    turn = TURNS[prop.facing]
    along, out = (prop.height, prop.width) if turn % 180 else (prop.width, prop.height)
    return glyph_stamp(glyph, scale, Hue(tech), turn, (along / wide, out / deep))
