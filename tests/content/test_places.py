"""Our themes, rooms and words for places: complete, consistent and fit to be read out."""

import re
from collections import Counter
from typing import get_args

import msgspec
import pytest

from crawl.content.entries import ShiftKind, Size
from crawl.content.rolling import Roller, Where
from crawl.content.tables import our_tables
from crawl.dice.streams import Dice

TABLES = our_tables()
TECHS = range(6)
# The biggest prop that leaves a way past it in a room of each size, in squares: short side, long side.
BIGGEST = {"cell": (2, 2), "chamber": (3, 4), "hall": (5, 7), "gallery": (2, 8), "round": (3, 3)}

each_theme = pytest.mark.parametrize("theme", TABLES.themes, ids=lambda theme: theme.id)


def rooms_of(theme):
    return [room for room in TABLES.rooms if theme.id in room.themes]


def rolled(texts, times=8, tech=None):
    roller = Roller(TABLES, Dice("places"))
    return [roller.text(text, Where(tech)) for text in texts for _ in range(times)]


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_nothing_is_there_twice():
    assert not repeated(entry.id for entry in (*TABLES.themes, *TABLES.rooms))
    assert not repeated(room.name for room in TABLES.rooms)
    assert not repeated(room.text for room in TABLES.rooms)
    assert not repeated(sense for theme in TABLES.themes for sense in theme.senses)


@pytest.mark.parametrize("tech", TECHS)
def test_each_tech_level_has_three_themes(tech):
    assert sum(theme.tech == (tech,) for theme in TABLES.themes) >= 3


def test_rooms_name_known_props_and_a_theme_of_their_own_age():
    ages = {theme.id: theme.tech for theme in TABLES.themes}
    for room in TABLES.rooms:
        assert [ages.get(theme) for theme in room.themes] == [room.tech], room.id
        assert set(room.props) <= set(TABLES.props), room.id


@each_theme
def test_a_theme_has_rooms_of_every_size(theme):
    rooms = rooms_of(theme)
    assert len(rooms) >= (16 if theme.tech == (1,) else 11)
    for size in get_args(Size):
        assert sum(size in room.sizes for room in rooms) >= 3, size


@each_theme
def test_a_theme_has_its_own_senses_shifts_and_keys(theme):
    assert len(theme.senses) >= 6
    assert set(theme.shifts) == set(get_args(ShiftKind))
    assert len(set(rolled([theme.doors.key], 100))) >= 12


def test_the_first_prop_fits_every_size_of_its_room():
    for room in TABLES.rooms:
        short, long = sorted(TABLES.props[room.props[0]].size)
        for size in room.sizes:
            assert short <= BIGGEST[size][0] and long <= BIGGEST[size][1], (room.id, size)


def test_a_dark_room_mentions_no_light_of_its_own():
    light = re.compile(r"\b(glow|shin(e|ing)|lit\b|blaz|burning|flicker)", re.IGNORECASE)
    assert not [room.id for room in TABLES.rooms if room.dark and light.search(room.text)]


@each_theme
def test_prose_rolls_into_whole_sentences(theme):
    texts = [theme.text, theme.light, *theme.senses]
    texts += [text for shift in theme.shifts.values() for text in (shift.tell, shift.text)]
    texts += [text for room in rooms_of(theme) for text in (room.text, room.note) if text]
    for text in rolled(texts):
        assert re.fullmatch(r'[A-Z][^{}|]*[.?!]"?', text) and "  " not in text, text


@each_theme
def test_phrases_roll_ready_to_go_in_a_sentence(theme):
    doors = rolled(msgspec.structs.astuple(theme.doors))
    assert not [door for door in doors if re.match("(an?|the) ", door)]
    for phrase in doors + rolled(room.cache for room in rooms_of(theme)):
        assert re.fullmatch(r"[a-z][^{}|]*[^{}|. ]", phrase), phrase
    for name in rolled([theme.name, *(room.name for room in rooms_of(theme))]):
        assert re.fullmatch(r"[A-Z][^{}|.]+", name), name


@pytest.mark.parametrize("tech", TECHS)
def test_titles_vary(tech):
    titles = rolled(["{level-title}"], 200, tech)
    assert len(set(titles)) >= 130
    assert all(re.fullmatch(r"[A-Z][^{}|.]+", title) for title in titles)


@pytest.mark.parametrize("name", ["seed-adjective", "seed-noun"])
def test_seed_words_are_short_and_plain(name):
    words = TABLES.words[name].rows
    assert len(set(words)) == len(words) >= 150
    assert all(re.fullmatch("[a-z]{3,8}", word) for word in words)
