"""What follows from a power that has worked, other than wounds."""

from msgspec.structs import replace

from crawl.english import capital, counted, listed
from crawl.play.actors import Actor
from crawl.play.events.tuning import Divined
from crawl.play.harm import blame, end_condition, heal, hurt
from crawl.play.powers import crafts, dead, grafts, servants, visions
from crawl.play.powers.lasting import impose
from crawl.play.powers.paying import Timer, Use, amount, left_by, start_timer
from crawl.play.referee import Referee
from crawl.rules.harmonics.effects import Bonus, Condition, worked
from crawl.rules.harmonics.oddities import Craft, Dose, Graft, Hiding, Servant, Smoke

_CALLED = {
    "weak": "weak to Magick (+{amount}%)",
    "drained": "drained of {amount} {statistics}",
    "jammed": "jammed",
    "silenced": "cut off from every Harmonic",
    "paralysed": "paralysed",
    "commanded": "under {user}'s command",
    "afraid": "afraid of {user}",
    "lured": "hypnotised by {user}",
}


def take_effect(referee: Referee, use: Use, bearers: list[Actor], successes: int, net: int = 0) -> None:
    power = use.power
    if power.heal:
        heal(
            referee,
            bearers[0],
            referee.throw(worked(power.heal, successes), "LP healed", use.user),
            power.name,
        )
    if power.condition:
        for bearer in bearers:
            _afflict(referee, use, power.condition, bearer, successes)
    if power.bonus:
        timer = start_timer(referee, use, use.user, successes)
        for bonus in power.bonus.values():
            _grant(
                referee, use, bonus, bearers, timer, amount(referee, use, bonus.dice, "dice", successes, net)
            )
    if power.narrative:
        _divine(referee, use, amount(referee, use, power.narrative.count, "how many", successes, net))
    _oddity(referee, use, successes)


def _afflict(referee: Referee, use: Use, rules: Condition, victim: Actor, successes: int) -> None:
    if not victim.inside:
        return
    if rules.undead_damage and referee.bodies.profile(victim).undead:
        hurt(referee, victim, rules.undead_damage, blame(use.user, use.power.name))
        return
    size = amount(referee, use, rules.amount, "points", successes)
    timer = start_timer(referee, use, victim, successes)
    statistics = listed(map(capital, rules.statistics))
    name = _CALLED[rules.kind].format(amount=size, user=use.user.title, statistics=statistics)
    condition = replace(
        left_by(use, rules.kind, name, timer, size),
        helpless=rules.kind == "paralysed",
        rolls=rules.statistics,
    )
    impose(referee, victim, condition, timer.words, stacks=rules.stacks)
    if rules.kind == "commanded" and use.option:
        referee.tell(f"The order is: “{use.option}”")


def _grant(referee: Referee, use: Use, bonus: Bonus, present: list[Actor], timer: Timer, dice: int) -> None:
    user = use.user
    bearers = {
        "user": [user],
        "enemies": [one for one in present if user.is_foe(one)],
        "allies": [
            one for one in present if one.side == user.side and one is not user and not user.is_foe(one)
        ],
    }[bonus.on]
    target = present[0] if bonus.against_target_only else None
    rolls = listed(roll if roll in ("attack", "damage") else capital(roll) for roll in bonus.rolls)
    name = f"at {'−' if dice < 0 else '+'}{counted(abs(dice), 'die', 'dice')} on {rolls}"
    name += f" against {target.title}" if target else ""
    condition = replace(
        left_by(use, "bonus", name, timer, dice), rolls=bonus.rolls, target=target.name if target else ""
    )
    for bearer in bearers:
        impose(referee, bearer, condition, timer.words)
    if bearers and not target:
        verb = "is" if len(bearers) == 1 else "are"
        referee.tell(f"{listed(bearer.title for bearer in bearers)} {verb} {name} {timer.words}.")


def _divine(referee: Referee, use: Use, count: int) -> None:
    narrative = use.power.narrative
    assert narrative
    if narrative.unit == "question":
        about, facts = "", visions.foresee(referee, use.user)
    elif narrative.unit == "change":
        about, facts = use.option, []
    else:
        about, facts = dead.reckon(referee, use, narrative.unit, count)
    referee.emit(Divined(use.user.name, count, narrative.unit, about, tuple(facts)))


def _oddity(referee: Referee, use: Use, successes: int) -> None:
    user = use.user
    match use.power.odd:
        case Smoke():
            timer = start_timer(referee, use, user)
            impose(referee, user, left_by(use, "smoke", "smoke", timer), timer.words)
        case Hiding():
            if before := user.under("hidden"):
                end_condition(referee, user, before)
            name = f"hidden ({counted(successes, 'success', 'successes')})"
            impose(referee, user, left_by(use, "hidden", name, start_timer(referee, use, user), successes))
        case Servant() as rules:
            servants.raise_up(referee, use, rules)
        case Craft():
            crafts.build(referee, use)
        case Graft() as rules:
            grafts.fit(referee, use, rules)
        case Dose(step="make"):
            visions.distil(referee, use)
