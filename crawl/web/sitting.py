"""A game that is open in a browser.

The log is the only truth. Its lock is held for one command at a time, and it is read again whenever it has
changed, so the terminal can take the game over at any moment and the pages still follow it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

import msgspec

from crawl.bots.playing import play_rivals
from crawl.errors import SplinterError
from crawl.play.events.base import Event
from crawl.play.game import Game
from crawl.play.log import locked, read_log
from crawl.web.broadcast import broadcast
from crawl.web.cards import Json
from crawl.web.chronicle import Chronicle, timed_lines
from crawl.web.folder import stamp
from crawl.web.screen import screen
from crawl.web.tiles import Atlas
from renderers.table.briefing import only_looks, taken_back
from renderers.table.story import story

Audience = str | None  # a side, or None for the GM


class StaleError(SplinterError):
    """The page that asked was showing something that has since changed."""


class Sitting:
    def __init__(self, path: Path, secret: str) -> None:
        self.path, self._secret = path, secret
        self._busy = RLock()
        self._atlases: dict[Audience, Atlas] = {}
        self._so_far: tuple[Event, ...] = ()  # of a command that waits for an answer
        self._read()

    @contextmanager
    def reading(self) -> Iterator[Game]:
        with self._busy:
            if self._stamp != stamp(self.path):
                self._read()
            yield self._game

    def atlas(self, audience: Audience) -> Atlas:
        return self._atlases.setdefault(audience, Atlas(self._secret))

    def picture(self, audience: Audience) -> str:
        """All that an audience is to see, as JSON. It is made once, however many are watching."""
        with self.reading() as game:
            if audience not in self._pictures:
                atlas = self.atlas(audience)
                if audience not in self._chronicles:
                    self._chronicles[audience] = Chronicle(game.header, audience)
                lines = self._chronicles[audience].lines(game.history.done)
                if audience is None:
                    lines += timed_lines(story(game.state, self._so_far))
                    data = screen(game, atlas) | {"torn": self._torn}
                else:
                    data = broadcast(game, audience, atlas)
                self._pictures[audience] = msgspec.json.encode(data | {"story": lines}).decode()
            return self._pictures[audience]

    def play(self, line: str, revision: int) -> Json:
        """Take a typed line, unless the game has moved on since the page saw this revision."""
        with self.reading() as game:
            if (lines := only_looks(game, line)) is not None:
                return {"lines": [each._asdict() for each in lines]}
        with self._writing() as game:
            if revision != len(game.entries):
                raise StaleError("The game had moved on, so nothing was done. This is how it stands now.")
            outcomes = [game.play(line), *play_rivals(game)]
            self._so_far = outcomes[-1].events if game.history.paused else ()
            self._torn, undo = False, outcomes[0].entry.undo
            reply: Json = {"revision": len(game.entries)}
            if undo and len(outcomes) == 1:
                reply["notice"] = f"{'Undone' if undo > 0 else 'Redone'}: {taken_back(game, undo)}"
            return reply

    def let_rivals_play(self) -> None:
        """A game may have been left, or may begin, with rivals yet to move."""
        with self._writing() as game:
            for _ in play_rivals(game):
                pass

    @contextmanager
    def _writing(self) -> Iterator[Game]:
        with self._busy, locked(self.path), self.reading() as game:
            try:
                yield game
            finally:
                self._stamp = stamp(self.path)
                self._pictures.clear()

    def _read(self) -> None:
        before, log = stamp(self.path), read_log(self.path)
        self._game, self._torn = Game.resume(log), bool(log.torn)
        self._stamp = before
        self._so_far = ()
        self._pictures: dict[Audience, str] = {}
        self._chronicles: dict[Audience, Chronicle] = {}
