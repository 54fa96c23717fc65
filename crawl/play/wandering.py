"""Creatures that leave their lairs, drawn by a rest or a din."""

from msgspec.structs import replace

from crawl.level.model import Wanderer
from crawl.level.storeys import storey_of
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import bring, react
from crawl.play.events.contest import Wandered
from crawl.play.events.places import Moved
from crawl.play.referee import Referee
from crawl.play.state import State

DIE = 6


def make_a_din(referee: Referee) -> None:
    """The check after resting, digging or forcing a door. Rivals' bots draw nothing to where no PC is."""
    state, chance = referee.state, referee.hazards.wanderers_in_six
    heard = [actor for actor in referee.actors if actor.inside and actor.role == "pc"]
    if not (heard and chance and wanderers_near(state, heard[0].room)) or state.progress.over:
        return
    if referee.throw(f"1d{DIE}", "Wanderer check", purpose="wanderers").total <= chance:
        summon(referee, heard[0], roll_wanderer(referee))


def roll_wanderer(referee: Referee) -> Wanderer:
    face = referee.throw(f"1d{DIE}", "Which wanderer", purpose="wanderers").total
    return on_face(referee.state, face, referee.actor.room)


def wanderers_near(state: State, room: int | None) -> tuple[Wanderer, ...]:
    """Each floor of an endless level has its own."""
    level = state.level
    return storey_of(level, room).wanderers if level.storeys and room else level.wanderers


def on_face(state: State, face: int, room: int | None = None) -> Wanderer:
    """The rows share out the die's faces, as the key prints them."""
    rows = wanderers_near(state, room)
    return rows[(face * len(rows) - 1) // DIE]


def summon(referee: Referee, to: Actor, wanderer: Wanderer) -> bool:
    """Bring as many as the lair can spare, and say whether any came."""
    state, kind = referee.state, wanderer.creature
    room, lair = state.room_of(to), state.moment.rooms.get(wanderer.lair)
    if lair is None or lair.id == room.id:
        return False
    # Once a lair has been entered its creatures are actors, and it is they who come.
    awake = [
        one
        for one in state.present(lair.id)
        if one.side == WILD and one.able and not state.fight_of(one)
        if one.creature and one.creature.name == kind.name
    ]
    asleep = sum(one.count for one in state.asleep_in(lair) if one.name == kind.name)
    if not (count := min(kind.count, len(awake) + asleep)):
        return False
    kind = replace(kind, count=count)
    referee.emit(Wandered(kind.name, count, kind.called, room.id, lair.id, kind.text, wanderer.doing))
    if awake:
        referee.emit(Moved(names(awake[:count]), room.id, room.name, room.label_at, "placed"))
    else:
        react(referee, kind, bring(referee, kind, room, to.square))
    return True
