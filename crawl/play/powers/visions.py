"""Doses of venom, and what a Vision shows of the real level."""

from crawl.content.things import Item
from crawl.english import a, listed
from crawl.gametime import clock as time_of_day
from crawl.level.geometry import spread
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.events.places import Carried
from crawl.play.powers.paying import Use
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.harmonics.book import harmonic_rules

_OMENS = {
    (True, True): "Weal and Woe",
    (True, False): "Weal",
    (False, True): "Woe",
    (False, False): "neither",
}
_WAYS = {"locked": "locked", "secret": "a secret door", "rubble": "blocked by rubble"}


def why_not(use: Use) -> str | None:
    return None if dose_of(use) else f"{use.user.name} carries no dose. `use distil` makes one."


def dose_of(use: Use) -> Item | None:
    return next((item for item in use.user.items if item.source == use.source.harmonic), None)


def distil(referee: Referee, use: Use) -> None:
    harmonic = use.source.harmonic
    name = f"dose of {harmonic_rules(referee.tables, harmonic).name}"
    dose = Item(
        referee.state.progress.last_item + 1, name, "tool", "`use vision` drinks it.", source=harmonic
    )
    referee.emit(Carried((dose,), None, use.user.name))


def drink(referee: Referee, use: Use) -> None:
    dose = dose_of(use)
    assert dose
    referee.emit(Carried((dose,), use.user.name, None))


def foresee(referee: Referee, seer: Actor) -> list[str]:
    """The truth about each way out, and about the next shift."""
    state = referee.state
    here = state.room_of(seer).id
    facts = [_omen(state, seer, here, way) for way in state.exits(here)]
    coming = state.shifts_between(state.time, state.setup.limit)
    near = [shift for shift in coming if here in state.moment.rooms_touched(shift)]
    for where, shifts in (("The level", coming), ("This room", near)):
        facts.append(
            f"{where} " + (f"next shifts at {time_of_day(shifts[0].time)}." if shifts else "shifts no more.")
        )
    return facts


def contents(state: State, number: int) -> list[str]:
    """All that is really in a room, seen or not."""
    room = state.moment.rooms[number]
    found = [actor.title for actor in state.present(number)]
    found += [creature.called for creature in state.asleep_in(room)]
    if room.trap and state.trap_is_armed(room):
        found.append(f"a trap ({room.trap.name})")
    found += [a(item.name) + " (hidden)" * item.hidden for item in state.loose[number]]
    if room.port:
        found.append("a working port" if room.port.working else "a dead port")
    return found


def _omen(state: State, seer: Actor, here: int, way: Passage) -> str:
    room = state.moment.rooms[way.beyond(here)]
    weal = any(item.gp for item in state.loose[room.id]) or _has_a_port(state, room.id)
    lurking = any(one.temper in ("hostile", "territorial") for one in state.asleep_in(room))
    woe = lurking or state.trap_is_armed(room) or any(map(seer.is_foe, state.present(room.id)))
    onward = spread([room.id], lambda at: (to for one in state.exits(at) if (to := one.beyond(at)) != here))
    leads_out = any(_has_a_port(state, number) for number, _ in onward)
    return (
        f"{state.moment.heading(way, here).title()}, to {room.id} ({_WAYS.get(way.kind, 'not locked')}): "
        f"{_OMENS[weal, woe]}. It holds {listed(contents(state, room.id)) or 'nothing'}, "
        f"and leads to {'an' if leads_out else 'no'} exit."
    )


def _has_a_port(state: State, number: int) -> bool:
    port = state.moment.rooms[number].port
    return port is not None and port.working
