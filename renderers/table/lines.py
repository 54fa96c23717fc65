"""A line of text, with what kind of line it is, so that each front end can dress it in its own way."""

from typing import Literal, NamedTuple

Tone = Literal[
    "plain",
    "heading",
    "read",  # to be read out
    "alarm",
    "dice",  # the workings: at the table, but left out of a replay unless asked for
    "fixed",  # columns, which must not be wrapped
]


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"
    secret: bool = False  # for the GM alone


GAP = Line("")


def columns(rows: list[list[str]]) -> list[Line]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        Line("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(), "fixed")
        for row in rows
    ]
