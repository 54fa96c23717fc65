"""The log: nothing finished is lost, and nothing altered goes unnoticed."""

import json
import os

import pytest

from crawl.errors import SplinterError
from crawl.play import game as game_module
from crawl.play.game import Game
from crawl.play.log import Writer, locked, read_log
from crawl.play.verify import verify
from tests.play.table import PIT, level, play, snapshot, start


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def saved(path, *lines):
    game = start(level({3: {"trap": PIT}}), rivals=3)
    game.save_to(path)
    play(game, *lines)
    return game


def reopened(path):
    return Game.resume(read_log(path))


def checked(path):
    return verify(read_log(path, check_hashes=False))


def test_a_resumed_game_goes_on_exactly_as_an_unbroken_one(path, tmp_path):
    lines = ["go 2", "search", "undo", "go 3", "undo 2", "redo", "go 3", "turn back", "go port", "port"]
    whole = tmp_path / "whole.jsonl"
    saved(whole, *lines)
    saved(path)
    for line in lines:
        play(reopened(path), line)
    assert path.read_bytes() == whole.read_bytes()
    assert checked(path).replayed == len(lines) + 1


def test_every_line_is_json_and_the_first_has_the_level_the_rules_and_a_version(path):
    saved(path, "go 2")
    header, *entries = map(json.loads, path.read_text("utf-8").splitlines())
    assert (header["format"], len(header["level"]["rooms"])) == (1, 5)
    assert header["tables"]["rules"]["clock"]["search"] == "10m"
    assert [(entry["command"], entry["by"]) for entry in entries] == [("start", "gm"), ("go 2", "gm")]


def test_an_open_question_survives_a_restart(path):
    saved(path, "dice table", "go 2", "go 3", "fail")
    game = reopened(path)
    assert "to avoid the trap" in game.history.paused.asks.text
    play(game, "pass")
    assert (game.state.actors["Ann"].room, checked(path).typed_rolls) == (3, 2)


def test_a_log_cut_anywhere_keeps_every_finished_command(path):
    game = saved(path, "go 2")
    ends = {path.stat().st_size: snapshot(game)}
    for line in ("note été", "undo"):
        play(game, line)
        ends[path.stat().st_size - 1] = snapshot(game)  # a line is whole even without its line break
    data = path.read_bytes()
    for size in range(min(ends), len(data) + 1):
        path.write_bytes(data[:size])
        log = read_log(path)
        assert snapshot(Game.resume(log)) == ends[max(end for end in ends if end <= size)]
        assert bool(log.torn) == (data[size - 1 : size + 1].count(b"\n") == 0)


@pytest.mark.parametrize("lost", [1, 20])
def test_play_goes_on_after_a_cut(path, lost):
    saved(path, "go 2", "note hello")
    path.write_bytes(path.read_bytes()[:-lost])
    play(reopened(path), "go 1")
    assert [entry.command for entry in read_log(path).entries].count("note hello") == (lost == 1)
    assert checked(path).replayed == 3 + (lost == 1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[:-30],
        lambda line: line.replace(b"go 2", b"go 4"),
        lambda line: b"",
        lambda line: b"\xff" + line,
    ],
)
def test_earlier_damage_is_reported_by_line_and_left_alone(path, spoil):
    saved(path, "go 2", "go 1", "search")
    lines = path.read_bytes().split(b"\n")
    path.write_bytes(data := b"\n".join([*lines[:2], *filter(None, [spoil(lines[2])]), *lines[3:]]))
    with pytest.raises(SplinterError, match="damaged at line 3"):
        read_log(path)
    assert path.read_bytes() == data


def test_a_log_saved_by_a_windows_editor_still_plays(path):
    game = saved(path, "go 2")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    again = reopened(path)
    assert snapshot(again) == snapshot(game)
    play(again, "go 1")
    assert checked(path).replayed == 3


def test_a_later_format_is_refused_rather_than_misread(path):
    saved(path)
    path.write_bytes(path.read_bytes().replace(b'"format":1', b'"format":2', 1))
    with pytest.raises(SplinterError, match="newer splinter"):
        read_log(path)


@pytest.mark.parametrize("rehashed", [False, True])
def test_verify_names_an_edited_roll_even_if_the_hashes_were_redone(path, rehashed):
    game = saved(path, "go 2", "go 1")
    roll = next(event for event in game.entries[1].events if hasattr(event, "rival"))
    old, new = (f'"roll":{number},'.encode() for number in (roll.roll, roll.roll % 100 + 1))
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    if rehashed:
        log = read_log(path, check_hashes=False)
        Writer.create(path, log.header, log.entries)
    with pytest.raises(SplinterError, match=r"line 3, `go 2`: event \d+ \(rival_roll\) differs"):
        checked(path)


def test_commands_made_under_other_rules_are_checked_only_by_their_hashes(path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(game_module, "RULES_VERSION", 0)
        saved(path, "go 2")
    play(reopened(path), "go 3")
    assert checked(path)[:2] == (1, 2)
    path.write_bytes(path.read_bytes().replace(b'"go 2"', b'"go 9"'))
    with pytest.raises(SplinterError, match="line 3"):
        checked(path)


def test_a_command_that_cannot_be_written_has_not_happened(path, monkeypatch):
    game = saved(path, "go 2")
    before = snapshot(game), path.read_bytes()

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        with pytest.raises(SplinterError, match="No space left"):
            play(game, "go 3")
    assert (snapshot(game), path.read_bytes()) == before
    play(game, "go 1")
    assert checked(path).replayed == 3


def test_a_second_writer_is_refused(path):
    with locked(path), pytest.raises(SplinterError, match="already being played"), locked(path):
        pass


def test_a_log_that_an_editor_saves_during_the_game_is_not_cut(path):
    game = saved(path, "go 2", "search")
    path.write_bytes(resaved := path.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(SplinterError, match="Another program has changed"):
        game.play("go 1")
    assert path.read_bytes() == resaved
    assert snapshot(reopened(path)) == snapshot(game)
