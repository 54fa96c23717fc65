"""The map of a replay: a first picture of each floor, and then a patch wherever something changes."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from crawl.level.model import Passage, Point, Room
from crawl.level.view import View, seen_view, without_secrets
from crawl.limits import MAX_ROOMS
from crawl.play.history import History
from crawl.play.state import State
from crawl.play.views import played_moment
from renderers.map.geometry import Box
from renderers.replay.beats import Beat, Sides

_MARGIN = 2  # squares round a shape that its rock can reach
_MOST_PATCHES = 60  # on one floor in one beat: more are drawn as one


class Patch(NamedTuple):
    floor: int
    box: Box
    view: View  # all that can show in the box
    explored: frozenset[int] | None  # rooms, on the GM's map: the rest lie in fog
    rebuilt: bool  # or else only the fog has changed
    look: Hashable  # the same for patches that would be drawn alike, fog aside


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
    explored: tuple[bool, ...]


def sight(state: State, sides: Sides) -> tuple[View, frozenset[int] | None]:
    """The map of the moment and, for the GM, the rooms that someone has explored."""
    if sides is None:
        moment = played_moment(state)
        # Without their items, rooms have no keys marked, which would only flicker as they were taken.
        rooms = tuple(replace(moment.rooms[number], items=()) for number in sorted(moment.rooms))
        ways = tuple(moment.passages[number] for number in sorted(moment.passages))
        explored = frozenset(room for known in state.sides.values() for room in known.rooms)
        return View(gm=True, title="", caption="", rooms=rooms, passages=ways), explored
    maps = [known for side, known in state.sides.items() if side in sides]
    ports = {room for known in maps for room in known.ports}
    seen = {number: room for known in maps for number, room in known.rooms.items()}
    passages = {number: way for known in maps for number, way in known.passages.items()}
    visited = (without_secrets(room, port_found=room.id in ports) for room in seen.values())
    return seen_view("", "", visited, passages.values(), built=state.moment.all_rooms), None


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
        rebuilt = {piece[:2] for piece in _differences(before, pieces, "marks")}
        cleared = {piece[:2] for piece in before ^ pieces.keys()} - rebuilt
        patches = [_patch(*place, view, pieces, explored, rebuilt=True) for place in _merged(rebuilt)]
        patches += [_patch(*place, view, pieces, explored, rebuilt=False) for place in _merged(cleared)]
        # After a walk, the players' map also differs by all that they have found.
        stirred: set[tuple[int, Box]] = set()
        if beat.shifted and last and (sides is None or not beat.legs):
            stirred = {piece[:2] for piece in _differences(before, pieces, "build")}
        last, before = now, set(pieces)
        yield Redrawing(patches, sorted(stirred))


def _differences(before: Iterable[_Piece], after: Iterable[_Piece], up_to: str) -> set[tuple[Any, ...]]:
    """The pieces that have come or gone, judged by their fields up to this one."""
    end = _Piece._fields.index(up_to) + 1
    return {piece[:end] for piece in before} ^ {piece[:end] for piece in after}


@lru_cache(maxsize=4 * MAX_ROOMS)
def _box(outline: tuple[Point, ...]) -> Box:
    return Box.around(outline)


def _pieces(view: View, explored: frozenset[int] | None) -> dict[_Piece, Room | Passage]:
    rooms, lit = {room.id: room for room in view.rooms}, explored or ()
    pieces: dict[_Piece, Room | Passage] = {}
    for room in view.rooms:
        marks = room.props, room.port, room.spawn, room.trap_at
        box = _box(room.outline)
        pieces[_Piece(room.floor, box, (room.outline, room.tech), marks, (room.id in lit,))] = room
    for way in view.passages:
        ends = [rooms[end] for end in (way.a, way.b) if end in rooms]
        techs, seen = tuple(room.tech for room in ends), tuple(room.id in lit for room in ends)
        for room in ends:
            squares = way.cells or [way.end_in(room.id)]
            corners = [(x + 1, y + 1) for x, y in squares]
            # Stairs have a label somewhere in their room.
            box = _box((*squares, *corners) if way.cells else room.outline)
            pieces[_Piece(room.floor, box, (way.ends, way.cells, way.kind), techs, seen)] = way
    return pieces


def _merged(places: Iterable[tuple[int, Box]]) -> Iterator[tuple[int, Box]]:
    floors: dict[int, list[Box]] = {}
    for floor, box in sorted(places):
        floors.setdefault(floor, []).append(box.grown(_MARGIN))
    for floor, boxes in floors.items():
        apart: list[Box] = []
        for box in boxes if len(boxes) <= _MOST_PATCHES else [around(boxes)]:
            touching = [other for other in apart if other.meets(box)]
            apart = [other for other in apart if other not in touching] + [around([box, *touching])]
        yield from ((floor, box) for box in apart)


def around(boxes: Iterable[Box]) -> Box:
    return Box.around(corner for box in boxes for corner in (box[:2], box[2:]))


def _patch(
    floor: int,
    box: Box,
    view: View,
    pieces: dict[_Piece, Room | Passage],
    explored: frozenset[int] | None,
    *,
    rebuilt: bool,
) -> Patch:
    reach = box.grown(_MARGIN)
    near = {
        piece: thing for piece, thing in pieces.items() if piece.floor == floor and piece.box.meets(reach)
    }
    ways = {thing.id: thing for thing in near.values() if isinstance(thing, Passage)}
    wanted = {thing.id for thing in near.values() if isinstance(thing, Room)}
    wanted |= {end for way in ways.values() for end in (way.a, way.b)}
    rooms = tuple(room for room in view.rooms if room.id in wanted)
    part = replace(view, rooms=rooms, passages=tuple(ways.values()))
    look = floor, box, frozenset(piece._replace(explored=()) for piece in near)
    return Patch(floor, box, part, None if explored is None else explored & wanted, rebuilt, look)
