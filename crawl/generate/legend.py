"""A level's legend: its title, its hook, what it once was, and the rooms where that can be seen."""

from typing import NamedTuple

from crawl.content.lore import LegendEntry
from crawl.generate.survey import Survey, where_is
from crawl.generate.teller import Teller, can_fill
from crawl.level.model import Sign
from crawl.rules.modes import mode_rules


class Legend(NamedTuple):
    title: str
    history: str
    hook: str
    signs: dict[int, Sign]  # by room


def tell_legend(survey: Survey, busy: set[int], teller: Teller) -> Legend:
    """It is told of the zone at the level's heart, and promises treasure only where treasure wins."""
    heart, layout = survey.heart, mode_rules(survey.tables, survey.level.mode).layout
    zone = survey.level.zones[heart.zone - 1]
    where = where_is(heart)._replace(tech=zone.tech, theme=zone.theme)
    facts = survey.facts(heart) | {"zone": survey.zone_name(zone.id)}
    if layout == "quest" and heart.gp:
        best = max(heart.items, key=lambda item: item.gp)
        facts["prize"] = best.name
        billing = teller.line("prize", where, thing=best.name, gp=f"{best.gp:,}")
    else:
        billing = teller.line(f"{layout} billing", where)
    able = (entry for entry in survey.tables.legends if can_fill(" ".join(_words(entry)), facts))
    entry = teller.roller.draw(able, where) or LegendEntry(history="", hook="")
    title, history, hook, sign, seen, secret = (teller.filled(text, facts, where) for text in _words(entry))

    survey.give(facts, secret)
    signs = {}
    if sign and (first := _first_seen(survey, busy)):
        signs[first] = Sign(
            "history", sign, f"Of what this place was. The rest of the story is in room {heart.id}."
        )
    if seen:
        signs[heart.id] = Sign("heart", seen, secret)
    theirs = "level-title" in survey.tables.own.get("table", ())
    if theirs or not (title and teller.dice.chance(survey.rules.legend_titles)):
        title = teller.roller.text("{level-title}", where)
    return Legend(title, history, f"{hook} {billing}".strip(), signs)


def _words(entry: LegendEntry) -> tuple[str, ...]:
    return entry.title, entry.history, entry.hook, entry.sign, entry.heart, entry.secret


def _first_seen(survey: Survey, busy: set[int]) -> int | None:
    """A room that few will miss: near a spawn, well joined, and with little else going on."""
    costs = {
        room.id: survey.depth[room.id]
        + 2 * (room.id in busy or bool(room.spawn))
        + bool(room.creatures)
        - len(survey.open_ways(room)) / 2
        for room in survey.steady.values()
        if room is not survey.heart
    }
    return min(costs, key=costs.__getitem__, default=None)
