"""A TOML file of the GM's, checked as it is read so that a mistake is named with its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_origin

from crawl.content.tables import (
    EVERY_TECH,
    PARTS,
    TABLE_FORMAT,
    Document,
    Tables,
    checked,
    convert,
    our_tables,
    section_names,
)
from crawl.content.things import Tech
from crawl.dice.expressions import is_expression, parse_dice
from crawl.errors import SplinterError, suggest
from crawl.files import check_format, read_toml
from crawl.gametime import parse_time

REPLACEABLE = ("treasure", "creature", "trap", "room", "dressing")
# Groups of rules to which a GM may add entries under names of their own. Their schema checks those.
_OPEN_GROUPS = ("rules.campaign.sponsor", "rules.campaign.studio", "rules.campaign.goal")
_DICE_FIELDS = ("gp", "count", "damage")


def read_own_toml(path: Path) -> Document:
    document = read_toml(path)
    check_format(document.pop("format", TABLE_FORMAT), TABLE_FORMAT, path)
    if not document:
        raise SplinterError(
            f"{path} holds no table and no rule. `splinter tables show rules.clock` gives an example."
        )
    if "rules" in document:
        ours = {name: our_tables().section(name) for name in section_names()}
        document["rules"] = _house_rule(document["rules"], ours, "rules", path)
    for part, content in document.items():
        if part in PARTS:
            document[part] = _part(part, _quoted(content), path, Tables({"rules": document.get("rules", {})}))
        elif part == "replace":
            document[part] = _replacements(content, path)
        elif part != "rules":
            known = [*PARTS, "replace", "rules", *(f"rules.{name}" for name in section_names())]
            raise SplinterError(f"{path}: `{part}` is no part of a table file. {suggest(part, known)}")
    return document


def _quoted(content: Any, key: str = "") -> Any:
    """`gp = 100` means `gp = "100"`."""
    if isinstance(content, dict):
        return {name: _quoted(value, name) for name, value in content.items()}
    if isinstance(content, list):
        return [str(each) if key == "rows" and type(each) is int else _quoted(each) for each in content]
    whole = type(content) is int or (type(content) is float and content.is_integer())
    return str(int(content)) if whole and key in _DICE_FIELDS else content


def _part(part: str, content: Any, path: Path, tables: Tables) -> Any:
    """Named tables are checked one at a time, because msgspec leaves a key out of its message."""
    schema = PARTS[part][1]
    if isinstance(content, dict) and get_origin(schema) is dict:
        for name, named in content.items():
            found = convert({name: named}, schema, f"{path}, in `{part}.{name}`")[name]
            if part == "table" and found.adds and (found.die or getattr(tables.words.get(name), "die", None)):
                raise SplinterError(f"{path}, in `table.{name}`: a table with a `die` cannot be added to.")
        return content
    if isinstance(content, dict):
        raise SplinterError(f"{path}: write [[{part}]], with double brackets, above each entry.")
    checked(part, content, tables, f"{path}, in `{part}`")
    return [{"origin": f"{path.name}, {part} {number}"} | entry for number, entry in enumerate(content, 1)]


def _replacements(content: object, path: Path) -> dict[str, list[int]]:
    choices = convert(content, dict[str, bool | list[Tech]], f"{path}, in `replace`")
    for part in choices:
        if part not in REPLACEABLE:
            raise SplinterError(f"{path}: `{part}` cannot be replaced. {suggest(part, REPLACEABLE)}")
    return {part: list(EVERY_TECH if techs is True else techs) for part, techs in choices.items() if techs}


def _house_rule(theirs: Any, ours: Any, place: str, path: Path) -> Any:
    """A misspelt rule must not pass in silence, and a time or a roll must be one."""
    if isinstance(ours, dict):
        if not isinstance(theirs, dict):
            raise SplinterError(
                f"{path}: `{place}` is a group of rules. Write [{place}], then the rules under it."
            )
        if place in _OPEN_GROUPS:
            return theirs
        for key in theirs:
            if key not in ours:
                raise SplinterError(f"{path}: there is no rule `{place}.{key}`. {suggest(key, ours)}")
        return {key: _house_rule(value, ours[key], f"{place}.{key}", path) for key, value in theirs.items()}
    if isinstance(ours, list) and isinstance(theirs, list) and len({*map(_reader, ours)}) == 1:
        return [_house_rule(each, ours[0], place, path) if _reader(ours[0]) else each for each in theirs]
    if not (read := _reader(ours)) or isinstance(theirs, list | dict):
        return theirs
    try:
        if theirs != "" and read(str(theirs)) == 0 and place.startswith("rules.clock"):
            raise SplinterError("It must be at least 1s.")
    except SplinterError as error:
        raise SplinterError(f"{path}, at `{place}`: {error}") from error
    return str(theirs)


def _reader(ours: object) -> Callable[[str], object] | None:
    """What reads a rule's value, to judge by ours."""
    if not isinstance(ours, str) or ours.lstrip("+-").isdigit():
        return None
    if is_expression(ours):
        return parse_dice
    try:
        parse_time(ours)
    except SplinterError:
        return None
    return parse_time
