import pytest

from crawl.rules.gear import gear_item
from crawl.rules.sheet_file import save_sheet
from tests.rules.people import TABLES, person


@pytest.fixture
def sheets(tmp_path, monkeypatch):
    """A working folder that holds ada.toml and bob.toml."""
    monkeypatch.chdir(tmp_path)
    ada = person(
        skills={"stealth": 5, "melee-combat": 6},
        harmonics={"camouflage": 2},
        gear=[gear_item(TABLES, "sword", 1)],
        player_skills={"Hacking": "master", "Karate": "trained"},
    )
    save_sheet(ada, tmp_path / "ada.toml", force=False)
    save_sheet(person("aventine", name="Bob", strength=3), tmp_path / "bob.toml", force=False)
    return tmp_path
