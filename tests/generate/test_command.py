import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from crawl.cli.main import splinter
from crawl.content.tables import our_tables
from crawl.generate.recipes import ready_made
from crawl.level.file import load_level
from crawl.level.model import Recipe
from crawl.rules.modes import Modes

SMALL = ("--rooms", "6", "--only", "level")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def generate(*words):
    return CliRunner().invoke(splinter, ["generate", *words], catch_exceptions=False)


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_level_comes_with_a_map_of_each_floor_a_key_and_the_next_command():
    result = generate("moss", "--rooms", "6", "--floors", "2", "--dpi", "40")
    names = {"level.json", "gm.png", "gm-2.png", "players.png", "players-2.png", "key.md", "packet.pdf"}
    assert set(files()) == {f"level-moss/{name}" for name in (*names, ".prints.json")}
    assert result.stdout.splitlines()[-1].startswith("To play it: splinter run level-moss --log ")


def test_with_no_seed_a_speakable_one_is_printed_and_makes_the_same_level_again():
    seed = re.search(r"^Seed: ([a-z]+-[a-z]+-\d\d)$", generate(*SMALL).stdout, re.M)[1]
    generate(seed, *SMALL, "-o", "again")
    assert files()["again/level.json"] == files()[f"level-{seed}/level.json"]


@pytest.mark.parametrize(
    "seed", ["../../up", "CON", "=1+1 <b>", "é" * 400, "?!", "{d6}"], ids=lambda seed: seed[:9]
)
def test_any_text_is_a_seed_and_names_a_harmless_folder(seed):
    generate(seed, *SMALL)
    (folder,) = Path().iterdir()
    assert re.fullmatch(r"level[\w-]*", folder.name)
    assert load_level(folder).recipe.seed == seed


@pytest.mark.parametrize("only", ["level,key", "key"])
def test_another_level_in_the_folder_stops_everything_unless_forced(only):
    generate("one", "-o", "out", "--rooms", "6", "--only", "level,key")
    before = files()
    result = generate("two", "-o", "out", "--rooms", "6", "--only", only)
    assert (result.exit_code, files()) == (1, before)
    assert "--force" in result.stderr
    generate("two", "-o", "out", "--rooms", "6", "--only", only, "--force")
    assert files()["out/key.md"] != before["out/key.md"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--rooms 5", "6 to 5,000 rooms"),
        ("--rooms 5001", "6 to 5,000 rooms"),
        ("--floors 51 --rooms 99", "1 to 50 floors"),
        ("--rooms 6 --floors 7", "at least 7 rooms, or at most 6 floors"),
        ("--mode deathmatch --rooms 6 --players 16", "at least 16 rooms, or at most 6 Players"),
        ("--mode deathmatch --players 17", "2 to 16 Players"),
        ("--mode deathmatch-timed --limit 7m", "multiple of 5m"),
        ("--mode team-deathmatch --teams 5", "2 to 4 teams"),
        ("--mode team-deathmatch --teams 4 --players 3", "2 to 3 teams"),
        ("--mode capture-the-flag --teams 3", "takes 2 teams"),
        ("--teams 2", "Leave out --teams"),
        ("--mode escap", "Did you mean escape"),
        ("--danger 6", "0 to 5"),
        ("--tech 1,6", "5 Weird"),
        ("--tech 1.5", "like 1,2"),
        ("--only gm,keys", "Did you mean key"),
        ("--dpi 9000", "over the limit of 150"),
        ("--recipe nowhere.toml", "Cannot read nowhere.toml"),
    ],
)
def test_impossible_options_are_refused_with_what_would_work(options, advice):
    result = generate("moss", *options.split())
    assert result.exit_code != 0
    assert advice in result.stderr
    assert not files()


def test_a_small_arena_has_as_many_players_as_fit_unless_more_are_asked_for():
    generate("moss", "--mode", "deathmatch", *SMALL)
    assert len(load_level(Path("level-moss")).spawns) == 6


def test_a_recipe_file_is_read_and_typed_options_win():
    Path("mine.toml").write_text('seed = 7\nmode = "Escape"\nrooms = 20\ntech = [2, 1]\nlimit = "2h"\n')
    generate("--recipe", "mine.toml", *SMALL)
    assert load_level(Path("level-7")).recipe == Recipe(
        seed="7", mode="escape", rooms=6, tech=(1, 2), danger=3, limit=7200
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("room = 9", "Did you mean rooms"),
        ('rooms = "many"', "at rooms"),
        ("rooms = 2", "6 to 5,000"),
        ('limit = "soon"', "not a time"),
        ("format = 2", "newer"),
        ("", "is empty"),
    ],
)
def test_a_bad_recipe_is_refused_by_file_and_place(text, advice):
    Path("mine.toml").write_text(text)
    assert re.search(rf"mine\.toml.*{advice}", generate("--recipe", "mine.toml").stderr)


def test_a_ready_made_seed_brings_its_options():
    generate("first-night", "--only", "level")
    assert load_level(Path("level-first-night")).recipe == ready_made()["first-night"].recipe("first-night")


def test_at_least_eight_seeds_are_listed_and_cover_the_modes():
    listing = CliRunner().invoke(splinter, ["seeds"]).stdout
    recipes = ready_made()
    assert len(recipes) >= 8
    assert all(name in listing and written.pitch for name, written in recipes.items())
    assert {written.recipe(name).mode for name, written in recipes.items()} == set(
        our_tables().rules(Modes).mode
    )
