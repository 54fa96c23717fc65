"""Being smoke: what cannot hurt it, and where it can go."""

from crawl.content.things import DamageKind
from crawl.english import slug
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.naming import find_exit
from crawl.play.referee import Referee
from crawl.rules.harmonics.effects import MAGICK
from crawl.rules.harmonics.oddities import IMMUNITIES, Immunity, Smoke
from crawl.rules.strikes import Strike


def threat(kind: DamageKind, strike: Strike | None = None) -> Immunity:
    """The least immunity that stops this harm."""
    if kind in MAGICK:
        return "everything"
    if not (strike and strike.made):
        return "physical"
    return "ranged-weapons" if strike.how == "ranged" else "weapons"


def is_immune(referee: Referee, actor: Actor, harm: Immunity) -> bool:
    smoke = _smoke(referee, actor)
    return smoke is not None and IMMUNITIES.index(smoke.immune) >= IMMUNITIES.index(harm)


def drifts(referee: Referee, actor: Actor, way: Passage) -> bool:
    if not (smoke := _smoke(referee, actor)):
        return False
    words = slug(referee.state.moment.door_name(way)).split("-")
    is_grate = way.kind in ("door", "locked") and any(word in smoke.grates for word in words)
    return ("grate" if is_grate else way.kind) in smoke.passes


def way_for_smoke(referee: Referee, words: str) -> Passage | None:
    """The way that is meant, if they are all smoke that can pass it. Smoke finds a secret door's crack."""
    state, actor = referee.state, referee.actor
    if not all(one.under("smoke") for one in referee.actors):
        return None
    ways = [
        way
        for way in state.exits(state.room_of(actor).id)
        if all(drifts(referee, one, way) for one in referee.actors)
    ]
    return find_exit(state, actor, words, ways)


def _smoke(referee: Referee, actor: Actor) -> Smoke | None:
    condition = actor.under("smoke")
    if not condition or condition.until <= referee.now(actor):  # they may be ahead of the clock
        return None
    odd = referee.bodies.power_behind(condition).odd
    return odd if isinstance(odd, Smoke) else None
