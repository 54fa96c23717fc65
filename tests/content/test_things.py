"""Our creatures, traps, treasure, gear and names."""

import re
from itertools import product
from statistics import mean

import pytest
from msgspec.json import encode
from msgspec.structs import astuple

from crawl.content.rolling import Roller, Where
from crawl.content.tables import our_tables
from crawl.dice.expressions import parse_dice
from crawl.dice.streams import Dice
from crawl.english import slug
from crawl.rules.skills import Skills

TABLES = our_tables()
FEWEST = {"creatures": 120, "traps": 60, "treasure": 200, "gear": 80}
GROUP_LP = {1: (35, 60), 2: (60, 90), 3: (85, 125), 4: (115, 160), 5: (160, 230)}
GP = {1: (50, 400), 2: (200, 800), 3: (400, 1_500), 4: (800, 3_000), 5: (1_500, 5_000)}


def anywhere(entries, tech, danger=None):
    return [entry for entry in entries if not entry.themes and Where(tech, danger).allows(entry)]


@pytest.mark.parametrize("part", FEWEST)
def test_there_are_enough_and_each_is_its_own(part):
    entries = getattr(TABLES, part)
    assert len({entry.id for entry in entries}) == len({entry.name for entry in entries}) == len(entries)
    assert len(entries) >= FEWEST[part]
    for entry in entries:
        assert entry.id == slug(entry.id) != ""
        assert not re.match(r"(an?|the) ", entry.name, re.I)


@pytest.mark.parametrize("part", FEWEST)
def test_every_tech_level_and_danger_is_stocked_whatever_the_theme(part):
    entries = getattr(TABLES, part)
    assert [cell for cell in product(range(6), range(1, 6)) if not anywhere(entries, *cell)] == []


@pytest.mark.parametrize("part", FEWEST)
def test_a_theme_that_is_named_exists_at_that_tech_level(part):
    themes = {theme.id: theme for theme in TABLES.themes}
    for entry in getattr(TABLES, part):
        assert all(set(themes[theme].tech) & set(entry.tech) for theme in entry.themes), entry.id


def test_every_text_expands():
    roller = Roller(TABLES, Dice("things"))
    things = [
        *map(roller.creature, TABLES.creatures),
        *map(roller.trap, TABLES.traps),
        *(roller.treasure(entry, 1) for entry in TABLES.treasure),
        *(roller.gear(entry, 1) for entry in TABLES.gear),
    ]
    for thing in things:
        texts = [value for value in astuple(thing) if isinstance(value, str)]
        assert not re.search(r"[{|}]|  ", "/".join(texts)), encode(thing)


def test_creatures_are_whole_and_as_strong_as_their_danger():
    skills = TABLES.rules(Skills).skill
    roller = Roller(TABLES, Dice("creatures"))
    for entry in TABLES.creatures:
        count, (low, high) = parse_dice(entry.count), GROUP_LP[entry.danger[0]]
        assert low <= count.mean * entry.lp <= high, entry.id
        assert count.highest <= 6, entry.id
        assert 1 <= roller.creature(entry).ef <= 4, entry.id
        assert min(astuple(entry.statistics)) >= 1, entry.id
        assert entry.skills.keys() <= skills.keys(), entry.id
        assert all((entry.text, entry.tactic, entry.want)), entry.id


def test_many_creatures_talk_and_few_attack_on_sight():
    assert mean(entry.sentient for entry in TABLES.creatures) >= 1 / 3
    assert 0.15 <= mean(entry.temper == "hostile" for entry in TABLES.creatures) <= 0.3


def test_treasure_is_worth_more_where_it_is_dangerous_and_is_heavy_enough_to_matter():
    for danger, (low, high) in GP.items():
        entries = [entry for entry in TABLES.treasure if Where(danger=danger).allows(entry)]
        assert all(low <= parse_dice(entry.gp).mean <= high for entry in entries)
    assert 2.5 <= mean(entry.stone for entry in TABLES.treasure) <= 3.5


@pytest.mark.parametrize("tech", range(6))
def test_every_kind_of_gear_can_be_found(tech):
    found = {entry.tool or entry.kind for entry in anywhere(TABLES.gear, tech, 1)}
    assert found == {"weapon", "armour", "shield", "security", "first-aid", "light"}


@pytest.mark.parametrize(("table", "fewest"), [("player-given-name", 120), ("avatar-name", 80)])
def test_names_are_many_and_easy_to_type(table, fewest):
    names = TABLES.words[table].rows
    assert len(set(names)) == len(names) >= fewest
    assert all(re.fullmatch("[A-Z][a-z]+", name) for name in names)


@pytest.mark.parametrize("table", ["player-appearance", "professional-story", "amateur-story"])
def test_a_players_story_suits_any_gender(table):
    roller = Roller(TABLES, Dice(table))
    texts = {roller.text(f"{{{table}}}") for _ in range(300)}
    assert len(texts) >= 15
    assert not re.search(r"[{}]|\b(he|she|him|his|hers?)\b", " ".join(texts), re.I)
