"""How the engine plays a go in a fight: for creatures and rivals, and for PCs when asked to."""

from crawl.play.actors import Actor
from crawl.play.combat.attacks import best_strike, close_in, spend_attack, squares_left, strike_at
from crawl.play.combat.fleeing import flee, way_to_run
from crawl.play.combat.shapes import shift_shape, why_no_shift
from crawl.play.events.fighting import MoraleTested
from crawl.play.referee import Referee
from crawl.play.squares import distance
from crawl.play.state import Fight
from crawl.rules.sheet import SHAPES, Shape
from crawl.rules.strikes import expected_damage, squares

WORTH_SHIFTING = 1.25  # how much better a shape must fight, since shifting can cost LP


def play_go(referee: Referee, fight: Fight, actor: Actor) -> None:
    foes = referee.state.foes(actor)
    if not foes or fight.attacked:
        return
    if _wants_out(referee, fight, actor, foes) and (way := way_to_run(referee, actor)):
        flee(referee, fight, actor, way)
        return
    target = min(foes, key=lambda foe: (not foe.able, max(1, distance(foe.square, actor.square)), foe.lp))
    if actor.sheet and (shape := _best_shape(referee, fight, actor, target)) != actor.shape:
        shift_shape(referee, actor, shape)
    strike = best_strike(referee, actor, target, squares_left(referee, fight, actor))
    if strike and actor.able and close_in(referee, fight, actor, target.square, squares(strike.yards)):
        spend_attack(referee, fight, actor)
        strike_at(referee, actor, strike, target)


def _wants_out(referee: Referee, fight: Fight, actor: Actor, foes: list[Actor]) -> bool:
    if not any(foe.able for foe in foes) or not squares_left(referee, fight, actor):
        return False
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
    ef = referee.bodies.ef(target)

    def merit(shape: Shape) -> float:
        profile = referee.bodies.profile(actor, shape)
        damage = max(
            (expected_damage(strike, ef) for strike in referee.bodies.strikes(actor, shape)), default=0
        )
        stamina = min(actor.lp, profile.lp) * (2 + referee.bodies.ef(actor, shape))
        return damage * stamina * (WORTH_SHIFTING if shape == actor.shape else 1)

    def is_open(shape: Shape) -> bool:
        profile = referee.bodies.profile(actor, shape)
        return (
            profile.gnosis > 1 and profile.capacity >= actor.load and not why_no_shift(referee, actor, shape)
        )

    if actor.name in fight.stages or fight.turn > 2:
        return actor.shape
    return max((shape for shape in SHAPES if shape == actor.shape or is_open(shape)), key=merit)
