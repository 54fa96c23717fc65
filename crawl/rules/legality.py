"""Judging a sheet against the rules for making a character."""

from collections.abc import Iterator
from typing import NamedTuple

from crawl.content.tables import Tables
from crawl.content.things import Statistics
from crawl.dice.expressions import parse_dice
from crawl.english import counted, listed
from crawl.rules.bloodlines import Bloodline, Bloodlines
from crawl.rules.characters import Characters, player_skill_points, starting_harmonic_levels, talent_points
from crawl.rules.harmonics.book import Harmonics, harmonics_of
from crawl.rules.harmonics.using import hopeless
from crawl.rules.names import STATISTICS, squeezed, unknown
from crawl.rules.sheet import SHAPES, Sheet
from crawl.rules.skills import Skills


class Budget(NamedTuple):
    noun: str
    spent: int
    allowed: int
    source: str  # where the allowance comes from


def broken_rules(tables: Tables, sheet: Sheet) -> list[str]:
    """Every rule that the sheet breaks, a sentence or two for each."""
    line = tables.rules(Bloodlines).bloodline.get(sheet.avatar.bloodline)
    return [
        *_player(tables, sheet),
        *_bloodline(tables, sheet, line),
        *_statistics(tables, sheet, line),
        *_skills(tables, sheet, line),
        *_harmonics(tables, sheet, line),
        *(
            f"The sheet spends {counted(spent, noun)}, but has only {allowed} ({source}). "
            f"Take back {spent - allowed}."
            for noun, spent, allowed, source in budgets(tables, sheet)
            if spent > allowed
        ),
    ]


def loose_ends(tables: Tables, sheet: Sheet) -> list[str]:
    """What is legal on a sheet, but probably not meant."""
    rules = tables.rules(Characters)
    notes = [
        f"{counted(allowed - spent, noun)} left to spend."
        for noun, spent, allowed, _ in budgets(tables, sheet)
        if spent < allowed
    ]
    total = sum(sheet.avatar.rolled[statistic] for statistic in STATISTICS)
    if total <= rules.reroll_up_to and not sheet.veteran:
        notes.append(f"The rolled statistics total only {total}, so they may be rolled again.")
    if line := tables.rules(Bloodlines).bloodline.get(sheet.avatar.bloodline):
        load = sum(item.stone for item in sheet.avatar.gear)
        capacity = _man(sheet, line).might * rules.stone_per_might
        if load > capacity:
            notes.append(
                f"The gear weighs {load:g} stone, and the man shape cannot move with over {capacity}."
            )
        notes += [
            f"{power.name} needs more successes than this Avatar has dice, so it cannot work unaided."
            for key, harmonic in harmonics_of(tables, sheet.avatar.bloodline).items()
            if sheet.avatar.harmonics.get(key)
            for power in hopeless(harmonic, line, sheet.avatar.rolled)
        ]
    return notes


def budgets(tables: Tables, sheet: Sheet) -> list[Budget]:
    """What a new character has to spend, and has spent. A veteran has outgrown all of them."""
    if sheet.veteran:
        return []
    rules, player, avatar = tables.rules(Characters), sheet.player, sheet.avatar
    origin = rules.origin[player.origin]
    found = [
        Budget(
            "attribute point", sum(player.attributes.values()), origin.points, f"like any {player.origin}"
        ),
        Budget(
            "Player skill point",
            sum(rules.rank[rank].cost for rank in player.skills.values()),
            player_skill_points(tables, player.origin, player.wits),
            f"Wits x {origin.skill_points_per_wits}",
        ),
    ]
    if line := tables.rules(Bloodlines).bloodline.get(avatar.bloodline):
        man = _man(sheet, line)
        talent = f"Brilliance x 2 + Wits + {rules.talent_base} - all six statistics, in man shape"
        levels = starting_harmonic_levels(player.wits, man)
        found += [
            Budget("Talent Point", _spent(avatar.skills), talent_points(tables, player.wits, man), talent),
            Budget("Harmonic level", _spent(avatar.harmonics), levels, "Wits + man-shape Brilliance, halved"),
        ]
    return found


