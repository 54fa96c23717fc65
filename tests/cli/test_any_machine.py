"""Odd text, odd locales and small memories, in processes of their own."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

SPLINTER = [sys.executable, "-m", "crawl.cli"]
ODD = "=Zoë/<b> [red]*x*"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it makes the fault by POSIX means")

# Any file that is opened in the locale's own encoding is then an error.
STRICT = """
import json, sys, warnings
from crawl.cli.main import main
warnings.filterwarnings("error", category=EncodingWarning, module="(crawl|renderers)")
for words in json.loads(sys.argv[1]):
    sys.argv[1:] = words
    try:
        main()
    except SystemExit as end:
        assert not end.code, words
"""


def test_odd_text_stays_text_whatever_the_locale(tmp_path):
    (tmp_path / "loot.txt").write_bytes(f"\ufeff{ODD}, 100 GP\r\n".encode())
    lines = [
        ["generate", ODD, "-o", "l", "--rooms", "6", "--dpi", "40", "--tables", "only treasure=loot.txt"],
        ["edit", "l", "retitle", ODD],
        ["character", "new", "--name", ODD, "-o", "pc.toml"],
        ["character", "show", "pc.toml"],
        ["character", "show", "pc.toml", "--pdf", "pc.pdf"],
        ["run", "l", "--log", "game.jsonl", "--sheet", "pc.toml", "--auto"],
        ["replay", "game.jsonl", "--html", "game.html"],
        ["export", "l", "--format", "graphml", "-o", "rooms.graphml"],
        ["export", "l", "--format", "foundry", "--square", "20", "-o", "scene.json"],
        ["campaign", "new", "league", "--title", ODD],
        ["campaign", "add", "league", "game.jsonl"],
    ]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", STRICT, json.dumps(lines)],
        cwd=tmp_path,
        env=os.environ | ascii_only,
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    for start in ("Seed: ", "Retitled the level: ", "Began the campaign “"):
        assert start + ODD in ran.stdout
    assert f"{ODD}, amateur Player" in ran.stdout or f"{ODD}, professional Player" in ran.stdout
    assert "Zoë/<b>" not in (tmp_path / "game.html").read_text("utf-8")
    assert ODD in ElementTree.tostring(
        ElementTree.parse(tmp_path / "rooms.graphml").getroot(), "unicode", "text"
    )
    assert json.loads((tmp_path / "scene.json").read_bytes())["name"] == ODD


@posix_only
@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("generate x --rooms 5001", "5,000 rooms"),
        ("generate x --rooms 999 --floors 51", "50 floors"),
        ("generate x --width 99999", "150 megapixels"),
        ("generate x --limit 10001h", "10,000 game hours"),
        ("generate x --tables treasure=huge.txt", "5 MB"),
        ("generate x --tables deep.toml", "20 deep"),
        ("generate x --tables wide.toml", "10,000 results"),
        ("roll 1001d6", "1,000 dice"),
        ("show huge.txt", "200 MB"),
        ("replay huge.txt", "200 MB"),
    ],
)
def test_a_limit_refuses_within_a_gigabyte(line, limit, tmp_path):
    import resource

    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2 * 10**9)  # a hole, which takes no disk
    for name, count, copies in (("deep", 25, 1), ("wide", 12, 10)):
        rows = [f"{{t{n + 1}}}" * copies for n in range(count)]
        tables = (f'[table.t{n}]\nrows = ["{row}"]\n' for n, row in enumerate(rows))
        (tmp_path / f"{name}.toml").write_text("".join(tables) + f'[table.t{count}]\nrows = ["end"]\n')
    ran = subprocess.run(
        [*SPLINTER, *line.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
    )
    assert ran.returncode and limit in ran.stderr and "Traceback" not in ran.stderr


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="it finds the workers in /proc")
def test_a_forecast_that_is_killed_leaves_no_worker(typing):
    typing("generate x -o l --rooms 6 --only level")
    line = [*SPLINTER, "simulate", "l", "--runs", "100000", "--workers", "2"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as forecast:
        children = Path(f"/proc/{forecast.pid}/task/{forecast.pid}/children")
        while len(children.read_text().split()) < 3:  # one of them only tracks the others' locks
            assert forecast.poll() is None
            time.sleep(0.05)
        forecast.kill()
        forecast.communicate(timeout=60)  # the pipes close only when every worker has gone
