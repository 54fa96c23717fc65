"""Events of the endless modes. Those that name a side are the business of all its `actors`."""

from functools import partial

from msgspec.structs import replace

from crawl.level.model import Level, Quest
from crawl.level.storeys import joined, storey_of, with_shifts
from crawl.play.events.base import Event
from crawl.play.state import QuestStatus, State
from crawl.rules.endless import Sight


class FloorAdded(Event):
    """It holds the floor whole, so that a replay needs no generator."""

    room: int  # with the way on
    floor: Level

    def apply(self, state: State) -> None:
        journal, floor, above, storey = state.journal, self.floor, state.level, self.floor.storeys[0]
        assert storey.stairs and storey.floor == above.floors + 1, "this floor does not come next"
        ways = (storey.stairs, *floor.passages)
        _become(state, joined(above, floor))
        state.moment.add_floor(state.level, floor.rooms, ways)
        journal.on_undo(partial(state.moment.remove_floor, above, floor.rooms, ways))
        for shift in floor.shifts:
            journal.put(state.shifts, shift.id, shift)
        for room in floor.rooms:
            journal.put(state.loose, room.id, room.items)
        progress = journal.edit(state.progress)
        progress.last_item = max([progress.last_item, *(i.id for room in floor.rooms for i in room.items)])
        state.look_round(self.room)


class FloorStirred(Event):
    """A floor whose timetable has run out is given one turn of its cycle."""

    room: int  # where someone is on it
    start: int

    def apply(self, state: State) -> None:
        storey = storey_of(state.level, self.room)
        shifts = tuple(replace(shift, time=self.start + shift.time) for shift in storey.cycle)
        _become(state, with_shifts(state.level, shifts))
        for shift in shifts:
            state.journal.put(state.shifts, shift.id, shift)
        state.journal.put(state.stirring, storey.floor, self.start + storey.period)


class Sighted(Event):
    actors: tuple[str, ...]
    side: str
    sight: Sight
    key: str  # the same for all that count as one
    name: str
    points: int

    def apply(self, state: State) -> None:
        state.journal.put(state.sides[self.side].sighted, (self.sight, self.key), self.name)
        _score(state, self.actors, self.points)


class FightPicked(Event):
    actors: tuple[str, ...]
    side: str
    attacker: str
    target: str
    points: int

    def apply(self, state: State) -> None:
        state.journal.edit(state.sides[self.side]).fights_picked += 1
        _score(state, self.actors, self.points)


class Dissociating(Event):
    actors: tuple[str, ...]
    left: int
    text: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.progress).symptoms_at = self.time


class QuestMoved(Event):
    actors: tuple[str, ...]
    side: str
    quest: Quest
    status: QuestStatus
    points: int = 0
    why: str = ""  # it failed

    def apply(self, state: State) -> None:
        state.journal.put(state.sides[self.side].quests, self.quest.id, (self.quest, self.status))
        _score(state, self.actors, self.points)


class StandingMoved(Event):
    actors: tuple[str, ...]
    side: str
    sect: str
    by: int
    to: int
    regard: str

    def apply(self, state: State) -> None:
        state.journal.put(state.sides[self.side].standing, self.sect, self.to)


def _become(state: State, level: Level) -> None:
    for holder in (state, state.moment):
        state.journal.on_undo(partial(setattr, holder, "level", holder.level))
        holder.level = level


def _score(state: State, actors: tuple[str, ...], points: int) -> None:
    for name in actors if points else ():
        state.journal.put(state.points, name, state.points.get(name, 0) + points)
