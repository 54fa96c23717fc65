"""`splinter simulate`, on a level whose forecast can be worked out by hand."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from PIL import Image

from crawl.cli.main import splinter
from crawl.level.file import save_level
from renderers.map.heat import HEATS, UNSEEN
from tests.play.table import PIT, gold, level, shift

# Nobody sees or survives the trap in room 3, and room 5 has gone before anyone could get there.
DOOM = replace(PIT, name="mincer", difficulty=5, damage="900", floor=False, pit=False)
LEVEL = level(
    {2: {"items": (gold(1, 300), gold(2, 200))}, 3: {"trap": DOOM}},
    shifts=(shift(1, 600, "collapse", room=5, refuge=4),),
)


@pytest.fixture(autouse=True)
def in_a_folder_with_a_level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_level(LEVEL, tmp_path / "level.json", force=False)


def cli(line, fails=False):
    result = CliRunner().invoke(splinter, line.split(), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


def forecast(options, workers=1):
    return json.loads(cli(f"simulate level.json --json --workers {workers} {options}").stdout)


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    alone = forecast("--runs 10")
    assert forecast("--runs 10", workers=2) == alone
    assert forecast("--runs 10 --seed other") != alone


def test_any_game_is_written_as_a_log_that_verifies_and_is_the_one_that_was_counted():
    pcs = []
    for game in (1, 2, 3):
        cli(f"simulate level.json --game {game} --log {game}.jsonl")
        cli(f"replay {game}.jsonl --verify")
        players = json.loads(cli(f"replay {game}.jsonl --json").stdout)["players"]
        pcs += [player for player in players if not player["rival"]]
    figures = forecast("--runs 3")
    assert figures["survival"] == sum(pc["status"] == "out" for pc in pcs) / 12
    assert figures["deaths"]["trap"] == sum(pc["cause"] == "trap" for pc in pcs)


def test_a_log_is_not_overwritten_unasked():
    Path("g.jsonl").write_text("mine")
    assert "--force" in cli("simulate level.json --game 1 --log g.jsonl", fails=True).stderr
    assert Path("g.jsonl").read_text() == "mine"


def test_the_gms_sheets_are_the_party_in_every_game():
    names = []
    for seed in "ab":
        cli(f"character new --seed {seed} -o {seed}.toml")
    for game in (1, 2):
        cli(f"simulate level.json --sheet a.toml --sheet b.toml --game {game} --log {game}.jsonl")
        players = json.loads(cli(f"replay {game}.jsonl --json").stdout)["players"]
        names.append([player["name"] for player in players if not player["rival"]])
    assert (
        names[0] == names[1] == list(forecast("--runs 2 --sheet a.toml --sheet b.toml")["survival_by_name"])
    )
    assert all(
        name in Path(f"{seed}.toml").read_text("utf-8") for seed, name in zip("ab", names[0], strict=True)
    )


def test_the_deadliest_and_the_unvisited_rooms_are_named_and_drawn():
    told = " ".join(
        cli("simulate level.json --runs 6 --workers 1 --players 4 --heatmap heat.png").output.split()
    )
    assert "Room 3, Hall C:" in told
    assert "chiefly to a trap (mincer)" in told
    assert "Never visited: room 5 (standing until 0:10)." in told
    assert "Seats are contested in 0% (0–39%) of games" in told
    colours = {colour: count for count, colour in Image.open("heat.png").getcolors(1 << 24)}
    assert colours[HEATS[-1]] > 5 * colours[HEATS[0]]  # the key alone has the palest
    assert colours[UNSEEN] > 5 * colours[HEATS[0]]


def test_with_rivals_who_cannot_die_every_game_is_contested():
    rows = '[{ up_to = 100, result = "treasure" }]\nway_out = [{ up_to = 100, result = "way-out" }]'
    Path("rich.toml").write_text(f'[rules.rivals]\ntreasure_gp = "100"\nway_in = {rows}\n')
    figures = forecast("--runs 3 --tables rich.toml")
    assert (figures["survival"], figures["seats_contested"]["value"]) == (0, 1)
    assert figures["seat_gp"]["value"] == 15 * 100


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("--game 3", "go together"),
        ("--heatmap heat.jpg", ".png"),
        ("--temperament greedey", "greedy"),
        ("--runs 0", "--runs"),
        ("--sheet nobody.toml", "nobody.toml"),
    ],
)
def test_bad_options_are_refused_before_any_game(options, problem):
    assert problem in cli(f"simulate level.json {options}", fails=True).stderr
