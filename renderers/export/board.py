"""One floor as a virtual tabletop shows it to players: a picture in whole squares, with no GM's mark."""

from dataclasses import dataclass, replace

import msgspec

from crawl.english import listed
from crawl.errors import SplinterError
from crawl.level.model import Light, Point
from crawl.level.view import View, without_secrets
from crawl.limits import MAX_MEGAPIXELS
from renderers.export.polygons import swollen, without
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Box, Points, centre, encloses, turned
from renderers.map.marks import annotate, draw_notes
from renderers.map.options import Style
from renderers.map.plan import Corridor, Plan, Shape, plans

USUAL_SQUARE = 100  # pixels: the only size that every release of dd-import lines up
SMALLER_SQUARES = (70, 50)
LONGEST_SIDE = 8192  # pixels: the texture limit of some graphics cards
_BEHIND_THE_WALL = 0.58  # squares from a room's floor, which clears the thickest wall
_SECRET_LEAF = 0.3  # squares beyond the usual place of a door


@dataclass(frozen=True)
class Board:
    name: str
    plan: Plan  # with its secrets, for the walls, the doors and the GM's labels
    shown: Plan
    window: Box
    square: int  # pixels

    @property
    def pixels(self) -> tuple[int, int]:
        return self.window.width * self.square, self.window.height * self.square

    def place(self, point: Point) -> Point:
        """In squares from the picture's corner."""
        return round(point[0] - self.window.left, 3), round(point[1] - self.window.top, 3)

    def pixel(self, point: Point) -> tuple[int, int]:
        x, y = self.place(point)
        return round(x * self.square), round(y * self.square)

    def lights(self) -> list[Light]:
        """A light that an advancing wall has passed over moves to the floor that is left."""
        lights = []
        for room, shape in self.plan.chambers:
            inner = swollen(shape.outline, -0.1)
            left = [light for light in room.lights if encloses(inner, light.at)]
            lights += left or [Light(centre(room.label_at), light.radius) for light in room.lights[:1]]
        return lights

    def png(self, style: Style) -> bytes:
        canvas = draw_floor(self.shown, self.window, self.square, grid=False)
        if self.square >= MIN_DETAILED:
            draw_notes(canvas, annotate(self.shown, self.window))
        return canvas.png(style, self.square)


def boards(view: View, floor: int | None, square: int | None) -> list[Board]:
    """Every floor, or one. Without a size of square, each gets the largest that is sure to load."""
    view = msgspec.structs.replace(view, tokens=(), coming=(), reserved_rooms=(), reserved_passages=())
    floors, shown = plans(view), plans(_unmarked(view))
    if floor is not None and floor not in floors:
        raise SplinterError(f"This map has no floor {floor}. Choose {listed(floors, 'or')}.")
    made = []
    for number in floors if floor is None else [floor]:
        name = view.title if list(floors) == [1] else f"{view.title}, floor {number}"
        window = floors[number].box.grown(1)
        picture = _walled_up(shown[number]) if view.gm else shown[number]
        made.append(Board(name, floors[number], picture, window, _square(window, square)))
    return made


def _square(window: Box, chosen: int | None) -> int:
    longest = max(window.width, window.height)
    fitting = (size for size in (USUAL_SQUARE, *SMALLER_SQUARES) if size * longest <= LONGEST_SIDE)
    square = chosen or next(fitting, SMALLER_SQUARES[-1])
    most = int((MAX_MEGAPIXELS * 1_000_000 / window.width / window.height) ** 0.5)
    if square > most:
        raise SplinterError(
            f"At {square} pixels a square, a floor of {window.width} by {window.height} squares is over the "
            f"limit of {MAX_MEGAPIXELS} megapixels. Try --square {most} or less, or a level with more floors."
        )
    return square


def _unmarked(view: View) -> View:
    """A lock does not show. A players' view has been stripped already, and keeps what they have found."""
    if not view.gm:
        return view
    ways = (
        msgspec.structs.replace(way, kind="door" if way.kind == "locked" else way.kind, key_room=None)
        for way in view.passages
    )
    rooms = map(without_secrets, view.rooms)
    return View(gm=False, title=view.title, caption="", rooms=tuple(rooms), passages=tuple(ways))


def _walled_up(plan: Plan) -> Plan:
    rooms = {room.id: shape.outline for room, shape in plan.chambers}
    return replace(
        plan,
        corridors=[
            _behind_the_wall(way, rooms[way.passage.a]) if way.passage.kind == "secret" else way
            for way in plan.corridors
        ],
    )


def _behind_the_wall(way: Corridor, room: Points) -> Corridor:
    """A secret way stops short of its near room, at a door that shows only from the far side."""
    outline = max(without(way.shape.outline, swollen(room, _BEHIND_THE_WALL)), key=_extent)
    ((dx, dy),) = turned([(0, _SECRET_LEAF)], way.door_turn)
    return way._replace(
        passage=msgspec.structs.replace(way.passage, kind="door"),
        shape=Shape.of(outline, way.shape.tech),
        door_at=(way.door_at[0] + dx, way.door_at[1] + dy),
    )


def _extent(polygon: Points) -> float:
    return sum(max(axis) - min(axis) for axis in zip(*polygon, strict=True))
