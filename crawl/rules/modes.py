"""What each game mode asks of a level and of a table."""

from typing import ClassVar, Literal

from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Record
from crawl.english import slug
from crawl.errors import SplinterError, suggest
from crawl.gametime import parse_time, span


class ModeRules(Record, frozen=True):
    title: str
    goal: str
    layout: Literal[
        "quest", "escape", "arena", "team-arena", "flags", "survival", "hunt", "exploration", "adventure"
    ]
    players: int
    player_range: tuple[int, int]
    limit: str
    tick: str
    limit_step: str = "1s"
    closes_after: str | None = None
    equipped: bool = False
    team_range: tuple[int, int] | None = None  # of a mode that is always played in teams
    beat: str | None = None  # between rivals' d100 rolls, if it is not the usual
    hunted_every: str | None = None
    head_start: str | None = None

    @property
    def is_endless(self) -> bool:
        return self.layout in ("exploration", "adventure")

    @property
    def has_quests(self) -> bool:
        return self.layout == "adventure"

    def checked_players(self, players: int | None) -> int:
        """The number asked for, or else the usual one."""
        fewest, most = self.player_range
        if players is not None and not fewest <= players <= most:
            raise SplinterError(f"{self.title} takes {fewest} to {most} Players, not {players}.")
        return self.players if players is None else players

    def checked_limit(self, limit: int | None) -> int:
        """The time limit asked for, or else the usual one."""
        if limit is None:
            return parse_time(self.limit)
        if limit <= 0:
            raise SplinterError(f"The time limit must be more than nothing. {self.limit} is usual.")
        if limit % parse_time(self.limit_step):
            raise SplinterError(f"{self.title} lasts a multiple of {self.limit_step}, not {span(limit)}.")
        return limit


class Modes(RuleSection, frozen=True):
    section: ClassVar[str] = "modes"
    mode: dict[str, ModeRules]


def mode_rules(tables: Tables, name: str) -> ModeRules:
    modes = tables.rules(Modes).mode
    if slug(name) not in modes:
        raise SplinterError(f"There is no mode called {name!r}. {suggest(name, modes)}")
    return modes[slug(name)]
