"""First sightings, which are the score, and the penalty for starting a fight."""

from collections.abc import Iterator

from crawl.content.things import TECH_NAMES
from crawl.level.model import Shift
from crawl.play.actors import WILD, Actor, names
from crawl.play.events.base import Event
from crawl.play.events.endless import FightPicked, Sighted
from crawl.play.events.places import Shifted, TrapNoticed, TrapSpent
from crawl.play.powers.hiding import is_hidden
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.endless import EndlessRules, Sight

Sighting = tuple[Sight, str, str]  # with its key and its name

_SHIFTS = {
    "seal": "passage sealing",
    "open": "passage opening",
    "door": "door changing",
    "cave-in": "cave-in",
    "wall": "wall advancing",
    "collapse": "room collapsing",
    "grow": "room growing",
    "tech": "room changing its age",
}


def crew(state: State, side: str) -> tuple[str, ...]:
    """Those who share in what a side does: whoever of it is inside, wherever they are."""
    return names([player for player in state.walkers() if player.side == side])


def look_about(referee: Referee, news: list[Event]) -> None:
    state = referee.state
    lookers = {(walker.side, walker.room): walker for walker in state.walkers() if walker.able}
    for looker in lookers.values():
        for sighting in _in_view(referee, looker):
            _record(referee, looker.side, sighting)
    for event in news:
        if isinstance(event, Shifted):
            for name in event.witnesses:
                _record(referee, state.actors[name].side, _shift(state, state.shifts[event.shift]))
        elif isinstance(event, TrapNoticed | TrapSpent):
            trap = state.moment.all_rooms[event.room].trap
            key = trap.source if trap else ""
            _record(referee, state.actors[event.actor].side, ("device", key or event.name, event.name))


def penalise(referee: Referee, attacker: Actor, target: Actor) -> None:
    side, points = attacker.side, -referee.tables.rules(EndlessRules).fight_penalty
    referee.emit(FightPicked(crew(referee.state, side), side, attacker.name, target.name, points))


def _record(referee: Referee, side: str, sighting: Sighting) -> None:
    state, (sight, key, name) = referee.state, sighting
    if (sight, key) not in state.sides[side].sighted and (scorers := crew(state, side)):
        points = referee.tables.rules(EndlessRules).points.get(sight, 0)
        referee.emit(Sighted(scorers, side, sight, key, name, points))


def _in_view(referee: Referee, looker: Actor) -> Iterator[Sighting]:
    state = referee.state
    room = state.room_of(looker)
    yield "zone", str(room.zone), state.level.zones[room.zone - 1].name
    for other in state.present(room.id):
        if (kind := other.creature) and other.side == WILD and not is_hidden(other, looker):
            yield "people" if kind.sentient else "creature", kind.source or kind.name, kind.plural
    if piece := room.set_piece:
        yield "device", piece.source or piece.name, piece.name
    if room.tech >= referee.tables.rules(EndlessRules).device_tech:
        own = {item.id for item in room.items}  # what a Player drops is no discovery
        for item in state.in_sight(room.id):
            if item.id in own and (item.weapon or item.armour or item.tool):
                yield "device", item.source or item.name, item.name


def _shift(state: State, shift: Shift) -> Sighting:
    tech = state.moment.all_rooms[shift.room or state.moment.rooms_touched(shift)[0]].tech
    return "shift", f"{shift.kind}/{tech}", f"{TECH_NAMES[tech]} {_SHIFTS[shift.kind]}"
