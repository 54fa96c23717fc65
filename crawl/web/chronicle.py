"""The story so far, for one audience, kept in step with a game as it is played and undone."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from crawl.play.entries import GM, RIVAL, Entry, Header
from crawl.play.events.base import Event
from crawl.play.state import State
from crawl.play.views import pc_sides
from renderers.table.lines import Line
from renderers.table.story import story

MOST_LINES = 250


class _Told(NamedTuple):
    entry: Entry
    mark: int
    lines: list[dict[str, Any]]


class Chronicle:
    """Who saw an event depends on where they stood at the time, so this has a state of its own to step."""

    def __init__(self, header: Header, side: str | None) -> None:
        self._state, self._side = State(header.level, header.setup), side
        self._told: list[_Told] = []

    def lines(self, done: list[Entry]) -> list[dict[str, Any]]:
        told, journal = self._told, self._state.journal
        while told and (len(told) > len(done) or told[-1].entry is not done[len(told) - 1]):
            journal.rewind(told.pop().mark)
        for entry in done[len(told) :]:
            told.append(_Told(entry, journal.mark, self._tell(entry)))
        latest: list[dict[str, Any]] = []
        for each in reversed(told):
            latest[:0] = each.lines
            if len(latest) >= MOST_LINES:
                break
        return latest[-MOST_LINES:]

    def _tell(self, entry: Entry) -> list[dict[str, Any]]:
        state, events = self._state, self._applied(entry)
        if self._side is not None:
            return timed_lines(story(state, events, gm=False, dice=False, sides=[self._side]))
        lines = timed_lines(story(state, events, sides=pc_sides(state) if entry.by == RIVAL else None))
        if entry.by == GM and self._told:
            lines.insert(0, {"text": entry.command, "tone": "command"})
        return lines

    def _applied(self, entry: Entry) -> Iterator[Event]:
        for event in entry.events:
            event.apply(self._state)
            yield event


def timed_lines(told: Iterable[tuple[int, Line]]) -> list[dict[str, Any]]:
    return [line._asdict() | {"time": time} for time, line in told]
