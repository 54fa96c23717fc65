"""The public library is a promise, so its names and its manual are held still."""

import doctest
from inspect import signature
from pathlib import Path

import pytest

import crawl

DOCS = Path(__file__).parents[1] / "docs"


def test_the_manuals_session_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (DOCS / "library.md").read_text("utf-8")
    assert all(getattr(crawl, name) and f"`{name}" in manual for name in crawl.__all__)


def test_the_public_names_and_their_arguments_are_as_promised():
    functions = {name: getattr(crawl, name) for name in crawl.__all__ if name.islower()}
    assert {name: list(signature(function).parameters) for name, function in functions.items()} == {
        "load_level": ["path"],
        "make_level": ["seed", "options"],
        "replay": ["log", "at"],
        "resume_game": ["log"],
        "save_level": ["level", "path", "force"],
        "start_game": ["level", "log", "party", "players", "seed"],
    }
    assert set(crawl.__all__) - set(functions) == {"RefusedError", "SplinterError"}
    assert issubclass(crawl.RefusedError, crawl.SplinterError)


def test_a_bad_option_is_named():
    with pytest.raises(crawl.SplinterError, match="romos"):
        crawl.make_level("x", romos=12)


def test_a_log_is_never_started_over(tmp_path):
    (tmp_path / "kept").write_text("mine")
    with (
        pytest.raises(crawl.SplinterError, match="already exists"),
        crawl.start_game(None, tmp_path / "kept"),
    ):
        pass


def test_a_ready_made_name_is_a_recipe_here_as_on_the_command_line():
    level = crawl.make_level("first-night", danger=0)
    assert (level.recipe.rooms, level.recipe.danger) == (16, 0)
