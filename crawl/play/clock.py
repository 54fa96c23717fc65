"""The game clock: what actions cost, and everything that happens while they last.

Each actor is busy until some time, and the clock follows whichever PC is furthest behind.
"""

from crawl.level.model import Shift
from crawl.play import hunting, rivals
from crawl.play.actors import Actor, names
from crawl.play.arrival import discover
from crawl.play.events.base import ClockRan, TimeWarning
from crawl.play.events.contest import Hunted, RivalMet
from crawl.play.events.people import Occupied
from crawl.play.events.places import Moved, ShiftSensed
from crawl.play.modes import mode_of
from crawl.play.powers import lasting
from crawl.play.referee import Referee
from crawl.play.shifting import CLOSING_ROOMS, make_shift, sense_tells
from crawl.play.turns import on_the_clock
from crawl.rules.clock import seconds


def start_of(referee: Referee, actors: list[Actor]) -> int:
    """When these actors are all free. If that is in a later round, everyone else waits for them."""
    state, round_length = referee.state, seconds(referee.clock.round)
    start = min(max(state.time, *(actor.busy for actor in actors)), state.setup.limit)
    if start // round_length > state.time // round_length:
        run_until(referee, start)
    return start


def fits(referee: Referee, actors: list[Actor], length: int) -> bool:
    """An action that ends exactly on the limit is in time."""
    return start_of(referee, actors) + length <= referee.state.setup.limit


def spend(
    referee: Referee, actors: list[Actor], length: int, *, idly: bool = False, company: bool = False
) -> bool:
    """Keep the actors busy, and say whether they saw the action through, together and where they began.

    They break off on noticing that the room will close on them first or, if `idly`, when a rival walks in
    or the rig gives a warning.
    Rivals who are already there move on, unless they are the `company` that the action is about.
    """
    state = referee.state
    rooms = [actor.room for actor in actors]
    in_time = fits(referee, actors, length)
    end = min(start_of(referee, actors) + length, state.setup.limit)
    if not company:
        rivals.part_from(referee, actors[0].room)
    referee.emit(Occupied(names(actors), end))
    if company:
        _rouse(referee, 0)  # whoever lies in wait has their go while the newcomers look round
    while state.time < (target := _slowest(referee)) and not state.progress.over:
        visitors = len(state.present(rooms[0]))
        noticed = _step(referee, target)
        met = idly and (len(state.present(rooms[0])) > visitors or state.progress.symptoms_at == state.time)
        if state.time < end and (met or _is_upset(actors, rooms, noticed, end)):
            referee.emit(Occupied(names(actors), state.time))
            if any(actor.inside for actor in actors):
                referee.tell("That interrupts what they were doing.")
            return False
    if not in_time and not idly:
        referee.tell("Time runs out before it is done.")
    return in_time and not state.progress.over and not _is_upset(actors, rooms, [], end)


def mark_idle(referee: Referee, actors: list[Actor]) -> None:
    """Note that these are only waiting, if others are still to play out the time."""
    if waiting := [actor for actor in actors if actor.inside and actor.busy > referee.state.time]:
        referee.emit(Occupied(names(waiting), waiting[0].busy, idle=True))


def _rouse(referee: Referee, since: int) -> None:
    """A wait that others are playing out ends when someone walks in, or at a tell."""
    state = referee.state
    for event in referee.events[since:]:
        if isinstance(event, Moved | RivalMet | Hunted):
            room: int | None = event.room
        elif isinstance(event, ShiftSensed) and event.tell:
            room = state.actors[event.actor].room
        else:
            continue
        if idlers := [actor for actor in state.present(room) if actor.idle and actor.busy > state.time]:
            referee.emit(Occupied(names(idlers), state.time))


def catch_up(referee: Referee, until: int) -> None:
    """Run the clock on until some PC is free, but no later than this."""
    state = referee.state
    _rouse(referee, 0)
    while state.time < (target := min(until, _slowest(referee))) and not state.progress.over:
        since = len(referee.events)
        _step(referee, target)
        _rouse(referee, since)


def run_until(referee: Referee, time: int) -> None:
    while referee.state.time < time and not referee.state.progress.over:
        _step(referee, time)


def _slowest(referee: Referee) -> int:
    limit = referee.state.setup.limit
    return min([limit, *(pc.busy for pc in on_the_clock(referee.state))])


def _is_upset(actors: list[Actor], rooms: list[int | None], noticed: list[Shift], end: int) -> bool:
    if [actor.room for actor in actors] != rooms or not any(actor.inside for actor in actors):
        return True
    return any(shift.kind in CLOSING_ROOMS and shift.room in rooms and shift.time <= end for shift in noticed)


def _step(referee: Referee, until: int) -> list[Shift]:
    """Run to the next moment at which anything happens. Returns the shifts whose tells were noticed."""
    state, mode = referee.state, mode_of(referee.state)
    before, limit = state.time, state.setup.limit
    beat, hunt = rivals.next_beat(referee), hunting.next_hunt(referee)
    warnings = [limit - seconds(left) for left in referee.clock.warnings]
    moments = [until, *warnings, *lasting.moments(state)]
    moments.append((before // state.level.tick + 1) * state.level.tick)
    moments += [time for time in (beat, hunt, *state.rescheduled.values()) if time is not None]
    now = min(moment for moment in moments if moment > before)

    referee.emit(ClockRan(now))
    lasting.run_to(referee, now)
    for shift in state.shifts_between(before, now):
        for fallen in make_shift(referee, shift):
            discover(referee, fallen)
    mode.settle(referee)
    if now == beat:
        rivals.roll_by_the_clock(referee)
    if state.progress.over or now == limit:
        return []
    if now == hunt:
        hunting.set_loose(referee)
    if now in warnings and state.pcs():
        referee.emit(TimeWarning(limit - now))
    return sense_tells(referee)
