"""A Pulp character: a pyramid of skills, stunts, aspects and Trumps."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from crawl.content.lore import Texts
from crawl.content.things import Record
from crawl.dice.expressions import Expression
from crawl.dice.streams import Dice
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.rules.guests.pulp.ladder import LADDER, FateCheck, rung, value_of
from crawl.rules.guests.system import FIVE, Character, Score, System, SystemRules
from crawl.rules.guests.trials import Check
from crawl.rules.names import Count, Positive, squeezed

SELF_MADE_TRUMP = 5
NEEDS = {"Sorcery": "Secrets of the Arcane"}
TRUMP_STUNT = "Trump Artist"


class Sheet(Character, frozen=True, kw_only=True):
    elder: bool = False
    elders_child: bool = False
    patron: str = ""
    fate_points: Score = 10
    aspects: tuple[str, ...] = ()
    stunts: tuple[str, ...] = ()
    skills: dict[str, str | int]

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, typed in self.skills.items():
            try:
                value_of(typed)
            except SplinterError as error:
                raise ValueError(f"In the skill {name}, {error}") from error

    def skill(self, name: str) -> int:
        """One that is not listed is Mediocre."""
        return next(
            (value_of(each) for key, each in self.skills.items() if squeezed(key) == squeezed(name)), 0
        )

    def has(self, stunt: str) -> bool:
        return squeezed(stunt) in map(squeezed, self.stunts)


class Limits(Record, frozen=True):
    peak: Positive
    stunts: Count


class Rules(SystemRules, frozen=True, kw_only=True):
    section: ClassVar[str] = "pulp"
    difficulties: Annotated[tuple[int, ...], FIVE]
    player: Limits
    elder: Limits
    most_aspects: Count
    fate_points: Count
    tag: Positive
    scopes: Texts
    stress: Positive
    more_stress_at: tuple[int, ...]
    pattern_skill: int
    pattern_stress: Positive
    sketch_minutes: Positive
    patron_trump: int
    dworkin_deck: int
    skills: Texts
    favoured: tuple[str, ...]
    stunts: Texts
    aspects: Texts
    patrons: Texts


class Pulp(System[Sheet, Rules]):
    sheet_type, rules_type = Sheet, Rules
    comments: ClassVar = {
        "elder": "An Elder's pyramid is a rung taller, and they have more stunts.",
        "elders_child": "true if an aspect makes them an Elder's child, who has a full Dworkin deck.",
        "stunts": "Sorcery needs Secrets of the Arcane. Trump Artist is the only Trump stunt.",
        "skills": "One at the peak, and one more on each rung down to Average. Any other is Mediocre.",
    }

    def make(self, dice: Dice, name: str) -> Sheet:
        rules = self.rules
        rungs = [value for value, wanted in _pyramid(rules.player.peak).items() for _ in range(wanted)]
        chosen = list(dict.fromkeys([*rules.favoured, *dice.shuffled(rules.skills)]))[: len(rungs)]
        skills = {
            skill: LADDER.get(value, value)
            for skill, value in zip(dice.shuffled(chosen), rungs, strict=False)
        }
        open_stunts = [stunt for stunt in rules.stunts if stunt != TRUMP_STUNT or "Art" in skills]
        stunts = dice.shuffled(open_stunts)[: rules.player.stunts]
        return Sheet(
            name=name,
            patron=dice.pick(rules.patrons),
            fate_points=rules.fate_points,
            aspects=tuple(dice.shuffled(rules.aspects)[: rules.most_aspects]),
            stunts=tuple(stunt for stunt in stunts if NEEDS.get(stunt, stunt) in stunts),
            skills=skills,
        )

    def broken(self, sheet: Sheet) -> Iterator[str]:
        limits = self.rules.elder if sheet.elder else self.rules.player
        wanted, held = _pyramid(limits.peak), Counter(filter(None, map(value_of, sheet.skills.values())))
        for value in sorted({*wanted, *held}, reverse=True):
            if held[value] != (count := wanted.get(value, 0)):
                yield f"The pyramid needs {counted(count, 'skill')} at {rung(value)}, not {held[value]}."
        spellings = Counter(map(squeezed, sheet.skills))
        yield from (f"The skill {name} is listed twice." for name, count in spellings.items() if count > 1)
        for noun, count, most in (
            ("stunts", len(sheet.stunts), limits.stunts),
            ("aspects", len(sheet.aspects), self.rules.most_aspects),
            ("fate points", sheet.fate_points, self.rules.fate_points),
        ):
            if not 0 <= count <= most:
                yield f"There are {count} {noun}, and may be from 0 to {most}."
        for stunt, first in NEEDS.items():
            if sheet.has(stunt) and not sheet.has(first):
                yield f"The stunt {stunt} needs {first}."
        for stunt in sheet.stunts:
            if "trump" in stunt.lower().split() and squeezed(stunt) != squeezed(TRUMP_STUNT):
                yield f"{stunt} is not allowed: {TRUMP_STUNT} is the only Trump stunt."

    def written(self, sheet: Sheet) -> dict[str, str]:
        rungs = {
            rung(value): ", ".join(name for name, each in sheet.skills.items() if value_of(each) == value)
            for value in sorted(set(map(value_of, sheet.skills.values())), reverse=True)
        }
        return rungs | {"Stunts": ", ".join(sheet.stunts), "Aspects": "; ".join(sheet.aspects)}

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        trumps = [f"{sheet.patron or 'Their Patron'}, {rung(self.rules.patron_trump)}"]
        if sheet.elders_child:
            trumps.append(f"a full Dworkin deck, {rung(self.rules.dworkin_deck)}")
        if sheet.has(TRUMP_STUNT) and (made := sheet.skill("Art")) > 0:
            trumps.append(f"{made} of their own making, {rung(SELF_MADE_TRUMP)}")
        return {"Stress": self.life(sheet), "Fate points": sheet.fate_points, "Trumps": trumps}

    def track(self, endurance: int) -> int:
        return self.rules.stress + sum(endurance >= least for least in self.rules.more_stress_at)

    def life(self, sheet: Sheet) -> int:
        return self.track(sheet.skill("Endurance"))

    def reserve(self, sheet: Sheet) -> int:
        return sheet.fate_points

    def bought(self, points: int) -> Expression:
        return Expression((), points * self.rules.tag)

    def against(self, difficulty: int) -> str:
        return rung(self.rules.difficulties[difficulty - 1]).replace("(", "").rstrip(")")

    def known(self, sheet: Sheet) -> list[str]:
        own = set(map(squeezed, sheet.skills))
        return [*sheet.skills, *(skill for skill in self.rules.skills if squeezed(skill) not in own)]

    def check(self, sheet: Sheet, trait: str, difficulty: int, boost: int = 0) -> Check:
        return FateCheck(
            skill=sheet.skill(trait), bonus=boost, difficulty=self.rules.difficulties[difficulty - 1]
        )

    def yardsticks(self, difficulty: int) -> dict[str, Check]:
        bar = self.rules.difficulties[difficulty - 1]
        return {f"{skill:+}": FateCheck(skill=skill, difficulty=bar) for skill in range(7)}


def _pyramid(peak: int) -> dict[int, int]:
    return {value: peak - value + 1 for value in range(peak, 0, -1)}
