"""One attack, from its roll to its wounds, whether it comes from a weapon or a Harmonic."""

from typing import NamedTuple

from crawl.dice.expressions import Expression
from crawl.english import counted
from crawl.play.actors import Actor
from crawl.play.combat.grudges import offend
from crawl.play.events.base import Roll, Tested
from crawl.play.events.tuning import Marked
from crawl.play.harm import blame, hurt, release
from crawl.play.powers.hiding import give_away, has_missed
from crawl.play.powers.paying import Use, pay, pool_for, uses_of, why_not_ready
from crawl.play.powers.smoke import is_immune, threat
from crawl.play.referee import Referee
from crawl.rules.harmonics.oddities import Dodge
from crawl.rules.harmonics.passives import Ambush
from crawl.rules.strikes import SPARE_DIE_MEAN, Strike, spare_successes

WORTH_DODGING = 0.15  # the share of their LP that a hit must threaten for the engine to advise paying
NO_DICE = Expression(())


class Hit(NamedTuple):
    victim: Actor
    extra: Expression  # on top of the strike's own damage


def roll_to_hit(
    referee: Referee, actor: Actor, strike: Strike, victims: list[Actor], ef: int | None = None
) -> list[Hit]:
    """One roll, compared with the EF of each victim, the one aimed at first. `ef` stands in for theirs."""
    ambush = next((each.ambush for each in referee.bodies.profile(actor).passives if each.ambush), None)
    unwary = [victim for victim in victims if ambush and has_missed(referee, victim, actor)]
    bare = unwary if ambush and ambush.ignores_armour else []
    efs = [referee.bodies.ef(one, ignore_armour=one in bare) if ef is None else ef for one in victims]
    pool = strike.pool.plus(dice=actor.bonus("attack"))
    roll = referee.test(actor, f"{strike.name} at {victims[0].title}", pool, efs[0], attack=True)
    if actor.sheet:
        referee.count(actor, "attack")
    hits = []
    for victim, evasion in zip(victims, efs, strict=True):
        spare = land(referee, actor, strike, victim, roll, evasion)
        if spare is not None:
            extra = _ambush(referee, actor, victim, ambush) if ambush and victim in unwary else NO_DICE
            hits.append(Hit(victim, extra.plus(d6=spare)))
        elif victim is not victims[0]:
            referee.tell(f"{victim.title} (EF {evasion}) escapes it.")
    return hits


def land(referee: Referee, actor: Actor, strike: Strike, victim: Actor, roll: Tested, ef: int) -> int | None:
    """The spare successes with which a roll hits this victim, if it does."""
    offend(referee, actor, victim)
    if victim.conditions:
        release(referee, victim, "target-attacked")
    spare = spare_successes(roll.successes, max(1, roll.dice), ef)
    if spare is None:
        return None
    if is_immune(referee, victim, threat(strike.kind, strike)):
        referee.tell(f"It passes through {victim.title}, who is smoke.")
        return None
    if cancelled := _dodge(referee, victim, strike, spare):
        left = max(0, roll.successes - cancelled)
        spare = spare_successes(left, roll.dice, ef)
        outcome = "it misses" if spare is None else "it still hits"
        left_over = counted(left, "success", "successes")
        referee.tell(f"{victim.title} flickers aside, leaving {left_over} against EF {ef}: {outcome}.")
    return spare


def wound(referee: Referee, actor: Actor, strike: Strike, hits: list[Hit]) -> None:
    """Over an area the strike's own damage is rolled once, and the extra dice for each victim."""
    base = strike.damage.plus(d6=actor.bonus("damage"))
    shared = referee.throw(base, f"damage from the {strike.name}", actor) if len(hits) > 1 else None
    for victim, extra in hits:
        label = f"damage to {victim.title}"
        if shared:
            more = referee.throw(extra, f"extra {label}", actor)
            total, faces = shared.total + more.total, shared.faces + more.faces
            damage = Roll(str(_both(base, extra)), total, faces, shared.typed or more.typed)
        else:
            damage = referee.throw(_both(base, extra), label, actor)
        hurt(referee, victim, damage, blame(actor, strike.name), strike.kind, strike.lethal)


def follow_up(referee: Referee, actor: Actor, strike: Strike, hits: list[Hit]) -> None:
    """What an attack does to the attacker: spines prick, and a hiding place is lost."""
    for victim, _ in hits:
        for passive in referee.bodies.profile(victim).passives:
            if passive.spines and strike.how in passive.spines.against and actor.inside:
                damage = referee.throw(passive.spines.damage, f"spines' damage to {actor.title}", victim)
                hurt(referee, actor, damage, blame(victim, "spines"))
    break_cover(referee, actor, ranged=strike.how == "ranged")


def break_cover(referee: Referee, actor: Actor, *, ranged: bool = False) -> None:
    if actor.conditions:
        release(referee, actor, "user-attacks")
        if ranged:
            give_away(referee, actor)
        else:
            release(referee, actor, "user-attacks-close")


def _both(base: Expression, extra: Expression) -> Expression:
    return base._replace(groups=base.groups + extra.groups).plus(bonus=extra.bonus)


def _ambush(referee: Referee, actor: Actor, victim: Actor, ambush: Ambush) -> Expression:
    fight, mark = referee.state.fight_of(actor), f"ambushed by {actor.name}"
    used = fight.deeds.count((actor.name, "ambush")) if fight else 0
    if mark in victim.marks or 0 < ambush.uses <= used:
        return NO_DICE
    referee.emit(Marked(victim.name, mark))
    referee.count(actor, "ambush")
    referee.tell(f"{victim.title} never sees it coming: +{ambush.damage}.")
    return ambush.dice


def _dodge(referee: Referee, victim: Actor, strike: Strike, spare: int) -> int:
    """How many of the attack's successes are cancelled."""
    use = next((use for use in uses_of(referee, victim) if _answers(use, strike)), None)
    if not use or not victim.free or why_not_ready(referee, use):
        return 0
    damage = strike.damage.mean + spare * SPARE_DIE_MEAN
    question = (
        f"{victim.name} is about to be hit ({strike.name}, {strike.damage.plus(d6=spare)}). "
        f"Use {use.power.name}, for {use.power.tp} of {victim.tp} TP?"
    )
    if not referee.confirm(victim, question, default=damage >= (victim.lp - victim.bruises) * WORTH_DODGING):
        return 0
    pay(referee, use)
    return referee.test(victim, use.power.name, pool_for(referee, use), None).successes


def _answers(use: Use, strike: Strike) -> bool:
    return isinstance(use.power.odd, Dodge) and use.power.odd.against in ("any", strike.how)
