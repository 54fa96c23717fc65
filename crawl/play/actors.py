"""One kind of actor for PCs, rivals and creatures."""

from typing import Literal

from msgspec import Struct

from crawl.content.things import Creature, Item, Record, Tool
from crawl.level.model import Cell
from crawl.rules.hazards import Control, Mood
from crawl.rules.sheet import Shape, Sheet

Role = Literal["pc", "rival", "creature"]
Status = Literal["inside", "out", "dead", "fled", "benched"]
Cause = Literal["creature", "player", "trap", "shift", "level", "clock", "seat", "ruling"]

WILD = "wild"  # the side of every creature that serves nobody


class Condition(Record, frozen=True):
    """Something that is true of an actor for a while."""

    name: str
    until: int
    helpless: bool = False


class Death(Record, frozen=True):
    cause: Cause
    how: str  # completes "Ann is killed ...": "by a ghoul"
    time: int
    killer: str | None = None
    kind: str = ""  # of damage


class Actor(Struct, kw_only=True, omit_defaults=True, eq=False):
    name: str
    role: Role
    side: str  # those on one side share a map
    team: str | None = None
    tracked: bool = False  # a rival who goes by d100, and is on the map only during a meeting
    sheet: Sheet | None = None
    creature: Creature | None = None

    status: Status = "inside"
    death: Death | None = None
    room: int | None = None  # None while tracked by d100
    square: Cell = (0, 0)
    came_from: int | None = None
    busy: int = 0  # until this time
    idle: bool = False  # busy only with waiting, which anything of note cuts short
    order: int = 0  # among those who take turns
    waiting: bool = False  # at the port, asking to leave

    shape: Shape = "man"
    lp: int
    lp_max: int
    tp: int = 0
    tp_max: int = 0
    bruises: int = 0  # non-lethal damage
    treated: bool = False  # has had First Aid since last wounded
    conditions: tuple[Condition, ...] = ()
    items: tuple[Item, ...] = ()

    kills: int = 0
    rolls_in: int = 0  # a rival's d100 rolls on the way in
    mood: Mood = "indifferent"
    grudges: tuple[str, ...] = ()
    unaware: bool = False  # loses the first turn of a fight

    control: Control = "player"
    commentary: int = 0  # bonus dice for this turn
    commentaries: tuple[int, ...] = ()  # when each was given

    @property
    def inside(self) -> bool:
        return self.status == "inside"

    @property
    def able(self) -> bool:
        return self.status == "inside" and not any(condition.helpless for condition in self.conditions)

    @property
    def is_player(self) -> bool:
        return self.role != "creature"

    @property
    def walks(self) -> bool:
        """Whether they cross the map and spend the clock, as PCs and bots do."""
        return self.role != "creature" and not self.tracked

    @property
    def title(self) -> str:
        """The name as it goes in a sentence: "Ann", "ghoul 2", "the ghoul"."""
        return self.name if self.is_player or self.name[-1].isdigit() else f"the {self.name}"

    @property
    def gp(self) -> int:
        return sum(item.gp for item in self.items)

    @property
    def load(self) -> float:
        return round(sum(item.stone for item in self.items), 2)

    def has(self, tool: Tool) -> bool:
        return any(item.tool == tool for item in self.items)

    def is_foe(self, other: "Actor") -> bool:
        return self._hates(other) or other._hates(self)

    def _hates(self, other: "Actor") -> bool:
        return other.name in self.grudges or (self.mood == "hostile" and other.side not in (self.side, WILD))


def names(actors: "list[Actor]") -> tuple[str, ...]:
    return tuple(actor.name for actor in actors)
