"""Universal VTT: one JSON file of walls, doors, lights and the picture, measured in squares."""

from base64 import b64encode
from math import atan2, dist, pi
from typing import Any

import msgspec

from crawl.level.model import Point
from renderers.export.barriers import Door, barriers
from renderers.export.board import Board

_FORMAT = 0.3
_LAMPLIGHT = "fffff0d8"  # alpha first. Owlbear reads the first six digits, which are a warm white too
_OVERLAP = 0.02  # squares


def universal_vtt(board: Board, image: bytes, *, secret_doors: bool) -> bytes:
    """The format has no secret door, so each is a wall of its own or, with `secret_doors`, a plain door."""
    walls, doors = barriers(board.plan)
    hidden = [door for door in doors if door.passage.kind == "secret" and not secret_doors]
    document = {
        "format": _FORMAT,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": board.window.width, "y": board.window.height},
            "pixels_per_grid": board.square,
        },
        "line_of_sight": [[_point(board, at) for at in line] for line in [*walls, *map(_as_wall, hidden)]],
        "objects_line_of_sight": [],
        "portals": [_portal(board, door) for door in doors if door not in hidden],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {
                "position": _point(board, light.at),
                "range": light.radius,
                "intensity": 1,
                "color": _LAMPLIGHT,
                "shadows": True,
            }
            for light in board.lights()
        ],
        "image": b64encode(image).decode(),
    }
    return msgspec.json.encode(document) + b"\n"


def _point(board: Board, point: Point) -> dict[str, float]:
    return dict(zip("xy", board.place(point), strict=True))


def _as_wall(door: Door) -> list[Point]:
    """A little longer than its gap, so that no importer joins it to its neighbours."""
    (x, y), (to_x, to_y) = door.ends
    dx, dy = ((b - a) * _OVERLAP / dist(*door.ends) for a, b in zip(*door.ends, strict=True))
    return [(x - dx, y - dy), (to_x + dx, to_y + dy)]


def _portal(board: Board, door: Door) -> dict[str, Any]:
    (x, y), (to_x, to_y) = ends = [board.place(end) for end in door.ends]
    return {
        "position": {"x": round((x + to_x) / 2, 4), "y": round((y + to_y) / 2, 4)},
        "bounds": [{"x": east, "y": south} for east, south in ends],
        "rotation": round(atan2(to_y - y, to_x - x) % (2 * pi), 6),
        "closed": True,  # importers read an open one as a window
        "freestanding": False,
    }