def _player(tables: Tables, sheet: Sheet) -> Iterator[str]:
    rules, player = tables.rules(Characters), sheet.player
    for who, name in (("Player", player.name), ("Avatar", sheet.avatar.name)):
        if not name.strip():
            yield f"The {who} needs a name."
    lowest, highest = rules.attribute_range
    for attribute, score in player.attributes.items():
        if not lowest <= score <= highest:
            yield f"{attribute.title()} is {score}, and must be from {lowest} to {highest}."
    only = rules.origin[player.origin].owns_only
    extra = [thing for thing in player.possessions if squeezed(thing) not in squeezed(f"a {only}")]
    if only and extra and not sheet.veteran:
        yield f"A new {player.origin} owns only a {only}, so cannot have {listed(extra, 'or')}."


def _bloodline(tables: Tables, sheet: Sheet, line: Bloodline | None) -> Iterator[str]:
    rules, sect = tables.rules(Bloodlines), sheet.avatar.sect
    if line is None:
        yield unknown(sheet.avatar.bloodline, rules.bloodline, "bloodline")
    if sect and sect not in rules.sect:
        yield unknown(sect, rules.sect, "sect")
    elif sect and line and sect not in line.sects:
        choices = listed([*(rules.sect[key].name for key in line.sects), "no sect"], "or")
        yield f"No {line.name} may join the {rules.sect[sect].name}. Choose {choices}."


def _statistics(tables: Tables, sheet: Sheet, line: Bloodline | None) -> Iterator[str]:
    dice = parse_dice(tables.rules(Characters).statistic_roll)
    for statistic in STATISTICS:
        name, score = statistic.title(), sheet.avatar.rolled[statistic]
        if not sheet.veteran and not dice.lowest <= score <= dice.highest:
            yield (
                f"{name} is rolled as {score}, but {dice} gives {dice.lowest} to {dice.highest}. "
                "Write the score before any shape's modifier."
            )
        elif line and score < line.lowest_roll(statistic):
            body = min((line.body(shape) for shape in SHAPES), key=lambda body: body.modifiers[statistic])
            yield (
                f"{name} falls to {score + body.modifiers[statistic]} in {body.name}, and must be at least 1 "
                f"in every shape. Give it a roll of {line.lowest_roll(statistic)} or more."
            )


def _skills(tables: Tables, sheet: Sheet, line: Bloodline | None) -> Iterator[str]:
    known, limit = tables.rules(Skills).skill, tables.rules(Characters).skill_limit
    for key, level in sheet.avatar.skills.items():
        if key not in known:
            yield unknown(key, known, "Avatar skill")
            continue
        skill = known[key]
        yield from _in_range(skill.name, level, limit.ever if sheet.veteran else limit.start, sheet)
        man = _man(sheet, line) if line else None
        if man and (cap := skill.cap(man, veteran=sheet.veteran)) is not None and level > cap:
            half = "half of " if skill.capped == "half-at-start" else ""
            yield (
                f"{skill.name} is {level}, and cannot exceed {cap} "
                f"({half}{skill.governing(man).title()} in man shape)."
            )


def _harmonics(tables: Tables, sheet: Sheet, line: Bloodline | None) -> Iterator[str]:
    known, limit = tables.rules(Harmonics).harmonic, tables.rules(Characters).harmonic_limit
    own = harmonics_of(tables, sheet.avatar.bloodline)
    for key, level in sheet.avatar.harmonics.items():
        if key not in known:
            yield unknown(key, own or known, "Harmonic")
            continue
        if line and key not in own:
            choices = listed((harmonic.name for harmonic in own.values()), "or")
            yield f"No {line.name} can learn {known[key].name}. Choose from {choices}."
        yield from _in_range(known[key].name, level, limit.ever if sheet.veteran else limit.start, sheet)


def _in_range(name: str, level: int, top: int, sheet: Sheet) -> Iterator[str]:
    if level < 0:
        yield f"{name} is {level}, and cannot be below 0."
    elif level > top:
        yield f"{name} is {level}, and cannot {'ever be' if sheet.veteran else 'start'} above {top}."


def _man(sheet: Sheet, line: Bloodline) -> Statistics:
    return sheet.avatar.rolled + line.man.modifiers


def _spent(levels: dict[str, int]) -> int:
    return sum(max(0, level) for level in levels.values())
