"""A sitting at the table: each line in, and what the GM needs out, as text or as JSON."""

from collections.abc import Iterable

import click

from crawl.bots.playing import play_rivals, play_to_the_end
from crawl.cli.printing import print_json, print_lines, print_story
from crawl.errors import SplinterError
from crawl.play.entries import RIVAL
from crawl.play.game import Game, Outcome
from crawl.play.views import pc_sides
from crawl.show.ratings import ratings_of
from renderers.table.briefing import new_sights, only_looks, opening, recap, taken_back, what_next
from renderers.table.lines import GAP, Line
from renderers.table.ratings import news
from renderers.table.scores import party_screen
from renderers.table.story import story


class Table:
    """Reads the lines. How the results are shown is left to the two kinds below."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def open(self, *, resumed: bool) -> None:
        for _ in play_rivals(self.game):
            pass

    def sit(self, lines: Iterable[str]) -> None:
        for typed in lines:
            line = typed.removeprefix("\ufeff").strip()
            if line.lower() in ("quit", "exit"):
                self.answer([])
                return
            if line[:1] != "#" and (line or self.game.history.paused):
                try:
                    self._take(line)
                except SplinterError as error:
                    self.refuse(error)

    def watch(self, until: int | None = None) -> None:
        """Bots play everyone, to the end or until a time."""
        for outcome in play_to_the_end(self.game, until):
            self.report([outcome])

    def report(self, outcomes: Iterable[Outcome]) -> None:
        raise NotImplementedError

    def answer(self, lines: list[Line]) -> None:
        raise NotImplementedError

    def refuse(self, error: SplinterError) -> None:
        raise NotImplementedError

    def _take(self, line: str) -> None:
        if (lines := only_looks(self.game, line)) is not None:
            self.answer(list(lines))
        else:
            self.report(self._with_rivals(line))

    def _with_rivals(self, line: str) -> Iterable[Outcome]:
        yield self.game.play(line)
        yield from play_rivals(self.game)


class JsonTable(Table):
    """One line out for each line in."""

    def report(self, outcomes: Iterable[Outcome]) -> None:
        events = [event for outcome in outcomes for event in outcome.entry.events]
        paused = self.game.history.paused
        print_json({"ok": True, "error": None, "events": events, "asks": paused and paused.asks})

    def answer(self, lines: list[Line]) -> None:
        print_json({"ok": True, "error": None, "events": [], "text": "\n".join(line.text for line in lines)})

    def refuse(self, error: SplinterError) -> None:
        print_json({"ok": False, "error": str(error), "events": []})


class TextTable(Table):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._told = 0  # events of a paused command that have been shown already

    def open(self, *, resumed: bool) -> None:
        game, state = self.game, self.game.state
        print_lines([*opening(game), GAP])
        if resumed:
            print_lines(recap(game))
        else:
            print_story(story(state, game.history.events(), dice=False, sides=pc_sides(state)))
        print_lines([GAP, *party_screen(state, game.bodies), GAP])
        print_lines(
            [Line("Type `help` for the commands. Each one is saved, and `undo` takes it back.", "dice")]
        )
        print_lines(new_sights(game, () if resumed else game.history.events()))
        self.report(play_rivals(game))

    def watch(self, until: int | None = None) -> None:
        print_lines([GAP])
        outcomes = play_to_the_end(self.game, until)
        print_story(line for outcome in outcomes for line in self._story(outcome, dice=False))
        print_lines(what_next(self.game))

    def report(self, outcomes: Iterable[Outcome]) -> None:
        before, undo = ratings_of(self.game).reading(), 0
        for outcome in outcomes:
            print_story(self._story(outcome, dice=True))
            if undo := outcome.entry.undo:
                print_lines([Line(f"{'Undone' if undo > 0 else 'Redone'}: {taken_back(self.game, undo)}.")])
            print_lines(new_sights(self.game, outcome.entry.events))
        if not undo:
            print_lines(news(ratings_of(self.game), before, self.game.state))
        if not self.game.history.paused:
            print_lines(what_next(self.game))
        self._ask()

    def answer(self, lines: list[Line]) -> None:
        print_lines(lines)
        if lines:
            self._ask()

    def refuse(self, error: SplinterError) -> None:
        click.secho(str(error), fg="red")
        self._ask()

    def _story(self, outcome: Outcome, *, dice: bool) -> Iterable[tuple[int, Line]]:
        state, fresh = self.game.state, outcome.events[self._told :]
        self._told = len(outcome.events) if outcome.entry.asks else 0
        return story(state, fresh, dice=dice, sides=pc_sides(state) if outcome.entry.by == RIVAL else None)

    def _ask(self) -> None:
        if (paused := self.game.history.paused) and paused.asks:
            hint = f"{paused.asks.hint} `undo` drops the command."
            print_lines([Line(paused.asks.text, "heading"), Line(hint, "dice")])
