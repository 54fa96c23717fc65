"""Finding a way across the level by one side's own map, which may be out of date."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.state import State
from crawl.rules.clock import ClockRules, seconds

TRIES_AT_A_LOCK = 3  # only for weighing one route against another


class Route(NamedTuple):
    seconds: int
    room: int
    first: Passage | None  # the step to take now


def has_key(group: list[Actor], way: Passage) -> bool:
    return any(item.opens == way.id for actor in group for item in actor.items)


def is_barred(group: list[Actor], way: Passage, room: int) -> bool:
    """Whether the way needs work first. A lock opens freely from its far side."""
    return way.kind == "rubble" or (way.kind == "locked" and way.a == room and not has_key(group, way))


def routes(
    state: State, group: list[Actor], clock: ClockRules, tolls: dict[int, int] | None = None
) -> Iterator[Route]:
    """The quickest way to each room on the map or just off it, nearest first. `tolls` add seconds."""
    known = state.sides[group[0].side]
    best: set[int] = set()
    queue: list[tuple[int, int, int]] = [(0, state.room_of(group[0]).id, 0)]
    while queue:
        cost, room, first = heappop(queue)
        if room in best:
            continue
        best.add(room)
        yield Route(cost, room, known.passages.get(first))
        if room not in known.rooms:
            continue
        for number in state.moment.touching[room]:
            if (way := known.passages.get(number)) and (beyond := way.beyond(room)) not in best:
                step = seconds(clock.known_room if beyond in known.rooms else clock.new_room)
                if is_barred(group, way, room):
                    step += (
                        seconds(clock.dig) if way.kind == "rubble" else seconds(clock.lock) * TRIES_AT_A_LOCK
                    )
                heappush(queue, (cost + step + (tolls or {}).get(beyond, 0), beyond, first or number))
