import pytest
from click.testing import CliRunner

from crawl.cli.main import splinter


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a new working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def written(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return written


@pytest.fixture
def run(write):
    def invoked(*words):
        return CliRunner().invoke(splinter, words, catch_exceptions=False)

    return invoked
