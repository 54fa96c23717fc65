"""Turning a film's patches into pixels, which are indexes into the map's palette."""

from collections.abc import Collection, Hashable, Mapping

from PIL import Image, ImageChops, ImageDraw

from renderers.map.canvas import Canvas
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Box, grown
from renderers.map.inks import STEPS, WHITE, Hue
from renderers.map.marks import annotate, draw_notes
from renderers.map.plan import Plan, plans
from renderers.replay.patches import Patch

_CLEARED = 0.8  # squares of fog that lift round a room


def index(tone: int, hue: Hue = Hue.PLAIN) -> int:
    return hue * STEPS + round(tone * (STEPS - 1) / WHITE)


_STEP = [index(tone, Hue(0)) for tone in range(256)]
# Where nobody has been, the map is pale and grey.
_FOGGED = [index(round(WHITE * (0.62 + 0.38 * (colour % STEPS) / (STEPS - 1)))) for colour in range(256)]


def indexes(canvas: Canvas) -> Image.Image:
    """In mode L, which can be pasted and compared with no conversion."""
    return ImageChops.add_modulo(canvas.tone.point(_STEP), canvas.hue)


class Painter:
    """Keeps each floor as it is without fog, so that lifting the fog draws nothing anew."""

    def __init__(self, frames: Mapping[int, Box], scale: int) -> None:
        self.frames, self.scale = frames, scale
        self._drawn: dict[Hashable, Image.Image] = {}  # a level's shifts come round again
        self._clear = {
            floor: Image.new("L", (box.width * scale, box.height * scale), index(WHITE))
            for floor, box in frames.items()
        }

    def paint(self, patch: Patch) -> Image.Image:
        """Patches must come in the film's order."""
        plan = plans(patch.view).get(patch.floor) or Plan(patch.floor, patch.view.gm)
        frame, clear = self.frames[patch.floor], self._clear[patch.floor]
        left, top, right, bottom = (
            (side - start) * self.scale for side, start in zip(patch.box, frame[:2] * 2, strict=True)
        )
        if patch.rebuilt:
            if patch.look not in self._drawn:
                self._drawn[patch.look] = self._draw(plan, patch.box)
            clear.paste(self._drawn[patch.look], (left, top))
        picture = clear.crop((left, top, right, bottom))
        if patch.explored is not None:
            picture.paste(picture.point(_FOGGED), mask=self._fog(plan, patch.box, patch.explored))
        return picture

    def _draw(self, plan: Plan, box: Box) -> Image.Image:
        canvas = draw_floor(plan, box, self.scale)
        if self.scale >= MIN_DETAILED:
            draw_notes(canvas, annotate(plan, plan.box))
        return indexes(canvas)

    def _fog(self, plan: Plan, box: Box, explored: Collection[int]) -> Image.Image:
        shapes = [shape for room, shape in plan.chambers if room.id in explored]
        shapes += [way.shape for way in plan.corridors if {way.passage.a, way.passage.b} <= {*explored}]
        scale = self.scale
        fog = Image.new("1", (box.width * scale, box.height * scale), 1)
        for shape in shapes:
            edge = grown(shape.outline, _CLEARED)
            corners = [
                (round(x * scale) - box.left * scale, round(y * scale) - box.top * scale) for x, y in edge
            ]
            ImageDraw.Draw(fog).polygon(corners, 0)
        return fog
