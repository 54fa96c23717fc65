import re

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from crawl.content.tables import our_tables
from crawl.gametime import clock
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.level.moment import shifts_between
from crawl.rules.modes import Modes
from renderers.key import level_key
from tests.renderers.sample import CROWN, GEESE, LEVEL

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def section(key, title):
    return re.search(rf"^#+ {re.escape(title)}.*?(?=^#|\Z)", key, re.S | re.M)[0]


def test_locks_and_secret_doors_are_told_from_each_side():
    key = level_key(LEVEL)
    assert "East to 2: gate (locked, difficulty 4, key in room 3)." in section(key, "1. ")
    assert "West to 1: gate (locked, but opens freely from this side)." in section(key, "2. ")
    assert "South to 3: panel (secret, found by searching)." in section(key, "1. ")
    assert "North to 1: panel (plain from this side, secret from the other)." in section(key, "3. ")
    assert "Brass key. It is the key from room 1 to room 2." in section(key, "3. ")


def test_a_room_opens_with_what_to_read_out_and_says_what_is_hidden():
    key = level_key(LEVEL)
    assert section(key, "2. ").startswith("### 2. Hall 2\n\n> Words for hall 2.\n")
    assert "**Hidden (under the hearth):** Crown (1,200 GP" in section(key, "2. ")
    assert "Found by searching. It is dead" in section(key, "3. ")


def test_what_a_shift_brings_can_be_run_from_the_page():
    key = level_key(LEVEL)
    assert "West to 3: oak door." in section(key, "4. Hall 4 (from 1:00)")
    assert "East to 4" not in section(key, "3. ")
    assert "At 1:00, east: Room 4 grows" in section(key, "3. ")
    assert "Read out: Pistons thump." in section(key, "3. ")


def test_the_timetable_runs_to_the_limit_and_tests_only_what_closes():
    timetable = section(level_key(LEVEL), "Shift timetable")
    assert re.findall(r"Tell, at (\S+): Omen (\d)", timetable) == [
        ("0:50", "1"),
        ("1:20", "2"),
        ("1:50", "3"),
        ("2:20", "4"),
        ("7:50", "5"),
    ]
    assert re.findall(r"shift (\d).*Celerity difficulty 3", timetable) == ["3", "4", "5"]


def test_the_key_follows_the_levels_house_rules():
    rivals = {"seats": 2, "way_in": [{"up_to": 1, "result": "killed"}, {"up_to": 100, "result": "nothing"}]}
    rules = {"clock": {"search": "7m"}, "hazards": {"crush_damage": "9d6"}, "rivals": rivals}
    key = re.sub(" +", " ", level_key(replace(LEVEL, tables={"rules": rules})))
    for words in ("| Search a room | 7m |", "9d6 damage", "2 seats", "| 01 | is killed |", "| 02-00 |"):
        assert words in key


def worded(text):
    first, second, *rest = LEVEL.rooms
    things = {
        "items": (replace(CROWN, name=text, text=text),),
        "creatures": (replace(GEESE, plural=text, text=text, want=text),),
    }
    second = replace(second, name=text, description=text, note=text, cache=text, **things)
    zones = (replace(LEVEL.zones[0], name=text, description=text, light=text),)
    level = replace(LEVEL, title=text, recipe=Recipe(seed=text), zones=zones, rooms=(first, second, *rest))
    return MARKDOWN.render(level_key(level))


@pytest.mark.parametrize(
    "text",
    ["<b>x</b> &amp;", "[x](y) ![x](y)", "*x* _y_ `z` ~~w~~", "x\n\n# y\n- z", "1. x", "- x", "---", "x \\"],
)
def test_a_gms_words_never_become_markup(text):
    assert re.findall("<[^>]*>", worded(text)) == re.findall("<[^>]*>", worded("plain"))
    shown = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f"<h1>{shown}</h1>" in worded(text)


@pytest.mark.parametrize("mode", our_tables().rules(Modes).mode)
def test_the_key_of_a_generated_level_leaves_nothing_out(mode):
    level = generate_level(Recipe(seed="key", mode=mode, floors=2))
    key = level_key(level)
    assert not re.search(r"[${}]|\bNone\b(?! [a-z])", key)
    for room in level.rooms:
        if not room.later:
            entry = section(key, f"{room.id}. ").lower()
            things = (*room.items, *filter(None, [room.trap]))
            assert all(thing.name.lower() in entry for thing in things)
            assert all(f"{creature.lp} lp" in entry for creature in room.creatures)
    for way in level.passages:
        if not way.later:
            assert re.search(rf" to {way.b}(, [a-z ]+)?: ", section(key, f"{way.a}. "))
            assert re.search(rf" to {way.a}(, [a-z ]+)?: ", section(key, f"{way.b}. "))
    for shift in shifts_between(level, 0, level.limit):
        assert f"{clock(shift.time)}, shift {shift.id}:" in key
