import json

import pytest

from crawl.errors import SplinterError
from crawl.level.file import decode_level, encode_level, load_level, save_level
from crawl.limits import MAX_GAME_FILE_MB
from tests.level.drawn import level, shift, way

LEVEL = level(
    way(1, 2, "locked", key_room=4),
    way(1, 4),
    shifts=(shift(600, "door", passages=(14,), becomes="open"), shift(1200, "cave-in", passages=(14,))),
)


def test_a_level_loads_from_its_file_or_its_folder(tmp_path):
    save_level(LEVEL, tmp_path / "level.json", force=False)
    assert load_level(tmp_path) == load_level(tmp_path / "level.json") == LEVEL


def test_a_level_that_differs_is_overwritten_only_by_force(tmp_path):
    path, other = tmp_path / "level.json", level(way(1, 2))
    save_level(LEVEL, path, force=False)
    with pytest.raises(SplinterError, match="--force"):
        save_level(other, path, force=False)
    assert load_level(path) == LEVEL
    save_level(other, path, force=True)
    assert load_level(path) == other


def test_a_level_saved_again_by_a_windows_editor_loads():
    text = json.dumps(json.loads(encode_level(LEVEL)), indent=2).replace("\n", "\r\n")
    assert decode_level(text.encode("utf-8-sig"), "level.json") == LEVEL


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"{}", b"\x89PNG", b"[" * 100_000, encode_level(LEVEL)[:-20]], ids=len
)
def test_what_is_not_a_level_is_refused_by_name(data):
    with pytest.raises(SplinterError, match=r"^mine\.json is not a level file"):
        decode_level(data, "mine.json")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["format"], 2, "A newer splinter"),
        (["rooms", 1, "tech"], "steam", "rooms number 2, tech"),
        (["rooms", 1, "id"], 1, "room 1 appears twice"),
        (["rooms", 1, "zone"], 9, "room 2 names zone 9"),
        (["rooms", 1, "tech"], 3, "the doors of tech 3"),
        (["rooms", 1, "cells"], [], "room 2 needs cells"),
        (["rooms", 0, "spawn"], None, "no room has a spawn"),
        (["rooms", 2, "items", 0, "opens"], 77, "names passage 77"),
        (["passages", 0, "b"], 9, "passage 12 names room 9"),
        (["passages", 0, "key_room"], 9, "passage 12 names room 9"),
        (["passages", 0, "cells"], [], "either be stairs or have cells"),
        (["shifts", 0, "passages"], [77], "shift 600 names passage 77"),
        (["shifts", 0, "kind"], "collapse", "lacks what a `collapse` shift needs"),
        (["shifts", 1, "time"], 5, "out of order"),
        (["tick"], 0, "more than nothing"),
    ],
)
def test_a_bad_hand_edit_is_refused_with_its_place(place, value, message):
    part = document = json.loads(encode_level(LEVEL))
    for step in place[:-1]:
        part = part[step]
    part[place[-1]] = value
    with pytest.raises(SplinterError, match=rf"^mine\.json.*{message}"):
        decode_level(json.dumps(document).encode(), "mine.json")


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(SplinterError, match=r"Cannot read .*level\.json"):
        load_level(tmp_path)
    with (tmp_path / "level.json").open("wb") as file:
        file.truncate(MAX_GAME_FILE_MB * 1_000_000 + 1)
    with pytest.raises(SplinterError, match="over the limit"):
        load_level(tmp_path)
