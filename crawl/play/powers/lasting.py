"""What a power leaves behind, and how it runs out.

Every condition ends at a time on the clock. In a fight, a go counts as lasting to the end of its turn,
so a condition ends with its keeper's last go; and if the fight ends first, the clock takes over.
"""

from msgspec.structs import replace

from crawl.play.actors import Actor, Condition
from crawl.play.events.fighting import GoEnded
from crawl.play.events.people import CommentaryEnded
from crawl.play.events.tuning import ConditionChanged
from crawl.play.harm import blame, end_condition, gain_condition, hurt
from crawl.play.referee import Referee
from crawl.play.state import Fight, State


def impose(referee: Referee, bearer: Actor, new: Condition, lasts: str = "", *, stacks: bool = False) -> None:
    """The same effect again keeps the stronger value and the longer time."""
    if not bearer.inside:
        return
    same = (old for old in bearer.conditions if _effect(old) == _effect(new))
    if stacks or not (old := next(same, None)):
        gain_condition(referee, bearer, new, lasts)
        return
    stronger, longer = max(new, old, key=_strength), max(new, old, key=lambda one: one.until)
    change(referee, bearer, old, replace(stronger, until=longer.until, keeper=longer.keeper, beat=old.beat))
    if not new.is_shared:
        referee.tell(
            f"{bearer.title} is still {stronger.name}" + (f", now {lasts}." if longer is new else ".")
        )


def change(referee: Referee, bearer: Actor, old: Condition, new: Condition) -> Condition:
    referee.emit(ConditionChanged(bearer.name, bearer.conditions.index(old), new))
    return new


def end_go(referee: Referee, fight: Fight, actor: Actor) -> None:
    if actor.name not in fight.acted and referee.state.fights.get(fight.room) is fight:
        referee.emit(GoEnded(fight.room, actor.name))
        end = fight.time + referee.turn
        if actor.conditions:
            _fester(referee, actor, end)
        spent = [
            (bearer, condition)
            for bearer in referee.state.present(fight.room)
            for condition in bearer.conditions
            if condition.keeper == actor.name and condition.until <= end
        ]
        for bearer, condition in spent:
            end_condition(referee, bearer, condition)
        if shared := next((condition for _, condition in spent if condition.is_shared), None):
            referee.tell(f"{actor.title}'s {referee.bodies.power_behind(shared).name} wears off.")
    if actor.commentary:
        referee.emit(CommentaryEnded(actor.name))


def moments(state: State) -> list[int]:
    """The times at which a condition ends or does harm."""
    return [
        time
        for actor in state.afflicted.values()
        if actor.conditions and actor.inside
        for condition in actor.conditions
        for time in (condition.until, condition.beat)
    ]


def run_to(referee: Referee, now: int) -> None:
    for actor in list(referee.state.afflicted.values()):
        if actor.conditions and actor.inside:
            lapse(referee, actor, now)


def lapse(referee: Referee, actor: Actor, now: int) -> None:
    """Bring one actor's conditions up to a time, which for them may be ahead of the clock."""
    _fester(referee, actor, now)
    for condition in actor.conditions:
        user = referee.state.actors.get(condition.user, actor)
        out_of_sight = "user-acts" in condition.endings and (user.room != actor.room or not user.inside)
        if condition.until <= now or out_of_sight:
            end_condition(referee, actor, condition)


def _fester(referee: Referee, victim: Actor, now: int) -> None:
    while (poison := victim.under("poisoned")) and poison.beat <= min(now, poison.until):
        change(referee, victim, poison, replace(poison, beat=poison.beat + referee.turn))
        recurring, user = referee.bodies.power_behind(poison).recurring, referee.state.actors[poison.user]
        assert recurring
        damage = referee.throw(recurring.damage, f"{recurring.kind} damage to {victim.title}", user)
        hurt(referee, victim, damage, blame(user, "venom"), recurring.kind)


def _effect(condition: Condition) -> tuple[object, ...]:
    """A stare is its user's own, and a boon does not replace a bane."""
    starer = condition.user if "user-acts" in condition.endings else ""
    return condition.kind, condition.rolls, condition.target, condition.amount < 0, starer


def _strength(condition: Condition) -> tuple[int, int]:
    return abs(condition.amount), condition.source.level if condition.source else 0
