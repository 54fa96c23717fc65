"""Spoilt files, full disks, closed pipes and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.cli import damaging
from tests.cli.damaging import cli

SPLINTER = [sys.executable, "-m", "crawl.cli"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it makes the fault by POSIX means")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("files")
    damaging.make_files(made)
    return made


@pytest.mark.parametrize("kind", damaging.KINDS)
def test_a_spoilt_file_works_or_is_plainly_refused(kind, folder):
    assert all(damaging.attempt(kind, folder, number) for number in range(10))


def test_a_log_whose_header_names_another_player_is_refused(folder):
    first, *rest = (folder / "whole.jsonl").read_text("utf-8").splitlines()
    lines = [json.loads(line) for line in (first.replace('"name":"Ann"', '"name":"Eve"', 1), *rest)]
    assert "not those who port in" in cli(f"replay {damaging.resealed(lines, folder)}").output


@posix_only
def test_a_disk_that_fills_loses_no_command_that_was_shown(folder, tmp_path):
    import resource

    log = tmp_path / "game.jsonl"
    cli(f"run {folder} --log {log}")
    room = log.stat().st_size + 700
    ran = subprocess.run(
        [*SPLINTER, "run", "--log", log, "--json"],
        input="".join(f"note line {number}\n" for number in range(12)),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    replies = [json.loads(line) for line in ran.stdout.splitlines()]
    kept = sum(reply["ok"] for reply in replies)
    assert 0 < kept < len(replies)
    assert "That command has not happened" in replies[-1]["error"]
    assert cli(f"replay {log} --events").stdout.count('"noted"') == kept
    assert cli(f"replay {log} --verify").exit_code == 0


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="it needs /dev/full")
def test_output_to_a_full_disk_says_so():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = subprocess.run([*SPLINTER, "roll", "d6"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ran.returncode and "No space left" in ran.stderr and "Traceback" not in ran.stderr


@posix_only
@pytest.mark.parametrize("ending", ["closed pipe", "ctrl-c"])
def test_a_run_ends_quietly_with_its_game_whole(ending, folder, tmp_path):
    log, pipes = tmp_path / "game.jsonl", dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*SPLINTER, "run", folder, "--log", log, "--json"],
        **pipes,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as run:
        run.stdin.write(b"note kept\n")
        assert json.loads(run.stdout.readline())["ok"]
        if ending == "ctrl-c":
            run.send_signal(signal.SIGINT)
        else:
            run.stdout.close()
            run.stdin.write(b"status\n")
        assert run.stderr.read().split() in ([], [b"Aborted!"])
    assert "kept" in cli(f"replay {log}").stdout
