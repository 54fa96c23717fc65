"""The wall of each tech level. Walls stand outside an outline, so they take no floor from a room."""

from collections.abc import Callable
from math import dist

from renderers.map.canvas import FINE, Stroke
from renderers.map.geometry import Points, arc, edges, grown, rounded, scatter, stations
from renderers.map.glyphs import horn
from renderers.map.inks import DARK, GREY, INK, PALE, VIVID, WHITE

FACE = 0.1  # the solid line that every wall shows to its floor, in squares


def solid(polygon: Points, tone: int = INK) -> Stroke:
    return Stroke(polygon, tone, None)


def ragged(outline: Points, near: float, far: float, gap: float) -> Points:
    """A line that wanders between `near` and `far` outside the outline."""
    spots = stations(grown(outline, near / 2), gap)
    wander = [spot.at(0, near / 2 + (far - near) * scatter(spot.x, spot.y)) for spot in spots]
    return rounded(wander, closed=True, passes=1)


def _cave(outline: Points) -> list[Stroke]:
    return [solid(ragged(outline, 0.08, 0.24, 0.3))]


def _masonry(outline: Points) -> list[Stroke]:
    joints = [Stroke([spot.at(0, -0.12), spot.at(0, 0.11)]) for spot in stations(grown(outline, 0.2), 0.55)]
    return [Stroke(grown(outline, 0.31), WHITE), *joints]


def _riveted_iron(outline: Points) -> list[Stroke]:
    pipe = grown(outline, 0.44)
    flanges = [
        Stroke([spot.at(-0.05, -0.12), spot.at(0.05, -0.12), spot.at(0.05, 0.12), spot.at(-0.05, 0.12)], DARK)
        for spot in stations(pipe, 1.9)
    ]
    rivets = [solid(arc(spot.x, spot.y, 0.045), WHITE) for spot in stations(grown(outline, 0.17), 0.34)]
    return [
        Stroke(grown(outline, 0.51), WHITE, weight=FINE),
        Stroke(grown(outline, 0.37), GREY, weight=FINE),
        *flanges,
        Stroke(grown(outline, 0.26), DARK),
        *rivets,
    ]


def _curtain_wall(outline: Points) -> list[Stroke]:
    piers = [
        solid([spot.at(-0.15, -0.16), spot.at(0.15, -0.16), spot.at(0.15, 0.16), spot.at(-0.15, 0.16)])
        for spot in stations(grown(outline, 0.17), 2)
    ]
    return [Stroke(grown(outline, 0.25), WHITE), *piers]


def _panels(outline: Points) -> list[Stroke]:
    conduit = grown(outline, 0.2)
    panels = [
        Stroke([spot.at(-0.42, 0), spot.at(-0.26, 0.19), spot.at(0.26, 0.19), spot.at(0.42, 0)], DARK, None)
        for a, b in edges(conduit)
        if dist(a, b) > 1.5
        for spot in stations([a, b], 1.4)
        if (spot.dx, spot.dy) == stations([a, b], 1.4)[0][2:]
    ]
    return [*panels, solid(grown(outline, 0.25)), solid(grown(outline, 0.2), PALE)]


def _ribs(outline: Points) -> list[Stroke]:
    ribs, beads = [], []
    for spot in stations(grown(outline, 0.14), 0.42):
        reach = 0.4 + 0.5 * scatter(spot.x, spot.y)
        spine = [spot.at(0, 0), spot.at(-0.12, reach * 0.6), spot.at(0.3, reach)]
        ribs.append(solid(horn(0.17, spine), VIVID if reach < 0.6 else INK))
        beads.append(Stroke(arc(spot.x, spot.y, 0.19), WHITE, weight=FINE))
    return ribs + beads


# What stands behind the face, by tech level.
DRESSINGS: tuple[Callable[[Points], list[Stroke]], ...] = (
    _cave,
    _masonry,
    _riveted_iron,
    _curtain_wall,
    _panels,
    _ribs,
)


def face(outline: Points) -> Stroke:
    return solid(grown(outline, FACE))
