"""The endless modes from the command line, played by bots."""

import json

import pytest
from click.testing import CliRunner

from crawl.bots.playing import play_to_the_end
from crawl.cli.main import splinter
from crawl.gametime import HOUR
from crawl.level.file import save_level
from tests.endless.deep import descend, shaft
from tests.play.table import play, start


def run(*words, fails=False):
    result = CliRunner().invoke(splinter, list(map(str, words)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


@pytest.mark.parametrize("mode", ["free-mode", "adventures"])
def test_bots_play_two_evenings_as_they_would_one(mode, tmp_path):
    level, one, two = (tmp_path / name for name in ("level.json", "one", "two"))
    save_level(shaft(mode, danger=1, rooms=12), level, force=False)
    run("run", level, "--log", two, "--auto", "--for", "4h")
    first = json.loads(run("replay", two, "--json"))
    assert 4 * HOUR <= first["time"] < 6 * HOUR
    assert "So far:" in run("run", "--log", two, "--auto", "--for", "6h")
    run("run", level, "--log", one, "--auto", "--for", f"{first['time'] + 6 * HOUR}s")
    assert one.read_bytes() == two.read_bytes()
    assert b'"floor_added"' in two.read_bytes()
    assert "verifies" in run("replay", two, "--verify")


def test_bots_go_home_before_the_rig_fails():
    game = start(shaft(), "Ann", "Bob", limit=8 * HOUR)
    list(play_to_the_end(game))
    assert game.state.progress.winners == ("Ann", "Bob")
    assert 6 * HOUR <= game.state.time < 8 * HOUR


def test_a_later_floor_can_be_printed_shown_and_mapped(tmp_path, monkeypatch):
    monkeypatch.setattr("crawl.cli.floor.PRINTS", ["key"])  # maps and packets are slow, and tested elsewhere
    game, log = start(shaft()), tmp_path / "log"
    game.save_to(log)
    play(game, "clock +2h")
    assert "Nobody has reached it" in run("floor", log, 2, "-o", tmp_path / "before")
    descend(game)
    play(game, "go down")
    assert "reached at 2:00" in run("floor", log, 2, "-o", tmp_path / "after")
    room = game.state.room_of(game.state.pcs()[0])
    for folder in ("before", "after"):
        assert f"### {room.id}. {room.name}" in (tmp_path / folder / "key.md").read_text("utf-8")
    assert "Stairs come down here from floor 1" in run("show", log, "--room", room.id)
    shown = json.loads(run("show", log, "--floor", 2, "--json"))
    assert {each["floor"] for each in shown["rooms"]} == {2}
    assert f"Landing: room {room.id}." in run("show", log, "--floor", 2)
    assert "no room" in run("show", log, "--room", room.id, "--at", "1h", fails=True)
    run("map", log, "--floor", 2, "--width", 500, "-o", tmp_path / "map.png")
    assert "from 1 to 833" in run("floor", log, 0, fails=True)


def test_bots_replace_their_dead_and_go_home_when_they_cannot():
    game = start(shaft(), "Ann", "Bob", rivals=1)
    play(game, "kill Ann")
    list(play_to_the_end(game, 60))
    assert len(game.state.pcs()) == 2
    play(game, "kill Bob")
    list(play_to_the_end(game, HOUR))
    assert game.state.progress.winners == (game.state.players[2].name,)
