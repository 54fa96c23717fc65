"""Shifting shape, which Gnosis limits only in a fight."""

from crawl.english import counted
from crawl.errors import RefusedError
from crawl.play.actors import Actor
from crawl.play.combat.attacks import spend_attack
from crawl.play.harm import reshape
from crawl.play.referee import Referee
from crawl.rules.bloodlines import stages_between
from crawl.rules.profile import stages_in_a_turn
from crawl.rules.sheet import Shape


def why_no_shift(referee: Referee, actor: Actor, shape: Shape) -> str | None:
    if not actor.sheet:
        return f"{actor.name} has only the one shape."
    profile = referee.bodies.profile(actor)
    if shape == actor.shape:
        return f"{actor.name} is already in {profile.shape_name}."
    if not (fight := referee.state.fight_of(actor)):
        return None
    stages, a_turn = stages_between(actor.shape, shape), max(1, stages_in_a_turn(profile))
    allows = f"Gnosis {profile.gnosis} allows"
    if (used := fight.stages.get(actor.name, 0)) + stages > profile.gnosis:
        return f"{allows} {counted(profile.gnosis, 'stage')} in a fight, and {actor.name} has used {used}."
    if fight.stages_now + stages > a_turn:
        return f"{allows} {counted(a_turn, 'stage')} a turn, and that would make {fight.stages_now + stages}."
    if not stages_in_a_turn(profile) and (fight.attacked or fight.moved):
        return f"With so little Gnosis a stage takes a whole turn, and {actor.name} has begun this one."
    return None


def shift_shape(referee: Referee, actor: Actor, shape: Shape) -> None:
    if reason := why_no_shift(referee, actor, shape):
        raise RefusedError(reason)
    fight = referee.state.fight_of(actor)
    if fight and not stages_in_a_turn(referee.bodies.profile(actor)):
        spend_attack(referee, fight, actor, whole_turn=True)
    reshape(referee, actor, shape, stages_between(actor.shape, shape))
