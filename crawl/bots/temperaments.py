"""What sets one bot apart from another, and the thresholds that they share."""

from typing import Annotated, ClassVar

from msgspec import Meta

from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Record, Share
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.play.state import Setup

Amount = Annotated[float, Meta(ge=0, le=1_000_000)]
Tries = Annotated[int, Meta(ge=1, le=100)]


class Temperament(Record, frozen=True):
    picks_fights_at: Amount
    runs_below: Amount
    talks: bool
    sneaks: bool
    hunts: bool
    robs: bool
    disarm_tries: Annotated[int, Meta(ge=0, le=100)]
    trap_risk: Amount
    aid_below: Share
    rest_below: Share
    detour: str
    time_in_hand: str
    enough_gp: Amount


class BotRules(RuleSection, frozen=True):
    section: ClassVar[str] = "bots"
    lair_toll: str
    lock_tries: Tries
    forgets_after: str
    prowl: str
    ambush: str
    hare_runs: Tries
    hare_hides: str
    cold_trails: Tries
    roves_above: Share
    rig_margin: str
    stuck_after: str
    errand_tries: Tries
    errand_steps: Tries
    temperament: dict[str, Temperament]


def checked_temperament(tables: Tables, name: str | None) -> str:
    """The name as the rules have it, or nothing if the seed is to choose."""
    known = tables.rules(BotRules).temperament
    if name and name.lower() not in known:
        raise SplinterError(f"There is no temperament called {name!r}. {suggest(name, known)}")
    return (name or "").lower()


def temperament_of(tables: Tables, setup: Setup, side: str, player: str) -> str:
    """A side is of one mind: that which was asked for this Player of it, or else one drawn from the seed."""
    asked = next(entrant.temperament for entrant in setup.entrants if entrant.name == player)
    drawn = Dice(setup.seed, "temperament", side).pick(sorted(tables.rules(BotRules).temperament))
    return checked_temperament(tables, asked) or drawn
