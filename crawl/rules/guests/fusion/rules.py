"""The schema of Fusion's stand-in numbers, and the monitors and damage codes that follow from them."""

import re
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from crawl.content.things import Record
from crawl.errors import SplinterError
from crawl.rules.guests.system import FIVE, SystemRules
from crawl.rules.names import Count, Positive

LETTERS = "LMSD"
LEVELS = ("average", "good", "excellent", "extraordinary")

Attribute = Literal["bod", "str", "dex", "int", "wil", "cha", "magic"]
Effect = Literal["Fatigue", "Inspiration", "Up", "Flurry", "Setback", "Stymied", "Breaks", "Confused"]


class Card(Record, frozen=True):
    name: str
    does: str = "As in Torg: the GM applies it."
    copies: Count = 2
    held: Count = 0  # karma, if it is still held as the night ends
    used: Count = 0  # karma, for playing it


class KnownSkill(Record, frozen=True):
    name: str
    attribute: Attribute
    concentrations: tuple[str, ...] = ()


class Rules(SystemRules, frozen=True, kw_only=True):
    section: ClassVar[str] = "fusion"
    targets: Annotated[tuple[Positive, ...], FIVE]
    sixes_explode: bool
    level_step: Positive
    marks: tuple[Positive, Positive, Positive, Positive]
    time_factors: tuple[str, str, str, str]
    skill_cost: Positive
    attribute_cost: Positive
    corrupt_drain: Count
    card_bonus: Positive
    hand: Positive
    letter_shows_in: Positive
    round_die: Positive
    round_effects: tuple[Effect, ...]
    cards: Annotated[tuple[Card, ...], Meta(min_length=1)]
    spread: tuple[Positive, Positive, Positive, Positive, Positive, Positive]
    skill_levels: tuple[Positive, ...]
    skills: tuple[KnownSkill, ...]


class Monitor(NamedTuple):
    boxes: int
    marks: tuple[int, ...]  # the boxes of L, M, S and D

    @classmethod
    def of(cls, rules: Rules, attribute: int) -> "Monitor":
        return cls(rules.marks[-1] + attribute // 2, tuple(mark + attribute // 3 for mark in rules.marks))

    def __str__(self) -> str:
        letters = dict(zip(self.marks, LETTERS, strict=True))
        return "".join(letters.get(box, "x") for box in range(1, self.boxes + 1))


def wound_letter(marks: tuple[int, ...], boxes: int) -> str:
    """The worst mark that so many boxes reach, if any."""
    return "".join(letter for letter, mark in zip(LETTERS, marks, strict=True) if boxes >= mark)[-1:]


class Damage(NamedTuple):
    power: int
    letter: int  # its place in LETTERS

    @classmethod
    def read(cls, code: str) -> "Damage":
        if not (found := re.fullmatch(r"([0-9]{1,3}) ?([LMSD])", code.strip().upper())):
            raise SplinterError(f"{code!r} is not a damage code. Write a power and L, M, S or D, like 9M.")
        return cls(int(found[1]), LETTERS.index(found[2]))

    def staged(
        self, net: int, level: int, *, unfocused: bool = False, coup: bool = False, glory: bool = False
    ) -> "Damage":
        deadly = len(LETTERS) - 1
        letter = deadly if glory and level == len(LEVELS) - 1 else self.letter + coup + net // 2
        return Damage(self.power + max(0, level - unfocused), min(letter, deadly))

    def __str__(self) -> str:
        return f"{self.power}{LETTERS[self.letter]}"
