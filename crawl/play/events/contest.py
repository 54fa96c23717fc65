"""Events of the contest itself: rivals, and the way home."""

from crawl.level.model import Cell
from crawl.play.events.base import Event
from crawl.play.state import Direction, State
from crawl.rules.rivals import RivalResult, RivalTable


class RoomCrossed(Event):
    """A room has used up its d100 rolls for this direction."""

    room: int
    round: int

    def apply(self, state: State) -> None:
        state.journal.add(state.crossed, (self.room, state.progress.direction))
        state.journal.edit(state.progress).rivals_round = self.round


class RivalRoll(Event):
    rival: str
    table: RivalTable
    roll: int
    result: RivalResult
    gp: int = 0
    typed: bool = False

    def apply(self, state: State) -> None:
        if self.table == "way-in":
            state.journal.edit(state.actors[self.rival]).rolls_in += 1


class RivalMet(Event):
    rival: str
    room: int
    square: Cell

    def apply(self, state: State) -> None:
        rival = state.journal.edit(state.actors[self.rival])
        rival.square = self.square
        state.place(rival, self.room)


class RivalParted(Event):
    rival: str

    def apply(self, state: State) -> None:
        state.place(state.actors[self.rival], None)


class RivalAdopted(Event):
    """Someone at the table has taken a rival over, and it is a PC from now on."""

    rival: str
    side: str

    def apply(self, state: State) -> None:
        rival = state.journal.edit(state.actors[self.rival])
        rival.role, rival.tracked, rival.side, rival.grudges = "pc", False, self.side, ()


class Turned(Event):
    direction: Direction

    def apply(self, state: State) -> None:
        state.journal.edit(state.progress).direction = self.direction


class AskedToLeave(Event):
    actors: tuple[str, ...]

    def apply(self, state: State) -> None:
        for name in self.actors:
            state.journal.edit(state.actors[name]).waiting = True


class PortFailed(Event):
    side: str
    room: int

    def apply(self, state: State) -> None:
        state.journal.add(state.sides[self.side].dead_ports, self.room)


class FlagCaptured(Event):
    actor: str
    team: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.progress).open_port = self.team


class TrailFound(Event):
    actor: str
    rooms: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.journal.edit(state.sides[state.actors[self.actor].side]).trail = self.rooms


class Hunted(Event):
    """Creatures have left their lair and found the Players."""

    group: str
    room: int
    lair: int
    text: str


class Wandered(Event):
    """Creatures have strayed in from their lair, which is the emptier for it."""

    kind: str
    count: int
    group: str
    room: int
    lair: int
    text: str
    doing: str = ""

    def apply(self, state: State) -> None:
        band = self.lair, self.kind
        state.journal.put(state.strayed, band, state.strayed.get(band, 0) + self.count)


class PortedOut(Event):
    actor: str
    gp: int
    by_lot: bool = False

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.status, actor.waiting = "out", False
