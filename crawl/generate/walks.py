"""Walks through a level as it stands, for the shifts that are aimed rather than rolled."""

from collections import Counter
from collections.abc import Iterator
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


def inward(moment: Moment) -> Iterator[tuple[int, int]]:
    """Every room but the middle one, each with its refuge: always the outermost that shelters no other."""
    middle = (moment.level.floors + 1) // 2
    remoteness = {
        room.id: 10_000 * abs(room.floor - middle) + max(4 * abs(room.label_at[0]), 3 * abs(room.label_at[1]))
        for room in moment.rooms.values()
    }
    refuges = _refuges(moment, remoteness)
    sheltered = Counter(refuges.values())
    ready = sorted((-remoteness[room], room) for room in refuges if not sheltered[room])
    while refuge := refuges[room := heappop(ready)[1]]:
        yield room, refuge
        sheltered[refuge] -= 1
        if not sheltered[refuge]:
            heappush(ready, (-remoteness[refuge], refuge))


def _refuges(moment: Moment, remoteness: dict[int, int]) -> dict[int, int]:
    """For each room, the next on the innermost open way to the middle, which itself has 0."""
    queue = [(0, min(remoteness, key=remoteness.__getitem__), 0)]
    refuges: dict[int, int] = {}
    while queue:
        _, room, refuge = heappop(queue)
        if room not in refuges:
            refuges[room] = refuge
            for way in moment.exits(room):
                if way.kind in CLEAR:
                    heappush(queue, (remoteness[way.beyond(room)], way.beyond(room), room))
    return refuges
