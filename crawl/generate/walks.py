"""Walks through a level as it stands, for the shifts that are aimed rather than rolled."""

from heapq import heappop, heappush

from crawl.generate.draft import CLEAR
from crawl.level.geometry import spread
from crawl.level.model import Passage
from crawl.level.moment import Moment


def shortest_way(moment: Moment, start: int, goals: list[int], without: int = 0) -> list[Passage]:
    """The passages from this room to the nearest goal, leaving one passage out of account."""

    def ways_from(room: int) -> list[Passage]:
        return [way for way in moment.exits(room) if way.id != without]

    steps = dict(spread(goals, lambda room: [way.beyond(room) for way in ways_from(room)]))
    path, room = [], start
    while steps[room]:
        path.append(next(way for way in ways_from(room) if steps[way.beyond(room)] < steps[room]))
        room = path[-1].beyond(room)
    return path


def inward(moment: Moment) -> list[tuple[int, int]]:
    """Every room but the middle one, from the edges in, each with a neighbour that comes after it."""
    middle = (moment.level.floors + 1) // 2

    def remoteness(number: int) -> tuple[int, int]:
        room = moment.rooms[number]
        x, y = room.label_at
        return abs(room.floor - middle), max(4 * abs(x), 3 * abs(y))

    queue = [((0, 0), min(moment.rooms, key=remoteness), 0)]
    refuges: dict[int, int] = {}
    while queue:
        _, room, refuge = heappop(queue)
        if room not in refuges:
            refuges[room] = refuge
            for way in moment.exits(room):
                if way.kind in CLEAR:
                    heappush(queue, (remoteness(way.beyond(room)), way.beyond(room), room))
    return list(refuges.items())[:0:-1]
