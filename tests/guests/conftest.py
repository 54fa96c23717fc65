import pytest

from crawl.rules.guests import SYSTEMS
from crawl.rules.guests.sheets import save_character
from tests.guests.asking import character, system


@pytest.fixture
def sheets(tmp_path, monkeypatch):
    """A working folder with a sheet named for each system."""
    monkeypatch.chdir(tmp_path)
    for key in SYSTEMS:
        save_character(character(key), system(key), tmp_path / f"{key}.toml", force=False)
    return tmp_path
