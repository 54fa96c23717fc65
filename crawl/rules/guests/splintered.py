"""Splintered: humans with tainted powers, who roll a d20 and lean on their Luck."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from msgspec.structs import asdict

from crawl.content.lore import Texts
from crawl.dice.expressions import Expression
from crawl.dice.streams import Dice
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.rules.guests.asking import DIFFICULTY, Asked, Option, Side, counting, one_of, whole
from crawl.rules.guests.system import FIVE, Character, Part, Score, System, SystemRules, scores, too_low
from crawl.rules.guests.trials import Check, Faces, Reckoning, Report, Result, Trial, plus
from crawl.rules.names import Count, Positive
from crawl.rules.odds import at_least, totals

HUMAN_LIMIT = 3
SPEED_DIVISOR = 5
RESISTS = ("physical", "arcana", "trauma")


class Attributes(Part, frozen=True):
    strength: Score
    endurance: Score
    personality: Score
    willpower: Score
    intelligence: Score
    perception: Score


class Arcana(Part, frozen=True):
    name: str
    cost: Score = 1


class Inversion(Part, frozen=True):
    name: str
    severity: Score


class Sheet(Character, frozen=True, kw_only=True):
    luck: Score = 0
    arcana: tuple[Arcana, ...] = ()
    inversions: tuple[Inversion, ...] = ()
    attributes: Attributes

    @property
    def scores(self) -> dict[str, int]:
        return {name.title(): score for name, score in asdict(self.attributes).items()}

    @property
    def rating(self) -> int:
        return len(self.arcana) + sum(max(0, score - HUMAN_LIMIT) for score in self.scores.values())


class Rules(SystemRules, frozen=True, kw_only=True):
    section: ClassVar[str] = "splintered"
    die: Positive
    targets: Annotated[tuple[int, ...], FIVE]
    attack_target: int
    least_attribute: Count
    spread: tuple[Positive, Positive, Positive, Positive, Positive, Positive]
    arcana: Texts
    inversions: Texts


@dataclass(frozen=True, eq=False, kw_only=True)
class LuckyCheck(Check):
    """The first face is the check's. The others are points of Luck, each spent only if it is needed."""

    die: int
    attribute: int
    target: int
    bank: int = 0
    luck: int = 0
    jinx: int = 0

    @property
    def terms(self) -> str:
        helps = {f"{self.bank} in the bank": self.bank, f"{self.luck} Luck to spend": self.luck}
        extras = "".join(f", {words}" for words, held in helps.items() if held)
        return f"d{self.die} {self._sum} against {self.target}{extras}"

    @property
    def wanted(self) -> str:
        return f"the d{self.die}"

    @property
    def _sum(self) -> str:
        return plus(self.attribute) + f" - {self.jinx}" * bool(self.jinx)

    def throw(self, dice: Dice) -> Faces:
        return tuple(dice.die(self.die) for _ in range(1 + self.luck))

    def could_show(self, faces: Faces) -> bool:
        return len(faces) == 1 + self.luck and all(1 <= face <= self.die for face in faces)

    def judge(self, faces: Faces) -> Result:
        total = faces[0] + self.attribute - self.jinx
        short, bank, spent = max(0, self.target - total), self.bank, 0
        while bank < short and spent < self.luck:
            spent += 1
            bank += faces[spent]
        drawn = short if short <= bank else 0
        working = f"{faces[0]} {self._sum} = {total}"
        if spent:
            working += f"; {spent} Luck banks {' + '.join(map(str, faces[1 : 1 + spent]))}"
        if drawn:
            working += f"; {drawn} from the bank makes {self.target}"
        facts = {"total": total + drawn, "target": self.target, "luck_spent": spent, "bank": bank - drawn}
        remark = f"leaving {bank - drawn} in the bank" if bank else ""
        return Result(drawn == short, working, facts, remark, bank - drawn)

    def reckon(self) -> Fraction:
        rolled = Expression(((1 + self.luck, self.die),), self.attribute + self.bank - self.jinx)
        return at_least(totals(rolled), self.target)


