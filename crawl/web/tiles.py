"""A view as square pictures, each named for what is on it, so that a move redraws only what it changes."""

import asyncio
from collections import OrderedDict, defaultdict, deque
from collections.abc import Iterator
from hashlib import blake2b
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from PIL import Image, ImageDraw

from crawl.level.model import Cell, Point
from renderers.map.canvas import Canvas
from renderers.map.floors import draw_floor
from renderers.map.geometry import Box, grown
from renderers.map.inks import WHITE
from renderers.map.marks import Label, annotate, draw_notes
from renderers.map.plan import Plan

SQUARES = 10  # along a tile's side
PIXELS = 44  # to the square
_BATCH = 3  # tiles this near are drawn together, since they share rooms
_KEPT_TILES = 1500
_KEPT_CHARTS = 8
_SPILL = 1  # squares beyond a shape's box that its rock may reach
_WALL = 0.34  # squares round a floor that stay lit
_NIGHT = [round((WHITE - tone) * 0.36) for tone in range(256)]
_LAMPLIGHT = 0.9  # of the paper's brightness


class Tile(NamedTuple):
    plan: Plan
    box: Box


class Atlas:
    """One audience's tiles. It can give out no picture but of the plans that were charted for it."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._charts: deque[dict[str, Tile]] = deque(maxlen=_KEPT_CHARTS)
        self._drawn: OrderedDict[str, bytes] = OrderedDict()
        self._numbers: dict[tuple[str, ...], list[Label]] = {}  # by the names of a floor's tiles
        self._drawing = Lock()
        self.queue = asyncio.Lock()  # where requests wait for a drawing, without a thread each

    def chart(self, floors: dict[int, Plan], origin: Cell = (0, 0)) -> list[dict[str, Any]]:
        """Each floor's extent and tiles, measured from the origin. Nothing is drawn until it is asked for."""
        chart, listed = {}, []
        for number, plan in floors.items():
            tiles = []
            for box, contents in _contents(plan, origin).items():
                label = msgspec.json.encode([box, contents])
                name = blake2b(label, key=self._secret, digest_size=12).hexdigest()
                chart[name] = Tile(plan, box)
                tiles.append([*measured(box[:2], origin), SQUARES, name])
            extent = [*measured(plan.box[:2], origin), *measured(plan.box[2:], origin)]
            reserved = [[measured(point, origin) for point in shape.outline] for shape in plan.growing]
            listed.append({"floor": number, "box": extent, "tiles": tiles, "reserved": reserved})
        self._charts.appendleft(chart)
        return listed

    def number_places(self, floors: dict[int, Plan], listed: list[dict[str, Any]]) -> dict[int, Point]:
        """Where these charted floors have each room's number. Most moves change no floor, or only one."""
        found = {}
        for floor in listed:
            plan, names = floors[floor["floor"]], tuple(tile[-1] for tile in floor["tiles"])
            found[names] = self._numbers.get(names) or annotate(plan, plan.box).numbers
        self._numbers = found
        return {int(words.text): at for numbers in found.values() for words, at in numbers}

    def ready(self, name: str) -> bytes | None:
        return self._drawn.get(name)

    def png(self, name: str) -> bytes | None:
        with self._drawing:
            chart = next((chart for chart in list(self._charts) if name in chart), None)
            if chart and name not in self._drawn:
                plan, near = chart[name].plan, chart[name].box.grown(_BATCH * SQUARES)
                batch = {
                    other: tile.box
                    for other, tile in chart.items()
                    if other not in self._drawn and tile.plan is plan and tile.box.meets(near)
                }
                self._drawn.update(_draw(plan, batch))
                while len(self._drawn) > _KEPT_TILES:
                    self._drawn.popitem(last=False)
            return self._drawn.get(name)


def measured(point: Point, origin: Cell) -> Point:
    return round(point[0] - origin[0], 2), round(point[1] - origin[1], 2)


def _contents(plan: Plan, origin: Cell) -> dict[Box, list[object]]:
    tiles: dict[Box, list[object]] = defaultdict(list)
    for box, looks in _pieces(plan):
        left, top, right, bottom = box.grown(_SPILL)
        digest = blake2b(msgspec.json.encode(looks), digest_size=12).digest()
        for y in range(top - (top - origin[1]) % SQUARES, bottom, SQUARES):
            for x in range(left - (left - origin[0]) % SQUARES, right, SQUARES):
                tiles[Box(x, y, x + SQUARES, y + SQUARES)].append(digest)
    return tiles


def _pieces(plan: Plan) -> Iterator[tuple[Box, object]]:
    """Each thing on a floor, with all that decides how it is drawn."""
    moving = {passage for shift in plan.coming if shift.room is None for passage in shift.passages}
    for room, shape in plan.chambers:
        stairs = [
            (one.at, one.climb, one.beyond and (one.beyond.floor, one.beyond.id * plan.gm))
            for one in plan.stairs
            if one.room == room.id
        ]
        shifts = [(shift.kind, shift.ground) for shift in plan.coming if shift.room == room.id]
        keys = [(way.a, way.b) for way in plan.keys.get(room.id, ())]
        # A players' view numbers its rooms afresh each time, and draws no number.
        drawn = replace(room, id=room.id * plan.gm, items=(), creatures=())
        yield shape.box, (shape, drawn, stairs, shifts, keys)
    for way in plan.corridors:
        yield way.shape.box, (way[1:], way.passage.kind, way.passage.id in moving)
    yield from ((shape.box, (shape, plan.growing_times)) for shape in plan.reserved)


def _draw(plan: Plan, boxes: dict[str, Box]) -> Iterator[tuple[str, bytes]]:
    window = Box.around(corner for box in boxes.values() for corner in (box[:2], box[2:]))
    plan = plan.within(window.grown(_SPILL))
    canvas = draw_floor(plan, window, PIXELS)
    _darken_the_rock(canvas, plan)
    draw_notes(canvas, annotate(plan, plan.box))
    picture = canvas.picture("colour")
    picture.putpalette([round(channel * _LAMPLIGHT) for channel in picture.getpalette() or ()])
    for name, box in boxes.items():
        file = BytesIO()
        picture.crop((*canvas.pixel(box[:2]), *canvas.pixel(box[2:]))).save(file, "PNG", compress_level=1)
        yield name, file.getvalue()


def _darken_the_rock(canvas: Canvas, plan: Plan) -> None:
    """Outside the walls, ink and paper change places: a white page would glare in a dim room."""
    outside = Image.new("1", canvas.tone.size, 1)
    pen = ImageDraw.Draw(outside)
    for shape in plan.shapes:
        pen.polygon([canvas.pixel(point) for point in grown(shape.outline, _WALL)], 0)
    canvas.tone.paste(canvas.tone.point(_NIGHT), mask=outside)
