"""Making the next floor when it is reached, and keeping the old ones restless while someone is on them."""

from crawl.content.tables import load_tables
from crawl.level.model import Level, Shift
from crawl.level.storeys import storey_of
from crawl.play.actors import Actor
from crawl.play.events.endless import FloorAdded, FloorStirred
from crawl.play.referee import Referee
from crawl.play.state import State


def keep_ahead(referee: Referee) -> None:
    state = referee.state
    tick = state.level.tick
    for room in dict.fromkeys(state.room_of(walker).id for walker in state.walkers()):
        if room == state.level.storeys[-1].way_on:
            referee.emit(FloorAdded(room, _floor_below(state, state.time // tick * tick)))
        storey = storey_of(state.level, room)
        quiet_from = state.stirring.get(storey.floor, storey.until)
        if storey.cycle and state.time >= quiet_from:
            referee.emit(FloorStirred(room, -(-state.time // tick) * tick))


def is_near(state: State, player: Actor, shift: Shift) -> bool:
    """Whether a shift is any news to them. In an endless level, those on other floors are not."""
    if not state.level.storeys or player.room is None:
        return True
    return state.moment.rooms_touched(shift)[0] in storey_of(state.level, player.room).rooms


def _floor_below(state: State, start: int) -> Level:
    if written := state.written_floors.get(state.level.floors + 1):
        return written
    from crawl.generate.depths import next_floor  # slow to import, and most commands make no floor

    return next_floor(state.level, load_tables(own=state.level.tables), start, state.progress.last_item)
