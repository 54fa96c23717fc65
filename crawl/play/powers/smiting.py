"""The powers that do harm: blows, missiles, venom and the storm."""

from msgspec.structs import replace

from crawl.dice.expressions import Expression, parse_dice
from crawl.play.actors import Actor
from crawl.play.arrival import spring_trap
from crawl.play.combat.grudges import offend
from crawl.play.combat.hits import NO_DICE, break_cover, follow_up, roll_to_hit, wound
from crawl.play.harm import Blame, blame, hurt
from crawl.play.powers.allowing import in_area, reach_yards, threat_of
from crawl.play.powers.effects import take_effect
from crawl.play.powers.lasting import impose
from crawl.play.powers.paying import Use, amount, left_by, pool_for, start_timer
from crawl.play.powers.smoke import is_immune
from crawl.play.referee import Referee
from crawl.rules.combat import Combat
from crawl.rules.harmonics.effects import Recurring, worked
from crawl.rules.strikes import Strike, expected_damage


def smite(referee: Referee, use: Use) -> None:
    user, power = use.user, use.power
    if power.recurring and not use.targets:
        _raise_storm(referee, use)
        return
    strikes = strikes_of(referee, use)
    for strike, victims in zip(strikes, victims_of(referee, use), strict=False):
        if user.able and victims[0].inside:
            _attack(referee, use, strike, victims)
    if power.attack and power.attack.drop_yards:
        _drop(referee, user)
    if power.lp and user.inside:
        cost = referee.throw(worked(power.lp), f"LP lost to {power.name}", user)
        hurt(referee, user, cost, Blame("player", f"by their own {power.name}"))


def strikes_of(referee: Referee, use: Use) -> list[Strike]:
    """A power as attacks: one for its first target, and one for each further."""
    power, attack = use.power, use.power.attack
    if power.with_weapons:
        natural = [one for one in referee.bodies.strikes(use.user) if one.how == "natural"]
        bites = [one for one in natural if one.name.lower() in power.with_weapons]
        return [max(bites or natural, key=lambda one: expected_damage(one, 1))]
    strike = Strike(name=power.name, pool=pool_for(referee, use), damage=NO_DICE, how="natural")
    if not attack:
        return [strike]
    kind = next((kind for kind in attack.kinds if kind == use.option), attack.kinds[0])
    return [
        replace(strike, damage=worked(damage), how=attack.how, yards=reach_yards(use), kind=kind)
        for damage in (attack.damage, *attack.further)
    ]


def victims_of(referee: Referee, use: Use) -> list[list[Actor]]:
    """Those caught by each of a power's attack rolls."""
    return [in_area(referee, use)] if use.power.area else [[target] for target in use.targets]


def ef_against(referee: Referee, use: Use, victim: Actor) -> int | None:
    """What stands in for EF, against a power that takes no notice of armour."""
    if not use.power.test or use.power.test.against != "celerity-ef":
        return None
    return referee.bodies.profile(victim).statistics.celerity // referee.tables.rules(Combat).celerity_per_ef


def storm_blows(referee: Referee, actor: Actor) -> None:
    """As the user's go begins."""
    if (storm := actor.under("storm")) and storm.source:
        use = Use(actor, storm.source, referee.bodies.power(storm.source))
        assert use.power.recurring
        _lightning(referee, use, use.power.recurring, use.power.recurring.damage)


def _attack(referee: Referee, use: Use, strike: Strike, victims: list[Actor]) -> None:
    user, power = use.user, use.power
    hits = roll_to_hit(referee, user, strike, victims, ef_against(referee, use, victims[0]))
    if hits and power.attack and power.attack.counts_dice:
        count = amount(referee, use, power.attack.damage, "how many dice")
        strike = replace(strike, damage=Expression(()).plus(d6=count))
    if power.attack or power.with_weapons:
        wound(referee, user, strike, hits)
    for victim, _ in hits:
        if power.recurring and victim.inside:
            _envenom(referee, use, power.recurring, victim)
        elif power.condition and victim.inside:
            second = power.test.second if power.test else ""
            rolled = referee.check(user, second, f"for {power.name}", None).successes if second else 0
            take_effect(referee, use, [victim], rolled)
    follow_up(referee, user, strike, hits)


def _envenom(referee: Referee, use: Use, venom: Recurring, victim: Actor) -> None:
    damage = referee.throw(venom.first, f"{venom.kind} damage to {victim.title}", use.user)
    hurt(referee, victim, damage, blame(use.user, "venom"), venom.kind)
    if victim.inside:
        timer, fight = start_timer(referee, use, victim), referee.state.fight_of(victim)
        first_tick = referee.now(victim) + referee.turn * (2 if fight and victim.name in fight.acted else 1)
        poisoned = left_by(use, "poisoned", f"poisoned ({parse_dice(venom.damage)} a turn)", timer)
        impose(referee, victim, replace(poisoned, beat=first_tick), timer.words)


def _raise_storm(referee: Referee, use: Use) -> None:
    """This turn's strike is the first of those that it lasts for."""
    user, storm = use.user, use.power.recurring
    assert storm
    timer = start_timer(referee, use, user)
    timer = timer._replace(until=timer.until - referee.turn)
    if timer.until > referee.now(user) + referee.turn:
        impose(referee, user, left_by(use, "storm", "wrapped in a storm", timer), timer.words)
    _lightning(referee, use, storm, storm.first)


def _lightning(referee: Referee, use: Use, storm: Recurring, dice: str) -> None:
    user, fight = use.user, referee.state.fight_of(use.user)
    if not fight or (user.name, deed := f"storm in turn {fight.turn}") in fight.deeds:
        return
    referee.count(user, deed)
    if victims := [one for one in in_area(referee, use) if not is_immune(referee, one, threat_of(use))]:
        damage = referee.throw(dice, f"damage from {use.power.name}", user)
        for victim in victims:
            offend(referee, user, victim)
            hurt(referee, victim, damage, blame(user, use.power.name), storm.kind)
        break_cover(referee, user)


def _drop(referee: Referee, flier: Actor) -> None:
    """With no wings for a moment, a flier lands, which matters only over a pit."""
    room = referee.state.room_of(flier)
    over_a_pit = room.trap and room.trap.pit and room.trap_at == flier.square
    if (
        over_a_pit
        and flier.inside
        and referee.state.trap_is_armed(room)
        and referee.bodies.profile(flier).glides
    ):
        spring_trap(referee, flier)
