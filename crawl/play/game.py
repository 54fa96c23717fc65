"""A game: the one way in for people and bots, with undo."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from crawl.content.tables import Tables
from crawl.english import counted
from crawl.errors import RefusedError
from crawl.level.model import Level
from crawl.play.actors import Actor
from crawl.play.answers import Paused
from crawl.play.bodies import Bodies
from crawl.play.casting import Options, make_setup
from crawl.play.dispatch import perform
from crawl.play.entries import GM, LOG_FORMAT, RULES_VERSION, Entry, Header
from crawl.play.events.base import Event
from crawl.play.history import History
from crawl.play.log import Log, Writer
from crawl.play.referee import Referee
from crawl.play.spawning import port_in
from crawl.play.state import State
from crawl.play.turns import up_next
from crawl.play.views import summary
from crawl.rules.clock import ClockRules, seconds

START = "start"
ROLLED_IN_PLAY = ("gear", "treasure", "table")
_UNDO = re.compile(r"(undo|redo)(?:\s+(.*))?", re.I)


class Outcome(NamedTuple):
    """What a command did. If its entry `asks` something, `events` are only what will have happened so far."""

    entry: Entry
    events: tuple[Event, ...]


class Game:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.history = History(header)
        self.entries: list[Entry] = []
        self._writer: Writer | None = None

    @classmethod
    def start(cls, level: Level, tables: Tables, options: Options) -> "Game":
        setup = make_setup(level, tables, options)
        game = cls(
            Header(
                log="splinter",
                format=LOG_FORMAT,
                setup=setup,
                level=level,
                tables=tables.snapshot(ROLLED_IN_PLAY),
            )
        )
        game.attempt(START, GM, (), unattended=True)
        return game

    @classmethod
    def resume(cls, log: Log) -> "Game":
        """Carry on from a log, and write to it. The caller holds its lock."""
        game = cls(log.header)
        game.history, game.entries = History.of(log), list(log.entries)
        game._writer = Writer(log.path, log.size, log.hash, log.torn)
        return game

    def save_to(self, path: Path) -> None:
        """Write the game so far as a new log, and every later command as it is played."""
        self._writer = Writer.create(path, self.header, self.entries)

    @property
    def state(self) -> State:
        return self.history.state

    @cached_property
    def bodies(self) -> Bodies:
        return Bodies(Tables(frozen=self.header.tables))

    @property
    def over(self) -> bool:
        return self.state.progress.over

    def summary(self) -> dict[str, Any]:
        """The clock and the standings, as `replay --json` prints them."""
        return summary(self.state)

    def up_next(self) -> list[Actor]:
        """Who a command is for, unless it says otherwise."""
        return up_next(self.state, seconds(self.bodies.tables.rules(ClockRules).round))

    def play(self, line: str, *, by: str = GM, unattended: bool = False) -> Outcome:
        """Play a command, or answer the question that is open. If it raises, nothing has changed."""
        line = line.strip()
        paused = self.history.paused
        if found := _UNDO.fullmatch(line):
            return self._undo(line, by, found[1].lower(), (found[2] or "1").lower())
        if paused:
            return self.attempt(
                paused.command, paused.by, (*paused.answers, line.lower()), unattended=unattended
            )
        if not line:
            raise RefusedError("Type a command. `help` lists them.")
        return self.attempt(line, by, (), unattended=unattended)

    def attempt(self, command: str, by: str, answers: tuple[str, ...], *, unattended: bool) -> Outcome:
        """Play a command from its beginning, with these answers to its questions."""
        state = self.state
        referee, mark, asks = (
            Referee(state, self.bodies, answers, unattended=unattended),
            state.journal.mark,
            None,
        )
        with self._all_or_nothing(mark):
            try:
                if self.entries:
                    perform(referee, command)
                else:
                    port_in(referee)
            except Paused as pause:
                asks = pause.question
                state.journal.rewind(mark)
            entry = Entry(
                command=command,
                by=by,
                rules=RULES_VERSION,
                unattended=unattended,
                answers=answers,
                asks=asks,
                drew=() if asks else tuple(referee.streams),
                events=() if asks else tuple(referee.events),
            )
            self._write(entry)
        self.history.add_applied(entry, mark)
        return Outcome(entry, tuple(referee.events))

    def _undo(self, line: str, by: str, verb: str, how_many: str) -> Outcome:
        stops = self.history.undo_stops() if verb == "undo" else self.history.redo_stops()
        if not re.fullmatch(r"all|[1-9][0-9]{0,8}", how_many):
            raise RefusedError(f"Type `{verb}`, `{verb} 3` or `{verb} all`.")
        reached = list(stops if how_many == "all" else islice(stops, int(how_many)))
        if not reached or (how_many != "all" and len(reached) < int(how_many)):
            raise RefusedError(
                f"You can {verb} only {counted(len(reached), 'command')}."
                if reached
                else f"There is nothing to {verb}."
            )
        count = reached[-1]
        entry = Entry(command=line, by=by, rules=RULES_VERSION, undo=count if verb == "undo" else -count)
        self._write(entry)
        self.history.add(entry)
        return Outcome(entry, ())

    def _write(self, entry: Entry) -> None:
        if self._writer:
            self._writer.append(entry)
        self.entries.append(entry)

    @contextmanager
    def _all_or_nothing(self, mark: int) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.state.journal.rewind(mark)
            raise
