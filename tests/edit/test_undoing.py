"""Edits on disk: undone to the same bytes, safe from a kill, and printed again."""

import json
from contextlib import suppress

import pytest
from click.testing import CliRunner
from PIL import Image

from crawl import SplinterError, load_level, make_level, save_level
from crawl.cli.main import splinter
from crawl.dice.streams import Dice
from crawl.edit import editing
from crawl.edit.editing import edit_level, list_edits, redo_edits, undo_edits
from crawl.files import replace_file
from tests.edit.truths import MODES, check, random_edit

REROLL = {"edit": "reroll", "room": 3, "part": "treasure"}


@pytest.fixture
def file(tmp_path):
    save_level(make_level("small", rooms=8), tmp_path / "level.json")
    return tmp_path / "level.json"


def run(*words, ok=True):
    result = CliRunner().invoke(splinter, list(map(str, words)), catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result


def ids(level):
    items = {("item", item.id) for room in level.rooms for item in room.items}
    return items | {("passage", way.id) for way in level.passages}


@pytest.mark.parametrize("mode", MODES)
def test_random_edits_stay_sound_and_true_and_undo_to_the_same_bytes(mode, tmp_path):
    level, dice = make_level(f"edit-{mode}", mode=mode, rooms=16), Dice(mode)
    save_level(level, file := tmp_path / "level.json")
    versions, ever = [file.read_bytes()], ids(level)
    while len(versions) < 9:
        with suppress(SplinterError):
            after = edit_level(tmp_path, random_edit(level, dice)).level
            check(after)
            assert ever.isdisjoint(ids(after) - ids(level))
            level, ever = after, ever | ids(after)
            versions.append(file.read_bytes())
        assert file.read_bytes() == versions[-1]
    for version in versions[-2::-1]:
        undo_edits(file)
        assert file.read_bytes() == version
    redo_edits(file, 5)
    assert file.read_bytes() == versions[5]
    redo_edits(file, None)
    assert file.read_bytes() == versions[-1]


def test_an_edit_made_after_an_undo_has_new_dice_and_new_ids(file):
    start = load_level(file)
    first = edit_level(file, REROLL).level
    undo_edits(file)
    second = edit_level(file, REROLL).level
    assert ids(second) - ids(start)
    assert (ids(first) - ids(start)).isdisjoint(ids(second))
    assert [each.undone for each in list_edits(file)] == [False]


def test_edits_that_come_full_circle_are_undone_one_at_a_time(file):
    for title in "ABAB":
        edit_level(file, {"edit": "retitle", "title": title})
    assert [undo_edits(file).level.title for _ in range(3)] == list("ABA")


@pytest.mark.parametrize("writes", [0, 1])
@pytest.mark.parametrize("act", [lambda file: edit_level(file, REROLL), undo_edits])
def test_a_kill_between_writes_loses_nothing(file, monkeypatch, writes, act):
    start = file.read_bytes()
    edit_level(file, REROLL)
    before, allowed = file.read_bytes(), iter(range(writes))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(editing, "replace_file", lambda *written: (next(allowed), replace_file(*written)))
        act(file)
    assert file.read_bytes() == before
    assert sum(not each.undone for each in list_edits(file)) == 1
    undo_edits(file)
    assert file.read_bytes() == start


def test_a_level_saved_again_by_a_text_editor_keeps_its_edits(file):
    start = file.read_bytes()
    edit_level(file, REROLL)
    file.write_text(json.dumps(json.loads(file.read_bytes()), indent=2), "utf-8-sig", newline="\r\n")
    undo_edits(file)
    assert file.read_bytes() == start


def test_the_edits_of_another_level_are_not_applied_and_not_lost(file):
    edit_level(file, REROLL)
    record = file.with_name("level.edits").read_bytes()
    save_level(make_level("other", rooms=8), file, force=True)
    with pytest.raises(SplinterError, match="changed or replaced"):
        undo_edits(file)
    edit_level(file, REROLL)
    assert len(list_edits(file)) == 1
    assert file.with_name("level.edits.old-1").read_bytes() == record


@pytest.mark.parametrize(
    "damage", [(b'"old":[{"id":3', b'"old":[{"id":4'), (b"}", b""), (b'"at":2', b'"at":"x"')]
)
def test_a_damaged_record_leaves_the_level_alone(file, damage):
    edit_level(file, REROLL)
    record, before = file.with_name("level.edits"), file.read_bytes()
    record.write_bytes(record.read_bytes().replace(*damage))
    with pytest.raises(SplinterError, match=r"level\.edits"):
        undo_edits(file)
    assert file.read_bytes() == before


@pytest.mark.parametrize("edit", [{}, {"edit": "burn"}, {"edit": "reroll"}, {**REROLL, "prat": 1}])
def test_an_edit_as_data_is_checked(file, edit):
    with pytest.raises(SplinterError, match="The edit"):
        edit_level(file, edit)


def test_the_command_edits_lists_and_remakes_as_before(tmp_path):
    options = ("-o", tmp_path, "--only", "level,gm,key", "--paper", "a4", "--dpi", "40", "--style", "ink")
    run("generate", "x", "--rooms", "12", "--floors", "2", *options)
    assert (tmp_path / "gm-2.png").exists()
    run("generate", "x", "--rooms", "8", "--force", *options)
    assert not (tmp_path / "gm-2.png").exists()
    prints = {name: (tmp_path / name).read_bytes() for name in ("gm.png", "key.md")}

    assert "remake" in run("edit", tmp_path, "rewrite", 2, "--name", "Café").stderr
    run("edit", tmp_path, "retitle", "My", "Level")
    run("edit", tmp_path, "remake")
    assert "2. Café" in (tmp_path / "key.md").read_text("utf-8")
    assert (tmp_path / "gm.png").read_bytes() != prints["gm.png"]
    assert not (tmp_path / "packet.pdf").exists()

    run("edit", tmp_path, "undo", "all")
    assert "2. (undone) Retitled the level: My Level." in run("edit", tmp_path, "list").stdout
    listing = json.loads(run("edit", tmp_path, "list", "--json").stdout)
    assert listing[0]["edit"] == {"edit": "rewrite", "room": 2, "name": "Café"}
    run("edit", tmp_path, "remake")
    assert {name: (tmp_path / name).read_bytes() for name in prints} == prints
    run("edit", tmp_path, "remake", "--dpi", "80")
    with Image.open(tmp_path / "gm.png") as picture:
        assert sorted(picture.size) == [661, 935]


def test_the_command_puts_a_slip_right(file):
    assert "Name the level first" in run("edit", "reroll", 3, ok=False).stderr
    assert "Did you mean reroll?" in run("edit", file, "rerol", 3, ok=False).stderr
    assert "no edit to undo" in run("edit", file, "undo", ok=False).stderr
    assert "Cannot read" in run("edit", file.parent / "not" / "here", "undo", ok=False).stderr
    assert not (file.parent / "not").exists()
