"""The powers that a body has, their dice, and how they read on a sheet."""

from typing import NamedTuple

from crawl.content.tables import Tables
from crawl.content.things import Statistics
from crawl.dice.pools import Pool
from crawl.english import listed
from crawl.rules.bloodlines import Bloodline
from crawl.rules.harmonics.book import Harmonic, Harmonics, harmonic_level, harmonic_rules
from crawl.rules.harmonics.powers import Power, PowerTest
from crawl.rules.names import STATISTIC_NAMES, STATISTICS, find_id
from crawl.rules.profile import Profile
from crawl.rules.sheet import SHAPES, Shape
from crawl.rules.skills import Skills
from crawl.rules.tests import named_pool, score_pool

_ACTIONS = {
    "attack": "attack action",
    "attack-or-move": "attack action or move",
    "turn": "whole turn",
    "free": "no action",
    "reaction": "when hit",
    "shift": "as you shift",
    "search": "as you search",
}
_AGAINST = {
    "ef": "against EF",
    "celerity-ef": "against EF from Celerity alone",
    "conviction": "against Conviction",
    "conviction-score": "needing the target's Conviction in successes",
}


class KnownPower(NamedTuple):
    harmonic: str
    level: int
    power: Power


class Paragraph(NamedTuple):
    """One passive or power, in words."""

    name: str  # a power's, where it is not simply the Harmonic's
    terms: str  # shapes, action, cost and test
    text: str


def known_powers(tables: Tables, profile: Profile) -> dict[str, KnownPower]:
    """By id, whatever the shape: compare `power.shapes` before allowing one."""
    return {
        key: KnownPower(harmonic, level, power)
        for harmonic, level in profile.harmonics.items()
        for key, power in harmonic_level(tables, harmonic, level).power.items()
    }


def power_pool(tables: Tables, profile: Profile, test: PowerTest) -> Pool:
    best = max((named_pool(tables, profile, name)[1] for name in test.rolls), key=lambda pool: pool.mean)
    levels = profile.skills | profile.harmonics
    return best.plus(dice=test.dice + sum(levels.get(key, 0) for key in test.plus), steps=test.steps)


def hopeless(harmonic: Harmonic, line: Bloodline, rolled: Statistics) -> list[Power]:
    """Its first powers that rest on a bare statistic, which no shape gives enough dice to pass with."""

    def is_beyond(test: PowerTest, shapes: tuple[Shape, ...]) -> bool:
        if test.plus or test.against != "number" or not set(test.rolls) <= set(STATISTICS):
            return False
        bodies = [rolled + line.body(shape).modifiers for shape in shapes]
        best = max(body[name] for body in bodies for name in STATISTICS if name in test.rolls)
        return score_pool(best).dice + test.dice < test.needs

    return [one for one in harmonic.levels[0].power.values() if one.test and is_beyond(one.test, one.shapes)]


def described(tables: Tables, line: Bloodline, harmonic: str, level: int) -> list[Paragraph]:
    """All that a Player needs to know of a Harmonic at one level."""
    parts, title = harmonic_level(tables, harmonic, level), harmonic_rules(tables, harmonic).name
    return [
        Paragraph("", ", ".join([*_shapes(line, passive.shapes), "always on"]), passive.text)
        for passive in parts.passive.values()
    ] + [
        Paragraph("" if power.name == title else power.name, _terms(tables, line, power), power.text)
        for power in parts.power.values()
    ]


def _terms(tables: Tables, line: Bloodline, power: Power) -> str:
    action = power.time if power.action == "time" else _ACTIONS[power.action]
    cost = f"{power.tp} TP" + (f" and {power.lp} LP" if power.lp else "")
    terms = [*_shapes(line, power.shapes), action, cost]
    return ", ".join([*terms, _test(tables, power.test)] if power.test else terms)


def _shapes(line: Bloodline, shapes: tuple[Shape, ...]) -> list[str]:
    return [] if shapes == SHAPES else [listed((line.body(shape).name for shape in shapes), "or")]


def _test(tables: Tables, test: PowerTest) -> str:
    names = {**STATISTIC_NAMES, **tables.rules(Skills).skill, **tables.rules(Harmonics).harmonic}
    rolls, plus = (
        [names[find_id(key, names, "skill, statistic or Harmonic")].name for key in keys]
        for keys in (test.rolls, test.plus)
    )
    words = " + ".join([listed(rolls, "or"), *plus, *([str(test.dice)] if test.dice else [])])
    if test.steps:
        words += f" on {Pool(0, test.steps).target}+"
    if test.against != "number":
        return f"{words} {_AGAINST[test.against]}"
    return f"{words} needing {test.needs}" if test.needs > 1 else words