class Splintered(System[Sheet, Rules]):
    sheet_type, rules_type, banks = Sheet, Rules, True
    comments: ClassVar = {
        "luck": "Each point is a d20 to add to rolls, or take from them.",
        "arcana": "The impossible powers, each with its cost in fuel.",
        "inversions": "Severities must total the number of Arcana, plus every attribute point above 3.",
        "attributes": "Above 3 is superhuman.",
    }

    def make(self, dice: Dice, name: str) -> Sheet:
        attributes = Attributes(*dice.shuffled(self.rules.spread))
        arcana = tuple(Arcana(each, dice.die(2)) for each in dice.shuffled(self.rules.arcana)[: dice.die(3)])
        rating = Sheet(name=name, attributes=attributes, arcana=arcana).rating
        taints = dice.shuffled(self.rules.inversions)[: -(-rating // 2)]
        shares = (len(range(place, rating, len(taints))) for place in range(len(taints)))
        inversions = tuple(map(Inversion, taints, shares))
        return Sheet(name=name, attributes=attributes, luck=dice.die(3), arcana=arcana, inversions=inversions)

    def broken(self, sheet: Sheet) -> Iterator[str]:
        floors = [(name, score, self.rules.least_attribute) for name, score in sheet.scores.items()]
        floors += [
            ("Luck", sheet.luck, 0),
            *((f"The cost of {one.name}", one.cost, 0) for one in sheet.arcana),
        ]
        floors += [(f"The Severity of {one.name}", one.severity, 1) for one in sheet.inversions]
        yield from too_low(floors)
        if (total := sum(one.severity for one in sheet.inversions)) != sheet.rating:
            yield f"The Severities total {total}, and must total the Inversion rating, {sheet.rating}."

    def written(self, sheet: Sheet) -> dict[str, str]:
        return {
            "Attributes": scores(sheet.scores | {"Luck": sheet.luck}),
            "Arcana known": ", ".join(f"{one.name} (costs {one.cost})" for one in sheet.arcana),
            "Inversions": ", ".join(f"{one.name} (Severity {one.severity})" for one in sheet.inversions),
        }

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        own = sheet.attributes
        return {
            "Health": self.life(sheet),
            "Arcana": own.willpower * own.intelligence,
            "Sanity": own.personality * own.perception,
            "Physical Resist": own.endurance + own.perception,
            "Arcana Resist": own.willpower + own.intelligence,
            "Trauma Resist": own.personality + own.willpower,
            "Speed": max(1, (own.perception + own.strength) // SPEED_DIVISOR),
            "Arcana Speed": max(1, (own.perception + own.intelligence) // SPEED_DIVISOR),
            "Inversion rating": sheet.rating,
        }

    def life(self, sheet: Sheet) -> int:
        return sheet.attributes.strength * sheet.attributes.endurance

    def reserve(self, sheet: Sheet) -> int:
        return sheet.luck

    def bought(self, points: int) -> Expression:
        return Expression(((points, self.rules.die),))

    def against(self, difficulty: int) -> str:
        return f"target {self.rules.targets[difficulty - 1]}"

    def known(self, sheet: Sheet) -> list[str]:
        return list(sheet.scores)

    def check(self, sheet: Sheet, trait: str, difficulty: int, boost: int = 0) -> Check:
        score, target = (
            sheet.scores[one_of(trait, sheet.scores, "attribute")],
            self.rules.targets[difficulty - 1],
        )
        return LuckyCheck(die=self.rules.die, attribute=score, target=target, bank=boost)

    def yardsticks(self, difficulty: int) -> dict[str, Check]:
        die, target = self.rules.die, self.rules.targets[difficulty - 1]
        return {f"+{score}": LuckyCheck(die=die, attribute=score, target=target) for score in range(1, 7)}


SYSTEM = Splintered

_LUCK = (
    counting("luck", "Points of Luck to spend, one at a time while the roll is short.", 20),
    counting("bank", "What is in the bank already, theirs or a friend's in the room.", 999),
    counting("jinx", "What someone else's bank takes from the roll.", 999),
)


def _lucky(system: Splintered, side: Side[Sheet], target: int, usual: str = "", **luck: Any) -> Check:
    if not (sheet := side.sheet):
        return LuckyCheck(
            die=system.rules.die, attribute=side.number("the attribute", 0), target=target, **luck
        )
    trait = one_of(side.text or usual, sheet.scores, "attribute")
    if luck["luck"] > sheet.luck:
        raise SplinterError(f"{sheet.name} has only {sheet.luck} Luck.")
    label = f"{sheet.name}, {trait}"
    return LuckyCheck(label=label, die=system.rules.die, attribute=sheet.scores[trait], target=target, **luck)


@Splintered.procedure(DIFFICULTY, *_LUCK)
def check(system: Splintered, asked: Asked[Sheet], difficulty: int | None, **luck: Any) -> Trial:
    """A d20 and an attribute, against a target.

    3 vs 15 --luck 1
    ada.toml perception --difficulty 3
    """
    usual = system.rules.targets[system.asked_difficulty(asked, difficulty) - 1]
    return _lucky(system, asked.ours, asked.theirs.number("the target") if asked.theirs else usual, **luck)


@Splintered.procedure(
    Option("ranged", "With Perception, not Strength."),
    Option("resist", "Which of a sheet's Resists it meets.", RESISTS, RESISTS[0]),
    *_LUCK,
)
def attack(system: Splintered, asked: Asked[Sheet], ranged: bool, resist: str, **luck: Any) -> Trial:
    """A check against a Resist.

    attack 4 vs 8
    attack ada.toml willpower vs bob.toml --resist trauma
    """
    foe = asked.theirs.sheet
    score = (
        system.derived(foe)[f"{resist.title()} Resist"] if foe else asked.theirs.number("`vs` a Resist", 0)
    )
    usual = "Perception" if ranged else "Strength"
    return _lucky(system, asked.ours, system.rules.attack_target + score, usual, **luck)


@dataclass(frozen=True)
class Banking(Trial):
    dice: Expression

    def roll(self, dice: Dice) -> Report:
        faces, total = self.dice.throw(dice)
        line = f"{self.dice} of Luck: {' '.join(map(str, faces))}. That puts {total} in the bank."
        return Report([line], {"faces": faces, "bank": total})

    def odds(self) -> Report:
        dice = self.dice
        return Report(
            [f"{dice} banks {dice.lowest} to {dice.highest}, {dice.mean:g} on average."], {"mean": dice.mean}
        )


@Splintered.procedure()
def luck(system: Splintered, asked: Asked[Sheet]) -> Trial:
    """Roll points of Luck into the bank, to add to rolls or take from them later.

    luck 2
    """
    return Banking(system.bought(asked.alone.number("the points of Luck")))


@Splintered.procedure(counting("arcana", "How many Arcana, without a sheet."))
def inversions(system: Splintered, asked: Asked[Sheet], arcana: int) -> Trial:
    """The Inversion rating of a sheet, or of some attributes.

    inversions 4 5 --arcana 2
    inversions ada.toml
    """
    sheet = asked.alone.sheet
    attributes = (
        sheet.scores.values() if sheet else [whole(word, "each attribute") for word in asked.ours.words]
    )
    arcana += len(sheet.arcana) if sheet else 0
    beyond = sum(max(0, score - HUMAN_LIMIT) for score in attributes)
    line = (
        f"{arcana} Arcana and {counted(beyond, 'superhuman point')}: Severities must total {arcana + beyond}."
    )
    return Reckoning(line, system.written(sheet)["Inversions"] if sheet else "", rating=arcana + beyond)


@Splintered.procedure(
    Option("left", "The fuel that is left. A sheet's is full unless you say.", range(10_000))
)
def fuel(system: Splintered, asked: Asked[Sheet], left: int | None) -> Trial:
    """Pay for an Arcana. What the fuel cannot cover comes from Health or Sanity.

    fuel 3 --left 1
    """
    if sheet := asked.alone.sheet:
        costs = {one.name: one.cost for one in sheet.arcana}
        cost = costs[one_of(asked.ours.text, costs, "Arcana")]
        left = system.derived(sheet)["Arcana"] if left is None else left
    else:
        cost = asked.ours.number("the cost", 0)
    if left is None:
        raise SplinterError("Say how much fuel there is, like: --left 4")
    owed, left = max(0, cost - left), max(0, left - cost)
    debt = f", and {owed} comes from Health or Sanity, as the player chooses" * bool(owed)
    return Reckoning(f"It costs {cost}. That leaves {left} fuel{debt}.", left=left, owed=owed)
