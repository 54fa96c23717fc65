"""Crossing from one room to the next."""

from typing import Literal

from crawl.english import listed
from crawl.errors import RefusedError
from crawl.level.model import Passage
from crawl.play import clock, rivals
from crawl.play.actors import Actor, names
from crawl.play.arrival import arrive, discover
from crawl.play.events.places import Moved, Opened, Shifted
from crawl.play.harm import release
from crawl.play.powers.lasting import lapse
from crawl.play.powers.smoke import drifts
from crawl.play.referee import Referee
from crawl.play.routes import has_key, is_barred
from crawl.play.shifting import crush, sense_tells
from crawl.rules.clock import seconds


def check_way(referee: Referee, group: list[Actor], way: Passage) -> None:
    """Refuse, if the group cannot take this way as things stand."""
    here = referee.state.room_of(group[0]).id
    check_loads(referee, group)
    drifters = [actor.name for actor in group if drifts(referee, actor, way)]
    if is_barred(group, way, here) and len(drifters) < len(group):
        there = way.beyond(here)
        if drifters:
            raise RefusedError(
                f"Only smoke can pass to {there}: `as {drifters[0]} go {there}` leaves the rest."
            )
        raise RefusedError(
            f"Rubble blocks the way to {there}. `dig {there}` takes {referee.clock.dig}."
            if way.kind == "rubble"
            else f"The way to {there} is locked. Try `unlock {there}` or `force {there}`, or find its key."
        )


def check_loads(referee: Referee, group: list[Actor]) -> None:
    for actor in group:
        if actor.walks and actor.able and (spare := referee.bodies.room_for(actor)) < 0:
            raise RefusedError(
                f"{actor.name} carries {actor.load:g} stone, {-spare:g} too much to move. "
                "`drop` or `give` something."
            )


def step_through(referee: Referee, group: list[Actor], way: Passage, how: Literal["walk", "flee"]) -> None:
    """Put the group in the room beyond. No time passes."""
    state = referee.state
    here = state.room_of(group[0]).id
    there = state.moment.rooms[way.beyond(here)]
    as_smoke = all(drifts(referee, actor, way) for actor in group)
    for actor in group:
        release(referee, actor, "user-moves")
        release(referee, actor, "user-acts")
    if not as_smoke or way.kind not in ("locked", "secret", "rubble"):
        group = group + [one for one in state.present(here) if one.master in names(group) and one.able]
    if as_smoke:
        door = state.moment.door_name(way)
        referee.tell(
            f"The smoke of {listed(one.name for one in group if not one.master)} seeps through the {door}."
        )
    elif way.kind == "locked":
        by_key = way.a == here and has_key(group, way)
        referee.emit(Opened(names(group), way.id, state.moment.door_name(way), "key" if by_key else "inside"))
    first = there.id not in state.sides[group[0].side].rooms
    referee.emit(Moved(names(group), there.id, there.name, way.end_in(there.id), how, first))


def cross(
    referee: Referee, group: list[Actor], way: Passage, *, sneaking: bool = False, fleeing: bool = False
) -> None:
    """Walk into the next room, with all that it costs and sets off."""
    state = referee.state
    here = state.room_of(group[0]).id
    there = way.beyond(here)
    is_known = there in state.sides[group[0].side].rooms
    length = seconds(referee.clock.known_room if is_known else referee.clock.new_room)
    started = clock.start_of(referee, group)
    if not clock.fits(referee, group, length):
        clock.spend(referee, group, length)
        return
    if way not in state.exits(here) or any(actor.room != here or not actor.inside for actor in group):
        referee.tell("The level has moved while they waited, and they stop to take stock.")
        return
    if is_barred(group, way, here) and not all(drifts(referee, actor, way) for actor in group):
        referee.tell("The smoke thickens into flesh before it can get through.")
        return
    step_through(referee, group, way, "flee" if fleeing else "walk")
    first = there not in state.visited
    discover(referee, group[0])
    before = len(referee.events)
    clock.spend(referee, group, length, company=True)
    _close_on(referee, group, way, before)
    for actor in group:
        lapse(referee, actor, actor.busy)
    group = [actor for actor in group if actor.inside and actor.room == there]
    if group and not state.progress.over:
        arrive(referee, group, first=first, sneaking=sneaking)
        sense_tells(referee)
        rivals.cross_room(referee, there, group, started)


def _close_on(referee: Referee, group: list[Actor], way: Passage, since: int) -> None:
    """A passage that shuts while the group is in it catches them."""
    shifts = [
        referee.state.shifts[event.shift] for event in referee.events[since:] if isinstance(event, Shifted)
    ]
    for shift in shifts:
        if way.id in shift.passages and shift.kind in ("seal", "cave-in") and not referee.state.progress.over:
            for actor in group:
                if actor.inside:
                    crush(referee, actor, shift, "by a closing passage")
