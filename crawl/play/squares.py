"""Standing and moving on a room's 5-foot squares."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from crawl.errors import RefusedError
from crawl.level.geometry import spread
from crawl.level.model import Cell, Room
from crawl.play.actors import Actor
from crawl.play.state import State

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def distance(here: Cell, there: Cell) -> int:
    across, down = abs(here[0] - there[0]), abs(here[1] - there[1])
    return across if across > down else down


def nearest_free(state: State, actor: Actor, near: Cell, taken: set[Cell] | None = None) -> Cell:
    """The closest square with nobody on it and, if possible, no furniture. A full room is shared."""
    room = state.room_of(actor)
    if taken is None:
        taken = {other.square for other in state.present(room.id) if other is not actor}
    furnished = {cell for prop in room.props for cell in prop.cells}
    return min(room.cells, key=lambda cell: (cell in taken, distance(cell, near) + (cell in furnished), cell))


def walk(state: State, actor: Actor, *, past_foes: bool = False) -> Iterator[tuple[Cell, int]]:
    """Each square that an actor could stop on, nearest first, with its steps. Only friends can be passed."""
    floor = set(state.room_of(actor).cells)
    others = [other for other in state.present(actor.room) if other is not actor and other.able]
    if not past_foes:
        floor -= {other.square for other in others if actor.is_foe(other)}
    taken = {other.square for other in others} - {actor.square}

    def beside(cell: Cell) -> list[Cell]:
        return [there for east, south in _STEPS if (there := (cell[0] + east, cell[1] + south)) in floor]

    return (found for found in spread([actor.square], beside) if found[0] not in taken)


def corner(room: Room) -> Cell:
    return min(x for x, _ in room.cells), min(y for _, y in room.cells)


def square_name(room: Room, square: Cell) -> str:
    """Columns are lettered from the west, and rows numbered from the north."""
    west, north = corner(room)
    return f"{ascii_uppercase[(square[0] - west) % 26]}{square[1] - north + 1}"


def read_square(room: Room, text: str) -> Cell | None:
    """The square with this name, or None if the text is not the name of a square at all."""
    if not re.fullmatch(r"[a-z][0-9]{1,2}", text, re.I | re.A):
        return None
    for cell in room.cells:
        if square_name(room, cell) == text.upper():
            return cell
    raise RefusedError(f"This room has no square {text.upper()}. `look` shows its squares.")
