"""Events of exploring: moving, finding and carrying, and the level's own shifts."""

from typing import Literal

from msgspec.structs import replace

from crawl.content.things import Item
from crawl.level.model import Cell
from crawl.play.events.base import Event
from crawl.play.state import State

Opening = Literal["key", "picked", "forced", "dug", "inside", "ruling"]


class Moved(Event):
    actors: tuple[str, ...]
    room: int
    name: str
    square: Cell
    how: Literal["spawn", "walk", "flee", "fall", "placed"] = "walk"
    first: bool = False  # for their side

    def apply(self, state: State) -> None:
        for name in self.actors:
            actor = state.journal.edit(state.actors[name])
            if fight := state.fight_of(actor):
                state.journal.edit(fight).reactions = {k: v for k, v in fight.reactions.items() if k != name}
            actor.came_from, actor.square, actor.waiting, actor.unaware = (
                actor.room,
                self.square,
                False,
                False,
            )
            state.place(actor, self.room)
        state.look_round(self.room)


class Discovered(Event):
    """The first PC has come into a room, so its creatures now become actors."""

    room: int

    def apply(self, state: State) -> None:
        state.journal.add(state.visited, self.room)


class Searched(Event):
    actors: tuple[str, ...]
    side: str
    room: int
    items: tuple[Item, ...]
    secrets: int  # each has its own event
    port: bool

    def apply(self, state: State) -> None:
        journal, known = state.journal, state.sides[self.side]
        journal.add(known.searched, self.room)
        journal.put(state.loose, self.room, tuple(replace(i, hidden=False) for i in state.loose[self.room]))
        if self.port:
            journal.add(known.ports, self.room)


class SecretFound(Event):
    side: str
    room: int
    passage: int
    name: str

    def apply(self, state: State) -> None:
        state.journal.add(state.sides[self.side].secrets, self.passage)
        state.look_round(self.room)


class Opened(Event):
    actors: tuple[str, ...]
    passage: int
    name: str
    how: Opening

    def apply(self, state: State) -> None:
        state.journal.add(state.opened, self.passage)
        passage = state.moment.passages[self.passage]
        state.look_round(passage.a)
        state.look_round(passage.b)


class TrapNoticed(Event):
    actor: str
    room: int
    name: str
    tell: str

    def apply(self, state: State) -> None:
        state.journal.add(state.sides[state.actors[self.actor].side].traps, self.room)


class TrapSpent(Event):
    actor: str
    room: int
    name: str
    effect: str | None  # None if it was disarmed

    def apply(self, state: State) -> None:
        state.journal.add(state.spent_traps, self.room)


class Carried(Event):
    """Items change hands. Each end is an actor's name, a room's number, or None for nowhere."""

    items: tuple[Item, ...]
    source: str | int | None
    holder: str | int | None

    def apply(self, state: State) -> None:
        journal, gone = state.journal, {item.id for item in self.items}
        if isinstance(self.source, str):
            actor = journal.edit(state.actors[self.source])
            actor.items = tuple(item for item in actor.items if item.id not in gone)
        elif self.source is not None:
            journal.put(
                state.loose, self.source, tuple(i for i in state.loose[self.source] if i.id not in gone)
            )
        else:
            journal.edit(state.progress).last_item = max(state.progress.last_item, *gone)
        if isinstance(self.holder, str):
            journal.edit(state.actors[self.holder]).items += self.items
        elif self.holder is not None:
            journal.put(state.loose, self.holder, state.loose[self.holder] + self.items)


class ShiftSensed(Event):
    """A side has had its chance to notice a tell."""

    actor: str
    shift: int
    due: int
    tell: str | None  # None if it was missed

    def apply(self, state: State) -> None:
        known = state.sides[state.actors[self.actor].side]
        state.journal.add(known.tells, (self.shift, self.due))
        if self.tell is not None:
            state.journal.add(known.warned, (self.shift, self.due))


class Shifted(Event):
    shift: int
    witnesses: tuple[str, ...]

    def apply(self, state: State) -> None:
        journal, moment, shift = state.journal, state.moment, state.shifts[self.shift]
        changes = moment.changes(shift)
        assert changes is not None, f"shift {shift.id} has nothing to work on"
        seen_from = {*moment.rooms_touched(shift)}
        for number in changes.passages:
            seen_from |= {moment.all_passages[number].a, moment.all_passages[number].b}
            journal.discard(state.opened, number)
            for known in state.sides.values():
                journal.discard(known.secrets, number)
        inverse = moment.apply(changes)
        journal.on_undo(lambda: moment.apply(inverse))
        if shift.room is not None and shift.refuge is not None:
            self._tumble(state, shift.room, shift.refuge)
        for room in seen_from & moment.rooms.keys():
            state.look_round(room)

    def _tumble(self, state: State, room: int, refuge: int) -> None:
        """Loose things and bodies land next door. Those who saw it strike the room off their map."""
        state.journal.put(state.loose, refuge, (*state.loose[refuge], *state.in_sight(room)))
        state.journal.put(state.loose, room, ())
        for body in state.occupants.get(room, ()):
            if body.status == "dead":
                state.journal.edit(body).square = state.moment.rooms[refuge].label_at
                state.place(body, refuge)
        for name in self.witnesses:
            known = state.sides[state.actors[name].side]
            state.journal.remove(known.rooms, room)
            for passage in state.moment.touching[room]:
                state.journal.remove(known.passages, passage)


class ShiftSkipped(Event):
    shift: int
    reason: str


class ShiftMoved(Event):
    shift: int
    to: int | None  # None cancels it

    def apply(self, state: State) -> None:
        state.journal.put(state.rescheduled, self.shift, self.to)
