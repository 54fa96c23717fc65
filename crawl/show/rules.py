"""The weights of the ratings, and the tiers of events."""

from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta

from crawl.content.tables import RuleSection, Tables, joined
from crawl.content.things import Record
from crawl.english import a, slug
from crawl.errors import SplinterError, suggest
from crawl.level.model import Level
from crawl.play.state import Setup

Kind = Literal[
    "screen time", "danger", "kills", "narrow escapes", "discoveries", "cooperation", "commentary",
    "the result",
]  # fmt: skip
DeedName = Literal[
    "debut", "room", "turn", "off-camera", "power", "meeting", "wound", "trap", "death", "kill",
    "player-kill", "close-call", "dodge", "treasure", "secret", "shift", "stand", "alliance", "rescue", "aid",
    "commentary", "sighting", "quest", "capture", "win", "underdog",
]  # fmt: skip
Style = Literal["cooperation", "teams", "free-for-all"]
Amount = Annotated[int, Meta(ge=0, le=10**12)]
Some = Annotated[int, Meta(ge=1, le=10**12)]
PerCent = Annotated[int, Meta(ge=0, le=100)]

HAUL = "haul"  # what a goal may count besides deeds: GP brought home
KINDS: tuple[Kind, ...] = get_args(Kind)


class DeedRules(Record, frozen=True):
    kind: Kind
    points: Amount
    says: str
    repeat: PerCent = 0
    reel: Amount = 0


class Measures(Record, frozen=True):
    usual_lp: Some
    most_for_a_kill: Some
    usual_gp: Some
    most_for_treasure: Some
    close_call: PerCent
    off_map: PerCent
    underdog: PerCent
    studio: Amount


class Tier(Record, frozen=True):
    title: str
    scale: Some
    audience: Some
    fame: Amount
    danger: Annotated[int, Meta(ge=0, le=5)]
    rules: dict[str, dict[str, Any]] = {}


class Viewers(Record, frozen=True):
    half_life: str
    opening: Amount
    half_full: Some
    diehards: PerCent
    notable: Some
    highlights: Amount


class RatingRules(RuleSection, frozen=True):
    section: ClassVar[str] = "ratings"
    points_a_fame: Some
    deed: dict[DeedName, DeedRules]
    measure: Measures
    style: dict[Style, Amount]
    mode: dict[str, Amount]
    tier: dict[str, Tier]
    viewers: Viewers

    @property
    def tiers(self) -> list[str]:
        """Lowest first."""
        return sorted(self.tier, key=lambda name: self.tier[name].scale)

    def tier_called(self, text: str) -> str:
        """By its name or its title. No name means the lowest."""
        known = {slug(word): name for name, tier in self.tier.items() for word in (tier.title, name)}
        if text and slug(text) not in known:
            raise SplinterError(f"There is no tier called {text!r}. {suggest(text, self.tiers)}")
        return known[slug(text)] if text else self.tiers[0]

    def popularity(self, setup: Setup) -> int:
        """In per cent."""
        teams = any(entrant.team for entrant in setup.entrants)
        style: Style = "teams" if teams else "free-for-all" if setup.compete else "cooperation"
        return self.style[style] * self.mode.get(setup.mode, 100) // 100


def danger_of(level: Level) -> int:
    return level.recipe.danger or 0


def tables_for_tier(tables: Tables, name: str, level: Level) -> Tables:
    """A bigger event is deadlier: it refuses a mild level, and its harsher rules go under the GM's own."""
    rules = tables.rules(RatingRules)
    tier = rules.tier[rules.tier_called(name)]
    if danger_of(level) < tier.danger:
        raise SplinterError(
            f"This level has danger {danger_of(level)}, and {a(tier.title)} needs at least {tier.danger}. "
            f"Make one with: splinter generate --mode {level.mode} --danger {tier.danger}"
        )
    return Tables(joined([{"rules": tier.rules}, tables.own])) if tier.rules else tables
