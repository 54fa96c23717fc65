"""A guest character inside a level: their body, and their checks in place of Splinter's tests."""

from fractions import Fraction
from math import ceil
from typing import Any

import msgspec

from crawl.content.tables import Tables, convert
from crawl.content.things import Item, Statistics
from crawl.dice.expressions import Expression
from crawl.files import check_format
from crawl.rules.gear import gear_item
from crawl.rules.guests import GUEST_FORMAT, Guest, guest_system
from crawl.rules.guests.system import DIFFICULTIES, Character, System, Visiting
from crawl.rules.guests.trials import Check
from crawl.rules.names import squeezed
from crawl.rules.profile import Profile


def as_guest(system: System[Any, Any], sheet: Character) -> Guest:
    # Through JSON, so that it equals what a log gives back.
    fields = msgspec.json.decode(msgspec.json.encode(sheet))
    return Guest(
        format=GUEST_FORMAT,
        system=system.id,
        life=system.rules.life,
        name=sheet.name,
        fields=fields,
    )


class Visitor:
    def __init__(self, tables: Tables, guest: Guest) -> None:
        check_format(guest.format, GUEST_FORMAT, f"{guest.name}'s sheet")
        self.system = guest_system(tables, guest.system)
        self.sheet = convert(guest.fields, self.system.sheet_type, f"{guest.name}'s sheet")
        self._visiting = tables.rules(Visiting)
        self._checks: dict[tuple[str, int, int], Check] = {}

    @property
    def profile(self) -> Profile:
        """Enough of a body to be hurt, to rest and to carry. It has nothing to fight with."""
        life = max(1, self.system.life(self.sheet))
        return Profile(
            shape_name=self.system.title,
            statistics=Statistics(vitality=ceil(life * self._visiting.rest_heals)),
            skills={},
            harmonics={},
            passives=(),
            natural_weapons=(),
            attacks=(),
            lp=life,
            tp=0,
            gnosis=0,
            reaction=Expression(((1, 6),)),
            capacity=self._visiting.capacity,
            natural_armour=0,
            elusive=0,
            holds_weapons=False,
            wears_armour=False,
            sees_in_dark=False,
            sentient=True,
            undead=False,
            flies=False,
            glides=False,
            move_yards=0,
        )

    @property
    def kit(self) -> tuple[Item, ...]:
        named = enumerate(self._visiting.kit, 1)
        return tuple(gear_item(self.system.tables, name, number) for number, name in named)

    def trait_for(self, ability: str, tech: int | None = None) -> str:
        """The best that they have for a Splinter statistic or skill."""
        plain, *fitting = self.system.traits(ability, tech)
        known = {squeezed(trait): trait for trait in self.system.known(self.sheet)}
        return max([plain, *filter(None, (known.get(squeezed(trait)) for trait in fitting))], key=self.worth)

    def check(self, trait: str, difficulty: int, boost: int = 0) -> Check:
        key = trait, max(DIFFICULTIES[0], min(difficulty, DIFFICULTIES[-1])), boost
        if key not in self._checks:
            self._checks[key] = self.system.check(self.sheet, *key)
        return self._checks[key]

    def worth(self, trait: str, steps: int = 0, boost: int = 0) -> Fraction:
        """The hardest difficulty that they pass, on average, which compares with a pool's mean successes."""
        return sum(
            (self.check(trait, difficulty + steps, boost).chance for difficulty in DIFFICULTIES), Fraction()
        )
