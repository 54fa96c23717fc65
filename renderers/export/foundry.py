"""A Foundry VTT scene, measured in the pixels of its picture."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import msgspec

from crawl.content.things import FEET_IN_A_SQUARE
from crawl.english import one_line
from crawl.level.model import Cell, Light, Point
from renderers.export.barriers import barriers
from renderers.export.board import Board

_VERSION = "12.324"  # an early build of 12: Foundry migrates older scenes, and refuses newer ones
_BLOCKS = 20
_WALL, _DOOR, _SECRET = 0, 1, 2
_CLOSED, _LOCKED = 0, 2
# Rubble is a secret door, which gives players no handle and lets the GM open it when it is dug out.
_DOORS = {
    "door": (_DOOR, _CLOSED),
    "locked": (_DOOR, _LOCKED),
    "secret": (_SECRET, _CLOSED),
    "rubble": (_SECRET, _CLOSED),
}
_AUTHOR = "splinterExport00"  # a drawing must have one, of 16 characters
_LABEL_WIDTH = 3  # squares

Json = dict[str, Any]


def foundry_scene(board: Board, image_path: str) -> bytes:
    walls, doors = barriers(board.plan)
    segments = [_wall(board, ends, _WALL, _CLOSED) for line in walls for ends in pairwise(line)]
    segments += [_wall(board, door.ends, *_DOORS[door.passage.kind]) for door in doors]
    scene = {
        "name": one_line(board.name) or "Splinter",
        "_stats": {"coreVersion": _VERSION},
        "width": board.pixels[0],
        "height": board.pixels[1],
        "padding": 0,
        "background": {"src": image_path},
        "backgroundColor": "#18161c",
        "grid": {"type": 1, "size": board.square, "distance": FEET_IN_A_SQUARE, "units": "ft"},
        "tokenVision": True,
        "fog": {"exploration": True},
        "environment": {"darknessLevel": 0, "globalLight": {"enabled": False}},
        "walls": [wall for wall in segments if wall["c"][:2] != wall["c"][2:]],
        "lights": [_light(board, light) for light in board.lights()],
        "notes": [],  # a pin is shown to any player who can see its square
        "drawings": [_label(board, *label) for label in _labels(board)],
    }
    return msgspec.json.encode(scene) + b"\n"


def _wall(board: Board, ends: tuple[Point, Point], door: int, state: int) -> Json:
    senses = dict.fromkeys(("move", "sight", "light", "sound"), _BLOCKS)
    return {"c": [*board.pixel(ends[0]), *board.pixel(ends[1])], "door": door, "ds": state, "dir": 0} | senses


def _light(board: Board, light: Light) -> Json:
    x, y = board.pixel(light.at)
    radii = {"dim": light.radius * FEET_IN_A_SQUARE, "bright": light.radius * FEET_IN_A_SQUARE / 2}
    return {"x": x, "y": y, "walls": True, "vision": False, "config": radii | {"color": None}}


def _labels(board: Board) -> Iterator[tuple[str, Cell, float]]:
    """What the GM's map marks and the picture does not, each with its square and its size in squares."""
    for room, _ in board.plan.chambers:
        yield str(room.id), room.label_at, 0.7
        if room.spawn:
            yield f"{one_line(room.base)} base" if room.base else "Spawn", room.spawn, 0.3
        if room.trap and room.trap_at:
            yield f"Trap: {one_line(room.trap.name)}", room.trap_at, 0.3
        if room.port and (room.port.hidden or not room.port.working):
            words = ["hidden"] * room.port.hidden + ["dead"] * (not room.port.working)
            yield f"{' '.join(words).capitalize()} port", room.port.at, 0.3
    for stairs in board.plan.stairs:
        if stairs.beyond:
            yield f"To {stairs.beyond.id}", stairs.at, 0.3


def _label(board: Board, text: str, cell: Cell, size: float) -> Json:
    x, y = board.pixel((cell[0] + 0.5 - _LABEL_WIDTH / 2, cell[1]))
    return {
        "author": _AUTHOR,
        "x": x,
        "y": y,
        "shape": {"type": "r", "width": _LABEL_WIDTH * board.square, "height": board.square},
        "text": text,
        "fontSize": max(8, min(256, round(size * board.square))),
        "textColor": "#cc3e14",
        "strokeWidth": 0,
        "fillType": 0,
        "hidden": True,
        "locked": True,
    }
