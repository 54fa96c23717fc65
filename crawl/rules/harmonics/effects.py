"""The general effects from which powers are made.

A formula is dice notation that may also use `s` (the user's successes) and `net` (those less the
opponent's), as in `1d6+s-1`. `worked` turns one into plain dice.
"""

import re
from typing import Annotated, Literal

import msgspec

from crawl.content.things import DamageKind, Record, Statistic
from crawl.dice.expressions import Expression, check_dice, parse_dice
from crawl.english import counted
from crawl.gametime import HOUR, MINUTE
from crawl.rules.names import Count

MAGICK: tuple[DamageKind, ...] = ("fire", "frost", "shock")
TURNS_IN_A_MINUTE = 6

Feet = Annotated[int, msgspec.Meta(ge=0, le=10_000)]
Ending = Literal[
    "user-leaves-shape",
    "user-acts",  # does anything but keep the power up
    "user-moves",
    "user-attacks",  # any aggressive act
    "user-attacks-close",  # any aggressive act but a ranged attack
    "user-chooses",
    "target-attacked",
    "target-damaged",
]

_VARIABLE = re.compile(r"\b(s|net)\b")


def worked(formula: str, successes: int = 0, net: int = 0) -> Expression:
    return parse_dice(_VARIABLE.sub(lambda found: str(successes if found[1] == "s" else net), formula))


def check_formulas(*formulas: str) -> None:
    for formula in formulas:
        check_dice(_VARIABLE.sub("1", formula))


def in_words(formula: str) -> str:
    spaced = re.sub(r"(?<=\w)([+-])", r" \1 ", formula).replace("-", "−").replace(" x ", " × ")
    return _VARIABLE.sub(lambda found: "successes" if found[1] == "s" else "net successes", spaced)


def weakened(damage: int, percent: int) -> int:
    """Magick damage, to someone with this weakness to it."""
    return damage * (100 + percent) // 100


class Area(Record, frozen=True, kw_only=True):
    """Who is caught. It stops at the room's walls, and `everyone` means allies too, but never the user."""

    around: Literal["user", "target"]
    catches: Literal["everyone", "enemies"] = "everyone"
    feet: Feet | None = None  # None is the whole room
    times: Statistic | None = None  # the feet are multiplied by this score of the user's

    def __str__(self) -> str:
        if self.feet is None:
            return f"{self.catches} in the room"
        feet = f"{self.times.title()} × {self.feet}" if self.times else self.feet
        return f"{self.catches} within {feet} ft" + (" of the target" if self.around == "target" else "")


class Duration(Record, frozen=True, kw_only=True):
    """One timer for all that a use leaves behind. It counts down as the keeper's next turns end."""

    lasts: str = ""  # a formula; with none, only `until` ends it
    unit: Literal["turn", "minute", "hour"] = "turn"
    keeper: Literal["target", "user"] = "target"
    until: tuple[Ending, ...] = ()

    def __post_init__(self) -> None:
        check_formulas(self.lasts or "0")

    @property
    def unit_seconds(self) -> int:
        return {"turn": MINUTE // TURNS_IN_A_MINUTE, "minute": MINUTE, "hour": HOUR}[self.unit]

    def __str__(self) -> str:
        if not self.lasts:
            return "for as long as you like"
        if (self.lasts, self.unit, self.keeper) == ("1", "turn", "user"):
            return "until your next turn ends"
        if self.lasts == "s":
            return f"for one {self.unit} a success"
        if self.lasts.isdigit():
            return f"for {counted(int(self.lasts), self.unit)}"
        return f"for {in_words(self.lasts)} {self.unit}s"


class Damage(Record, frozen=True, kw_only=True):
    """The damage of a hit. No Might is added, but each spare success adds 1d6 as usual."""

    damage: str
    kinds: Annotated[tuple[DamageKind, ...], msgspec.Meta(min_length=1)] = ("physical",)  # the user picks
    how: Literal["natural", "ranged"]  # as for a Strike
    further: tuple[str, ...] = ()  # for a second and a third target, each with a test of its own
    counts_dice: bool = False  # the damage rolled is how many d6 to roll for the real damage
    drop_yards: Count = 0  # how far a user in flight falls

    def __post_init__(self) -> None:
        check_formulas(self.damage, *self.further)


class Recurring(Record, frozen=True, kw_only=True):
    """Damage with no attack roll: once at the start, and then each turn for the duration."""

    first: str
    damage: str
    kind: DamageKind
    # At the start of the user's turns, to the area, the first strike counting as one of the duration's turns;
    # or at the end of each of the victim's.
    when: Literal["user-turn-starts", "target-turn-ends"]

    def __post_init__(self) -> None:
        check_formulas(self.first, self.damage)


class Bonus(Record, frozen=True, kw_only=True):
    """Dice added to rolls for the duration. Pools and damage stop at no dice."""

    on: Literal["user", "allies", "enemies"]
    rolls: tuple[str, ...]  # "attack", "damage", or skill ids
    dice: str  # a formula, which may be negative
    against_target_only: bool = False

    def __post_init__(self) -> None:
        check_formulas(self.dice)


class Condition(Record, frozen=True, kw_only=True):
    """A state that the target is in for the duration."""

    kind: Literal[
        "weak",  # takes `amount` per cent more Magick damage, from the next hit on
        "drained",  # loses `amount` (rolled once) from each of `statistics`; helpless while one is 0
        "jammed",  # can use no Harmonic that costs TP
        "silenced",  # jammed, and passive Harmonics stop too
        "paralysed",  # neither moves nor acts
        "commanded",  # spends its turn on the order, which the GM plays out
        "afraid",  # runs, or cowers if cornered
        "lured",  # does nothing but take one move towards the user
    ]
    amount: str = "0"
    statistics: tuple[Statistic, ...] = ()
    stacks: bool = False  # each use runs on a timer of its own
    undead_damage: Count = 0  # if given, the undead take just this much damage instead

    def __post_init__(self) -> None:
        check_formulas(self.amount)


class Narrative(Record, frozen=True, kw_only=True):
    """Something won for the GM to describe: so many of a unit."""

    count: str
    unit: Literal["fact", "minute", "hour", "answer", "question", "change"]
    once: bool = False  # for each user and target

    def __post_init__(self) -> None:
        check_formulas(self.count)
