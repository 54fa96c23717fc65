"""Building gear."""

import re

from msgspec.structs import replace

from crawl.content.entries import GearEntry
from crawl.content.rolling import Roller
from crawl.content.things import TECH_NAMES, Item
from crawl.english import a
from crawl.errors import suggest
from crawl.gametime import span
from crawl.play.events.places import Carried
from crawl.play.naming import matches
from crawl.play.powers.paying import Use, why_not_ready
from crawl.play.referee import Referee
from crawl.rules.harmonics.oddities import Craft

_OWN_DESIGN = re.compile(r"(?:an? )?(.+?),? (?:at )?tech(?: level)? ([0-5])", re.I)


def why_not(referee: Referee, use: Use, rules: Craft) -> str | None:
    if not (design := _design(referee, use.option)):
        within = (entry.name for entry in referee.tables.gear if _tech(entry) <= rules.highest_tech)
        return (
            f"Say what to build. {suggest(use.option, within)} "
            f"For anything else, add its tech level: use {use.power.name.lower()} rope ladder tech 1"
        )
    name, tech = design.name, _tech(design)
    if tech > rules.highest_tech:
        limit = f"{use.user.name} can build up to {rules.highest_tech}"
        return f"The {name} is of tech level {tech} ({TECH_NAMES[tech]}), and {limit}."
    return why_not_ready(referee, priced(referee, use))


def simplest(referee: Referee) -> list[str]:
    """The name of a thing that any builder can make, if there is one."""
    return [entry.name for entry in referee.tables.gear if _tech(entry) == 1][:1]


def priced(referee: Referee, use: Use) -> Use:
    """With the TP, time and successes that this item takes."""
    design, power = _design(referee, use.option), use.power
    assert design
    tech = _tech(design)
    test = power.test and replace(power.test, needs=power.test.needs * tech)
    return use._replace(power=replace(power, tp=power.tp * tech, time=span(power.seconds * tech), test=test))


def has_materials(referee: Referee, use: Use) -> bool:
    question = (
        f"It takes {use.power.time} and {use.power.tp} TP. Has {use.user.name} the tools and materials?"
    )
    if not (agreed := referee.confirm(use.user, question, default=True)):
        referee.tell(f"{use.user.name} lacks the means to build it.")
    return agreed


def build(referee: Referee, use: Use) -> None:
    design = _design(referee, use.option)
    assert design
    number = referee.state.progress.last_item + 1
    if design in referee.tables.gear:
        item = Roller(referee.tables, referee.dice("gear")).gear(design, number)
    else:
        item = Item(number, design.name, design.kind, f"{use.user.name} built it.")
    referee.emit(Carried((item,), None, use.user.name))
    if (spare := referee.bodies.room_for(use.user)) < 0:
        referee.tell(f"With {a(item.name)}, {use.user.name} carries {-spare:g} stone too much to move.")


def _design(referee: Referee, words: str) -> GearEntry | None:
    """The simplest gear in the tables that is so called, or a thing of the table's own."""
    if own := _OWN_DESIGN.fullmatch(words):
        return GearEntry(name=own[1], kind="tool", stone=0, tech=(int(own[2]),))
    return min(matches(words, referee.tables.gear, lambda entry: entry.name), key=_tech, default=None)


def _tech(entry: GearEntry) -> int:
    return max(1, min(entry.tech, default=1))
