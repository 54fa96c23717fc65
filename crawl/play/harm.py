"""Wounds, healing and death."""

from typing import NamedTuple

from crawl.content.things import DamageKind
from crawl.play.actors import Actor, Cause, Condition
from crawl.play.events.base import Roll
from crawl.play.events.people import ConditionEnded, ConditionGained, Died, Healed, Hurt, Reshaped
from crawl.play.referee import Referee
from crawl.rules.clock import seconds
from crawl.rules.sheet import Shape

KNOCKED_OUT = "knocked out"


class Blame(NamedTuple):
    """What to put a death down to, should it come to that."""

    cause: Cause
    how: str
    killer: str | None = None


def blame(killer: Actor) -> Blame:
    return Blame("player" if killer.is_player else "creature", f"by {killer.title}", killer.name)


def hurt(
    referee: Referee,
    actor: Actor,
    damage: Roll | int,
    why: Blame,
    kind: DamageKind = "physical",
    lethal: bool = True,
) -> None:
    roll, amount = (damage, max(0, damage.total)) if isinstance(damage, Roll) else (None, damage)
    lp, bruises = (max(0, actor.lp - amount), actor.bruises) if lethal else (actor.lp, actor.bruises + amount)
    referee.emit(Hurt(actor.name, amount, kind, lethal, lp, bruises, why.how, roll))
    if lp == 0:
        kill(referee, actor, why, kind)
    else:
        _check_senses(referee, actor)


def kill(referee: Referee, actor: Actor, why: Blame, kind: str = "") -> None:
    referee.emit(Died(actor.name, actor.is_player, why.cause, why.how, why.killer, kind, actor.gp))


def heal(referee: Referee, actor: Actor, gain: Roll | int, by: str, *, rested: bool = False) -> None:
    """A rest also brings back every TP and clears non-lethal damage."""
    roll, amount = (gain, gain.total) if isinstance(gain, Roll) else (None, gain)
    lp = min(actor.lp_max, actor.lp + amount)
    tp, bruises = (actor.tp_max, 0) if rested else (actor.tp, actor.bruises)
    if roll or (lp, tp, bruises) != (actor.lp, actor.tp, actor.bruises):
        referee.emit(Healed(actor.name, by, lp - actor.lp, lp, tp, bruises, roll))
    _check_senses(referee, actor)


def end_condition(referee: Referee, actor: Actor, condition: Condition) -> None:
    referee.emit(ConditionEnded(actor.name, condition))
    if condition.name == KNOCKED_OUT and actor.bruises >= actor.lp:
        referee.emit(Healed(actor.name, "coming round", 0, actor.lp, actor.tp, actor.lp // 2))


def reshape(referee: Referee, actor: Actor, shape: Shape, stages: int = 0) -> None:
    """A lower maximum cuts LP or TP down to it, and never kills. A higher one gives nothing back."""
    profile = referee.bodies.profile(actor, shape)
    lp_max = max(1, profile.lp)
    lp, tp = min(actor.lp, lp_max), min(actor.tp, profile.tp)
    referee.emit(Reshaped(actor.name, shape, profile.shape_name, lp, lp_max, tp, profile.tp, stages))
    _check_senses(referee, actor)


def _check_senses(referee: Referee, actor: Actor) -> None:
    knocked_out = next((condition for condition in actor.conditions if condition.name == KNOCKED_OUT), None)
    if actor.bruises >= actor.lp and not knocked_out:
        until = referee.state.time + seconds(referee.clock.knocked_out)
        referee.emit(ConditionGained(actor.name, Condition(KNOCKED_OUT, until, helpless=True)))
    elif actor.bruises < actor.lp and knocked_out:
        end_condition(referee, actor, knocked_out)
