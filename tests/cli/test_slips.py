"""What a GM may well type or do, where the manual says something else."""

import json
from pathlib import Path

import pytest

SMALL = "generate slips -o tonight --rooms 6 --limit 1h --only level"


def test_party_can_be_repeated(typing):
    typing(SMALL)
    typing("run tonight --log game.jsonl --party Ann --party 'Bob, Cy'")
    players = json.loads(typing("replay game.jsonl --json"))["players"]
    assert [one["name"] for one in players if not one["rival"]] == ["Ann", "Bob", "Cy"]


def test_a_forecast_takes_the_party_that_run_takes(typing):
    typing(SMALL)
    typing("simulate tonight --party Ann,Bob --teams 2 --game 1 --log game.jsonl")
    players = json.loads(typing("replay game.jsonl --json"))["players"]
    assert [one["name"] for one in players if one["team"] and not one["rival"]] == ["Ann", "Bob"]


@pytest.mark.parametrize("line", ["run tonight --log game.jsonl", "simulate tonight --runs 1"])
def test_stock_that_comes_too_late_gets_a_warning(typing, line):
    Path("beasts.txt").write_text("Cellar goose\n")
    typing(SMALL)
    assert "your creatures will not be in its rooms" in typing(f"{line} --tables creatures=beasts.txt")
    Path("game.jsonl").unlink(missing_ok=True)
    typing(f"{SMALL} --force --tables creatures=beasts.txt")
    assert "Warning" not in typing(f"{line} --tables creatures=beasts.txt")


def test_other_spellings_make_the_same_files(typing):
    typing(f"{SMALL},key --tech 1,2 --style colour --rules pulp")
    typing(f"{SMALL},key --tech Medieval,steam --style Color --system pulp -o other")
    assert Path("other/key.md").read_bytes() == Path("tonight/key.md").read_bytes()


def test_a_folder_stands_for_its_one_log(typing):
    typing(SMALL)
    typing("run tonight --log tonight/game.jsonl")
    typing("run tonight --auto")
    typing("campaign new league --party Ann")
    typing("campaign add league tonight")
    typing("campaign set league --title 'Friday Night'")
    league = json.loads(typing("campaign show league --json"))
    assert (league["title"], len(league["games"])) == ("Friday Night", 1)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("character show Ann", "Did you mean ann.toml?"),
        ("run tonight --log game.jsonl --players Ann,Bob", "--party"),
        ("character check twice.toml", "`seed` is there twice"),
        ("character check deep.toml", "too deep"),
    ],
)
def test_a_refusal_points_the_way(typing, line, hint):
    typing("character new --name Ann")
    Path("twice.toml").write_text("seed = 1\nseed = 2\n")
    Path("deep.toml").write_text("seed = " + "[" * 5000)
    assert hint in typing(line, fails=True)


def test_a_sheet_can_be_rolled_for_by_its_name(typing):
    typing("character new --name Ann")
    assert typing("roll ann stealth --seed 1") == typing("roll ann.toml stealth --seed 1")


def test_a_name_that_windows_keeps_for_a_device_is_not_a_files(typing):
    assert "Wrote character-con.toml" in typing("character new --name Con")


def test_nearly_a_recipes_name_gets_a_notice(typing):
    assert "ready-made level is first-night" in typing("generate 'First Night' --rooms 6 --only level")


def test_unknown_gear_hides_no_other_fault(typing):
    typing("character new --name Ann --seed 1")
    sheet = Path("ann.toml").read_text("utf-8").replace("gear = [", 'gear = ["zweihander", ')
    Path("ann.toml").write_text(sheet.replace("[avatar.skills]", "[avatar.skills]\nstelth = 5"), "utf-8")
    said = typing("character check ann.toml", fails=True)
    assert "zweihander" in said and "stelth" in said


def test_a_key_that_has_been_written_in_is_kept(typing, caplog):
    typing(f"{SMALL},key")
    key = Path("tonight/key.md")
    key.write_bytes(key.read_bytes().replace(b"\n", b"\r\n"))
    typing("edit tonight remake")
    assert [file.name for file in key.parent.glob("*.md")] == ["key.md"]
    key.write_bytes(annotated := key.read_bytes().replace(b"\n## ", b"\nAnn owes me a pizza.\n## ", 1))
    typing("edit tonight remake")
    assert Path("tonight/key-yours.md").read_bytes() == annotated
    assert b"pizza" not in key.read_bytes() and "key-yours.md" in caplog.text


def test_a_recipes_rate_of_shifts_may_be_in_capitals(typing):
    Path("recipe.toml").write_text('rooms = 6\nshifts = "Violent"\n')
    typing("generate x --recipe recipe.toml --only level -o l")
    assert json.loads(Path("l/level.json").read_bytes())["recipe"]["shifts"] == "violent"
