"""The ladder, and Fate dice rolled against it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.rules.guests.asking import LARGEST, whole
from crawl.rules.guests.trials import Check, Faces, Result, plus

_WORDS = "Terrible Poor Mediocre Average Decent Good Great Superb Fantastic Epic Legendary"
LADDER = dict(enumerate(_WORDS.split(), -2))
FATE_DICE = 4
_RUNGS = {word.lower(): value for value, word in LADDER.items()} | {"fair": 2}


def rung(value: int) -> str:
    return f"{LADDER[value]} ({value:+})" if value in LADDER else f"{value:+}"


def value_of(typed: str | int) -> int:
    """A word of the ladder, or a number."""
    text = str(typed).strip().lower()
    if text in _RUNGS:
        return _RUNGS[text]
    if not text[:1].isalpha():
        return whole(text, "a word of the ladder, such as Good, or its value", -LARGEST)
    raise SplinterError(f"{typed!r} is not on the ladder. {suggest(text, LADDER.values())}")


def fate(dice: Dice) -> Faces:
    return tuple(dice.die(3) - 2 for _ in range(FATE_DICE))


@cache
def swings(count: int = FATE_DICE) -> dict[int, Fraction]:
    """The chance of each total of so many Fate dice."""
    sums = [sum(faces) for faces in product((-1, 0, 1), repeat=count)]
    return {total: Fraction(sums.count(total), len(sums)) for total in range(-count, count + 1)}


def shown(faces: Faces, skill: int) -> str:
    dice = f"[{' '.join('0+-'[face] for face in faces)}]" if len(faces) == FATE_DICE else f"{faces[0]:+}"
    return f"{dice} {plus(skill)} = {rung(sum(faces) + skill)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class FateCheck(Check):
    """An opponent's dice follow the character's own."""

    skill: int
    bonus: int = 0  # from aspects
    difficulty: int | None = None
    opponent: int | None = None

    @property
    def terms(self) -> str:
        bars = [] if self.difficulty is None else [rung(self.difficulty)]
        bars += [] if self.opponent is None else [f"a roll by {rung(self.opponent)}"]
        aspects = f", {self.bonus:+} for aspects," * bool(self.bonus)
        return f"4dF {plus(self.skill)}{aspects} against {' and '.join(bars)}"

    @property
    def wanted(self) -> str:
        return f"the Fate dice (+ + - 0) or what they add up to (-{FATE_DICE} to +{FATE_DICE})"

    def throw(self, dice: Dice) -> Faces:
        return fate(dice) + (() if self.opponent is None else fate(dice))

    def could_show(self, faces: Faces) -> bool:
        return len(faces) in (1, FATE_DICE) and all(abs(face) * len(faces) <= FATE_DICE for face in faces)

    def judge(self, faces: Faces) -> Result:
        ours, theirs = faces[:FATE_DICE], faces[FATE_DICE:]
        total, working = sum(ours) + self.skill + self.bonus, shown(ours, self.skill + self.bonus)
        if self.opponent is not None:
            working += f", against {shown(theirs, self.opponent)}"
        shifts = total - self._bar(sum(theirs))
        remark = f"{shifts} to spare" if shifts > 0 else f"{-shifts} short" if shifts else ""
        return Result(shifts >= 0, working, {"total": total, "shifts": shifts}, remark)

    def reckon(self) -> Fraction:
        pairs, score = product(swings().items(), repeat=2), self.skill + self.bonus
        return sum(
            (p * q for (ours, p), (theirs, q) in pairs if ours + score >= self._bar(theirs)), Fraction()
        )

    def _bar(self, their_dice: int) -> int:
        """The least that passes: a difficulty is met, and an opponent beaten."""
        beaten = None if self.opponent is None else self.opponent + their_dice + 1
        return max(bar for bar in (self.difficulty, beaten) if bar is not None)
