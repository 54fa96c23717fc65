"""The shape of a room's wall, drawn inside its box once its doors and tech level are known."""

from itertools import pairwise
from math import sqrt
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.dice.streams import Dice
from crawl.generate.draft import Box, Plot
from crawl.level.geometry import edges, enclosed, in_one_piece, rounded
from crawl.level.model import Cell, Point

Shape = Literal[
    "plain", "apse", "cross", "octagon", "notched", "tee", "rounded", "vaulted", "scooped", "ell",
    "chamfered", "wedge", "skewed", "leaf", "cave", "lobed", "whorl",
]  # fmt: skip


class Shapes(RuleSection, frozen=True):
    section: ClassVar[str] = "shapes"
    tech: dict[int, dict[Shape, Annotated[float, Meta(ge=0)]]]


def _quarter_circle() -> list[Point]:
    """By halving, since square roots are exact on every platform and sines are not."""
    points = [(1.0, 0.0), (0.0, 1.0)]
    for _ in range(4):
        halved = points[:1]
        for (x, y), (to_x, to_y) in pairwise(points):
            length = _length(x + to_x, y + to_y)
            halved += [((x + to_x) / length, (y + to_y) / length), (to_x, to_y)]
        points = halved
    return points


def _length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


# How a corner is cut: points from one wall to the next, as distances from the corner along each.
_BEVEL: list[Point] = [(1, 0), (0, 1)]
_NOTCH: list[Point] = [(1, 0), (1, 1), (0, 1)]
_SCOOP = _quarter_circle()[::2]
_ARC = [(1 - y, 1 - x) for x, y in _quarter_circle()]
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))  # clockwise


class Cut(NamedTuple):
    profile: list[Point]
    corners: Literal["all", "end", "opposite", "one"]
    share: float  # of half the room's width


_CUTS: dict[Shape, Cut] = {
    "plain": Cut(_BEVEL, "all", 0),
    "apse": Cut(_ARC, "end", 1),
    "cross": Cut(_NOTCH, "all", 0.6),
    "octagon": Cut(_BEVEL, "all", 0.6),
    "notched": Cut(_NOTCH, "all", 0.4),
    "tee": Cut(_NOTCH, "end", 0.6),
    "rounded": Cut(_ARC, "all", 0.67),
    "vaulted": Cut(_ARC, "all", 1),
    "scooped": Cut(_SCOOP, "all", 0.58),
    "ell": Cut(_NOTCH, "one", 0.87),
    "chamfered": Cut(_BEVEL, "all", 0.4),
    "wedge": Cut(_BEVEL, "end", 0.7),
    "skewed": Cut(_BEVEL, "opposite", 0.7),
    "leaf": Cut(_ARC, "opposite", 1.7),
}


def shape_room(plot: Plot, rules: Shapes, dice: Dice) -> None:
    """Give the room an outline, and the squares inside it."""
    weights = rules.tech.get(plot.tech) or {"plain": 1}
    for attempt in range(5):
        shape = dice.weighted(list(weights), weights.values())
        if plot.size == "round" and (shape != "cave" or attempt == 4):
            outline = _cornered(plot.box, _ARC, [plot.box.rx + 0.5] * 4)
        elif attempt == 4:
            outline = _cornered(plot.box, _BEVEL, [0] * 4)
        elif shape in _CUTS:
            outline = _built(plot, _CUTS[shape], dice)
        else:
            outline = _grown(plot, shape, 1 - attempt / 4, dice)
        plot.outline = rounded((plot.box.x + 0.5 + x, plot.box.y + 0.5 + y) for x, y in outline)
        plot.cells = _floor_of(plot, wandering=shape not in _CUTS)
        if len(plot.cells) >= 9 and set(plot.ends()) <= set(plot.cells) and in_one_piece(plot.cells):
            return


def _floor_of(plot: Plot, *, wandering: bool) -> tuple[Cell, ...]:
    """Squares with enough of themselves inside the wall to be stood on."""
    x, y = plot.box.x + 0.5, plot.box.y + 0.5
    across, down = 1 - 0.1 / plot.box.rx, 1 - 0.1 / plot.box.ry
    clear = enclosed([(x + (px - x) * across, y + (py - y) * down) for px, py in plot.outline])
    # Only a wandering wall can fold so that a smaller copy of it sticks out.
    return tuple(filter(set(enclosed(plot.outline)).__contains__, clear) if wandering else clear)


def _cornered(box: Box, profile: list[Point], sizes: list[float]) -> list[Point]:
    """The box, about its own middle, with each corner cut to its size."""
    outline: list[Point] = []
    for (east, south), size in zip(_CORNERS, sizes, strict=True):
        cut = [(0.0, 0.0)] if not size else profile[::-1] if east == south else profile
        outline += [(east * (box.rx + 0.5 - x * size), south * (box.ry + 0.5 - y * size)) for x, y in cut]
    return outline


