"""A floor's architecture at a given number of pixels to the square, with nothing written on it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageChops

from renderers.map.canvas import Canvas, Stamp, Stroke, make_stamp, silhouette
from renderers.map.geometry import Box, Points, Station, dashes, grown, turned
from renderers.map.glyphs import art, glyph_stamp, language, prop_stamp
from renderers.map.ground import Grid, draw_rock, paving
from renderers.map.inks import BAND, FLOOR, INK, VIVID, Hue
from renderers.map.plan import Plan, Shape
from renderers.map.walls import FACE, solid, wall

MIN_DETAILED = 6  # pixels to the square, below which texture is only mud
_KEPT_UP_TO = 48  # pixels to the square, above which walls take too much memory to keep
_SHADOW = 0.2  # its width in squares
_SHADOW_STRENGTH = 36


def draw_floor(plan: Plan, window: Box, scale: float, *, grid: Grid = "dotted") -> Canvas:
    """The squares of `window`. From MIN_DETAILED up, `scale` must be whole, for paving to line up."""
    canvas = Canvas((round(window.width * scale), round(window.height * scale)), scale, window[:2])
    plan = plan.within(window.grown(1))
    if scale < MIN_DETAILED:
        _draw_plainly(canvas, plan)
        return canvas
    draw_rock(canvas, plan.shapes)
    _draw_reserved(canvas, plan.reserved)
    _draw_walls(canvas, plan)
    _pave(canvas, plan.shapes, grid)
    for spots in plan.advancing_walls():
        canvas.draw(_advancing(spots), Hue.SHIFT)
    for chamber in plan.chambers:
        for prop in chamber.room.props:
            middle, size = chamber.tuck(prop.at, prop.width, prop.height)
            canvas.press(prop_stamp(prop, chamber.room.tech, scale * size), middle)
    for passage, shape, at, turn, unexplored in plan.corridors:
        if unexplored:  # an arrow, through the wall that would otherwise close the stub
            ((dx, dy),) = turned([(0, 0.64)], turn)
            arrow = glyph_stamp(art("marks")["unexplored"]["glyph"], scale, Hue.PLAIN, turn)
            canvas.press(arrow, (at[0] + dx, at[1] + dy))
        canvas.press(doorway(passage.kind, shape.tech, scale, turn), at)
    return canvas


def doorway(kind: str, tech: int, scale: float, turn: int = 0) -> Stamp:
    """Jambs, and a door if there is one. Locks, secrets and rubble are marks, drawn over them."""
    words = language(tech)
    glyph = f"{words['jambs']}; {words['leaf']}" if kind in ("door", "locked") else words["jambs"]
    return glyph_stamp(glyph, scale, Hue(tech), turn)


def _draw_plainly(canvas: Canvas, plan: Plan) -> None:
    for shape in plan.shapes:
        canvas.draw([solid(grown(shape.outline, 0.3))])
    for shape in plan.shapes:
        canvas.draw([solid(shape.outline, BAND)], Hue(shape.tech))


def _draw_reserved(canvas: Canvas, shapes: Sequence[Shape]) -> None:
    """Ground where shifts will build, as ghosts beneath all that stands."""
    for shape in shapes:
        edge = [Stroke(dash, line=VIVID, weight=0.055) for dash in dashes(shape.outline, 0.45)]
        canvas.draw([solid(shape.outline, FLOOR), *edge], Hue.SHIFT)


def _advancing(spots: list[Station]) -> list[Stroke]:
    """Dashes where a wall will stand, and arrowheads behind them."""
    arrows = [solid([s.at(-0.14, 0.36), s.at(0.14, 0.36), s.at(0, 0.1)], VIVID) for s in spots[1::4]]
    return arrows + [Stroke([s.at(-0.12, 0), s.at(0.12, 0)], line=VIVID, weight=0.06) for s in spots]


def _wall_stamp(outline: Points, tech: int, scale: float) -> Stamp:
    return make_stamp(wall(outline, tech), scale, Hue(tech))


_kept_wall = lru_cache(maxsize=96)(_wall_stamp)  # each move redraws the rooms round the new one


def _draw_walls(canvas: Canvas, plan: Plan) -> None:
    stamp = _kept_wall if canvas.scale <= _KEPT_UP_TO else _wall_stamp
    for shape in plan.shapes:
        canvas.press(stamp(shape.outline, shape.tech, canvas.scale))
    # A corridor's face goes on last, to close the ends of the wall that it breaks through.
    for corridor in plan.corridors:
        corner, mask = silhouette(grown(corridor.shape.outline, FACE), canvas.scale)
        canvas.tone.paste(INK, canvas.pixel((0, 0), corner), mask)


def _pave(canvas: Canvas, shapes: Sequence[Shape], grid: Grid = "dotted") -> None:
    """Lay every floor, then the shadow of the north and west walls."""
    reach = round(_SHADOW * canvas.scale)
    floors, lit = Image.new("L", canvas.tone.size), Image.new("L", canvas.tone.size)
    for shape in shapes:
        corner, mask = silhouette(shape.outline, canvas.scale)
        canvas.tile(paving(shape.tech, shape.pattern, canvas.scale, grid), corner, mask)
        canvas.tint(grown(shape.outline, 0.05), Hue(shape.tech))
        x, y = canvas.pixel((0, 0), corner)
        floors.paste(_SHADOW_STRENGTH, (x, y), mask)
        lit.paste(_SHADOW_STRENGTH, (x + reach, y + reach), mask)
    canvas.tone.paste(INK, mask=ImageChops.subtract(floors, lit))


@lru_cache(maxsize=6)
def draw_swatch(tech: int, pattern: int, pixels: float, map_scale: float) -> Canvas:
    """The corner of a room, as a sample of a tech level's drawing language."""
    outline = [(1.0, 1.0), (4.0, 1.0), (4.0, 4.0), (1.0, 4.0)]
    shape = Shape.of(outline, tech, pattern)
    # The map's own scale where that suits, since its stamps are already made.
    scale = max(1, round(min(max(map_scale, pixels / 3.2), pixels / 2.4)))
    canvas = Canvas((round(pixels),) * 2, scale)
    draw_rock(canvas, [shape])
    canvas.draw(wall(outline, tech), Hue(tech))
    _pave(canvas, [shape])
    return canvas
