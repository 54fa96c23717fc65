"""Writing a sheet with enough comments that it can be edited without the book."""

import textwrap
from collections.abc import Mapping
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import Array, Table

from crawl.content.tables import Tables, our_tables
from crawl.content.things import Item
from crawl.english import listed
from crawl.rules.bloodlines import Bloodlines, bloodline_rules
from crawl.rules.characters import Characters
from crawl.rules.gear import gear_item
from crawl.rules.harmonics.book import harmonics_of
from crawl.rules.names import STATISTICS
from crawl.rules.sheet import Player, Sheet
from crawl.rules.skills import Skill, Skills

COMMENT_WIDTH = 98


def sheet_toml(tables: Tables, sheet: Sheet) -> str:
    document = tomlkit.document()
    document.add(
        tomlkit.comment("A Splinter character. Change anything, then: splinter character check THIS-FILE")
    )
    document.add(tomlkit.nl())
    document["format"] = sheet.format
    document["veteran"] = _noted(sheet.veteran, "true lifts the budgets and limits of a new character")
    document["player"] = _player(tables, sheet.player)
    document["avatar"] = _avatar(tables, sheet)
    return tomlkit.dumps(document)


def _player(tables: Tables, player: Player) -> Table:
    rules = tables.rules(Characters)
    table = _table(
        "The person on Earth.",
        {
            "name": player.name,
            "origin": _noted(player.origin, listed(rules.origin, "or")),
            "gender": player.gender,
            "appearance": player.appearance,
            "story": player.story,
            "possessions": list(player.possessions),
        },
    )
    points = listed(f"{origin.points} for {name}s" for name, origin in rules.origin.items())
    table.add(tomlkit.nl())
    table.add(tomlkit.comment("Each is {} to {}. Points in all: {}.".format(*rules.attribute_range, points)))
    table.update(player.attributes)
    costs = listed(f"{name} {rank.cost}" for name, rank in rules.rank.items())
    budget = listed(f"Wits x {each.skill_points_per_wits} for {name}s" for name, each in rules.origin.items())
    table["skills"] = _table(
        f"Any skill, its name in quotes. Costs: {costs}.\nPoints: {budget}.", player.skills
    )
    return table


def _avatar(tables: Tables, sheet: Sheet) -> Table:
    rules, lines, avatar = tables.rules(Characters), tables.rules(Bloodlines), sheet.avatar
    line, skills = bloodline_rules(tables, avatar.bloodline), tables.rules(Skills).skill
    table = _table(
        "The body in the Splinter. Gear is named from the tables, or spelt out like this:\n"
        '{ name = "maul", kind = "weapon", stone = 1, weapon = { damage = "2d6", hands = 2 } }',
        {
            "name": avatar.name,
            "bloodline": _noted(avatar.bloodline, listed(lines.bloodline, "or")),
            "sect": _noted(avatar.sect, f"for this bloodline: {listed([*line.sects, 'none'], 'or')}"),
            "gear": _gear(avatar.gear),
        },
    )
    table["rolled"] = _table(
        f"Six rolls of {rules.statistic_roll}, in any order, before any shape's modifiers.",
        {statistic: avatar.rolled[statistic] for statistic in STATISTICS},
    )
    table["skills"] = _table(
        f"A Talent Point a level, and none above {rules.skill_limit.start} at the start.\nTalent Points are "
        f"Brilliance x 2 + Wits + {rules.talent_base} - the sum of the six statistics, all in man shape.",
        avatar.skills | {key: _noted(avatar.skills.get(key, 0), _hint(each)) for key, each in skills.items()},
    )
    table["harmonics"] = _table(
        "Levels in all: (Wits + man-shape Brilliance) / 2. "
        f"None above {rules.harmonic_limit.start} at the start.",
        avatar.harmonics
        | {key: avatar.harmonics.get(key, 0) for key in harmonics_of(tables, avatar.bloodline)},
    )
    return table


def _hint(skill: Skill) -> str:
    statistics = listed(statistic.title() for statistic in skill.uses)
    cap = {"always": f"; at most {statistics}", "half-at-start": f"; at most half {statistics}", "never": ""}
    return skill.about + cap[skill.capped]


def _gear(items: tuple[Item, ...]) -> Array:
    """Our own gear goes by its id. Anything else is spelt out, so that the sheet needs no other file."""
    ours = {entry.id for entry in our_tables().gear}
    array = tomlkit.array()
    for number, item in enumerate(items, 1):
        if item.source in ours and gear_item(our_tables(), item.source, item.id) == item:
            array.append(item.source)
            continue
        fields = msgspec.to_builtins(item)
        if item.id == number:
            del fields["id"]
        spelt = tomlkit.inline_table()
        spelt.update(fields)
        array.append(spelt)
        array.multiline(True)
    return array


def _table(comment: str, entries: Mapping[str, Any]) -> Table:
    table = tomlkit.table()
    for paragraph in comment.splitlines():
        for line in textwrap.wrap(paragraph, COMMENT_WIDTH):
            table.add(tomlkit.comment(line))
    table.update(entries)
    return table


def _noted(value: str | int, comment: str) -> Any:
    return tomlkit.item(value).comment(" ".join(comment.split()))  # a house rule's words may run to lines
