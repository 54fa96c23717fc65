"""A sitting at the table: each line in, and what the GM needs out, as text or JSON."""

from collections.abc import Iterable

import click

from crawl.cli.printing import print_json, print_lines, print_story
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.play.dispatch import split_subject
from crawl.play.events.base import Event
from crawl.play.game import Game, Outcome
from renderers.table.briefing import GAP, look_up, new_sights, opening, what_next
from renderers.table.lines import Line
from renderers.table.scores import party_screen
from renderers.table.story import story

RECAP_LINES = 12


class Table:
    def __init__(self, game: Game, *, as_json: bool) -> None:
        self.game = game
        self.as_json = as_json
        self._told = 0  # events of a paused command that have been shown already

    def open(self, *, resumed: bool) -> None:
        if self.as_json:
            return
        game = self.game
        print_lines([*opening(game), GAP])
        if resumed:
            self._recap()
        else:
            print_story(story(game.state, game.history.events()))
        print_lines([GAP, *party_screen(game.state, game.bodies)])
        print_lines(
            look_up(game, "look", "") or ()
            if resumed
            else [*new_sights(game, game.history.events()), *what_next(game)]
        )
        print_lines(
            [Line("Type `help` for the commands. Every command is saved, and `undo` takes it back.", "dice")]
        )
        self._ask()

    def sit(self, lines: Iterable[str]) -> None:
        for line in map(str.strip, lines):
            line = line.removeprefix("\ufeff")
            if line.lower() in ("quit", "exit"):
                if self.as_json:
                    print_json({"ok": True, "error": None, "events": []})
                return
            if line[:1] == "#" or not (line or self.game.history.paused):
                continue
            try:
                self._take(line)
            except SplinterError as error:
                self._refuse(error)

    def report(self, outcome: Outcome, *, briefly: bool = False) -> None:
        game, entry = self.game, outcome.entry
        if self.as_json:
            print_json({"ok": True, "error": None, "events": entry.events, "asks": entry.asks})
            return
        fresh: tuple[Event, ...] = outcome.events[self._told :]
        self._told = len(outcome.events) if entry.asks else 0
        print_story(story(game.state, fresh, dice=not briefly))
        if entry.undo:
            print_lines(
                [Line(f"{'Undone' if entry.undo > 0 else 'Redone'}: {self._taken_back(entry.undo)}.")]
            )
        if entry.asks:
            self._ask()
        elif not briefly or game.state.progress.over:
            print_lines([*new_sights(game, entry.events), *what_next(game)])

    def _take(self, line: str) -> None:
        who, rest = split_subject(line) if line.lower().endswith((" look", " status")) else ("", line)
        verb, _, words = rest.partition(" ")
        if verb.lower() == "recap" and not self.as_json:
            self._recap()
        elif (answer := look_up(self.game, verb.lower(), words.strip() or who)) is None:
            self.report(self.game.play(line))
        elif self.as_json:
            print_json(
                {"ok": True, "error": None, "events": [], "text": "\n".join(each.text for each in answer)}
            )
        else:
            print_lines(list(answer))
            self._ask()

    def _refuse(self, error: SplinterError) -> None:
        if self.as_json:
            print_json({"ok": False, "error": str(error), "events": []})
        else:
            click.secho(str(error), fg="red")
            self._ask()

    def _ask(self) -> None:
        if (paused := self.game.history.paused) and paused.asks:
            print_lines(
                [
                    Line(paused.asks.text, "heading"),
                    Line(f"{paused.asks.hint} `undo` drops the command.", "dice"),
                ]
            )

    def _recap(self) -> None:
        lines = list(story(self.game.state, self.game.history.events(), dice=False))
        print_story(lines[-RECAP_LINES:])

    def _taken_back(self, undo: int) -> str:
        history = self.game.history
        if abs(undo) > 1:
            return counted(abs(undo), "command")
        before = self.game.entries[-2]
        return before.command if before.asks else (history.undone if undo > 0 else history.done)[-1].command
