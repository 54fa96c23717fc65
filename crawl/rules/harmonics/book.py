"""Looking up a Harmonic at a level."""

from functools import cached_property
from typing import Annotated, Any, ClassVar

import msgspec

from crawl.content.tables import RuleSection, Tables, convert
from crawl.content.things import Record
from crawl.errors import SplinterError
from crawl.rules.harmonics.passives import Passive
from crawl.rules.harmonics.powers import Power
from crawl.rules.harmonics.wording import filled
from crawl.rules.names import Named, find_id

LEVELS = 5


class HarmonicLevel(Record, frozen=True, kw_only=True):
    """All that a Harmonic gives at one level, with what the levels below it gave."""

    passive: dict[str, Passive] = {}
    power: dict[str, Power] = {}  # no two Harmonics use the same id


class Harmonic(Named, frozen=True, kw_only=True, dict=True):
    bloodlines: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    passive: dict[str, dict[str, Any]] = {}
    power: dict[str, dict[str, Any]] = {}

    @cached_property
    def levels(self) -> tuple[HarmonicLevel, ...]:
        return tuple(self._level(level) for level in range(1, LEVELS + 1))

    def _level(self, level: int) -> HarmonicLevel:
        where = f"The house rules for {self.name} at level {level}"
        parts = convert(
            _at_level({"passive": self.passive, "power": self.power}, level), HarmonicLevel, where
        )
        return HarmonicLevel(
            passive={key: filled(passive, where) for key, passive in parts.passive.items()},
            power={key: filled(power, where) for key, power in parts.power.items()},
        )


class Harmonics(RuleSection, frozen=True):
    section: ClassVar[str] = "harmonics"
    harmonic: dict[str, Harmonic]


def harmonics_of(tables: Tables, bloodline: str) -> dict[str, Harmonic]:
    known = tables.rules(Harmonics).harmonic
    return {key: harmonic for key, harmonic in known.items() if bloodline in harmonic.bloodlines}


def harmonic_rules(tables: Tables, name: str) -> Harmonic:
    known = tables.rules(Harmonics).harmonic
    return known[find_id(name, known, "Harmonic")]


def harmonic_level(tables: Tables, name: str, level: int) -> HarmonicLevel:
    harmonic = harmonic_rules(tables, name)
    if not 1 <= level <= LEVELS:
        raise SplinterError(f"{harmonic.name} has levels 1 to {LEVELS}, not {level}.")
    return harmonic.levels[level - 1]


def _at_level(value: Any, level: int) -> Any:
    """One level's values: from a list of five, from keys that are levels, and by `from_level`."""
    if isinstance(value, list) and len(value) == LEVELS:
        return value[level - 1]
    if not isinstance(value, dict):
        return value
    if reached := [str(each) for each in range(1, level + 1) if str(each) in value]:
        return value[reached[-1]]
    return {
        key: _at_level(part, level)
        for key, part in value.items()
        if key != "from_level" and not (isinstance(part, dict) and _first_level(part) > level)
    }


def _first_level(group: dict[str, Any]) -> int:
    return convert(group.get("from_level", 1), int, "A Harmonic's `from_level` in the house rules")
