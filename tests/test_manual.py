"""The manual's commands run as they are printed, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from crawl.cli.main import splinter

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Files that a page takes the reader to have.
MADE = {
    "my-level": ["generate crowd-pleaser -o my-level --only level"],
    "game.jsonl": [
        "generate first-night -o short --only level --rooms 8 --limit 3h",
        "run short --log game.jsonl --auto",
    ],
}
TYPED = {"loot.txt": "Jade idol\nBrass key, 20 GP\n", "house.toml": '[rules.clock]\nsearch = "5m"\n'}
# Printing at full size and forecasting at length have tests of their own.
QUICKER = {"generate": {"only": "level,key"}, "edit": {"remake": {"only": "key"}}}


def commands(page):
    blocks = re.findall(r"^```(?:sh)?\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)
    lines = (line for block in blocks for line in block.splitlines())
    return [found[1] for line in lines if (found := re.search(r"(?:^|\.venv/bin/)splinter (.*)", line))]


def run(line):
    words = shlex.split(re.sub(r"--runs \d+", "--runs 2 --workers 1", line), comments=True)
    if words[0] == "serve":  # it would never return
        splinter.get_command(None, "serve").make_context("serve", words[1:])
        return
    result = CliRunner().invoke(splinter, words, "search\n", catch_exceptions=False, default_map=QUICKER)
    assert result.exit_code == 0, f"splinter {line}\n{result.output}"


@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=lambda page: page.name)
def test_its_commands_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = commands(page)
    shutil.copytree(ROOT / "seeds", "seeds")
    for name, text in TYPED.items():
        Path(name).write_text(text, "utf-8")
    sources = {word for line in lines for word in line.split()[1:2]}
    for line in [*(line for name in MADE if name in sources for line in MADE[name]), *lines]:
        run(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
