"""Crossing from one room to the next."""

from typing import Literal

from crawl.errors import RefusedError
from crawl.level.model import Passage
from crawl.play import clock, rivals
from crawl.play.actors import Actor, names
from crawl.play.arrival import arrive, discover
from crawl.play.events.places import Moved, Opened, Shifted
from crawl.play.referee import Referee
from crawl.play.routes import has_key, is_barred
from crawl.play.shifting import crush, sense_tells
from crawl.rules.clock import seconds


def check_way(referee: Referee, group: list[Actor], way: Passage) -> None:
    """Refuse, if the group cannot take this way as things stand."""
    here = referee.state.room_of(group[0]).id
    check_loads(referee, group)
    if is_barred(group, way, here):
        there = way.beyond(here)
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
    if way.kind == "locked":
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
    step_through(referee, group, way, "flee" if fleeing else "walk")
    discover(referee, group[0])
    before = len(referee.events)
    clock.spend(referee, group, length, company=True)
    _close_on(referee, group, way, before)
    group = [actor for actor in group if actor.inside and actor.room == there]
    if group and not state.progress.over:
        arrive(referee, group, sneaking=sneaking)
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
