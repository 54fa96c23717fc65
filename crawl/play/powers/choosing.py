"""How the engine picks a power: by what it is worth in LP, against an ordinary attack."""

from msgspec.structs import replace

from crawl.dice.expressions import Expression
from crawl.play.actors import Actor
from crawl.play.powers.allowing import in_area, most_targets, open_uses, why_not
from crawl.play.powers.paying import Use, pool_for, uses_of
from crawl.play.powers.smiting import ef_against, strikes_of, victims_of
from crawl.play.referee import Referee
from crawl.rules.harmonics.effects import worked
from crawl.rules.harmonics.oddities import Hiding
from crawl.rules.harmonics.powers import Power
from crawl.rules.sheet import Shape
from crawl.rules.strikes import SPARE_DIE_MEAN, Strike, expected_damage, hit_chance

LP_FOR_A_TP = 0.3  # so that TP are kept when a weapon would do nearly as well
FRIENDLY_FIRE = 3  # how much worse it is to hurt a friend than it is good to hurt a foe
NEEDS_HEALING = 0.45  # the share of LP
TURNS_THAT_MATTER = 2  # of whatever lasts
SPARE_LP = 12  # a power that costs LP is used only with more than this


def best_use(referee: Referee, actor: Actor, to_beat: float) -> Use | None:
    """The use of the attack action that is worth most, if any is worth more than this."""
    uses = (
        _widened(referee, use)
        for use in open_uses(referee, actor, _is_for_fighting)
        if all(map(actor.is_foe, use.targets)) != bool(use.power.heal)
    )
    merits = ((_worth(referee, use) - use.power.tp * LP_FOR_A_TP, use) for use in uses)
    merit, best = max(merits, key=lambda pair: pair[0], default=(0, None))
    return best if merit > to_beat else None


def opening_use(referee: Referee, actor: Actor) -> Use | None:
    """What leaves the attack action free: a storm with no friend to catch, or hiding before an ambush."""
    state = referee.state
    for use in uses_of(referee, actor):
        if use.power.action in ("shift", "free"):
            alone = all(one is actor or actor.is_foe(one) for one in state.present(actor.room))
            wanted = alone and use.is_harmful
        else:
            hides = isinstance(use.power.odd, Hiding) and use.power.action == "attack-or-move"
            wanted = hides and not actor.under("hidden") and _has_an_ambush(referee, actor)
        if wanted and not why_not(referee, use):
            return use
    return None


def best_damage(referee: Referee, actor: Actor, shape: Shape, ef: int) -> float:
    """The most that an attacking power would do from this shape, for weighing the shapes."""
    return max(
        (
            expected_damage(strikes_of(referee, use)[0], ef)
            for use in uses_of(referee, actor)
            if use.power.attack and shape in use.power.shapes and actor.tp >= use.power.tp
        ),
        default=0,
    )


def _is_for_fighting(power: Power) -> bool:
    return power.action in ("attack", "turn") and not (power.narrative or power.odd)


def _widened(referee: Referee, use: Use) -> Use:
    """With every target that it can take."""
    if (most := most_targets(use)) <= 1:
        return use
    others = (foe for foe in referee.state.foes(use.user) if foe not in use.targets)
    more = [foe for foe in others if not why_not(referee, use._replace(targets=(foe,)))]
    return use._replace(targets=(*use.targets, *more)[:most])


def _worth(referee: Referee, use: Use) -> float:
    user, power = use.user, use.power
    if power.lp and user.lp <= SPARE_LP:
        return 0
    if power.heal:
        patient = use.targets[0]
        healed = min(worked(power.heal).mean, patient.lp_max - patient.lp)
        return 2 * healed if patient.lp < patient.lp_max * NEEDS_HEALING else 0
    if use.is_harmful:
        pairs = zip(strikes_of(referee, use), victims_of(referee, use), strict=False)
        harm = sum(_harm(referee, use, strike, victim) for strike, victims in pairs for victim in victims)
        return harm - worked(power.lp or "0").mean
    if power.condition:
        return sum(_hindrance(referee, use, victim) for victim in in_area(referee, use))
    if power.bonus and power.area and not any(foe.bonus("attack") for foe in referee.state.foes(user)):
        swayed = sum(
            one.able and (one.side == user.side or user.is_foe(one)) for one in in_area(referee, use)
        )
        return swayed * SPARE_DIE_MEAN / 2 * min(TURNS_THAT_MATTER, use.source.level)
    return 0


def _harm(referee: Referee, use: Use, strike: Strike, victim: Actor) -> float:
    power, bare = use.power, ef_against(referee, use, victim)
    ef = referee.bodies.ef(victim) if bare is None else bare
    if power.attack and power.attack.counts_dice:
        strike = replace(strike, damage=Expression((), round(strike.damage.mean * SPARE_DIE_MEAN)))
    harm = expected_damage(strike, ef) if power.attack or power.with_weapons else 0
    if power.recurring and not victim.under("poisoned"):
        venom = worked(power.recurring.first).mean + worked(power.recurring.damage).mean * TURNS_THAT_MATTER
        harm += hit_chance(strike.pool, ef) * venom
    body = referee.bodies.profile(victim)
    if power.condition and power.condition.statistics and not body.undead and victim.able:
        weakest = min(body.statistics[name] for name in power.condition.statistics)
        if worked(power.condition.amount, 1).mean >= weakest:
            harm += hit_chance(strike.pool, ef) * victim.lp
    harm = min(harm, victim.lp)
    return harm if use.user.is_foe(victim) else -FRIENDLY_FIRE * harm


def _hindrance(referee: Referee, use: Use, victim: Actor) -> float:
    condition, duration = use.power.condition, use.power.duration
    assert condition
    if not victim.free or victim.under(condition.kind) or not duration or not duration.lasts:
        return 0
    if condition.kind in ("jammed", "silenced"):
        armed = any(one.is_harmful and victim.tp >= one.power.tp for one in uses_of(referee, victim))
        return SPARE_DIE_MEAN * TURNS_THAT_MATTER * armed
    ours, theirs = pool_for(referee, use).mean, referee.pool(victim, "conviction")[1].mean
    share = {"paralysed": 1, "afraid": 0.5}.get(condition.kind, 0)
    return victim.lp * share * max(0, ours - theirs) / max(ours, 1)


def _has_an_ambush(referee: Referee, actor: Actor) -> bool:
    fight = referee.state.fight_of(actor)
    ambushes = [passive.ambush for passive in referee.bodies.profile(actor).passives if passive.ambush]
    return bool(fight and ambushes and not fight.moved and (actor.name, "ambush") not in fight.deeds)
