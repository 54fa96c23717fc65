"""Levels to draw: a small one built by hand, and generated ones."""

from functools import cache
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from crawl.generate.passes import generate_level
from crawl.level.model import Passage, Recipe
from crawl.level.moment import Moment
from crawl.level.view import gm_view
from renderers.map.geometry import moved
from renderers.map.options import MapOptions
from renderers.map.pages import map_pages
from tests.level import drawn

SMALL = MapOptions(width=500)


def room(number, x, y, **rest):
    """Five squares by five, with its north-west corner at (x, y)."""
    plain = drawn.room(1, id=number, name=f"Room {number}", label_at=(x + 2, y + 2), **rest)
    return replace(plain, cells=tuple(moved(plain.cells, x, y)), outline=tuple(moved(plain.outline, x, y)))


def way(number, a, b, kind, *path, **rest):
    return Passage(id=number, a=a, b=b, kind=kind, ends=(path[0], path[-1]), cells=path[1:-1], **rest)


def level(rooms, passages=(), **rest):
    return replace(drawn.level(), rooms=tuple(rooms), passages=tuple(passages), **rest)


def three_rooms():
    """The spawn, a door east to room 2, and from there an open way south to room 3."""
    return level(
        [room(1, 0, 0, spawn=(1, 1)), room(2, 8, 0), room(3, 8, 7)],
        [
            way(1, 1, 2, "door", (4, 2), (5, 2), (6, 2), (7, 2), (8, 2)),
            way(2, 2, 3, "open", (10, 4), (10, 5), (10, 6), (10, 7)),
        ],
    )


@cache
def generated(seed, **recipe):
    return generate_level(Recipe(seed=seed, **recipe))


def gm(level):
    return gm_view(Moment(level), 0, "GM's map")


def pictures(view, options=SMALL, floor=None):
    return [Image.open(BytesIO(page)) for page in map_pages(view, options, floor)]


def pixels(view, options=SMALL):
    return [(picture.size, picture.convert("RGB").tobytes()) for picture in pictures(view, options)]
