"""Wounds, healing and death."""

from typing import NamedTuple

from crawl.content.things import DamageKind
from crawl.play.actors import FOREVER, Actor, Cause, Condition
from crawl.play.events.base import Roll
from crawl.play.events.fighting import GoEnded
from crawl.play.events.people import ConditionEnded, ConditionGained, Died, Healed, Hurt, Reshaped
from crawl.play.referee import Referee
from crawl.play.turns import whose_go
from crawl.rules.clock import seconds
from crawl.rules.harmonics.effects import MAGICK, Ending, weakened
from crawl.rules.names import STATISTICS
from crawl.rules.sheet import Shape

KNOCKED_OUT = "knocked out"
COMA = Condition("in a coma", FOREVER, helpless=True)


class Blame(NamedTuple):
    """What to put a death down to, should it come to that."""

    cause: Cause
    how: str
    killer: str | None = None


def blame(killer: Actor, means: str = "") -> Blame:
    how = f"by {killer.title}'s {means}" if means else f"by {killer.title}"
    return Blame("player" if killer.is_player else "creature", how, killer.name)


def hurt(
    referee: Referee,
    actor: Actor,
    damage: Roll | int,
    why: Blame,
    kind: DamageKind = "physical",
    lethal: bool = True,
) -> None:
    if not actor.inside:
        return
    roll, amount = (damage, max(0, damage.total)) if isinstance(damage, Roll) else (None, damage)
    weakness = weak.amount if kind in MAGICK and (weak := actor.under("weak")) else 0
    amount = weakened(amount, weakness)
    lp, bruises = (max(0, actor.lp - amount), actor.bruises) if lethal else (actor.lp, actor.bruises + amount)
    spared = actor.guest and (actor.lp or not amount)  # a guest is out cold at 0, and dies of the next wound
    referee.emit(Hurt(actor.name, amount, kind, lethal, lp, bruises, why.how, roll, weakness))
    if lp == 0 and not spared:
        kill(referee, actor, why, kind)
        return
    if amount and actor.conditions:
        release(referee, actor, "target-damaged")
    _check_senses(referee, actor)


def kill(referee: Referee, actor: Actor, why: Blame, kind: str = "") -> None:
    fight = referee.state.fight_of(actor)
    if fight and whose_go(referee.state, fight) is actor:
        referee.emit(GoEnded(fight.room, actor.name))
    referee.emit(Died(actor.name, actor.is_player, why.cause, why.how, why.killer, kind, actor.gp))
    release(referee, actor, "user-acts")


def heal(referee: Referee, actor: Actor, gain: Roll | int, by: str, *, rested: bool = False) -> None:
    """A rest also brings back every TP and clears non-lethal damage."""
    roll, amount = (gain, gain.total) if isinstance(gain, Roll) else (None, gain)
    lp = min(actor.lp_max, actor.lp + amount)
    tp, bruises = (actor.tp_max, 0) if rested else (actor.tp, actor.bruises)
    if roll or (lp, tp, bruises) != (actor.lp, actor.tp, actor.bruises):
        referee.emit(Healed(actor.name, by, lp - actor.lp, lp, tp, bruises, roll))
    _check_senses(referee, actor)


def gain_condition(referee: Referee, actor: Actor, condition: Condition, lasts: str = "") -> None:
    referee.emit(ConditionGained(actor.name, condition, lasts))
    if not actor.free:
        release(referee, actor, "user-acts")
    _check_coma(referee, actor)


def release(referee: Referee, actor: Actor, ending: Ending) -> None:
    """End whatever is ended by the actor's doing this or, for a target's ending, suffering it."""
    as_user = ending.startswith("user")
    for bearer in referee.state.present(actor.room) if as_user else [actor]:
        for condition in bearer.conditions:
            if ending in condition.endings and (condition.user == actor.name or not as_user):
                end_condition(referee, bearer, condition)


def end_condition(referee: Referee, actor: Actor, condition: Condition) -> None:
    if condition not in actor.conditions:  # the end of another has ended it
        return
    referee.emit(ConditionEnded(actor.name, condition))
    if condition.name == KNOCKED_OUT and actor.bruises >= actor.lp:
        referee.emit(Healed(actor.name, "coming round", 0, actor.lp, actor.tp, actor.lp // 2))
    _check_coma(referee, actor)


def reshape(referee: Referee, actor: Actor, shape: Shape, stages: int = 0) -> None:
    """A lower maximum cuts LP or TP down to it, and never kills. A higher one gives nothing back."""
    profile = referee.bodies.profile(actor, shape)
    lp_max = max(1, profile.lp)
    lp, tp = min(actor.lp, lp_max), min(actor.tp, profile.tp)
    referee.emit(Reshaped(actor.name, shape, profile.shape_name, lp, lp_max, tp, profile.tp, stages))
    release(referee, actor, "user-leaves-shape")
    _check_coma(referee, actor)
    _check_senses(referee, actor)


def _check_coma(referee: Referee, actor: Actor) -> None:
    scores = referee.bodies.profile(actor).statistics
    drained = [name for one in actor.conditions if one.kind == "drained" for name in one.rolls]
    emptied = any(name in drained and not scores[name] for name in STATISTICS)
    if emptied and COMA not in actor.conditions:
        gain_condition(referee, actor, COMA)
    elif not emptied:
        end_condition(referee, actor, COMA)


def _check_senses(referee: Referee, actor: Actor) -> None:
    knocked_out = next((condition for condition in actor.conditions if condition.name == KNOCKED_OUT), None)
    if actor.bruises >= actor.lp and not knocked_out:
        until = referee.now(actor) + seconds(referee.clock.knocked_out)
        gain_condition(referee, actor, Condition(KNOCKED_OUT, until, helpless=True))
    elif actor.bruises < actor.lp and knocked_out:
        end_condition(referee, actor, knocked_out)
