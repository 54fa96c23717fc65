"""A Fusion character."""

from collections.abc import Iterator
from math import trunc
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec.structs import asdict

from crawl.dice.streams import Dice
from crawl.english import counted
from crawl.rules.guests.asking import LARGEST, one_of
from crawl.rules.guests.fusion.pools import PoolCheck
from crawl.rules.guests.fusion.rules import Attribute, Monitor, Rules
from crawl.rules.guests.system import Character, Part, Score, System, scores, too_low
from crawl.rules.guests.trials import Check
from crawl.rules.names import squeezed

HUMAN = 6  # the MAGIC and ESSENCE from which modifiers are counted


class Attributes(Part, frozen=True):
    bod: Score
    str: Score
    dex: Score
    int: Score
    wil: Score
    cha: Score
    magic: Score = 0
    essence: Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)] = HUMAN


class Skill(Part, frozen=True):
    level: Score
    attribute: Attribute
    concentrations: tuple[str, ...] = ()


class Sheet(Character, frozen=True, kw_only=True):
    karma_pool: Score = 1
    karma_earned: int = 0
    matrices: bool = False
    attributes: Attributes
    skills: dict[str, Skill] = {}

    @property
    def scores(self) -> dict[str, int]:
        """Those that can be rolled."""
        return {name.upper(): score for name, score in asdict(self.attributes).items() if name != "essence"}

    @property
    def spellcasting(self) -> int:
        return next(
            (skill.level for name, skill in self.skills.items() if squeezed(name) == "spellcasting"), 0
        )

    def dice_for(self, trait: str) -> dict[str, int]:
        """A skill's, or with none, an attribute's, which ignores no true failures."""
        if skill := self.skills.get(trait):
            attribute = self.scores[skill.attribute.upper()]
            return {"skill": skill.level, "attribute": attribute, "ignored": skill.level // 4}
        return {"skill": self.scores[trait], "attribute": self.scores[trait], "ignored": 0}


class Fusion(System[Sheet, Rules]):
    sheet_type, rules_type = Sheet, Rules
    comments: ClassVar = {
        "karma_earned": "In all, spent or not. This is their reputation.",
        "matrices": "true for an initiate (MAGIC 7 or more) who gives up a metamagic technique for them.",
        "attributes": "Leave out magical and technological boosts, but for those that an adept has bought.",
        "skills": "Each is based on an attribute, and has a concentration for every two levels.",
    }

    def make(self, dice: Dice, name: str) -> Sheet:
        bod, strength, dex, wits, wil, cha = dice.shuffled(self.rules.spread)
        chosen = list(zip(dice.shuffled(self.rules.skills), self.rules.skill_levels, strict=False))
        magic = HUMAN * any(known.attribute == "magic" for known, _ in chosen)
        skills = {
            known.name: Skill(
                level, known.attribute, tuple(dice.shuffled(known.concentrations)[: level // 2])
            )
            for known, level in chosen
        }
        return Sheet(
            name=name, attributes=Attributes(bod, strength, dex, wits, wil, cha, magic), skills=skills
        )

    def broken(self, sheet: Sheet) -> Iterator[str]:
        floors = [(name, score, int(name != "MAGIC")) for name, score in sheet.scores.items()]
        floors += [(name, skill.level, 1) for name, skill in sheet.skills.items()]
        floors += [("The karma pool", sheet.karma_pool, 1), ("The karma earned", sheet.karma_earned, 0)]
        yield from too_low(floors)
        if sheet.attributes.essence <= 0:
            yield f"ESSENCE is {sheet.attributes.essence:g}, and must be above 0."
        for name, skill in sheet.skills.items():
            if (held := len(skill.concentrations)) > (most := max(0, skill.level // 2)):
                yield f"{name} has {counted(held, 'concentration')}, and level {skill.level} allows {most}."
            if "buildrepair" in squeezed(name) or name.upper().endswith("B/R"):
                yield f"{name} is a concentration of another skill, not a skill."
        if sheet.matrices and sheet.attributes.magic <= HUMAN:
            yield f"Matrices take the place of a metamagic technique, and so need MAGIC {HUMAN + 1}."

    def written(self, sheet: Sheet) -> dict[str, str]:
        skills = (
            f"{name} {skill.level} ({', '.join([skill.attribute.upper(), *skill.concentrations])})"
            for name, skill in sheet.skills.items()
        )
        return {
            "Attributes": scores(sheet.scores | {"ESSENCE": f"{sheet.attributes.essence:g}"}),
            "Skills": "; ".join(skills),
        }

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        own = sheet.attributes
        return {
            "Physical monitor": str(Monitor.of(self.rules, own.bod)),
            "Stun monitor": str(Monitor.of(self.rules, own.wil)),
            "Successes to affect": {
                kind: max(1, score // 3)
                for kind, score in {"ranged": own.dex, "magical": own.wil, "social": own.cha}.items()
            },
            "Failure threshold": {name: max(1, 6 - score) for name, score in sheet.scores.items() if score},
            "True failures ignored": {
                name: one.level // 4 for name, one in sheet.skills.items() if one.level > 3
            },
            "Recoil compensation": own.str // 3,
            "Dump Shock cancelled": own.int // 3,
            "Drain cancelled": own.magic // 3,
            "Adept power level": own.magic // 3,
            "Metamagic techniques": max(0, own.magic - HUMAN - sheet.matrices),
            "Matrices": sheet.spellcasting // 3 * sheet.matrices,
            "Technological healing TN": max(0, (own.magic - HUMAN) // 2),
            "Social and magical healing TN": -trunc((own.essence - HUMAN) / 2),
            "Karma pool": sheet.karma_pool,
            "Reputation": sheet.karma_earned,
        }

    def life(self, sheet: Sheet) -> int:
        return Monitor.of(self.rules, sheet.attributes.bod).marks[-1]

    def reserve(self, sheet: Sheet) -> int:
        return sheet.karma_pool

    def against(self, difficulty: int) -> str:
        return f"TN {self.rules.targets[difficulty - 1]}"

    def known(self, sheet: Sheet) -> list[str]:
        return [*(name for name, score in sheet.scores.items() if score), *sheet.skills]

    def check(self, sheet: Sheet, trait: str, difficulty: int, boost: int = 0) -> Check:
        dice: dict[str, Any] = sheet.dice_for(one_of(trait, self.known(sheet), "skill or attribute"))
        return PoolCheck(rules=self.rules, tn=self.rules.targets[difficulty - 1], karma=boost, **dice)

    def yardsticks(self, difficulty: int) -> dict[str, Check]:
        tn = self.rules.targets[difficulty - 1]
        return {
            str(score): PoolCheck(rules=self.rules, skill=score, attribute=score, tn=tn, ignored=0)
            for score in range(2, 9)
        }
