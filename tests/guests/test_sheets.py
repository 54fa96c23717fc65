import inspect
import re
from pathlib import Path

import pytest

from crawl.rules.guests import SYSTEMS
from crawl.rules.guests.sheets import load_character, make_character, save_character
from tests.guests.asking import facts, refusal, run, system

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("key", SYSTEMS)
def test_made_up_characters_are_legal_varied_and_survive_saving(key, tmp_path):
    made = [make_character(system(key), str(seed), 'Zoë "Z"') for seed in range(30)]
    assert not [rule for sheet in made for rule in system(key).broken(sheet)]
    assert len(set(map(repr, made))) > 10
    save_character(made[0], system(key), tmp_path / "z.toml", force=False)
    assert load_character(tmp_path / "z.toml", system(key)) == made[0]


@pytest.mark.parametrize("key", SYSTEMS)
def test_new_check_and_show(key, sheets):
    assert run(f"character new --system {key.title()} --seed a --name Ann").exit_code == 0
    assert "ann.toml is legal" in run(f"character check ann.toml --system {key}").output
    assert "Chances in 100" in run("character show ann.toml").output
    shown = facts("character show ann.toml --pdf ann.pdf")
    assert (shown["format"], shown["system"], shown["name"], bool(shown["derived"])) == (1, key, "Ann", True)
    assert (sheets / "ann.pdf").read_bytes().startswith(b"%PDF")
    assert "already exists" in refusal(f"character new --system {key} --seed b --name Ann")


def test_keys_and_words_may_be_in_any_case(sheets):
    path = sheets / "fusion.toml"
    before = load_character(path, system("fusion"))
    typed = (
        path.read_text().replace("bod", "BOD").replace('"int"', '"INT"').replace("karma_pool", '"Karma Pool"')
    )
    path.write_text(typed.replace('system = "fusion"', 'System = "Fusion"'), encoding="utf-8-sig")
    assert load_character(path, system("fusion")) == before
    assert run("character check fusion.toml").exit_code == 0


@pytest.mark.parametrize(
    ("key", "old", "new", "words"),
    [
        ("splintered", "strength", "strenght", "Did you mean strength?"),
        ("splintered", "luck = 2", "luck = 2000", "luck"),
        ("splicers", "format = 1", "format = 2", "newer splinter"),
        ("splicers", '"splicers"', '"splicer"', "Did you mean splicers?"),
        ("pulp", '"Superb"', '"Supreb"', "Did you mean Superb?"),
        ("pulp", '"Kit"', '" "', "name is empty"),
        ("fusion", "wil = 9", "", "lacks `wil`"),
    ],
)
def test_a_slip_is_named_with_its_file(sheets, key, old, new, words):
    path = sheets / f"{key}.toml"
    path.write_text(path.read_text().replace(old, new))
    message = refusal(f"character show {key}.toml")
    assert words in message
    assert f"{key}.toml" in message


def test_a_sheet_is_not_taken_for_another_systems(sheets):
    run("character new --name Ada")
    assert "a sheet for pulp, and one for fusion" in refusal("character check pulp.toml --system fusion")
    assert "a sheet for splinter" in refusal("roll --system pulp ada.toml")
    assert "only a Splinter character" in refusal("roll ada.toml stealth vs pulp.toml")
    assert "for Splinter" in refusal("character new --system pulp --bloodline vryx")


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_example_in_the_help_works(key, sheets):
    for name in ("ada", "bob", "kit"):
        (sheets / f"{name}.toml").write_text(
            (sheets / f"{key}.toml").read_text().replace("Security", "Athletics")
        )
    for procedure in system(key).procedures.values():
        for example in inspect.cleandoc(procedure.set_up.__doc__).partition("\n\n")[2].splitlines():
            for verb in (
                ("roll",) if example.startswith("race") else ("roll", "odds")
            ):  # a race's odds are slow
                result = run(f"{verb} --system {key} {example}")
                assert result.exit_code == 0, (example, result.output)


def test_nothing_outside_the_guests_package_names_a_guest_system():
    named = re.compile(rf"\b({'|'.join(SYSTEMS)})\b", re.I)
    guests = ROOT / "crawl" / "rules" / "guests"
    files = [path for top in ("crawl", "renderers") for path in (ROOT / top).rglob("*.py")]
    files += [path for path in (ROOT / "tables" / "rules").rglob("*.toml") if path.stem not in SYSTEMS]
    naming = [path for path in files if named.search(path.read_text("utf-8"))]
    assert naming
    assert [path for path in naming if guests not in path.parents] == []
