import shlex

import pytest
from click.testing import CliRunner

from crawl.cli.main import splinter


@pytest.fixture
def typing(tmp_path, monkeypatch):
    """Runs a line as a GM would type it, in a new folder, and gives all that it prints."""
    monkeypatch.chdir(tmp_path)

    def run(line, typed="", fails=False):
        words = shlex.split(line) if isinstance(line, str) else line
        result = CliRunner().invoke(splinter, words, input=typed, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run
