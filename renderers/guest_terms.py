"""A level's locks, traps and shifts in a guest system's terms, and the tables that convert all the rest."""

from typing import Any

from crawl.content.tables import Tables
from crawl.content.things import Trap
from crawl.dice.expressions import parse_dice
from crawl.english import listed
from crawl.rules.guests import guest_system
from crawl.rules.guests.system import DIFFICULTIES, System, Visiting
from crawl.rules.guests.trials import Check
from crawl.rules.hazards import HazardRules
from crawl.rules.names import STATISTICS
from crawl.rules.skills import Skills
from renderers.terms import Table, Terms, TrapWords

_USUAL_DAMAGE = ("1d6", "2d6", "3d6", "4d6", "5d6", "6d6")


class GuestTerms(Terms):
    def __init__(self, tables: Tables, key: str) -> None:
        self.system: System[Any, Any] = guest_system(tables, key)
        self.title = self.system.title

    def difficulty(self, needed: int) -> str:
        return self.system.against(needed)

    def lock(self, needed: int, tech: int | None = None) -> str:
        pick, force = (self.system.asks(ability, tech) for ability in ("security", "might"))
        ways = f"pick or force with {pick}" if pick == force else f"pick with {pick}, force with {force}"
        return f"{self.difficulty(needed)}, {ways}"

    def trap(self, trap: Trap, tech: int | None = None) -> TrapWords:
        notice, avoid, disarm = (
            self.system.asks(each, tech) for each in ("omniscience", trap.avoid, "security")
        )
        harm = self.system.harm(parse_dice(trap.damage)).called + f" from {trap.kind}" * (
            trap.kind != "physical"
        )
        return TrapWords(
            f"Notice it with {notice}",
            f"Avoid it with {avoid}; failing costs {harm}",
            f"Disarm it with {disarm}",
        )

    def crush(self, needed: int) -> str:
        system = self.system
        harm = system.crushing(needed).called
        return f"Get clear with {system.asks('celerity')}, {self.difficulty(needed)}; failing costs {harm}."

    def topics(self, words: dict[str, str]) -> dict[str, str]:
        visiting = self.system.tables.rules(Visiting)
        return {
            topic: text for topic, text in (words | visiting.play).items() if topic not in visiting.left_out
        }

    def numbers(self) -> dict[str, object]:
        system, tables = self.system, self.system.tables
        hazards, visiting = tables.rules(HazardRules), tables.rules(Visiting)
        abilities = (*STATISTICS, *tables.rules(Skills).skill)
        return {ability.replace("-", "_"): system.asks(ability) for ability in abilities} | {
            "title": system.title,
            "explained": system.rules.explained,
            "life": system.rules.life,
            "capacity": visiting.capacity,
            "rest_heals": f"{visiting.rest_heals:.0%}",
            "first_aid_heals": system.harm(parse_dice(hazards.first_aid_lp)).called,
            "secret_door": self.difficulty(hazards.secret_door_difficulty),
            "tell": self.difficulty(hazards.tell_difficulty),
        }

    def conversions(self) -> list[Table]:
        system = self.system
        skills = system.tables.rules(Skills).skill
        names = {each: each.title() for each in STATISTICS} | {
            key: skill.name for key, skill in skills.items()
        }
        harms: dict[str, list[str]] = {}
        for dice in _USUAL_DAMAGE:
            harms.setdefault(system.harm(parse_dice(dice)).called, []).append(dice)
        traits = [(name, system.asks(key)) for key, name in names.items() if not key.endswith("-combat")]
        return [
            [("Difficulty", system.title), *((str(each), self.difficulty(each)) for each in DIFFICULTIES)],
            [("Damage", system.title), *((listed(dice, "or"), called) for called, dice in harms.items())],
            [("Statistic or skill", system.title), *traits],
        ]

    def chances(self) -> Table:
        rows = {self.difficulty(each): self.system.yardsticks(each) for each in DIFFICULTIES}
        head = ("Score", *next(iter(rows.values())))
        return [head, *((against, *map(in_a_hundred, checks.values())) for against, checks in rows.items())]


def in_a_hundred(check: Check) -> str:
    """Only what is certain is 100, and only what is impossible is a dash."""
    chance = check.chance
    return (
        {0: "–", 1: "100"}[int(chance)]
        if chance.denominator == 1
        else str(max(1, min(99, round(100 * chance))))
    )
