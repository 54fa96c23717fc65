"""Whatever a release has stored opens whole, and whatever it has offered is still offered."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import msgspec
import pytest
import tomlkit

from crawl.content.tables import Tables, load_tables
from crawl.level.file import load_level
from crawl.play.log import read_log
from crawl.rules.guests import SYSTEMS
from crawl.rules.guests.fusion.deck import load_deck
from crawl.show.ledger import load_campaign
from crawl.web.links import Links, Seat
from renderers.prints import printed_options
from tests.released.promises import promises, splinter_says

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/promises.txt"))
LOGS = ["quest.jsonl", "paused.jsonl", "endless.jsonl"]


@pytest.fixture(autouse=True, params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "copy"))
    return request.param


@pytest.fixture(params=["as written", "saved on Windows"])
def saved(request, release):
    for file in Path().rglob("*") if "Windows" in request.param else ():
        if file.is_file():
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))


def stored(name):
    return json.loads(Path(name).read_bytes())


def losses(old, new, path=""):
    """Where `new` lacks or contradicts `old`. It may have fields of its own."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [lost for key in old for lost in losses(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [lost for pair in zip(old, new, strict=True) for lost in losses(*pair, f"{path}[]")]
    return [] if old == new or path.endswith(".format") else [path]


def plain(record):
    return json.loads(msgspec.json.encode(record))


def test_this_version_has_been_frozen():
    assert version("splinter-crawl") in [folder.name for folder in RELEASES]


def test_every_promise_is_kept():
    assert sorted(set(Path("promises.txt").read_text("utf-8").splitlines()) - promises()) == []


def test_the_files_read_as_they_did(saved):
    for line, then in stored("readings.json").items():
        assert losses(then, json.loads(splinter_says(line))) == [], line


def test_no_field_is_dropped(saved):
    assert losses(stored("level/level.json"), plain(load_level(Path("level")))) == []
    assert losses(stored("endless/level.json"), plain(load_level(Path("endless")))) == []
    assert losses(stored("league/campaign.json"), plain(load_campaign(Path("league")))) == []
    assert losses(stored("drama-deck.json"), plain(load_deck(Path("drama-deck.json")))) == []
    assert losses(stored("level/.prints.json")["options"], plain(printed_options(Path("level")))) == []


@pytest.mark.parametrize("name", LOGS)
def test_a_log_is_whole_and_verifies_and_goes_on(name, saved):
    log, lines = read_log(Path(name)), [json.loads(line) for line in Path(name).read_bytes().splitlines()]
    assert set(losses(lines, plain([log.header, *log.entries]))) == {"[].hash"}
    assert "verifies" in splinter_says(f"replay {name} --verify")
    replies = splinter_says(f"run --log {name} --json", "undo\nnote Years later.\n").splitlines()
    assert [json.loads(reply)["ok"] for reply in replies] == [True, True]
    assert "Years later." in splinter_says(f"replay {name}")


def test_an_endless_level_still_gains_floors():
    assert read_log(Path("endless.jsonl")).header.level.floors < max(
        room["floor"] for room in json.loads(splinter_says("show endless.jsonl --json"))["rooms"]
    )
    assert "Floor 2" in splinter_says("floor endless 2 --only key")


def test_edits_can_still_be_undone_and_redone(saved):
    assert splinter_says("edit level undo all").count("Undone") == 2
    assert splinter_says("edit level redo all").count("Redone") == 3
    assert load_level(Path("level")).title == "The Cellar"


def test_sheets_are_legal_and_can_be_played(saved):
    sheets = ["ann.toml", *(f"{key}.toml" for key in SYSTEMS)]
    assert splinter_says(f"character check {' '.join(sheets)}").count("is legal") == len(sheets)
    assert "Ann" in splinter_says("run level --log new.jsonl --sheet ann.toml")


def test_the_recipe_and_tables_ask_for_what_they_did(saved):
    splinter_says("generate --recipe recipe.toml --tables tables.toml -o again --only level")
    old, new = stored("level/level.json"), stored("again/level.json")
    assert losses([old["recipe"], old["tables"]], [new["recipe"], new["tables"]]) == []


def test_every_house_rule_can_still_be_set():
    rules = read_log(Path("quest.jsonl")).header.tables["rules"]
    Path("all.toml").write_text(tomlkit.dumps({"rules": rules}), "utf-8")
    splinter_says("tables check all.toml")
    assert losses(rules, Tables(load_tables(["all.toml"]).own).snapshot(())["rules"]) == []


def test_links_still_open_what_they_did(saved):
    old, links = stored(".splinter-links.json"), Links(Path())
    assert links.is_gm(old["gm"])
    assert list(map(links.seat, old["seats"])) == [Seat("quest.jsonl", "party")]
