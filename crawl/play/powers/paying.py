"""A use of a power, and what it costs."""

from typing import NamedTuple

from msgspec.structs import replace

from crawl.dice.pools import Pool
from crawl.english import counted
from crawl.play.actors import FOREVER, Actor, Condition, ConditionKind, Source, names
from crawl.play.events.tuning import Tuned
from crawl.play.referee import Referee
from crawl.rules.harmonics.effects import worked
from crawl.rules.harmonics.powers import Power
from crawl.rules.harmonics.using import power_pool


class Use(NamedTuple):
    user: Actor
    source: Source
    power: Power
    targets: tuple[Actor, ...] = ()
    option: str = ""  # a kind of damage, a limb, an item, a spirit's name, an order or a wish

    @property
    def is_harmful(self) -> bool:
        """Whether it is an attack, and so starts a fight."""
        power = self.power
        return bool(power.attack or power.recurring or (power.condition and power.condition.statistics))

    def lowered(self, referee: Referee, level: int) -> "Use":
        source = replace(self.source, level=level)
        return self._replace(source=source, power=referee.bodies.power(source))


class Timer(NamedTuple):
    until: int
    keeper: str
    words: str  # "for 3 turns"


def uses_of(referee: Referee, actor: Actor) -> list[Use]:
    """Each power that an actor has, not yet aimed."""
    return [Use(actor, source, power) for source, power in referee.bodies.powers(actor).items()]


def why_not_ready(referee: Referee, use: Use, *, shifting: bool = False) -> str | None:
    """What is wrong with the user's shape, TP or state, whoever the target may be."""
    user, power, bodies = use.user, use.power, referee.bodies
    if not (shifting or user.shape in power.shapes or bodies.is_borrowed(user, use.source.harmonic)):
        shapes = " or ".join(bodies.profile(user, shape).shape_name for shape in power.shapes)
        return f"{power.name} needs {shapes}, and {user.name} is in {bodies.profile(user).shape_name}."
    if not user.able:
        return f"{user.name} is helpless."
    if power.tp and (user.under("jammed") or user.under("silenced")):
        return f"{user.name} is jammed, and can spend no TP."
    if user.tp < power.tp:
        cheaper = " A lower `level` may cost less." * (power.any_lower_level and use.source.level > 1)
        return f"{power.name} costs {power.tp} TP, and {user.name} has {user.tp}.{cheaper}"
    return None


def pay(referee: Referee, use: Use) -> None:
    user, power = use.user, use.power
    referee.emit(Tuned(user.name, power.name, names(list(use.targets)), power.tp, user.tp - power.tp))


def pool_for(referee: Referee, use: Use) -> Pool:
    assert use.power.test
    return power_pool(referee.tables, referee.bodies.profile(use.user), use.power.test)


def amount(referee: Referee, use: Use, formula: str, what: str, successes: int = 0, net: int = 0) -> int:
    """Work out a formula, and show the dice if it has any."""
    label = f"{use.power.name}, {what}"
    roll = referee.throw(worked(formula, successes, net), label, use.user)
    referee.show(use.user, label, roll)
    return roll.total


def start_timer(referee: Referee, use: Use, bearer: Actor, successes: int = 0) -> Timer:
    """Turns are counted from the keeper's next one."""
    duration = use.power.duration
    assert duration
    keeper = use.user if duration.keeper == "user" else bearer
    if not duration.lasts:
        stares = "user-acts" in duration.until
        return Timer(FOREVER, keeper.name, f"while {use.user.title} does nothing else" * stares)
    count = max(1, amount(referee, use, duration.lasts, f"{duration.unit}s", successes))
    start, fight = referee.now(use.user), referee.state.fight_of(keeper)
    words = f"for {counted(count, duration.unit)}"
    if duration.unit != "turn":
        return Timer(start + count * duration.unit_seconds, keeper.name, words)
    if fight and (keeper is use.user or keeper.name in fight.acted):
        start += referee.turn
    if fight and count == 1 and keeper is not bearer:
        words = f"until {keeper.title}'s next go ends"
    return Timer(start + count * referee.turn, keeper.name, words)


def left_by(use: Use, kind: ConditionKind, name: str, timer: Timer, amount: int = 0) -> Condition:
    return Condition(
        name,
        timer.until,
        kind=kind,
        source=use.source,
        user=use.user.name,
        keeper=timer.keeper,
        amount=amount,
        endings=use.power.duration.until if use.power.duration else (),
    )
