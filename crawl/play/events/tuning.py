"""Events of using a Harmonic."""

from crawl.play.actors import Condition
from crawl.play.events.base import Event
from crawl.play.state import State


class Tuned(Event):
    """A power is paid for."""

    actor: str
    power: str
    targets: tuple[str, ...]
    cost: int
    tp: int  # afterwards

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).tp = self.tp


class Divined(Event):
    """What a power has won for the GM to describe, and whatever the game knows that bears on it."""

    actor: str
    count: int
    unit: str
    about: str
    facts: tuple[str, ...] = ()


class Marked(Event):
    """Something that can happen only once has happened."""

    actor: str
    mark: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).marks += (self.mark,)


class ConditionChanged(Event):
    actor: str
    index: int
    condition: Condition

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        before, after = actor.conditions[: self.index], actor.conditions[self.index + 1 :]
        actor.conditions = (*before, self.condition, *after)
