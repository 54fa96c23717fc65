"""The first page: the hook, the mode's rules and the zones, with the GM's map made a little smaller."""

from math import inf
from typing import NamedTuple

from crawl.english import counted
from crawl.gametime import span
from crawl.level.model import Level
from crawl.level.moment import Moment
from crawl.level.view import View
from renderers.key_rules import LevelRules
from renderers.lore import story_notes
from renderers.map.geometry import Box as Squares
from renderers.map.legend import HEADER, MARGIN
from renderers.map.pages import SMALLEST_NUMBER, Page, inked, lay_out, page_notes
from renderers.notes import level_notes, options_line
from renderers.packet.book import Book
from renderers.packet.rooms import zones
from renderers.packet.setting import Run, Setter, Strip, height, stack
from renderers.pen import FAINT, INK, Box
from renderers.pictures import Picture

_SIZE = 8
_GUTTER = 12
_SIDEBAR = 176
_ZONES_SHARE = 0.46  # of the width of the words, when they are above the map
_LEAST_SHARE = 0.75  # of its size, below which the map is not shrunk to make room for the zones
_MOST_LINES = 30
_RAISED = 4  # the legend, to clear the contents


class _Layout(NamedTuple):
    texts: list[tuple[list[Strip], float]]  # columns, each with its left
    frame: Box  # what is left for the map


class Overview:
    """The words go above the map or beside it, whichever leaves the map larger."""

    def __init__(self, book: Book, level: Level, rules: LevelRules, view: View) -> None:
        self._book, self._level, self._rules = book, level, rules
        page = lay_out(view, book.options)[0]
        sheet, notes = page.sheet, page_notes(page)
        left, top, right, bottom = sheet.frame
        self._paper = Box(0, 0, sheet.width, sheet.height)
        self._frame = Box(left, sheet.height - bottom, right, sheet.height - top)
        self._map = self._on_paper(page, inked(view, page, notes))
        least = min((words.size * sheet.square for words, _ in notes.numbers), default=inf)
        full = max(self._band(zoned=True), self._sidebar(zoned=True), key=self._share)
        self.has_zones = self._share(full) >= max(_LEAST_SHARE, SMALLEST_NUMBER / least)
        self._layout = full if self.has_zones else max(self._band(), self._sidebar(), key=self._share)
        self.legible = self._share(self._layout) * least >= SMALLEST_NUMBER

    def _on_paper(self, page: Page, squares: Squares) -> Box:
        """With a little to spare for the rock's ragged edge, but none of the heading or the legend."""
        (x, y), side, frame = page.sheet.corner(page.drawn), page.sheet.square, self._frame
        left = x + (squares.left - page.drawn.left) * side
        top = self._paper.top - y - (squares.top - page.drawn.top) * side
        bottom, right = top - squares.height * side, left + squares.width * side
        return Box(
            left - 4,
            max(bottom - 4, frame.bottom - 4),
            min(right + 4, frame.right + 3),
            min(top + 4, frame.top + 4),
        )

    def _share(self, layout: _Layout) -> float:
        """Of its own size, at which the map fits. It is nothing if the words do not."""
        if any(height(strips) > self._frame.height for strips, _ in layout.texts):
            return 0
        return min(1, layout.frame.width / self._map.width, layout.frame.height / self._map.height)

    def _game(self, width: float) -> list[Strip]:
        setter, level = Setter(self._book.pen, _SIZE, width), self._level
        hook = setter._replace(size=9).read_out(level.hook) if level.hook else []
        strips = [*hook, setter.gap(0.5 * bool(hook))]
        strips += setter._replace(size=9).text(setter.strong(self._rules.mode.goal))
        for text in self._rules.mode_points:
            strips += setter.point(text)
        story = set(story_notes(level))
        facts = (note for note in level_notes(Moment(level)) if note not in story)
        runs = (run for label, text in facts for run in (setter.label(label), Run(text)))
        return [*strips, setter.gap(0.4), *setter.text(*runs)]

    def _zones(self, width: float) -> list[Strip]:
        setter = Setter(self._book.pen, _SIZE, width)
        return [strip for zone in zones(setter, self._level) for strip in (*zone.strips, setter.gap(0.4))]

    def _band(self, *, zoned: bool = False) -> _Layout:
        frame = self._frame
        texts = [(self._game(frame.width)[:_MOST_LINES], frame.left)]
        if zoned:
            wide = (frame.width - _GUTTER) * _ZONES_SHARE
            texts = [
                (self._game(frame.width - _GUTTER - wide), frame.left),
                (self._zones(wide), frame.right - wide),
            ]
        return _Layout(texts, frame._replace(top=frame.top - max(height(strips) for strips, _ in texts) - 5))

    def _sidebar(self, *, zoned: bool = False) -> _Layout:
        frame, strips = self._frame, self._game(_SIDEBAR)
        strips += [Strip(10), *self._zones(_SIDEBAR)] if zoned else []
        return _Layout([(strips, frame.left)], frame._replace(left=frame.left + _SIDEBAR + _GUTTER))

    def draw(self, png: bytes) -> None:
        book, paper, frame, picture = self._book, self._paper, self._frame, Picture(png)
        book.canvas.setPageSize((paper.width, paper.height))
        book.bookmark("Overview")
        # The legend keeps its size, beneath the map or beside it.
        raised = paper._replace(bottom=_RAISED, top=paper.top + _RAISED)
        picture.draw(book.canvas, raised, paper._replace(top=frame.bottom - 4.5 + _RAISED))
        if paper.right - frame.right > 2 * MARGIN:
            picture.draw(book.canvas, paper, paper._replace(left=frame.right + 3.5, top=frame.top))
        share, space = self._share(self._layout), self._layout.frame
        wide, tall = self._map.width * share, self._map.height * share
        x, y = space.left + (space.width - wide) / 2, space.bottom + (space.height - tall) / 2
        left, bottom = x - self._map.left * share, y - self._map.bottom * share
        whole = Box(left, bottom, left + paper.width * share, bottom + paper.height * share)
        picture.draw(book.canvas, whole, Box(x, y, x + wide, y + tall))
        self._masthead()
        for strips, start in self._layout.texts:
            stack(strips, start, frame.top)
        book.contents()
        book.number(paper)
        book.turn()

    def _masthead(self) -> None:
        pen, level = self._book.pen, self._level
        right, top = self._paper.right - MARGIN, self._paper.top - MARGIN
        game = f"{self._rules.mode.title}: {counted(level.players, 'Player')}, {span(level.limit)}"
        used = pen.write(game, (right, top - 15), 11, "Black", pen.accent, room=220, align=1)
        pen.write(self._book.title, (MARGIN, top - 16), 22, "Black", room=right - MARGIN - used - 12)
        used = pen.write("One square is 5 feet", (right, top - 30), 8, "", FAINT, align=1)
        pen.write(options_line(level), (MARGIN, top - 30), 8, "", FAINT, room=right - MARGIN - used - 12)
        pen.rule(MARGIN, right, top - HEADER + 6, INK, 1.1)
