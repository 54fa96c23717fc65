"""The commands of one evening, from a seed to the replay."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest
from click.testing import CliRunner
from PIL import Image
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from crawl.cli.main import splinter
from crawl.cli.prompt import TableCompleter
from crawl.level.file import save_level
from tests.play.table import PIT, RAT, gold, level, start

LEVEL = level({2: {"items": (gold(1, 300),)}, 3: {"trap": PIT, "creatures": (RAT,)}}, {3: {"kind": "secret"}})


@pytest.fixture(autouse=True)
def in_a_folder_with_a_level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_level(LEVEL, tmp_path / "level.json", force=False)


def cli(line, typed="", fails=False):
    result = CliRunner().invoke(splinter, line.split(), input=typed, catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


def run(*lines, options="--party Ann,Bob --players 2"):
    return cli(f"run level.json --log g.jsonl {options}", "\n".join(lines) + "\n")


def test_after_each_command_the_gm_is_told_what_is_needed_next():
    told = run("go 2").stdout.partition("enter room 2")[2]
    for needed in ("> Bare stone.", "300 GP", "1 west", "3 east", "7h59m left"):
        assert needed in told


def test_a_game_is_played_resumed_finished_and_replayed():
    run("go 2", "take", "note Bob sulks", "quit", "go 3")
    assert "Bob sulks" in cli("run --log g.jsonl", "nonsense\ngo port\nport\n").stdout
    summary = json.loads(cli("replay g.jsonl --json").stdout)
    assert (summary["over"], summary["time"], summary["winners"]) == (True, 90, ["Ann", "Bob"])
    assert [(player["status"], player["gp"]) for player in summary["players"]] == [("out", 300), ("out", 0)]
    assert "Ann is ported home with 300 GP" in cli("replay g.jsonl").stdout
    assert "verifies" in cli("replay g.jsonl --verify").stdout


def test_replay_gives_the_state_at_any_time():
    run("go 2", "search", "take", "go 1")
    for at, (room, gp) in {"5m": (2, 0), "11m": (1, 300)}.items():
        ann = json.loads(cli(f"replay g.jsonl --json --at {at}").stdout)["players"][0]
        assert (ann["room"], ann["gp"]) == (room, gp)


def test_json_has_one_line_for_each_command():
    lines = run("go 2", "go 9", "look", "undo", options="--json --players 6").stdout.splitlines()
    replies = [json.loads(line) for line in lines]
    assert [reply["ok"] for reply in replies] == [True, False, True, True]
    assert "no way to '9'" in replies[1]["error"]
    roll = next(event for event in replies[0]["events"] if event["type"] == "rival_roll")
    assert {"time", "rival", "table", "roll", "result", "gp"} <= roll.keys()
    assert "rival_roll" not in cli("replay g.jsonl --events").stdout  # it was undone


def test_the_players_story_has_no_secret_or_room_number():
    run("go 2", "note the rat is the king", "go 3 rolled pass")
    told = cli("replay g.jsonl --view players --rolls").stdout
    assert "Hall C" in told
    assert not any(secret in told for secret in ("king", "room 3", "to notice"))


def test_a_competitor_gets_no_hint_of_the_others():
    run("as Ann note -", options="--party Ann,Bob --players 2 --compete")
    cli("run --log g.jsonl", "place Bob in 4\nwait\nwait\nas Bob hurt Bob 3\n")
    assert "Hall D" in cli("replay g.jsonl --side Bob").stdout
    assert not any(hint in cli("replay g.jsonl --side Ann").stdout for hint in ("Hall D", "Bob is hurt"))
    assert "--side" in cli("map g.jsonl --view players -o m.png", fails=True).stderr


def test_show_and_map_take_a_log():
    run("go 2", "take")
    assert [room["gp"] for room in json.loads(cli("show g.jsonl --room 2 --json").stdout)["rooms"]] == [0]
    assert json.loads(cli("show g.jsonl --room 2 --json --at 0").stdout)["rooms"][0]["gp"] == 300
    cli("map g.jsonl --view players --width 600 -o seen.png")
    assert Image.open("seen.png").width == 600


@pytest.mark.parametrize(
    "flags",
    [
        "--mode escape",
        "--party Ann,Cy",
        "--party Ann",
        "--players 5",
        "--limit 1h",
        "--seed x",
        "--rivals bots",
    ],
)
def test_flags_that_contradict_a_log_are_refused(flags, tmp_path):
    run("go 2")
    before = (tmp_path / "g.jsonl").read_bytes()
    assert "already holds a game" in cli(f"run --log g.jsonl {flags}", "go 3\n", fails=True).stderr
    assert (tmp_path / "g.jsonl").read_bytes() == before
    run("go 3")  # the line that began it still resumes it


def test_a_file_that_is_not_a_log_is_never_written_over(tmp_path):
    before = (tmp_path / "level.json").read_bytes()
    assert "not a game log" in cli("run level.json --log level.json", fails=True).stderr
    assert (tmp_path / "level.json").read_bytes() == before


def test_a_killed_run_has_lost_nothing_that_it_showed():
    command = [sys.executable, "-m", "crawl.cli", "run", "level.json", "--log", "g.jsonl", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("go 2", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["ok"]
        assert "already being played" in cli("run --log g.jsonl", fails=True).stderr
        process.kill()
    cli("run --log g.jsonl", "go 1\n")
    assert json.loads(cli("replay g.jsonl --json").stdout)["time"] == 90


def test_rivals_who_walk_move_between_commands_and_are_undone_with_them():
    def rivals_moves():
        events = map(json.loads, cli("replay g.jsonl --events").stdout.splitlines())
        return [event for event in events if event["type"] == "moved" and "Ann" not in event["actors"]]

    run(options="--party Ann --players 3 --rivals bots")
    before = rivals_moves()
    cli("run --log g.jsonl", "wait 30m\n")
    assert len(rivals_moves()) > len(before)
    cli("run --log g.jsonl", "undo\n")
    assert rivals_moves() == before


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sea", ["search"]),
        ("go ", ["2"]),
        ("as A", ["Ann"]),
        ("as Ann disa", ["disarm"]),
        ("turn ", ["back"]),
    ],
)
def test_the_prompt_completes_what_is_to_hand(typed, offered):
    completions = TableCompleter(start(LEVEL)).get_completions(Document(typed), CompleteEvent())
    assert [completion.text for completion in completions] == offered


def test_the_sample_log_is_a_finished_quest_that_verifies():
    sample = files("crawl.seeds") / "sample-quest.jsonl"
    assert "verifies" in cli(f"replay {sample} --verify").stdout
    summary = json.loads(cli(f"replay {sample} --json").stdout)
    assert (summary["mode"], summary["over"], bool(summary["winners"])) == ("dungeon-quest", True, True)


def test_a_folder_or_a_log_is_enough_to_name_a_game():
    run("note Bob sulks")
    assert "Bob sulks" in cli("run g.jsonl", "quit\n").stdout
    assert "Bob sulks" in cli("replay .").stdout
    cli("run level.json --log h.jsonl")
    assert "g.jsonl or h.jsonl" in cli("replay .", fails=True).stderr


def test_competitors_are_not_shown_each_others_moves_while_the_game_goes_on():
    run("go 2", "take", options="--party Ann,Bob --players 2 --compete")
    assert "--side" in cli("replay g.jsonl --view players", fails=True).stderr
    stories = [cli(f"replay g.jsonl --side {name}").stdout for name in ("Ann", "Bob")]
    assert sorted(story.count(" enters ") for story in stories) == [0, 1]
