"""The ways to pick a lock, and the tongue that lashes whoever is behind it."""

from typing import NamedTuple

from crawl.content.things import FEET_IN_A_SQUARE
from crawl.dice.pools import Pool
from crawl.level.geometry import STEPS
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.arrival import wake
from crawl.play.combat.hits import NO_DICE, Hit, follow_up, land, wound
from crawl.play.events.base import Tested
from crawl.play.referee import Referee
from crawl.rules.harmonics.passives import Picking


class Method(NamedTuple):
    name: str
    pool: Pool
    lash: Picking | None = None


def security_pool(referee: Referee, actor: Actor) -> Pool:
    """Tools are passed around, so anyone's will do."""
    has_tools = any(
        mate.has("security") for mate in referee.state.present(actor.room) if mate.side == actor.side
    )
    return referee.pool(actor, "security")[1].plus(steps=not has_tools)


def methods(referee: Referee, actor: Actor) -> list[Method]:
    found = [Method("Security", security_pool(referee, actor))]
    for passive in referee.bodies.profile(actor).passives:
        if picking := passive.picking:
            unarmed = referee.pool(actor, "unarmed-combat")[1]
            unarmed = unarmed.plus(dice=picking.unarmed_dice, steps=picking.unarmed_steps)
            found.append(
                Method("Security", referee.pool(actor, "security")[1].plus(steps=picking.security_steps))
            )
            found.append(Method("Lock Lash", unarmed, picking if picking.lash_feet else None))
    return found


def lash_through(referee: Referee, actor: Actor, way: Passage, picking: Picking, roll: Tested) -> None:
    """The lock's roll attacks the squares straight behind it or, in an unseen room, one occupant."""
    state = referee.state
    room = state.moment.rooms[way.beyond(state.room_of(actor).id)]
    x, y = door = way.end_in(room.id)
    if room.id in state.visited:
        heading = way.heading_from(room.id)
        east, south = STEPS[heading] if heading else (0, 0)
        line = [(x - east * step, y - south * step) for step in range(picking.lash_feet // FEET_IN_A_SQUARE)]
        victims = [one for one in state.present(room.id) if one.square in line]
    else:
        wake(referee, room, door)
        victims = referee.dice("lashes").shuffled(state.present(room.id))[:1]
    tongue = next(
        (one for one in referee.bodies.strikes(actor) if one.name.lower() == picking.lash_weapon), None
    )
    if not tongue or not victims:
        return
    hits = []
    for victim in victims:
        ef = referee.bodies.ef(victim)
        referee.tell(f"Behind the door, the {tongue.name} lashes at {victim.title} (EF {ef}).")
        if (spare := land(referee, actor, tongue, victim, roll, ef)) is not None:
            hits.append(Hit(victim, NO_DICE.plus(d6=spare)))
    wound(referee, actor, tongue, hits)
    follow_up(referee, actor, tongue, hits)
