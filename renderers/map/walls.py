"""Walls, built ring by ring as art/techs.toml says. They stand outside an outline, and so take no floor."""

from renderers.map.canvas import Stroke
from renderers.map.geometry import Points, grown, scatter, smoothed, stations
from renderers.map.glyphs import language, parse
from renderers.map.inks import INK

FACE = 0.12  # the solid line that every wall shows to its floor, in squares


def solid(polygon: Points, tone: int = INK) -> Stroke:
    return Stroke(polygon, tone, None)


def ragged(outline: Points, near: float, spread: float, gap: float) -> Points:
    """A line that wanders up to `spread` beyond `near` the outline, turning every `gap`."""
    spots = stations(grown(outline, near / 2), gap)
    wander = [spot.at(0, near / 2 + spread * scatter(spot.x, spot.y)) for spot in spots]
    return smoothed(wander, closed=True, passes=1)


def wall(outline: Points, tech: int) -> list[Stroke]:
    """Solid shapes, one within another: the floor is laid over their middle."""
    strokes = []
    for ring in language(tech)["wall"]:
        line = (
            ragged(outline, ring["out"], ring["rough"], 0.3)
            if "rough" in ring
            else grown(outline, ring["out"])
        )
        if "band" in ring:
            strokes.append(parse(f"poly 0 0 {ring['band']}")[0]._replace(points=line))
        else:
            strokes += _fittings(line, ring["gap"], ring["fitting"])
    return [*strokes, solid(grown(outline, FACE))]


def _fittings(line: Points, gap: float, glyphs: list[str]) -> list[Stroke]:
    """One of the glyphs every `gap` round a polygon, each turned to suit its side."""
    return [
        Stroke(
            [(x + dx * east - dy * south, y + dy * east + dx * south) for east, south in part.points],
            *part[1:],
        )
        for x, y, dx, dy in stations(line, gap)
        for part in parse(glyphs[int(scatter(x, y) * len(glyphs))])
    ]
