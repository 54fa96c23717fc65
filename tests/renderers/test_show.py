import json

import pytest
from msgspec.structs import replace

from crawl.errors import SplinterError
from crawl.gametime import HOUR
from crawl.level.moment import moment_at
from renderers.level_json import level_json
from renderers.level_text import describe_level, describe_room
from tests.renderers.sample import LEVEL


def shown(show, hours, *room, level=LEVEL):
    return show(moment_at(level, hours * HOUR), *room, hours * HOUR)


def test_the_overview_is_of_that_moment():
    start, later = shown(describe_level, 0), shown(describe_level, 3)
    assert "2. Hall 2: 3 geese, trap: pit, 1,200 GP; to 1 (locked)" in start
    assert "rooms 1-3." in start
    assert "5 shifts to come" in start
    assert "3. Pump room: brass key; to 1 (secret), 4" in later
    assert "rooms 1-4." in later
    assert "1 shift to come" in later


def test_a_room_lists_only_the_shifts_still_to_come():
    text = shown(describe_room, 2, 2)
    assert "10 by 10 feet" in text
    assert "At 2:30, west" in text
    assert "At 2:00" not in text


@pytest.mark.parametrize(
    ("room", "message"),
    [(9, "no room 9. This level has rooms 1-4"), (4, "not standing at 0:00. It grows at 1:00. It collapses")],
)
def test_a_room_that_is_not_there_says_why(room, message):
    with pytest.raises(SplinterError, match=message):
        shown(describe_room, 0, room)


def test_a_title_cannot_command_the_terminal():
    assert "\x1b" not in shown(describe_level, 0, level=replace(LEVEL, title="\x1b[2J"))


def test_json_is_plain_data_with_the_promised_fields():
    data = shown(level_json, 0)
    assert json.loads(json.dumps(data)) == data
    assert (data["seed"], data["time"]) == ("sample", 0)
    assert [(room["id"], room["spawn"], room["port"], room["gp"]) for room in data["rooms"]] == [
        (1, True, "working", 0),
        (2, False, None, 1_200),
        (3, False, "dead", 0),
    ]
    assert {"floor", "zone", "tech", "name", "description", "cells"} <= data["rooms"][0].keys()
    lock = {"id": 1, "a": 1, "b": 2, "kind": "locked", "cells": [[3, 0]], "key_room": 3}
    assert lock.items() <= data["passages"][0].items()
    assert data["rooms"][1]["creatures"][0]["ef"] == 3


def test_json_holds_only_what_stands():
    data = shown(level_json, 3)
    assert [len(room["cells"]) for room in data["rooms"]] == [6, 4, 6, 6]
    assert [(way["kind"], way["key_room"]) for way in data["passages"]] == [
        ("rubble", None),
        ("secret", None),
        ("door", None),
    ]
    assert [shift["id"] for shift in data["shifts"]] == [1, 2, 3, 4, 5]
