"""Zones: connected stretches of rooms that share a tech level, a theme and a rate of shifting."""

from collections import Counter
from heapq import heappop, heappush
from itertools import groupby
from math import fsum, isqrt
from typing import ClassVar

from crawl.content.entries import ThemeEntry
from crawl.content.rolling import Roller, Where
from crawl.content.tables import RuleSection
from crawl.content.things import TECH_NAMES, Share
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.generate.draft import Box, Plot, standing
from crawl.generate.fields import Field
from crawl.level.model import Rate, Recipe, Zone

MEDIEVAL = 1
_LARGEST_ZONE = 14  # rooms
_GENTLE = 3000  # a rise in the field that counts as a square of distance


class Zoning(RuleSection, frozen=True):
    section: ClassVar[str] = "zones"
    medieval: Share
    odd_rooms: Share
    rates: dict[Rate, Share]


def techs_of(recipe: Recipe) -> list[int]:
    return sorted(set(recipe.tech or range(len(TECH_NAMES))))


def draw_theme(roller: Roller, tech: int) -> ThemeEntry:
    theme = roller.draw(roller.tables.themes, Where(tech))
    if theme is None:
        raise SplinterError(f"The tables have no theme for tech level {tech}.")
    return theme


def zone_level(plots: list[Plot], recipe: Recipe, roller: Roller, dice: Dice) -> tuple[Zone, ...]:
    """Give every room its zone, tech level and theme. `roller` chooses the words, and `dice` the rest."""
    rules = roller.tables.rules(Zoning)
    age, unrest = Field(dice), Field(dice)
    rooms = sorted(standing(plots), key=lambda plot: plot.floor)
    size = min(4 + isqrt(len(rooms)) / 2, len(rooms) / 3)
    themes = {tech: sum(map(Where(tech).allows, roller.tables.themes)) for tech in techs_of(recipe)}
    most = max(1, sum(themes.values()))
    if len(rooms) <= most * _LARGEST_ZONE:  # larger zones are better than two of one theme
        size = max(size, len(rooms) / most)
    groups: list[list[Plot]] = []
    for _, floor in groupby(rooms, key=lambda plot: plot.floor):
        groups += _divide(list(floor), size, age, dice)
    groups.sort(key=lambda group: min(plot.id for plot in group))
    techs = _techs(groups, themes, age, rules, dice)
    rates = _rates(groups, unrest, rules)
    names: Counter[str] = Counter()
    zones = []
    for index, group in enumerate(groups):
        tech, theme = techs[index], draw_theme(roller, techs[index])
        where = Where(tech, theme=theme.id)
        name = min((roller.text(theme.name, where) for _ in range(4)), key=lambda name: names[name])
        names[name] += 1
        zones.append(
            Zone(
                id=index + 1,
                name=name if names[name] == 1 else f"{name} {names[name]}",
                theme=theme.id,
                tech=tech,
                rate=recipe.shifts or rates[index],
                description=roller.text(theme.text, where),
                light=roller.text(theme.light, where),
            )
        )
        for plot in group:
            plot.zone, plot.tech, plot.theme = index + 1, tech, theme
    for plot in plots:
        if plot.later:
            parent = plot.links[0].a
            plot.zone, plot.tech, plot.theme = parent.zone, parent.tech, parent.theme
    _break_ranks(groups, techs_of(recipe), rules, roller, dice)
    return tuple(zones)


def _divide(floor: list[Plot], size: float, age: Field, dice: Dice) -> list[list[Plot]]:
    """Zones spread through passages from far-apart rooms, and slowest where the field is steep."""
    hubs = [plot for plot in floor if len(plot.links) > 1 and plot.size != "cell"] or floor
    seeds = [dice.pick(hubs)]
    gaps = [plot.box.apart(seeds[0].box) for plot in hubs]
    for _ in range(min(len(hubs), int(len(floor) / size + dice.fraction())) - 1):
        seeds.append(hubs[gaps.index(max(gaps))])
        gaps = [min(gap, plot.box.apart(seeds[-1].box)) for gap, plot in zip(gaps, hubs, strict=True)]
    height = {plot: age.at(plot.box.x, plot.box.y) for plot in floor}
    # The first seeds lie in corners, where they are soon hemmed in. The middles of their zones do better.
    return _spread_zones([_middle(group) for group in _spread_zones(seeds, height)], height)


