"""A guest's sheet as a TOML file that people edit by hand."""

import textwrap
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from crawl.content.rolling import Roller
from crawl.content.tables import Tables, convert
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.files import read_toml, save_file
from crawl.rules.guests import GUEST_FORMAT, HOST, guest_system, system_id
from crawl.rules.guests.system import Character, System
from crawl.rules.sheet_file import spelt_fields, system_named, take_heading


def make_character(system: System[Any, Any], seed: str, name: str | None = None) -> Character:
    name = name or Roller(system.tables, Dice(seed, "character", "words")).text("{player-name}")
    sheet: Character = system.make(Dice(seed, "character", system.id), name)
    if broken := next(system.broken(sheet), None):
        raise SplinterError(f"The house rules, in [rules.{system.id}], make an illegal character: {broken}")
    return sheet


def system_of(path: Path, tables: Tables, wanted: str | None = None) -> System[Any, Any] | None:
    """The system that a sheet names, or None for Splinter. `wanted` is what the GM has said that it is."""
    named = system_named(read_toml(path))
    try:
        key = system_id(named or wanted or HOST)
    except SplinterError as error:
        raise SplinterError(f"{path}: {error}") from error
    if wanted and key != system_id(wanted):
        raise SplinterError(f"{path} is a sheet for {named}, and one for {wanted} is wanted here.")
    return guest_system(tables, key) if key else None


def load_character(path: Path, system: System[Any, Any]) -> Character:
    """Keys may be in any letter case. The sheet may still break rules."""
    document = read_toml(path)
    if not system_named(document) and "avatar" in map(str.lower, document):
        raise SplinterError(f"{path} is a sheet for splinter, and one for {system.id} is wanted here.")
    take_heading(document, GUEST_FORMAT, path)
    try:
        fields = _spelt(document, inspect.type_info(system.sheet_type), "the sheet")
    except SplinterError as error:
        raise SplinterError(f"{path}: {error}") from error
    sheet: Character = convert(fields, system.sheet_type, path)
    return sheet


def save_character(sheet: Character, system: System[Any, Any], path: Path, *, force: bool) -> None:
    import tomlkit  # slow to import, and reading does not need it

    from crawl.rules.sheet_toml import COMMENT_WIDTH

    def spelt_out(value: Any) -> Any:
        if isinstance(value, dict):
            table = tomlkit.inline_table()
            table.update(value)
            return table
        if isinstance(value, tuple):
            array = tomlkit.array()
            array.extend(map(spelt_out, value))
            return array.multiline(len(array.as_string()) > COMMENT_WIDTH // 2)
        return value

    opening = f"A {system.title} character. Change anything, then: splinter character check THIS-FILE"
    blocks = [f"# {opening}\n\n" + tomlkit.dumps({"format": GUEST_FORMAT, "system": system.id})]
    fields = msgspec.to_builtins(sheet)
    for key in sorted(fields, key=lambda key: isinstance(fields[key], dict)):  # TOML's tables come last
        value = fields[key]
        entry = {name: spelt_out(each) for name, each in value.items()} if isinstance(value, dict) else None
        comment = "".join(
            f"\n# {line}" for line in textwrap.wrap(system.comments.get(key, ""), COMMENT_WIDTH)
        )
        body = tomlkit.dumps({key: spelt_out(value) if entry is None else entry})
        blocks.append(f"{comment}\n{body}" if comment or entry is not None else body)
    save_file(path, "".join(blocks).encode(), force=force)


def _spelt(typed: Any, kind: inspect.Type, place: str) -> Any:
    """With each key as its record spells it, and a lone entry where a list is wanted made into one."""
    if isinstance(kind, inspect.StructType):
        kinds = {field.name: field.type for field in kind.fields}
        fields = spelt_fields(typed, kind.cls, place)
        return {key: _spelt(value, kinds[key], f"`{key}`") for key, value in fields.items()}
    if isinstance(kind, inspect.VarTupleType):
        entries = enumerate(typed if isinstance(typed, list) else [typed], 1)
        return [_spelt(entry, kind.item_type, f"entry {number} of {place}") for number, entry in entries]
    if isinstance(kind, inspect.DictType) and isinstance(typed, dict):
        return {key: _spelt(value, kind.value_type, f"`{key}`") for key, value in typed.items()}
    return typed.lower() if isinstance(kind, inspect.LiteralType) and isinstance(typed, str) else typed