def _doors(plot: Plot) -> list[Cell]:
    """The squares inside its doors, counted from its middle."""
    x, y, rx, ry = plot.box
    ends = [(end_x - x, end_y - y) for end_x, end_y in plot.ends()]
    return [(across, down) for across, down in ends if abs(across) == rx or abs(down) == ry]


def _clearances(plot: Plot, *, curved: bool) -> list[float]:
    """How far each corner can be cut back before it meets a door. A curve may peak at a door on the axis."""
    _, _, rx, ry = plot.box
    doors = _doors(plot)
    return [
        min(
            [2.0 * min(rx, ry)]
            + [ry - y * south + curved * (y == 0) / 2 for x, y in doors if x == east * rx]
            + [rx - x * east + curved * (x == 0) / 2 for x, y in doors if y == south * ry]
        )
        for east, south in _CORNERS
    ]


def _built(plot: Plot, cut: Cut, dice: Dice) -> list[Point]:
    _, _, rx, ry = plot.box
    curved = cut.profile is _ARC
    clear = _clearances(plot, curved=curved)
    choices: dict[str, list[tuple[int, ...]]] = {
        "all": [(0, 1, 2, 3)],
        "end": [(0, 1), (2, 3)] if ry > rx else [(1, 2), (3, 0)],
        "opposite": [(0, 2), (1, 3)],
        "one": [(0,), (1,), (2,), (3,)],
    }
    corners = max(
        dice.shuffled(choices[cut.corners]), key=lambda corners: min(clear[corner] for corner in corners)
    )
    size = min(cut.share * (min(rx, ry) + 0.5), *(clear[corner] for corner in corners))
    if not curved and (size >= 1 or cut.profile is not _BEVEL):
        size = int(size)  # walls keep to the grid
    return _cornered(plot.box, cut.profile, [size * (corner in corners) for corner in range(4)])


def _grown(plot: Plot, shape: Shape, strength: float, dice: Dice) -> list[Point]:
    """A rounded box whose wall wanders inward, except at its doors."""
    _, _, rx, ry = plot.box
    half = min(rx, ry) + 0.5
    radii = [
        min(clear + 0.6, half * (0.5 + 0.5 * dice.fraction() if shape == "cave" else 1)) * min(1, half / 2.2)
        for clear in _clearances(plot, curved=True)
    ]
    wall = _paced(_cornered(plot.box, _ARC[::2], radii), 0.45 if shape == "cave" else 0.3)
    depths = _wander(len(wall), shape, min(1.5, 0.44 * half - 0.2) * strength, dice)
    mouths = [
        (x + x / rx / 2, y + 0.0) if abs(x) == rx else (x + 0.0, y + y / ry / 2) for x, y in _doors(plot)
    ]
    spine_x, spine_y = rx + 0.5 - half, ry + 0.5 - half
    outline = []
    for (x, y), depth in zip(wall, depths, strict=True):
        to_door = min((abs(x - door_x) + abs(y - door_y) for door_x, door_y in mouths), default=9)
        ease = max(0, min(1, (to_door - 0.5) / (1.1 if shape == "cave" else 0.6)))
        out_x, out_y = x - max(-spine_x, min(spine_x, x)), y - max(-spine_y, min(spine_y, y))
        pull = (depth - 0.2) * ease / _length(out_x, out_y)
        outline.append((x - out_x * pull, y - out_y * pull))
    return outline


def _wander(points: int, shape: Shape, deepest: float, dice: Dice) -> list[float]:
    """How far in the wall lies at each point: at random in a cave, and by a pattern in a weird room."""
    waves = max(4, points // {"cave": 4, "lobed": dice.between(8, 11), "whorl": 11}[shape])
    knots = [dice.fraction() for _ in range(waves)]
    depths = []
    for point in range(points):
        wave, part = point * waves // points, point * waves % points / points
        if shape == "cave":
            blend = knots[wave] + (knots[(wave + 1) % waves] - knots[wave]) * part * part * (3 - 2 * part)
            depths.append(deepest * blend * blend + 0.18 * dice.fraction())
        elif shape == "lobed":
            depths.append(deepest * (2 * part - 1) * (2 * part - 1))
        else:
            depths.append(deepest * part * part)
    return depths


def _paced(outline: list[Point], pace: float) -> list[Point]:
    """The same wall, with a point at every pace."""
    points = []
    along = 0.0
    for (x, y), (to_x, to_y) in edges(outline):
        length = _length(to_x - x, to_y - y)
        while along < length:
            points.append((x + (to_x - x) * along / length, y + (to_y - y) * along / length))
            along += pace
        along -= length
    return points
