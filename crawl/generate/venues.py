"""Venues: all that a mode's layout asks of a level, so that no pass need know one mode from another."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawl.content.entries import Danger
from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Record
from crawl.level.model import Rate
from crawl.rules.modes import mode_rules

Times = Annotated[float, Meta(ge=0, le=10)]


class Venue(Record, frozen=True, kw_only=True):
    spawns: Literal["entrance", "players", "teams", "chase"]
    sides: tuple[str, ...] = ()
    ports: Literal["by-spawn", "hidden", "bases", "none"]
    barriers: tuple[Literal["locked", "secret", "rubble"], ...]
    danger: Danger
    shifts: Rate | Literal["mixed"]
    gear: Times
    threats: Times
    gp: Times
    loops: Times
    pace: Times
    clearing: Annotated[int, Meta(ge=0, le=10)] = 0

    @property
    def is_arena(self) -> bool:
        """Whether equal sides start unarmed, so that none may have the better ground."""
        return self.spawns in ("players", "teams")


class Venues(RuleSection, frozen=True):
    section: ClassVar[str] = "venues"
    venue: dict[str, Venue]


def venue_of(tables: Tables, mode: str) -> Venue:
    return tables.rules(Venues).venue[mode_rules(tables, mode).layout]
