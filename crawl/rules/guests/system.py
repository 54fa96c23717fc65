"""The one interface behind which every guest system stands."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Meta

from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Difficulty, Record, Statistic, Tech
from crawl.dice.expressions import Expression, check_dice, parse_dice
from crawl.dice.streams import Dice
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.rules.guests.asking import LARGEST, Asked, Option, Procedure
from crawl.rules.guests.trials import Check, Trial
from crawl.rules.hazards import HazardRules
from crawl.rules.names import STATISTICS
from crawl.rules.skills import Skills

Score = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
FIVE = Meta(min_length=5, max_length=5)
DIFFICULTIES = range(1, 6)


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Of a sheet. Defaults are written out, so that people can see what there is to change."""


class Character(Part, frozen=True, kw_only=True):
    name: str
    notes: str = ""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("The name is empty")


class Harm(Record, frozen=True):
    up_to: int  # the mean of Splinter's damage
    amount: str
    called: str = ""

    def __post_init__(self) -> None:
        check_dice(self.amount)


class Swap(Record, frozen=True):
    """One trait takes another's place in rooms of some tech levels."""

    tech: tuple[Tech, ...]
    trait: str
    by: str


class Visiting(RuleSection, frozen=True):
    """What holds for every guest."""

    section: ClassVar[str] = "guests"
    kit: tuple[str, ...]
    capacity: Annotated[int, Meta(ge=1)]
    rest_heals: Annotated[float, Meta(ge=0, le=1)]
    left_out: tuple[str, ...]
    play: dict[str, str]


class SystemRules(RuleSection, frozen=True, kw_only=True):
    """What every system's file in tables/rules/ holds."""

    title: str
    life: str
    reserve: str = ""
    explained: str
    usual: Difficulty
    traits: dict[Statistic, str]
    fitting: dict[str, tuple[str, ...]]
    swaps: tuple[Swap, ...] = ()
    harm: Annotated[tuple[Harm, ...], Meta(min_length=1)]


C = TypeVar("C", bound=Character)
R = TypeVar("R", bound=SystemRules)
F = TypeVar("F", bound=Callable[..., Trial])


class System(ABC, Generic[C, R]):
    """A system fills in the abstract methods. A trait is whatever it rolls: an attribute or a skill."""

    sheet_type: type[C]
    rules_type: type[R]
    comments: ClassVar[dict[str, str]]  # written above the sheet's keys
    procedures: ClassVar[dict[str, Procedure]]
    banks: ClassVar[bool] = False  # a boost can be lent within a room, and what a check does not need is kept

    def __init_subclass__(cls) -> None:
        cls.procedures = {}

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.rules: R = tables.rules(self.rules_type)
        self.id, self.title = self.rules.section, self.rules.title

    @classmethod
    def procedure(cls, *options: Option) -> Callable[[F], F]:
        """Offer a function of the system, an `Asked` and these options to `roll` and `odds`."""

        def register(set_up: F) -> F:
            cls.procedures[set_up.__name__] = Procedure(set_up, options)
            return set_up

        return register

    @abstractmethod
    def make(self, dice: Dice, name: str) -> C:
        """A legal character."""

    @abstractmethod
    def broken(self, sheet: C) -> Iterator[str]:
        """Each rule that a sheet breaks."""

    @abstractmethod
    def written(self, sheet: C) -> dict[str, str]:
        """What is on a sheet, under headings."""

    @abstractmethod
    def derived(self, sheet: C) -> dict[str, Any]:
        """What follows from it, by name."""

    @abstractmethod
    def life(self, sheet: C) -> int:
        """The harm that puts a character down."""

    @abstractmethod
    def against(self, difficulty: int) -> str:
        """A Splinter difficulty, as a key prints it."""

    @abstractmethod
    def known(self, sheet: C) -> list[str]:
        """The traits that a character can roll."""

    @abstractmethod
    def check(self, sheet: C, trait: str, difficulty: int, boost: int = 0) -> Check:
        """At every difficulty it must be able to judge the dice thrown for the hardest."""

    @abstractmethod
    def yardsticks(self, difficulty: int) -> dict[str, Check]:
        """Checks by a few typical scores, for the table of chances in a packet."""

    def reserve(self, sheet: C) -> int:
        """The points that a character may spend on checks in one level."""
        return 0

    def bought(self, points: int) -> Expression:
        """The boost that so many of those points give."""
        return Expression((), points)

    def traits(self, ability: str, tech: int | None = None) -> list[str]:
        """For a Splinter statistic or skill: the trait that anyone may roll, and then those that fit too."""
        statistic = ability if ability in STATISTICS else self.tables.rules(Skills).skill[ability].uses[0]
        found = [self.rules.traits[statistic], *self.rules.fitting.get(ability, ())]
        swaps = {swap.trait: swap.by for swap in self.rules.swaps if tech in swap.tech}
        return list(dict.fromkeys(swaps.get(trait, trait) for trait in found))

    def asks(self, ability: str, tech: int | None = None) -> str:
        return listed(self.traits(ability, tech), "or")

    def harm(self, damage: Expression) -> Harm:
        """Splinter's damage or healing, on this system's scale."""
        row = next((row for row in self.rules.harm if damage.mean <= row.up_to), self.rules.harm[-1])
        return Harm(row.up_to, row.amount, row.called or f"{row.amount} {self.rules.life}")

    def crushing(self, difficulty: int) -> Harm:
        """A guest's check has no successes to fall short by, so a failure is short by half."""
        return self.harm(
            parse_dice(self.tables.rules(HazardRules).crush_damage).repeated(-(-difficulty // 2))
        )

    def asked_difficulty(self, asked: Asked[C], difficulty: int | None) -> int:
        if difficulty and asked.theirs:
            raise SplinterError("Give either `vs` or --difficulty, not both.")
        return difficulty or self.rules.usual


def scores(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def too_low(floors: Iterable[tuple[str, int, int]]) -> Iterator[str]:
    """Given names, scores and the least that each may be, a complaint for each that is less."""
    return (f"{name} is {score}, and must be at least {low}." for name, score, low in floors if score < low)
