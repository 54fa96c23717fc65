"""Turning a GM's rows into treasures and creatures."""

import json

import pytest

from crawl.content.checking import problems
from crawl.content.importing.options import read_option
from crawl.content.tables import load_tables


def entries_of(write, place, name, text):
    warnings = []
    document = read_option(f"{place}={write(name, text)}", warnings.append)
    return next(iter(document.values())), warnings


@pytest.mark.parametrize(
    ("heading", "counts"), [("Count", "1 2 3"), ("Qty", "3 1d4 2"), ("Number", "3 1d4 2")]
)
def test_a_column_of_counts_is_not_taken_for_the_roll(write, heading, counts):
    rows = "".join(
        f"{name},{count}\n" for name, count in zip(("Goose", "Pike", "Wolf"), counts.split(), strict=True)
    )
    entries, warnings = entries_of(write, "creatures", "beasts.csv", f"Name,{heading}\n{rows}")
    assert ([entry["count"] for entry in entries], warnings) == (counts.split(), [])


def test_a_spreadsheets_exponents_are_numbers(write):
    entries, warnings = entries_of(
        write, "treasure", "a.csv", "Name,GP,Stone\nOwl,1.25E+03,5E-01\nCup,2E+00,1\n"
    )
    assert ([(entry["gp"], entry["stone"]) for entry in entries], warnings) == ([("1250", 0.5), ("2", 1)], [])


def test_a_row_of_numbers_alone_is_coins_or_is_left_out(write):
    entries, _ = entries_of(write, "treasure", "a.csv", "Name,GP\nOwl,5\n,250\n")
    assert [entry["name"] for entry in entries] == ["Owl", "heap of coins"]
    entries, warnings = entries_of(write, "creatures", "b.csv", "Name,LP\nOwl,5\n,250\n")
    assert [entry["name"] for entry in entries] == ["Owl"]
    assert "line 3" in warnings[0]


@pytest.mark.parametrize(
    "typed", ["Cafe\u0301 spoon", "\x1b[32mCafé spoon\x1b[0m", "Café spoon\0", "Café\xa0spoon"]
)
def test_what_cannot_be_seen_makes_no_difference(write, typed):
    forms = {
        "a.txt": f"{typed}\nOwl\n",
        "a.json": json.dumps({"results": [{"text": typed}, {"text": "Owl"}]}),
    }
    for name, text in forms.items():
        assert entries_of(write, "treasure", name, text)[0][0]["name"] == "Café spoon"


@pytest.mark.parametrize("column", ["CR", "AC", "Rank"])
def test_a_column_of_a_stat_block_is_not_taken_for_the_roll(write, column):
    rows = f"Name,{column},HP\nGoblin,1,7\nWolf,2,11\nBandit,2,11\nOgre,3,59\n"
    creatures, warnings = entries_of(write, "creatures", "c.csv", rows)
    assert [one["text"] for one in creatures] == [f"{column}: {number}." for number in (1, 2, 2, 3)]
    assert not warnings


@pytest.mark.parametrize(
    ("row", "fields"),
    [
        ("A giant rat, HP 7", {"name": "giant rat", "lp": 7}),
        ("The Red Duke, 80 hit points", {"name": "Red Duke", "lp": 80}),
        ("Three bandits: 11 HP each", {"name": "bandit", "count": "3", "lp": 11}),
        ("Two headed ogre", {"name": "Two headed ogre"}),
        ("2d4 skeletons (13 hp, AC 13, 1d6+2 damage)", {"name": "skeleton", "text": "AC 13.", "lp": 13}),
    ],
)
def test_a_creature_is_read_as_other_games_write_it(write, row, fields):
    (creature,), _ = entries_of(write, "creatures", "c.txt", row)
    assert {field: creature[field] for field in fields} == fields


def test_a_stat_blocks_asides_are_left_out_of_its_numbers(write):
    rows = "Name,Count,HP,Damage\nMr. Bones,1,37 (5d10+10),2d6+3 piercing\n"
    (creature,), warnings = entries_of(write, "creatures", "c.csv", rows)
    assert (creature["name"], creature["lp"], creature["damage"], warnings) == ("Mr. Bones", 37, "2d6+3", [])


def test_a_price_in_other_coin_gets_a_warning(write):
    assert "a price in sp" in entries_of(write, "treasure", "t.txt", "Cheese - 5 sp\nRing, 20 gp")[1][0]


def test_armour_that_is_really_an_armour_class_gets_a_warning(write):
    write("c.csv", "Name,HP,Armour\nGoblin,7,15")
    tables = load_tables(["creatures=c.csv"])
    assert ["added to its EF" in problem.text for problem in problems(tables, ours=False)] == [True]


def test_a_spreadsheets_total_is_no_creature(write):
    creatures, warnings = entries_of(write, "creatures", "c.csv", "Name,HP\nGoblin,7\nWolf,11\nTotal,18\n")
    assert [one["name"] for one in creatures] == ["Goblin", "Wolf"] and "is left out" in warnings[0]
