"""Whatever can be rolled, and have its exact odds given. A check is the commonest kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from crawl.dice.chances import exactly
from crawl.dice.streams import Dice

Faces = tuple[int, ...]
Facts = dict[str, Any]


class Report(NamedTuple):
    lines: list[str]
    facts: Facts  # the same, for JSON


class Trial(ABC):
    @abstractmethod
    def roll(self, dice: Dice) -> Report: ...

    @abstractmethod
    def odds(self) -> Report: ...


class Reckoning(Trial):
    """A procedure with no dice in it."""

    def __init__(self, *lines: str, **facts: Any) -> None:
        self.report = Report([line for line in lines if line], facts)

    def roll(self, dice: Dice) -> Report:
        return self.report

    def odds(self) -> Report:
        return self.report


class Result(NamedTuple):
    passed: bool
    working: str  # how the dice fell: "12 + 3 = 15"
    facts: Facts
    remark: str = ""  # what more there is to it than passing or failing
    kept: int = 0  # what is left of a boost, for a later check


@dataclass(frozen=True, eq=False, kw_only=True)
class Check(Trial):
    label: str = ""  # who rolls what

    @property
    @abstractmethod
    def terms(self) -> str:
        """What is rolled, against what: "d20 + 3 against 15"."""

    @property
    @abstractmethod
    def wanted(self) -> str:
        """What to type for real dice: "the d20"."""

    @abstractmethod
    def throw(self, dice: Dice) -> Faces: ...

    @abstractmethod
    def could_show(self, faces: Faces) -> bool:
        """Whether real dice could have given what was typed."""

    @abstractmethod
    def judge(self, faces: Faces) -> Result: ...

    @abstractmethod
    def reckon(self) -> Fraction:
        """The exact chance of passing."""

    @cached_property
    def chance(self) -> Fraction:
        return self.reckon()

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.terms}" if self.label else self.terms

    def roll(self, dice: Dice) -> Report:
        faces = self.throw(dice)
        result = self.judge(faces)
        verdict = ("Passed" if result.passed else "Failed") + f", {result.remark}" * bool(result.remark)
        line = f"{self.heading}. Rolled {result.working}. {verdict}."
        return Report([line], {"faces": faces, "passed": result.passed} | result.facts)

    def odds(self) -> Report:
        return Report([f"{self.heading}. Passes: {exactly(self.chance)}"], chance_facts(self.chance))


def chance_facts(chance: Fraction) -> Facts:
    return {"chance": chance, "fraction": str(chance)}


def plus(number: int) -> str:
    """`+ 3` or `- 1`, to follow a die."""
    return f"{'-' if number < 0 else '+'} {abs(number)}"
