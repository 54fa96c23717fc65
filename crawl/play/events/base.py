"""What all events share, and those that only record something."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from crawl.content.things import Record
from crawl.play.state import State, WhoRolls


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(Struct, kw_only=True, tag_field="type", tag=_snake_case):
    time: int = 0

    def apply(self, state: State) -> None:
        """Most events change the state. Those that do not are there for the story."""


class Roll(Record, frozen=True):
    """Dice that are added up. A typed total has no faces."""

    dice: str
    total: int
    faces: tuple[int, ...] = ()
    typed: bool = False


class Tested(Event):
    actor: str
    test: str
    dice: int
    target: int
    faces: tuple[int, ...]
    successes: int
    needed: int | None  # None where successes are only counted
    passed: bool
    typed: bool
    secret: bool = False  # its very existence would tell the players something
    attack: bool = False
    working: str = ""  # of a guest's check, which has no pool to tell it by


class Rolled(Event):
    """Dice that are added up, where no other event shows them."""

    actor: str
    label: str
    roll: Roll


class Told(Event):
    """A line of the story that no other event carries."""

    text: str
    secret: bool = False


class Noted(Event):
    text: str


class ClockRan(Event):
    to: int

    def apply(self, state: State) -> None:
        state.journal.edit(state.progress).time = self.to


class LimitMoved(Event):
    to: int

    def apply(self, state: State) -> None:
        state.journal.on_undo(partial(setattr, state, "setup", state.setup))
        state.setup = replace(state.setup, limit=self.to)


class TimeWarning(Event):
    left: int


class DiceHanded(Event):
    to: WhoRolls

    def apply(self, state: State) -> None:
        state.journal.edit(state.progress).dice = self.to


class Ended(Event):
    winners: tuple[str, ...]

    def apply(self, state: State) -> None:
        progress = state.journal.edit(state.progress)
        progress.over, progress.winners = True, self.winners
        for room in list(state.fights):
            state.journal.remove(state.fights, room)
