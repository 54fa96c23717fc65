"""Spoils one value of a stored file at a time, and gives the result to the commands that read it."""

import json
import shutil
import tomllib

import tomlkit
from click.testing import CliRunner

from crawl.cli.main import splinter
from crawl.content.tables import our_tables
from crawl.dice.streams import Dice
from crawl.play.log import _hash
from crawl.rules.guests import SYSTEMS

ODD = [None, "", "x", "<b>{2d", 0, -1, 1, 7, 999, 10**7, 0.5, True, [], {}]

SCRAPS = ["{", "{", "}", "}", "|", "\\", "a ", "2d6", "d0", "0", "99999", " ", " different ", "own", "metal"]


def cli(line):
    """Anything but success or a plain refusal is raised."""
    return CliRunner().invoke(splinter, line.split(), input="look\nsearch\n", catch_exceptions=False)


def spoil(document, dice):
    """Walks down at random, so that a short field is hit as often as a long list. Says what it did."""
    path, parent = [], document
    while True:
        key = dice.pick(list(parent) if isinstance(parent, dict) else range(len(parent)))
        path.append(key)
        if not isinstance(parent[key], dict | list) or not parent[key] or dice.chance(0.15):
            break
        parent = parent[key]
    if dice.chance(0.2):
        del parent[key]
        return f"{path} removed"
    alike = [odd for odd in ODD if type(odd) is type(parent[key])]
    parent[key] = dice.pick(alike if alike and dice.chance(0.8) else ODD)
    return f"{path} = {parent[key]!r}"


def make_files(folder):
    for line in (
        f"generate fuzz --rooms 8 --limit 2h --shifts violent --only level -o {folder}",
        f"run {folder} --log {folder}/whole.jsonl --party Ann,Bob --players 3 --auto",
        f"character new --seed fuzz -o {folder}/whole.toml",
        *(f"character new --seed fuzz --system {key} -o {folder}/{key}.toml" for key in SYSTEMS),
        f"campaign new {folder}/league --seed fuzz --party Ann,Bob",
        f"campaign add {folder}/league {folder}/whole.jsonl",
        f"generate fuzz --rooms 8 --limit 2h --only level -o {folder}/edited",
        f"edit {folder}/edited reroll 2",
        f"edit {folder}/edited retitle Fuzz",
    ):
        assert cli(line).exit_code == 0, line


def level(folder, dice):
    document = json.loads((folder / "level.json").read_bytes())
    yield spoil(document, dice)
    (file := folder / "spoilt.json").write_text(json.dumps(document))
    if cli(f"show {file} --at 1h").exit_code == 0:
        cli(f"show {file} --json")
        cli(f"map {file} -o {folder}/map.png --width 400")
        cli(f"export {file} --format markdown -o {folder}/notes")
        _play(folder, f"{file}")


def resealed(lines, folder):
    """A log with its hashes redone, or they would catch everything."""
    chain, text = "", ""
    for line in lines:
        body = json.dumps({key: line[key] for key in line if key != "hash"}, separators=(",", ":"))
        chain = _hash(chain, body.encode())
        text += f'{body[:-1]},"hash":"{chain}"}}\n'
    (file := folder / "spoilt.jsonl").write_text(text)
    return file


def log(folder, dice):
    lines = [json.loads(line) for line in (folder / "whole.jsonl").read_bytes().splitlines()]
    for line in lines:
        del line["hash"]
    yield spoil(lines[0] if dice.chance(0.3) else dice.pick(lines), dice)
    file = resealed(lines, folder)
    if cli(f"replay {file} --rolls").exit_code == 0:
        cli(f"replay {file} --verify")
        cli(f"show {file} --at 30m")
        cli(f"run --log {file}")


def sheet(folder, dice):
    document = tomllib.loads((folder / "whole.toml").read_text("utf-8"))
    yield spoil(document, dice)
    file = _save_toml(folder, document)
    cli(f"character show {file}")
    if cli(f"character check {file}").exit_code == 0:
        _play(folder, f"{folder} --sheet {file}")


def house_rules(folder, dice):
    sections = our_tables().snapshot(())["rules"]
    name = dice.pick(list(sections))
    section = json.loads(json.dumps(sections[name]))
    yield f"{name} {spoil(section, dice)}"
    file = _save_toml(folder, {"rules": {name: section}})
    made = cli(f"generate fuzz --rooms 8 --limit 2h --only level,key --tables {file} -o {folder}/own --force")
    if made.exit_code == 0:
        _play(folder, f"{folder}/own")


def guest_sheet(folder, dice):
    key = dice.pick(SYSTEMS)
    document = tomllib.loads((folder / f"{key}.toml").read_text("utf-8"))
    yield f"{key} {spoil(document, dice)}"
    file = _save_toml(folder, document)
    cli(f"character show {file}")
    if cli(f"character check {file}").exit_code == 0:
        _play(folder, f"{folder} --sheet {file}")


def campaign(folder, dice):
    copy = shutil.copytree(folder / "league", folder / "spoilt-league", dirs_exist_ok=True)
    yield _spoil_file(copy / "campaign.json", dice)
    if cli(f"campaign show {copy} --all").exit_code == 0:
        cli(f"campaign show {copy} Ann")
        cli(f"campaign sign {copy} Cy")


def edits(folder, dice):
    copy = shutil.copytree(folder / "edited", folder / "spoilt-edits", dirs_exist_ok=True)
    yield _spoil_file(copy / "level.edits", dice)
    cli(f"edit {copy} undo all")
    assert cli(f"show {copy}").exit_code == 0


def table_text(folder, dice):
    text = "".join(dice.pick(SCRAPS) for _ in range(dice.die(12)))
    yield repr(text)
    file = _save_toml(folder, {"table": {"own": {"rows": [text, "plain"]}}})
    cli(f"tables check {file}")
    cli(f"tables roll {file} -n 5")


KINDS = (level, log, sheet, guest_sheet, house_rules, campaign, edits, table_text)


def attempt(kind, folder, number):
    """Returns what was spoilt, unless it led to a traceback."""
    steps = kind(folder, Dice("damage", kind.__name__, number))
    what = next(steps)
    try:
        next(steps, None)
    except Exception as error:
        error.add_note(f"{kind.__name__} {number}: {what}")
        raise
    return what


def _spoil_file(file, dice):
    document = json.loads(file.read_bytes())
    what = spoil(document, dice)
    file.write_text(json.dumps(document))
    return what


def _play(folder, arguments):
    (folder / "played.jsonl").unlink(missing_ok=True)
    cli(f"run {arguments} --log {folder}/played.jsonl --auto")


def _save_toml(folder, document):
    without_none = json.loads(json.dumps(document).replace("null", '""'))
    (folder / "spoilt.toml").write_text(tomlkit.dumps(without_none), "utf-8")
    return folder / "spoilt.toml"
