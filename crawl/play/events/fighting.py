"""Events of a fight."""

from crawl.level.model import Cell
from crawl.play.events.base import Event, Roll
from crawl.play.state import Fight, State


class Provoked(Event):
    """Each of the actors now counts these others as foes, and no one else for that reason."""

    grudges: dict[str, tuple[str, ...]]

    def apply(self, state: State) -> None:
        for name, grudges in self.grudges.items():
            state.journal.edit(state.actors[name]).grudges = grudges


class FightBegan(Event):
    room: int
    start: int

    def apply(self, state: State) -> None:
        state.journal.put(state.fights, self.room, Fight(room=self.room, time=self.start))


class FightJoined(Event):
    """Reactions in the order that they act. Ties go to whoever was there first."""

    room: int
    reactions: dict[str, Roll]
    squares: dict[str, Cell]

    def apply(self, state: State) -> None:
        fight = state.journal.edit(state.fights[self.room])
        reactions = fight.reactions | {name: roll.total for name, roll in self.reactions.items()}
        fight.reactions = dict(sorted(reactions.items(), key=lambda pair: -pair[1]))
        for name, square in self.squares.items():
            state.journal.edit(state.actors[name]).square = square


class CreaturesHanded(Event):
    room: int
    manual: bool

    def apply(self, state: State) -> None:
        state.journal.edit(state.fights[self.room]).manual = self.manual


class Stepped(Event):
    actor: str
    room: int
    square: Cell
    squares: int  # 0 when pushed, or finding room to stand

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.square = self.square
        if fight := state.fight_of(actor):
            state.journal.edit(fight).moved += self.squares


class ActionSpent(Event):
    """The attack action has gone, and so many squares of the move with it."""

    room: int
    squares: int = 0

    def apply(self, state: State) -> None:
        fight = state.journal.edit(state.fights[self.room])
        fight.attacked = True
        fight.moved += self.squares


class MoveSpent(Event):
    room: int
    squares: int

    def apply(self, state: State) -> None:
        state.journal.edit(state.fights[self.room]).moved += self.squares


class DeedCounted(Event):
    room: int
    actor: str
    deed: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.fights[self.room]).deeds += ((self.actor, self.deed),)


class MoraleTested(Event):
    actor: str
    held: bool

    def apply(self, state: State) -> None:
        actor = state.actors[self.actor]
        if fight := state.fight_of(actor):
            state.journal.edit(fight).morale = fight.morale | {actor.name: self.held}


class RanOff(Event):
    """A creature has left the game."""

    actor: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).status = "fled"


class GoEnded(Event):
    room: int
    actor: str

    def apply(self, state: State) -> None:
        fight = state.journal.edit(state.fights[self.room])
        fight.acted += (self.actor,)
        fight.attacked, fight.moved, fight.stages_now = False, 0, 0


class TurnBegan(Event):
    room: int
    turn: int
    start: int

    def apply(self, state: State) -> None:
        fight = state.journal.edit(state.fights[self.room])
        fight.turn, fight.time, fight.acted = self.turn, self.start, ()


class FightEnded(Event):
    room: int
    turns: int

    def apply(self, state: State) -> None:
        state.journal.remove(state.fights, self.room)
