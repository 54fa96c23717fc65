"""How the engine plays a go in a fight: for creatures and rivals, and for PCs when asked to."""

from msgspec.structs import replace

from crawl.play.actors import Actor
from crawl.play.combat.attacks import (
    attack_with,
    best_attack,
    can_reach,
    close_in,
    is_in_vain,
    spend_attack,
    squares_left,
    strike_sets,
    worth,
)
from crawl.play.combat.fleeing import flee, way_to_run
from crawl.play.combat.shapes import shift_shape, why_no_shift
from crawl.play.events.fighting import MoraleTested
from crawl.play.harm import release
from crawl.play.powers.choosing import best_damage, best_use, opening_use
from crawl.play.powers.hiding import finds
from crawl.play.powers.tuning import tune, work_on
from crawl.play.referee import Referee
from crawl.play.squares import distance
from crawl.play.state import Fight
from crawl.rules.sheet import SHAPES, Shape
from crawl.rules.strikes import squares

WORTH_SHIFTING = 1.25  # how much better a shape must fight, since shifting can cost LP


def play_go(referee: Referee, fight: Fight, actor: Actor) -> None:
    foes = referee.state.foes(actor)
    if not foes or fight.attacked:
        return
    if _wants_out(referee, fight, actor, foes) and (way := way_to_run(referee, actor)):
        flee(referee, fight, actor, way)
        return
    since = len(referee.events)
    if not actor.under("smoke") and (target := _target(referee, fight, actor)):
        if actor.sheet:
            _get_ready(referee, fight, actor, target)
        if actor.able and not fight.attacked and target.inside:
            _attack(referee, fight, actor, target)
    if len(referee.events) == since:
        referee.tell(f"{actor.title} can get at nobody.")


def play_compelled(referee: Referee, fight: Fight, actor: Actor) -> None:
    """The go of someone who has no say in it."""
    if actor.under("working"):
        work_on(referee, actor)
    elif actor.under("commanded"):
        referee.tell(f"{actor.title} spends the turn obeying the order.")
    elif lure := actor.under("lured"):
        close_in(referee, fight, actor, referee.state.actors[lure.user].square, 1)
    elif squares_left(referee, fight, actor) and (way := way_to_run(referee, actor)):
        flee(referee, fight, actor, way)
    else:
        referee.tell(f"{actor.title} cowers, with nowhere to run.")


def _target(referee: Referee, fight: Fight, actor: Actor) -> Actor | None:
    """The nearest who can be found, hurt and reached. Those who are out cold are left until last."""

    def urgency(foe: Actor) -> tuple[bool, int, bool, int]:
        return foe.bruises >= foe.lp, max(1, distance(foe.square, actor.square)), foe.able, foe.lp

    open_foes = (
        foe
        for foe in sorted(referee.state.foes(actor), key=urgency)
        if not foe.conditions or (not is_in_vain(referee, actor, foe) and finds(referee, actor, foe))
    )
    nearest = next(open_foes, None)
    if not nearest or can_reach(referee, fight, actor, nearest.square, 1):
        return nearest
    return next((foe for foe in open_foes if can_reach(referee, fight, actor, foe.square, 1)), nearest)


def _get_ready(referee: Referee, fight: Fight, actor: Actor, target: Actor) -> None:
    release(referee, actor, "user-acts")
    use = opening_use(referee, actor)
    if use and use.is_harmful:
        tune(referee, use)
    elif (shape := _best_shape(referee, fight, actor, target)) != actor.shape:
        shift_shape(referee, actor, shape)
    elif use and distance(actor.square, target.square) <= 1:
        tune(referee, use)


def _attack(referee: Referee, fight: Fight, actor: Actor, target: Actor) -> None:
    strikes = best_attack(referee, actor, target, squares_left(referee, fight, actor))
    reach = min((squares(strike.yards) for strike in strikes), default=1)
    if actor.tp and referee.bodies.powers(actor):
        plain = min(target.lp, worth(strikes, referee.bodies.ef(target))) if target.able else target.lp
        if use := best_use(referee, actor, plain * can_reach(referee, fight, actor, target.square, reach)):
            tune(referee, use)
            return
    if strikes and close_in(referee, fight, actor, target.square, reach):
        spend_attack(referee, fight, actor)
        attack_with(referee, actor, strikes, [target])


def _wants_out(referee: Referee, fight: Fight, actor: Actor, foes: list[Actor]) -> bool:
    if not any(foe.able for foe in foes) or not squares_left(referee, fight, actor):
        return False
    if actor.under("smoke"):
        return True
    if actor.creature:
        return not actor.creature.fearless and _nerve_fails(referee, fight, actor)
    health = actor.lp - actor.bruises
    return health < actor.lp_max * referee.hazards.flee_below and health < sum(foe.lp for foe in foes)


def _nerve_fails(referee: Referee, fight: Fight, actor: Actor) -> bool:
    if actor.name in fight.morale:
        return not fight.morale[actor.name]
    band = [other for name in fight.reactions if (other := referee.state.actors[name]).side == actor.side]
    left = sum(other.lp for other in band if other.able)
    if left > sum(other.lp_max for other in band) * (1 - referee.hazards.morale_loss):
        return False
    held = referee.check(actor, "conviction", "to keep its nerve", referee.hazards.morale_difficulty).passed
    return not referee.emit(MoraleTested(actor.name, held)).held


def _best_shape(referee: Referee, fight: Fight, actor: Actor, target: Actor) -> Shape:
    if actor.name in fight.stages or fight.turn > 2:
        return actor.shape
    bodies, ef = referee.bodies, referee.bodies.ef(target)
    is_dark = not referee.state.is_lit(fight.room)

    def merit(shape: Shape) -> float:
        profile = bodies.profile(actor, shape)
        blind = is_dark and not profile.sees_in_dark
        sets = (
            [replace(one, pool=one.pool.plus(steps=blind)) for one in each]
            for each in strike_sets(bodies, actor, shape)
        )
        damage = max([best_damage(referee, actor, shape, ef), *(worth(strikes, ef) for strikes in sets)])
        stamina = min(actor.lp, profile.lp) * (2 + bodies.ef(actor, shape))
        return damage * stamina * (WORTH_SHIFTING if shape == actor.shape else 1)

    def is_open(shape: Shape) -> bool:
        profile = bodies.profile(actor, shape)
        is_safe = profile.gnosis > 1 and profile.capacity >= actor.load and profile.lp > actor.bruises
        return is_safe and not why_no_shift(referee, actor, shape)

    return max((shape for shape in SHAPES if shape == actor.shape or is_open(shape)), key=merit)
