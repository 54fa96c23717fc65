"""Levels, characters, forecasts, downloads and leagues give what the command line gives."""

import json
import time
from base64 import b64encode
from io import BytesIO
from math import dist
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from crawl import library
from crawl.cli import export, generate, simulate
from crawl.level.file import save_level
from crawl.level.moment import moment_at
from crawl.level.view import gm_view
from crawl.play.log import read_log
from renderers.map.geometry import centre
from renderers.map.marks import annotate
from renderers.map.plan import plans
from tests.play import table
from tests.web.site import GAME, PATIENCE, tiles

LEVEL = "level-small/level.json"


def run(command, *arguments):
    result = CliRunner().invoke(command.command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def make(site, **options):
    return site.post("level/make", recipe={"seed": "small", "rooms": 6, "limit": "1h"} | options)


def keep(site, data):
    return site.post("sheet/keep", data=b64encode(data).decode(), called="mine.toml")


def test_a_recipe_makes_the_level_that_generate_makes(site, tmp_path):
    [written] = [
        one["written"] for one in site.get("choices").data["recipes"] if one["name"] == "first-night"
    ]
    made = site.post("level/make", recipe=written | {"seed": "first-night"}).data["level"]
    run(generate, "first-night", "-o", tmp_path / "typed", "--only", "level,key")
    assert (site.root / made).read_bytes() == (tmp_path / "typed/level.json").read_bytes()
    key, _, _ = (tmp_path / "typed/key.md").read_bytes().rpartition(b"\n<!-- splinter")
    assert site.get("level/download", level=made, what="key").body == key


def test_a_level_never_replaces_another(site):
    assert make(site).data == make(site).data == {"level": LEVEL}
    assert make(site, danger=0).data == {"level": "level-small-2/level.json"}
    assert "6 to 5,000 rooms" in make(site, rooms=2).error
    assert "not a time" in make(site, limit="soon").error
    assert len(site.get("shelf").data["levels"]) == 2


def test_the_slider_shows_the_level_as_its_shifts_leave_it(site):
    falling = (table.shift(1, 600, "collapse", room=5, refuge=4),)
    save_level(table.level(shifts=falling), site.root / "mine.json", force=False)
    before, after = (site.get("level/map", level="mine.json", at=at).data for at in (599, 600))
    assert [len(one["rooms"]) for one in (before, after)] == [5, 4] and tiles(before) != tiles(after)
    assert "does not stand" in site.get("level/room", level="mine.json", at=600, room=5).error
    assert [shift["time"] for shift in site.get("level", level="mine.json").data["shifts"]] == [600]


def test_an_edit_is_made_once_and_can_be_undone(site):
    make(site)
    original, revision = (site.root / LEVEL).read_bytes(), site.get("level", level=LEVEL).data["revision"]
    edit = {"edit": "rewrite", "room": 2, "name": "Pantry"}
    assert site.post("level/edit", level=LEVEL, revision=revision, edit=edit).status == 200
    assert site.post("level/edit", level=LEVEL, revision=revision, edit="undo").status == 409
    assert site.get("level/room", level=LEVEL, room=2).data["name"] == "Pantry"
    revision = site.get("level", level=LEVEL).data["revision"]
    assert site.post("level/edit", level=LEVEL, revision=revision, edit="undo").status == 200
    assert (site.root / LEVEL).read_bytes() == original


def test_each_download_is_a_file_of_its_kind(site, tmp_path):
    save_level(table.level(length=2), level := site.root / "level.json", force=False)
    openings = {"packet": b"%PDF", "players": b"\x89PNG", "png": b"\x89PNG", "graphml": b"<"}
    for what, opening in openings.items():
        assert site.get("level/download", level=level.name, what=what).body.startswith(opening), what
    run(export, level, "--format", "uvtt", "-o", typed := tmp_path / "map.dd2vtt")
    reply = site.get("level/download", level=level.name, what="uvtt")
    assert reply.body == typed.read_bytes() and "the-test-map.dd2vtt" in reply.headers["content-disposition"]
    zipped = ZipFile(BytesIO(site.get("level/download", level=level.name, what="foundry").body))
    scene, picture = zipped.namelist()
    assert picture.encode() in zipped.read(scene)
    notes = ZipFile(BytesIO(site.get("level/download", level=level.name, what="markdown").body))
    assert {"map.png", "rules.md"} < set(notes.namelist())


def test_the_forecast_is_that_of_simulate_until_the_level_is_edited(site):
    make(site)
    assert site.post("forecast/start", level=LEVEL, runs=3).data["runs"] == 3
    deadline = time.monotonic() + PATIENCE
    while (report := site.get("forecast", level=LEVEL).data).get("running") and time.monotonic() < deadline:
        time.sleep(0.05)
    assert report["figures"] == json.loads(run(simulate, site.root / LEVEL, "--runs", 3, "--json"))
    revision = site.get("level", level=LEVEL).data["revision"]
    site.post("level/edit", level=LEVEL, revision=revision, edit={"edit": "reroll", "room": 3})
    assert site.get("forecast", level=LEVEL).data == {}


def test_a_character_is_rolled_kept_changed_and_played(site):
    text = site.get("sheet/roll", name="Zoë", bloodline="vryx").data["text"]
    assert not site.get("sheets").data["sheets"]
    [file] = {keep(site, text.encode()).data["sheet"] for _ in range(2)}
    changed = text.replace("Zoë", "Zed")
    assert "TOML" in site.post("sheet/rewrite", sheet=file, was=text, text="name = ").error
    assert site.post("sheet/rewrite", sheet=file, was=text, text=changed).status == 200
    assert site.post("sheet/rewrite", sheet=file, was=text, text=text).status == 409
    assert site.get("sheet/pdf", sheet=file).body.startswith(b"%PDF")
    make(site)
    game = site.post("game/start", level=LEVEL, party=["Ann"], sheets=[file], dice="table").data["game"]
    shown = site.picture(game=game)
    assert [pc["name"] for pc in shown["party"]] == ["Zed", "Ann"] and shown["dice"] == "table"
    assert shown["party"][0]["avatar"].endswith("Vryx")


@pytest.mark.parametrize("data", [b"", b"rooms = 20", b"\x89PNG\xff"])
def test_what_is_not_a_sheet_is_refused_by_name(site, data):
    assert keep(site, data).error.startswith("mine.toml")
    assert not list(site.root.rglob("*.toml"))


def test_a_damaged_game_is_listed_with_the_reason(site):
    site.host(table.start())
    site.play("go 2", "go 3")
    (log := site.root / GAME).write_bytes(log.read_bytes().replace(b"go 2", b"go 4"))
    [card] = site.get("shelf").data["games"]
    assert card["error"].startswith("game.jsonl is damaged at line 3")


def test_a_league_books_a_game_counts_it_once_and_takes_it_back(site):
    league = site.post("league/found", title="Thursdays", party=["Ann", "Bob"]).data["league"]
    level = site.post("league/prepare", league=league).data["level"]
    assert sorted(site.get("level", level=level).data["roster"]) == ["Ann", "Bob"]
    log = site.post("game/start", level=level, party=["Ann"]).data["game"]
    assert read_log(site.root / log).header.setup.billing.title == "Thursdays"
    assert "not over" in site.post("league/add", league=league, game=log).error
    with library.resume_game(site.root / log) as game:
        game.play("kill Ann")
    before = site.get("league", league=league).data
    assert [one["file"] for one in before["uncounted"]] == [log]
    assert "Ann was killed" in str(site.post("league/add", league=league, game=log).data)
    assert "already counted" in site.post("league/add", league=league, game=log).error
    after = site.get("league", league=league).data
    assert (len(after["games"]), after["uncounted"], after["next"]) == (1, [], 2)
    site.post("league/remove", league=league, number=1)
    assert site.get("league", league=league).data["league"] == before["league"]


def test_a_page_numbers_a_room_where_its_tile_does(site):
    level = make(site, rooms=30).data["level"]
    rooms = site.get("level/map", level=level, at=0).data["rooms"]
    [plan] = plans(gm_view(moment_at(library.load_level(site.root / level), 0), 0, "", (), ())).values()
    drawn = {int(words.text): list(at) for words, at in annotate(plan, plan.box).numbers}
    assert {room["id"]: room["label"] for room in rooms} == drawn
    assert any(x == int(x) for x, _ in drawn.values())  # two digits, astride two squares


def test_a_lair_is_marked_clear_of_the_rooms_number(site):
    level = make(site, seed="big", rooms=60, limit="8h").data["level"]
    lairs = [room for room in site.get("level/map", level=level, at=0).data["rooms"] if room["lair"]]
    gaps = [dist(centre(room["lair"]["at"]), room["label"]) for room in lairs]
    assert sum(gap < 2 for gap in gaps) <= 1 < len(gaps)  # a tiny room has no such square
