"""Splicers: four statistics, a d20 rolled under them, and a budget of nanites."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import asdict

from crawl.content.things import Record
from crawl.dice.chances import percent
from crawl.dice.streams import Dice
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.rules.guests.asking import DEAREST, DIFFICULTY, Asked, Option, one_of, whole
from crawl.rules.guests.system import FIVE, Character, Part, Score, System, SystemRules, scores
from crawl.rules.guests.trials import Check, Faces, Reckoning, Report, Result, Trial
from crawl.rules.names import Positive

DIE = 20
ARRAY = (6, 8, 14, 16)
ROLLED = range(3, 19)
QUARTERS = {"Regular": 4, "Challenging": 3, "Demanding": 2, "Extreme": 1}

Class = Literal["Regular", "Challenging", "Demanding", "Extreme"]
Price = Annotated[int, Meta(ge=0, le=DEAREST)]


class Statistics(Part, frozen=True):
    physical: Score
    cyber: Score
    tech: Score
    mental: Score


class Equipment(Part, frozen=True):
    name: str
    price: Price


class Augment(Equipment, frozen=True):
    statistic: Literal["physical", "cyber", "tech", "mental"]


class Sheet(Character, frozen=True, kw_only=True):
    method: Literal["array", "rolled"] = "array"
    augments: tuple[Augment, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    statistics: Statistics

    @property
    def scores(self) -> dict[str, int]:
        return {name.title(): score for name, score in asdict(self.statistics).items()}

    @property
    def rollable(self) -> dict[str, int]:
        return {one.name: self.scores[one.statistic.title()] for one in self.augments} | self.scores

    @property
    def spent(self) -> int:
        return sum(one.price for one in (*self.augments, *self.equipment))


class Step(Record, frozen=True):
    check: Class
    times: Annotated[int, Meta(ge=1, le=2)] = 1


class Rules(SystemRules, frozen=True, kw_only=True):
    section: ClassVar[str] = "splicers"
    classes: Annotated[tuple[Step, ...], FIVE]
    budget: Price
    resale: Annotated[float, Meta(ge=0, le=1)]
    hit_points_per_physical: Positive
    speed_per_physical: Positive
    made_by: Literal["array", "rolled"]
    augments: tuple[Augment, ...]
    equipment: tuple[Equipment, ...]


def class_numbers(statistic: int) -> dict[str, int]:
    return {f"{name[0]}C": statistic * quarters // 4 for name, quarters in QUARTERS.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class UnderCheck(Check):
    statistic: int
    called: str
    times: int = 1

    @property
    def number(self) -> int:
        return self.statistic * QUARTERS[self.called] // 4

    @property
    def terms(self) -> str:
        return f"d{DIE}{' twice' * (self.times - 1)}, at or under {self.number} ({self.called})"

    @property
    def wanted(self) -> str:
        return f"the d{DIE}" if self.times == 1 else f"both d{DIE}s"

    def throw(self, dice: Dice) -> Faces:
        return tuple(dice.die(DIE) for _ in range(self.times))

    def could_show(self, faces: Faces) -> bool:
        is_settled = len(faces) == self.times or (len(faces) == 1 and faces[0] > self.number)
        return is_settled and all(1 <= face <= DIE for face in faces)

    def judge(self, faces: Faces) -> Result:
        faces = faces[: self.times]
        return Result(max(faces) <= self.number, listed(faces), {"class": self.called, "number": self.number})

    def reckon(self) -> Fraction:
        return Fraction(max(0, min(self.number, DIE)), DIE) ** self.times


class Splicers(System[Sheet, Rules]):
    sheet_type, rules_type = Sheet, Rules
    comments: ClassVar = {
        "method": "array: 6, 8, 14 and 16 in any order. rolled: the best three of 4d6, four times.",
        "augments": 'Like this: [{ name = "Optic jack", price = 80000, statistic = "cyber" }]',
        "equipment": 'Like this: [{ name = "Pistol", price = 1500 }]. What is not spent is your money.',
    }

    def make(self, dice: Dice, name: str) -> Sheet:
        values = ARRAY if self.rules.made_by == "array" else [sum(sorted(_four(dice))[1:]) for _ in ARRAY]
        left, bought = self.rules.budget, []
        for ware in [*dice.shuffled(self.rules.augments)[:3], *dice.shuffled(self.rules.equipment)[:3]]:
            if ware.price <= left:
                left -= ware.price
                bought.append(ware)
        return Sheet(
            name=name,
            method=self.rules.made_by,
            statistics=Statistics(*dice.shuffled(values)),
            augments=tuple(ware for ware in bought if isinstance(ware, Augment)),
            equipment=tuple(ware for ware in bought if not isinstance(ware, Augment)),
        )

    def broken(self, sheet: Sheet) -> Iterator[str]:
        if sheet.method == "array" and tuple(sorted(sheet.scores.values())) != ARRAY:
            yield f'The statistics must be {listed(ARRAY)} in some order, unless method = "rolled".'
        for name, score in sheet.scores.items() if sheet.method == "rolled" else ():
            if score not in ROLLED:
                yield f"{name} is {score}, and a rolled statistic is from {ROLLED[0]} to {ROLLED[-1]}."
        if (over := sheet.spent - self.rules.budget) > 0:
            yield f"The spending is {over:,} nanites over the budget of {self.rules.budget:,}."

    def written(self, sheet: Sheet) -> dict[str, str]:
        return {
            "Statistics": scores(sheet.scores),
            "Augments": ", ".join(
                f"{one.name} ({one.statistic.title()}, {one.price:,})" for one in sheet.augments
            ),
            "Equipment": ", ".join(f"{one.name} ({one.price:,})" for one in sheet.equipment),
        }

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        return {name: class_numbers(score) for name, score in sheet.scores.items()} | {
            "Hit points": self.life(sheet),
            "Speed": sheet.statistics.physical * self.rules.speed_per_physical,
            "Nanites": self.rules.budget - sheet.spent,
        }

    def life(self, sheet: Sheet) -> int:
        return sheet.statistics.physical * self.rules.hit_points_per_physical

    def against(self, difficulty: int) -> str:
        step = self.rules.classes[difficulty - 1]
        return step.check + " twice" * (step.times - 1)

    def known(self, sheet: Sheet) -> list[str]:
        return list(sheet.rollable)

    def check(self, sheet: Sheet, trait: str, difficulty: int, boost: int = 0) -> Check:
        return self._under(sheet.rollable[one_of(trait, sheet.rollable, "statistic")], difficulty)

    def yardsticks(self, difficulty: int) -> dict[str, Check]:
        return {str(score): self._under(score, difficulty) for score in range(6, 19, 2)}

    def _under(self, statistic: int, difficulty: int) -> Check:
        step = self.rules.classes[difficulty - 1]
        return UnderCheck(statistic=statistic, called=step.check, times=step.times)


SYSTEM = Splicers


@Splicers.procedure(DIFFICULTY, Option("twice", "It must be passed twice."))
def check(system: Splicers, asked: Asked[Sheet], difficulty: int | None, twice: bool) -> Trial:
    """A d20 at or under a statistic's number, for a Regular, Challenging, Demanding or Extreme check.

    16 vs demanding
    kit.toml cyber --difficulty 5
    """
    step, label = system.rules.classes[system.asked_difficulty(asked, difficulty) - 1], ""
    if sheet := asked.ours.sheet:
        trait = one_of(asked.ours.text, sheet.rollable, "statistic or Augment")
        statistic, label = sheet.rollable[trait], f"{sheet.name}, {trait}"
    else:
        statistic = asked.ours.number("the statistic")
    typed = asked.theirs.text
    short = {f"{name[0]}C": name for name in QUARTERS}
    called = short.get(typed.upper()) or one_of(typed, QUARTERS, "class") if asked.theirs else step.check
    times = 2 if twice else 1 if asked.theirs else step.times
    return UnderCheck(label=label, statistic=statistic, called=called, times=times)


@Splicers.procedure()
def classes(system: Splicers, asked: Asked[Sheet]) -> Trial:
    """A statistic's four numbers.

    classes 16
    """
    numbers = class_numbers(asked.alone.number("the statistic"))
    return Reckoning(f"{scores(numbers)}.", **{name.lower(): number for name, number in numbers.items()})


class Building(Trial):
    def roll(self, dice: Dice) -> Report:
        throws = [sorted(_four(dice), reverse=True) for _ in ARRAY]
        lines = [f"{sum(kept):>2}  ({' '.join(map(str, kept))}, dropping {low})" for *kept, low in throws]
        return Report([*lines, "Assign them as you like."], {"statistics": [sum(one[:3]) for one in throws]})

    def odds(self) -> Report:
        sums = [sum(sorted(throw)[1:]) for throw in product(range(1, 7), repeat=4)]
        chances = {total: Fraction(sums.count(total), len(sums)) for total in ROLLED}
        return Report(
            [f"{total:>2}  {percent(each):>6}" for total, each in chances.items()], {"totals": chances}
        )


@Splicers.procedure()
def statistics(system: Splicers, asked: Asked[Sheet]) -> Trial:
    """Four statistics, each the best three of 4d6.

    statistics
    """
    if asked.alone:
        raise SplinterError("`statistics` takes nothing after it.")
    return Building()


@Splicers.procedure(
    Option("buy", "A price, or a name from your lists.", str, many=True),
    Option("sell", "Something on the sheet.", str, many=True),
)
def budget(system: Splicers, asked: Asked[Sheet], buy: tuple[str, ...], sell: tuple[str, ...]) -> Trial:
    """The nanites that would be left after some shopping. No sheet is changed.

    budget 120,000 45,000
    budget kit.toml --buy 80000
    """
    sheet, rules = asked.alone.sheet, system.rules
    owned: list[Equipment] = [*sheet.augments, *sheet.equipment] if sheet else []
    listing = {ware.name: ware.price for ware in (*rules.augments, *rules.equipment)}
    moves = [("Budget", rules.budget), *((ware.name, -ware.price) for ware in owned)]
    for text in sell:
        name = one_of(text, (ware.name for ware in owned), "possession")
        owned.remove(sold := next(ware for ware in owned if ware.name == name))
        moves.append((f"Sell {name}", int(sold.price * rules.resale)))
    for text in (*asked.ours.words, *buy):
        if listing and not text[:1].isdigit():
            name = one_of(text, listing, "ware")
            moves.append((f"Buy {name}", -listing[name]))
        else:
            moves.append(("Buy", -whole(text, "each price", 0, DEAREST)))
    left = sum(amount for _, amount in moves)
    verdict = f"That leaves {left:,} nanites." if left >= 0 else f"That is {-left:,} nanites too much."
    return Reckoning(
        *(f"{amount:>10,}  {name}" for name, amount in moves), verdict, left=left, legal=left >= 0
    )


def _four(dice: Dice) -> list[int]:
    return [dice.die() for _ in range(4)]
