"""The map of a replay: a first picture of each floor, and then a patch wherever something changes."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image, ImageDraw

from crawl.level.model import Passage, Room
from crawl.level.view import View, seen_view, without_secrets
from crawl.play.history import History
from crawl.play.state import State
from crawl.play.views import played_moment
from renderers.map.canvas import Canvas
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Box, grown
from renderers.map.inks import STEPS, WHITE, Hue
from renderers.map.marks import annotate, draw_notes
from renderers.map.plan import Plan, plans
from renderers.replay.beats import Beat, Sides

_MARGIN = 2  # squares round a shape that its rock can reach
_MOST_PATCHES = 8  # on one floor in one beat: more are drawn as one
_FOG = [round(WHITE - (WHITE - tone) * 0.36) for tone in range(256)]
_CLEARED = 0.8  # squares of fog that lift round a room


class Patch(NamedTuple):
    floor: int
    box: Box
    view: View  # all that can show in the box
    explored: frozenset[int] | None  # rooms, on the GM's map: the rest lie in fog


class Redrawing(NamedTuple):
    """What one beat does to the map."""

    patches: list[Patch]
    stirred: list[tuple[int, Box]]  # where the level has shifted, each with its floor


class _Piece(NamedTuple):
    """A room or a passage, by all that decides how it is drawn. A players' room has no lasting number."""

    floor: int
    box: Box
    build: Hashable
    marks: Hashable


def sight(state: State, sides: Sides) -> tuple[View, frozenset[int] | None]:
    """The map of the moment and, for the GM, the rooms that someone has explored."""
    if sides is None:
        moment = played_moment(state)
        rooms = tuple(moment.rooms[number] for number in sorted(moment.rooms))
        ways = tuple(replace(moment.passages[number], key_room=None) for number in sorted(moment.passages))
        explored = frozenset(room for known in state.sides.values() for room in known.rooms)
        return View(gm=True, title="", caption="", rooms=rooms, passages=ways), explored
    maps = [known for side, known in state.sides.items() if side in sides]
    ports = {room for known in maps for room in known.ports}
    seen = {number: room for known in maps for number, room in known.rooms.items()}
    passages = {number: way for known in maps for number, way in known.passages.items()}
    visited = (without_secrets(room, port_found=room.id in ports) for room in seen.values())
    return seen_view("", "", visited, passages.values()), None


def redrawings(history: History, run: Sequence[Beat], sides: Sides) -> Iterator[Redrawing]:
    """Play the game through again, and compare the map at each beat with that at the last."""
    events, done = history.rerun(), 0
    last, before = None, set[_Piece]()
    for beat in run:
        for _ in islice(events, beat.events - done):
            pass
        done = beat.events
        view, explored = now = sight(history.state, sides)
        if now == last:
            yield Redrawing([], [])
            continue
        pieces = _pieces(view, explored)
        changed, stirred = before ^ pieces.keys(), []
        if beat.shifted and last and (sides is None or not beat.legs):
            built = {piece[:3] for piece in before} ^ {piece[:3] for piece in pieces}
            stirred = sorted({piece[:2] for piece in built})
        last, before = now, set(pieces)
        yield Redrawing([_patch(*place, view, pieces, explored) for place in _places(changed)], stirred)


def _pieces(view: View, explored: frozenset[int] | None) -> dict[_Piece, Room | Passage]:
    rooms, lit = {room.id: room for room in view.rooms}, explored or ()
    pieces: dict[_Piece, Room | Passage] = {}
    for room in view.rooms:
        marks = room.props, room.port, room.spawn, room.trap_at, room.id in lit
        pieces[_Piece(room.floor, Box.around(room.outline), (room.outline, room.tech), marks)] = room
    for way in view.passages:
        ends = [rooms[end] for end in (way.a, way.b) if end in rooms]
        looks = tuple((room.tech, room.id in lit) for room in ends)
        for room in ends:
            squares = way.cells or [way.end_in(room.id)]
            # A door may stand in a room's wall, and stairs have a label somewhere in their room.
            corners = [(x + 1, y + 1) for x, y in squares]
            box = Box.around([*squares, *corners] if way.cells else room.outline)
            pieces[_Piece(room.floor, box, (way.ends, way.cells, way.kind), looks)] = way
    return pieces


def _places(changed: Iterable[_Piece]) -> Iterator[tuple[int, Box]]:
    floors: dict[int, list[Box]] = {}
    for floor, box in sorted({piece[:2] for piece in changed}):
        floors.setdefault(floor, []).append(box.grown(_MARGIN))
    for floor, boxes in floors.items():
        apart: list[Box] = []
        for box in boxes:
            touching = [other for other in apart if other.meets(box) or len(apart) > _MOST_PATCHES]
            apart = [other for other in apart if other not in touching] + [around([box, *touching])]
        yield from ((floor, box) for box in apart)


def around(boxes: Iterable[Box]) -> Box:
    return Box.around(corner for box in boxes for corner in (box[:2], box[2:]))


def _patch(
    floor: int, box: Box, view: View, pieces: dict[_Piece, Room | Passage], explored: frozenset[int] | None
) -> Patch:
    reach = box.grown(_MARGIN)
    near = [thing for piece, thing in pieces.items() if piece.floor == floor and piece.box.meets(reach)]
    ways = {thing.id: thing for thing in near if isinstance(thing, Passage)}
    wanted = {thing.id for thing in near if isinstance(thing, Room)}
    wanted |= {end for way in ways.values() for end in (way.a, way.b)}
    rooms = tuple(room for room in view.rooms if room.id in wanted)
    part = replace(view, rooms=rooms, passages=tuple(ways.values()))
    return Patch(floor, box, part, None if explored is None else explored & wanted)


def paint(patch: Patch, scale: int) -> Image.Image:
    """In the map's own palette."""
    plan = plans(patch.view).get(patch.floor) or Plan(patch.floor, patch.view.gm)
    canvas = draw_floor(plan, patch.box, scale)
    if scale >= MIN_DETAILED:
        draw_notes(canvas, annotate(plan, plan.box))
    if patch.explored is not None:
        _fog(canvas, plan, patch.explored)
    return canvas.picture("colour")


def _fog(canvas: Canvas, plan: Plan, explored: Collection[int]) -> None:
    """Where nobody has been, the map is pale and grey."""
    clear = [shape for room, shape in plan.chambers if room.id in explored]
    clear += [way.shape for way in plan.corridors if way.passage.a in explored and way.passage.b in explored]
    fog = Image.new("1", canvas.tone.size, 1)
    for shape in clear:
        ImageDraw.Draw(fog).polygon([canvas.pixel(point) for point in grown(shape.outline, _CLEARED)], 0)
    canvas.tone.paste(canvas.tone.point(_FOG), mask=fog)
    canvas.hue.paste(Hue.PLAIN * STEPS, mask=fog)
