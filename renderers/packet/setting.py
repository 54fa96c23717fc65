"""Setting text as strips, a line each, that can be stacked in columns. Lengths are points.

Text is drawn as it is given, with no markup to escape, and fast enough to try several sizes of type.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from textwrap import wrap
from typing import NamedTuple

from reportlab.lib.colors import Color, white
from reportlab.pdfbase.pdfmetrics import stringWidth

from crawl.english import one_line
from renderers.pen import FAINT, INK, RULE, Box, Face, Pen, font

LEADING = 1.17
_SPACE = re.compile(r" (?!\d+[.,:;)]|(?:GP|EF|stone)[,)])")  # a figure stays on a line with what it counts
_LONGEST_WORD = 24  # characters: anything longer is broken, so that it cannot leave its column


class Run(NamedTuple):
    text: str
    face: Face = ""
    colour: Color = INK


class Strip(NamedTuple):
    height: float
    draw: Callable[[float, float], None] | None = None  # given its left and top; None is a gap
    joined: bool = False  # to the one above, so that a column does not end between them


def height(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stack(strips: Iterable[Strip], left: float, top: float) -> float:
    """Draw them downwards. Gives the height at which they end."""
    for strip in strips:
        if strip.draw:
            strip.draw(left, top)
        top -= strip.height
    return top


def joined(strips: Iterable[Strip]) -> list[Strip]:
    return [strip._replace(joined=True) for strip in strips]


@lru_cache(maxsize=50_000)
def _width(word: str, face: Face) -> float:
    return float(stringWidth(word, font(face), 1))


@lru_cache(maxsize=5_000)
def _words(text: str, face: Face) -> list[tuple[str, float]]:
    """Each with the space after it, and its width at a size of 1."""
    whole = _SPACE.split(one_line(unicodedata.normalize("NFC", text))) if text.strip() else []
    parts = (
        part for word in whole for part in (wrap(word, _LONGEST_WORD) if word[_LONGEST_WORD:] else [word])
    )
    return [(f"{part} ", _width(f"{part} ", face)) for part in parts]


def _lines(runs: Iterable[Run], first: float, rest: float) -> Iterator[list[Run]]:
    """Lines that are no longer than these many ems. Runs are parted by a space."""
    line: list[Run] = []
    room, space = first, _width(" ", "")
    for text, face, colour in runs:
        words = ""
        for word, width in _words(text, face):
            if width - space > room and (line or words):
                yield [*line, Run(words, face, colour)]
                line, words, room = [], "", rest
            words, room = words + word, room - width
        if words:
            line.append(Run(words, face, colour))
    if line:
        yield line


class Setter(NamedTuple):
    """Sets type of one size to one width."""

    pen: Pen
    size: float
    width: float

    def strong(self, text: str) -> Run:
        return Run(text, "Semibold")

    def label(self, text: str) -> Run:
        return Run(text, "Black", self.pen.accent)

    def gap(self, ems: float = 0.28) -> Strip:
        return Strip(self.size * ems)

    def text(self, *runs: Run | str, indent: float = 0, hang: float = 0) -> list[Strip]:
        """A paragraph. `indent` and `hang`, the further indent of its later lines, are in ems."""
        ems = self.width / self.size - indent
        lines = _lines((Run(run) if isinstance(run, str) else run for run in runs), ems, ems - hang)
        return [
            Strip(self.size * LEADING, partial(self._line, line, indent + hang * bool(row)), bool(row))
            for row, line in enumerate(lines)
        ]

    def _line(self, line: list[Run], indent: float, left: float, top: float) -> None:
        text = self.pen.canvas.beginText(left + indent * self.size, top - 0.87 * self.size)
        for words, face, colour in line:
            text.setFont(font(face), self.size)
            text.setFillColor(colour)
            text.textOut(words)
        self.pen.canvas.drawText(text)

    def point(self, *runs: Run | str, indent: float = 0) -> list[Strip]:
        return self.text(self.label("•"), *runs, indent=indent, hang=0.58)

    def read_out(self, *runs: Run | str) -> list[Strip]:
        """On a tint, with a bar beside it."""
        pad = self.gap(0.22)
        lines = self._replace(width=self.width - 3).text(*runs, indent=0.7)
        return self._backed([pad, *joined([*lines, pad])], self.pen.tint(0.075), self.pen.accent, 1.8)

    def ruled(self, strips: list[Strip]) -> list[Strip]:
        """With a grey line down their left, as stat blocks have."""
        return self._backed(strips, None, RULE, 1.2)

    def _backed(self, strips: list[Strip], tint: Color | None, bar: Color, weight: float) -> list[Strip]:
        def draw(strip: Strip, left: float, top: float) -> None:
            band = Box(left, top - strip.height - 0.3, left + self.width, top)  # overlapping, to show no seam
            if tint:
                self.pen.fill(band, tint)
            self.pen.fill(band._replace(right=left + weight), bar)
            stack([strip], left, top)

        return [strip._replace(draw=partial(draw, strip)) for strip in strips]

    def heading(self, text: str, aside: str = "", guide: str = "") -> list[Strip]:
        """Of a section, with any `guide` to it beneath."""

        def draw(left: float, top: float) -> None:
            self.pen.fill(Box(left, top - 16, left + self.width, top), self.pen.accent)
            used = self.pen.write(
                text.upper(), (left + 5, top - 11.5), 10.5, "Black", white, room=self.width - 9
            )
            at, room = (left + self.width - 5, top - 11), self.width - used - 18
            self.pen.write(aside, at, 7.5, "It", white, room=room, align=1)

        return [Strip(20, draw), *self.text(Run(guide, "It", FAINT)), self.gap(0.6 * bool(guide))]

    def title(self, badge: str, text: str, aside: str = "") -> Strip:
        """Of an entry, after its number in a badge."""
        pen, size = self.pen, self.size * 1.27

        def draw(left: float, top: float) -> None:
            right, base = left + self.width, top - size * 0.92
            if badge:
                wide = max(size * 1.5, _width(badge, "Black") * size + 5)
                pen.fill(Box(left, top - size * 1.2, left + wide, top), INK)
                pen.write(badge, (left + wide / 2, base), size, "Black", white, align=0.5)
                left += wide + 4
            used = pen.write(
                one_line(aside), (right, base), self.size * 0.9, "", FAINT, room=self.width / 2, align=1
            )
            pen.write(one_line(text), (left, base), size, "Black", room=right - left - used - 5)

        return Strip(size * 1.2 + 1.5, draw)

    def table(self, rows: Sequence[Sequence[str]], shares: Sequence[float]) -> list[Strip]:
        """A line a row, under the first as a header. Each column has its share of the width."""
        pitch = self.size * 1.36

        def draw(number: int, left: float, top: float) -> None:
            self.pen.rule(left, left + self.width, top - pitch, *(() if number else (self.pen.accent, 0.7)))
            for column, (cell, share) in enumerate(zip(rows[number], shares, strict=True)):
                face: Face = "" if number and column else "Semibold"
                at, room = (left, top - self.size), share * self.width - 3
                self.pen.write(cell, at, self.size, face, INK if number else self.pen.accent, room=room)
                left += share * self.width

        return [Strip(pitch, partial(draw, number), bool(number)) for number in range(len(rows))]
