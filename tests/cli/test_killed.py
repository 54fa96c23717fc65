"""A run, an edit and a campaign update, killed at random moments or denied their folder."""

import json
import multiprocessing
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import crawl
from crawl.dice.streams import Dice
from tests.cli.damaging import cli

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="it forks, so that a kill need not wait for a start"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork"),
]
KILLS = 8
NOBODY = 65534


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    for line in (
        f"generate killed --rooms 8 --only level -o {folder}",
        f"run {folder} --log {folder}/game.jsonl --party Ann",
        f"campaign new {folder}/league --party Ann",
    ):
        assert cli(line).exit_code == 0
    return folder


@pytest.fixture(autouse=True)
def in_a_copy(made, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(made, tmp_path / "copy"))


def note(number):
    with crawl.resume_game("game.jsonl") as game:
        game.play(f"note line {number}")


def notes():
    assert cli("replay game.jsonl --verify").exit_code == 0
    return cli("replay game.jsonl --events").stdout.count('"noted"')


def retitle(number):
    assert cli(f"edit . retitle Take {number}").exit_code == 0


def titles():
    title = crawl.load_level(".").title
    count = int(title.split()[1]) if title.startswith("Take ") else 0
    # One that was cut short may be listed as undone, ready for `redo`.
    assert sum(not edit["undone"] for edit in json.loads(cli("edit . list --json").stdout)) == count
    return count


def praise(number):
    assert cli("campaign rule league Ann --fame 1").exit_code == 0


def fame():
    return json.loads(cli("campaign show league --json").stdout)["league"][0]["fame"]


def forked(work):
    context = multiprocessing.get_context("fork")
    hearing, telling = context.Pipe(duplex=False)
    process = context.Process(target=work, args=[telling.send])
    process.start()
    telling.close()
    return process, hearing


@pytest.mark.parametrize(("change", "changes"), [(note, notes), (retitle, titles), (praise, fame)])
def test_a_kill_at_any_moment_loses_nothing_that_was_finished(change, changes):
    dice, kept = Dice("kill", change.__name__), changes()

    def work(tell):
        for number in range(kept + 1, kept + 10_000):
            change(number)
            tell(number)

    for _ in range(KILLS):
        process, hearing = forked(work)
        finished = hearing.recv()
        time.sleep(dice.pick(range(200)) / 10_000)
        process.kill()
        process.join()
        with hearing, pytest.raises(EOFError):
            while True:
                finished = hearing.recv()
        kept = changes()
        assert kept in (finished, finished + 1)


@pytest.fixture
def read_only(made):
    """It is outside pytest's folders, which only their owner may enter."""
    with TemporaryDirectory() as folder:
        shutil.copytree(made, folder, dirs_exist_ok=True)
        for path in (Path(folder), *Path(folder).rglob("*")):
            path.chmod(0o555)
        yield Path(folder)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "run --log game.jsonl",
        "run . --log new.jsonl",
        "edit . retitle Mine",
        "campaign rule league Ann --fame 1",
    ],
)
def test_a_read_only_folder_is_named_and_left_alone(line, read_only):
    assert cli(line).exit_code == 0  # in a folder that can be written, which imports all that it needs
    before = contents(read_only)

    def work(tell):
        os.chdir(read_only)
        with suppress(OSError):
            os.setuid(NOBODY)  # root may write anywhere
        result = cli(line)
        tell((os.getuid(), result.exit_code, result.stderr))

    process, hearing = forked(work)
    user, status, message = hearing.recv()
    process.join()
    if user == 0:
        pytest.skip("there is no user but root to be")
    assert status and "Cannot write" in message and "Permission denied" in message
    assert contents(read_only) == before
