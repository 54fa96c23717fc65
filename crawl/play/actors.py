"""One kind of actor for PCs, rivals and creatures."""

from typing import Literal

from msgspec import Struct

from crawl.content.things import Creature, Item, Record, Tool
from crawl.level.model import Cell
from crawl.rules.guests import Guest
from crawl.rules.harmonics.effects import Ending
from crawl.rules.hazards import Control, Mood
from crawl.rules.profile import Alteration
from crawl.rules.sheet import Shape, Sheet

Role = Literal["pc", "rival", "creature"]
Status = Literal["inside", "out", "dead", "fled", "benched"]
Cause = Literal["creature", "player", "trap", "shift", "level", "clock", "seat", "ruling"]
ConditionKind = Literal[
    "senseless", "weak", "drained", "jammed", "silenced", "paralysed", "commanded", "afraid", "lured",
    "bonus", "poisoned", "storm", "smoke", "hidden", "arm", "leg", "working",
]  # fmt: skip

COMPELLING = ("commanded", "afraid", "lured", "working")  # these take up the bearer's go
FOREVER = 10**12
WILD = "wild"  # the side of every creature that serves nobody


class Source(Record, frozen=True):
    """A power, at one level of its Harmonic."""

    harmonic: str
    level: int
    power: str


class Condition(Record, frozen=True):
    """Something that is true of an actor for a while."""

    name: str  # completes "Ann is ..."
    until: int
    helpless: bool = False
    kind: ConditionKind = "senseless"
    source: Source | None = None
    user: str = ""  # of the power
    keeper: str = ""  # in a fight, it runs out as a go of theirs ends
    endings: tuple[Ending, ...] = ()
    amount: int = 0
    rolls: tuple[str, ...] = ()  # what the amount counts on: "attack", "damage", skills or statistics
    target: str = ""  # whom a bonus works against, or whom the work is on
    beat: int = 0  # when poison next does harm, or when a limb was fitted
    looks: dict[str, int] = {}  # when each watcher last looked in vain for someone hidden
    seen_by: tuple[str, ...] = ()
    lends: Alteration | None = None

    @property
    def is_shared(self) -> bool:
        """A bonus that a whole side has, so that the story tells of it once for them all."""
        return self.kind == "bonus" and not self.target


class Death(Record, frozen=True):
    cause: Cause
    how: str  # completes "Ann is killed ...": "by a ghoul"
    time: int
    killer: str | None = None
    kind: str = ""  # of damage
    room: int | None = None


class Actor(Struct, kw_only=True, omit_defaults=True, eq=False):
    name: str
    role: Role
    side: str  # those on one side share a map
    team: str | None = None
    tracked: bool = False  # a rival who goes by d100, and is on the map only during a meeting
    sheet: Sheet | None = None
    creature: Creature | None = None
    guest: Guest | None = None  # a PC from another game, who has no Splinter sheet
    master: str | None = None  # who raised it from the dead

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
    marks: tuple[str, ...] = ()  # of things that can be done only once

    kills: int = 0
    rolls_in: int = 0  # a rival's d100 rolls on the way in
    mood: Mood = "indifferent"
    grudges: tuple[str, ...] = ()
    unaware: bool = False  # loses the first turn of a fight

    control: Control = "player"
    commentary: int = 0  # bonus dice for this turn
    commentaries: tuple[int, ...] = ()  # when each was given
    spent: int = 0  # of a guest's luck, or whatever their game has
    boost: int = 0  # what that has bought for their next check

    @property
    def inside(self) -> bool:
        return self.status == "inside"

    @property
    def able(self) -> bool:
        return self.status == "inside" and not (self.conditions and any(c.helpless for c in self.conditions))

    @property
    def free(self) -> bool:
        """Whether they can do as they choose just now."""
        return self.able and not self.unaware and not any(c.kind in COMPELLING for c in self.conditions)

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
    def life_name(self) -> str:
        return self.guest.life if self.guest else "LP"

    @property
    def gp(self) -> int:
        return sum(item.gp for item in self.items)

    @property
    def load(self) -> float:
        return round(sum(item.stone for item in self.items), 2)

    def has(self, tool: Tool) -> bool:
        return any(item.tool == tool for item in self.items)

    def under(self, kind: ConditionKind) -> Condition | None:
        for condition in self.conditions:
            if condition.kind == kind:
                return condition
        return None

    def bonus(self, roll: str, against: str = "") -> int:
        """The dice that powers add to a roll, or take from it."""
        counting = (one for one in self.conditions if one.kind == "bonus" and one.target in ("", against))
        return sum(one.amount for one in counting if roll in one.rolls)

    def is_foe(self, other: "Actor") -> bool:
        return self._hates(other) or other._hates(self)

    def _hates(self, other: "Actor") -> bool:
        return other.name in self.grudges or (self.mood == "hostile" and other.side not in (self.side, WILD))


def names(actors: "list[Actor]") -> tuple[str, ...]:
    return tuple(actor.name for actor in actors)
