"""State as a fold of a log's entries. This needs no dice and no rules, so any release can do it."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from crawl.play.actors import names
from crawl.play.entries import RIVAL, Entry, Header
from crawl.play.events.base import ClockRan, Event
from crawl.play.log import Log, damaged
from crawl.play.state import State


class History:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.state = State(header.level, header.setup)
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        self.paused: Entry | None = None
        self._marks: list[int] = []

    @classmethod
    def of(cls, log: Log) -> "History":
        history = cls(log.header)
        for entry, line in zip(log.entries, log.lines, strict=True):
            try:
                history.add(entry)
            except (LookupError, AssertionError) as error:
                raise damaged(log.path, line, "its events do not fit the game") from error
        if names(history.state.players) != tuple(one.name for one in log.header.setup.entrants):
            raise damaged(log.path, 1, "its Players are not those who port in")
        return history

    def undo_stops(self) -> Iterator[int]:
        """How many entries go with each further undo: a command, and the rivals' moves that followed it."""
        entries = chain(filter(None, [self.paused]), islice(reversed(self.done), len(self.done) - 1))
        return (count for count, entry in enumerate(entries, 1) if entry.by != RIVAL)

    def redo_stops(self) -> Iterator[int]:
        waiting = [] if self.paused else self.undone
        for count in range(1, len(waiting) + 1):
            if count == len(waiting) or waiting[-count - 1].by != RIVAL:
                yield count

    def events(self) -> Iterator[Event]:
        """All that has happened and has not been undone."""
        return (event for entry in self.done for event in entry.events)

    def add(self, entry: Entry) -> None:
        if entry.undo > 0:
            for _ in range(entry.undo - (self.paused is not None)):
                self.state.journal.rewind(self._marks.pop())
                self.undone.append(self.done.pop())
            self.paused = None
        elif entry.undo < 0:
            for _ in range(-entry.undo):
                again = self.undone.pop()
                self._keep(again, self._apply(again))
        else:
            self.add_applied(entry, self._apply(entry))

    def add_applied(self, entry: Entry, mark: int) -> None:
        """Record an entry whose events have changed the state since the journal's `mark`."""
        self.paused = entry if entry.asks else None
        if not entry.asks:
            self.undone.clear()
            self._keep(entry, mark)

    def rerun(self, until: int | None = None) -> Iterator[Event]:
        """Apply each event again from the start, up to a time. Afterwards this is for reading only."""
        state, last = self.state, self.state.time
        state.journal.rewind(0)
        for event in self.events():
            if until is not None and isinstance(event, ClockRan) and event.to > until:
                break
            event.apply(state)
            yield event
        state.progress.time = last if until is None else min(until, last)

    def state_at(self, time: int | None) -> State:
        """The state as it stands or, for reading only, as it stood at a time."""
        if time is not None:
            deque(self.rerun(time), maxlen=0)
        return self.state

    def _apply(self, entry: Entry) -> int:
        mark = self.state.journal.mark
        for event in entry.events:
            event.apply(self.state)
        return mark

    def _keep(self, entry: Entry, mark: int) -> None:
        state = self.state
        for purpose in entry.drew:
            state.journal.put(state.draws, purpose, state.draws.get(purpose, 0) + 1)
        self.done.append(entry)
        self._marks.append(mark)
