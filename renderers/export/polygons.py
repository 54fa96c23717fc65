"""Joining, cutting and growing polygons. Clipper works in whole numbers, here thousandths of a square."""

from collections.abc import Iterable

import pyclipper

from crawl.level.model import Point
from renderers.map.geometry import Points

_UNITS = 1000
_SMOOTHED = 8  # units: a corner that stands out less than this is not worth a wall of its own


def joined(polygons: Iterable[Points]) -> list[list[Point]]:
    """The edges of the ground that they cover, those of any islands included."""
    return _clip(pyclipper.CT_UNION, polygons, [])


def shared(polygon: Points, other: Points) -> list[list[Point]]:
    return _clip(pyclipper.CT_INTERSECTION, [polygon], [other])


def without(polygon: Points, other: Points) -> list[list[Point]]:
    return _clip(pyclipper.CT_DIFFERENCE, [polygon], [other])


def swollen(polygon: Points, by: float) -> list[Point]:
    """Grown on every side, and never folded over itself, however sharp its corners."""
    offset = pyclipper.PyclipperOffset()
    offset.AddPath(_whole(polygon), pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    outer = max(offset.Execute(by * _UNITS), key=pyclipper.Area)
    return _in_squares(pyclipper.CleanPolygon(outer, _SMOOTHED))


def _clip(operation: int, subjects: Iterable[Points], others: Iterable[Points]) -> list[list[Point]]:
    clipper = pyclipper.Pyclipper()
    for polygons, role in ((subjects, pyclipper.PT_SUBJECT), (others, pyclipper.PT_CLIP)):
        for polygon in polygons:
            clipper.AddPath(_whole(polygon), role)
    return [_in_squares(ring) for ring in clipper.Execute(operation, *[pyclipper.PFT_NONZERO] * 2)]


def _whole(polygon: Points) -> list[tuple[int, int]]:
    return [(round(x * _UNITS), round(y * _UNITS)) for x, y in polygon]


def _in_squares(ring: list[list[int]]) -> list[Point]:
    return [(x / _UNITS, y / _UNITS) for x, y in ring]