def _middle(group: list[Plot]) -> Plot:
    x, y = (sum(plot.box[axis] for plot in group) // len(group) for axis in (0, 1))
    return min(group, key=lambda plot: plot.box.apart(Box(x, y, 0, 0)) - 20 * len(plot.links))


def _spread_zones(seeds: list[Plot], height: dict[Plot, int]) -> list[list[Plot]]:
    """Each zone in turn takes its nearest room, counting a slope as distance."""
    groups: list[list[Plot]] = [[] for _ in seeds]
    edges = [[(0, seed.id, seed)] for seed in seeds]
    claimed: set[Plot] = set()
    while any(edges):
        for group, edge in zip(groups, edges, strict=True):
            while edge and edge[0][-1] in claimed:
                heappop(edge)
            if edge:
                cost, _, plot = heappop(edge)
                claimed.add(plot)
                group.append(plot)
                for beyond in filter(height.__contains__, plot.neighbours()):
                    slope = abs(height[beyond] - height[plot]) // _GENTLE
                    heappush(edge, (cost + isqrt(plot.box.apart(beyond.box)) + slope, beyond.id, beyond))
    return groups


def _ranked(groups: list[list[Plot]], field: Field) -> list[int]:
    return sorted(range(len(groups)), key=lambda index: field.at(*groups[index][0].box[:2]))


def _techs(
    groups: list[list[Plot]], themes: dict[int, int], age: Field, rules: Zoning, dice: Dice
) -> dict[int, int]:
    """The largest zones are medieval. The rest run from primeval to weird as the field rises."""
    others = [tech for tech in themes if tech != MEDIEVAL] or list(themes)
    techs: dict[int, int] = {}
    if MEDIEVAL in themes:
        owed = rules.medieval * sum(map(len, groups))
        by_size = sorted(range(len(groups)), key=lambda index: -len(groups[index]))
        for index in by_size[: max(1, len(groups) - min(len(others), 2))]:
            crowded = len(groups) - len(techs) > sum(themes[tech] for tech in others)
            level = len(techs) == 1 and len(groups[index]) == len(groups[by_size[0]])
            if owed > 0 or level or (crowded and len(techs) < themes[MEDIEVAL]):
                techs[index] = MEDIEVAL
                owed -= len(groups[index])
    rest = [index for index in _ranked(groups, age) if index not in techs]
    deck = dice.shuffled(others) * len(rest)
    return techs | dict(zip(rest, sorted(deck[: len(rest)]), strict=True))


def _rates(groups: list[list[Plot]], unrest: Field, rules: Zoning) -> dict[int, Rate]:
    rooms = sum(map(len, groups))
    rates: dict[int, Rate] = {}
    calmer = 0
    for index in _ranked(groups, unrest):
        place = (calmer + len(groups[index]) / 2) / rooms * fsum(rules.rates.values())
        calmer += len(groups[index])
        for rate, share in rules.rates.items():
            rates[index] = rate
            if (place := place - share) <= 0:
                break
    return rates


def _break_ranks(
    groups: list[list[Plot]], allowed: list[int], rules: Zoning, roller: Roller, dice: Dice
) -> None:
    """No room does if that would cost the commonest tech level its lead."""
    rooms = Counter(plot.tech for group in groups for plot in group)
    commonest = max(rooms, key=lambda tech: (rooms[tech], tech == MEDIEVAL))
    for group in groups:
        others = [tech for tech in allowed if tech != group[0].tech]
        odd = [plot for plot in group if not plot.spawn and dice.chance(rules.odd_rooms)]
        for plot in odd[: len(group) // 4] if others else ():
            tech = dice.pick(others)
            after = rooms + Counter([tech]) - Counter([plot.tech])
            if all(count < after[commonest] for other, count in after.items() if other != commonest):
                rooms, plot.tech, plot.theme = after, tech, draw_theme(roller, tech)
