"""A sheet as a TOML file that people edit by hand."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

import msgspec

from crawl.content.entries import GearEntry
from crawl.content.tables import Tables, convert, our_tables
from crawl.content.things import Item
from crawl.english import listed
from crawl.errors import SplinterError, suggest
from crawl.files import check_format, read_toml, save_file, stem_for
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.gear import gear_item
from crawl.rules.guests import HOST
from crawl.rules.harmonics.book import Harmonics
from crawl.rules.legality import broken_rules
from crawl.rules.names import STATISTIC_NAMES, Named, exact_id, squeezed, unknown
from crawl.rules.sheet import ATTRIBUTES, ORIGINS, SHEET_FORMAT, Avatar, Player, Rank, Sheet
from crawl.rules.skills import Skills

# Far above any legal score, and low enough that a slip of the keys cannot ask for a million dice.
LARGEST_SCORE = 99


def load_sheet(path: Path, tables: Tables, faulty_gear: list[str] | None = None) -> Sheet:
    """Read a sheet in any letter case. It may still break rules: a skill that is unknown stays as typed.

    Gear that cannot be read is an error or, given `faulty_gear`, is left out and complained of there.
    """
    document = read_toml(path)
    if (system := system_named(document)).lower() not in ("", HOST):
        raise SplinterError(f"{path} is a sheet for {system}, and only a Splinter character will do here.")
    document["format"] = take_heading(document, SHEET_FORMAT, path)
    try:
        fields = spelt_fields(document, Sheet, "the sheet")
        fields["player"] = _player(fields["player"])
        fields["avatar"] = _avatar(fields["avatar"], tables, faulty_gear)
    except SplinterError as error:
        raise SplinterError(f"{path}: {error}") from error
    return convert(fields, Sheet, path)


def system_named(document: Mapping[str, Any]) -> str:
    """The game that a sheet says it is for. Splinter's own need not say."""
    return next((str(value).strip() for key, value in document.items() if key.lower() == "system"), "")


def take_heading(document: dict[str, Any], newest: int, path: Path) -> int:
    """Remove `format` and `system`, in any letter case. Gives the format, which is one that we can read."""
    taken = {key.lower(): document.pop(key) for key in list(document) if key.lower() in ("format", "system")}
    found = convert(taken.get("format", newest), int, f"{path}, at format")
    check_format(found, newest, path)
    return found


def load_legal_sheet(path: Path, tables: Tables) -> Sheet:
    sheet = load_sheet(path, tables)
    if broken := broken_rules(tables, sheet):
        raise SplinterError("\n  - ".join([f"{path} breaks the rules:", *broken]))
    return sheet


def save_sheet(sheet: Sheet, path: Path, *, force: bool, tables: Tables | None = None) -> None:
    """`tables` are the house rules that the file's comments quote."""
    from crawl.rules.sheet_toml import sheet_toml  # tomlkit is slow to import, and reading does not need it

    save_file(path, sheet_toml(tables or our_tables(), sheet).encode(), force=force)


def _player(typed: object) -> dict[str, Any]:
    fields = spelt_fields(typed, Player, "[player]")
    fields["origin"] = _word(fields["origin"], ORIGINS, "The origin")
    for attribute in ATTRIBUTES:
        fields[attribute] = _score(fields[attribute], attribute.title())
    skills = _group(fields.get("skills", {}), "[player.skills]")
    _refuse_twins(skills, [squeezed(name) for name in skills], "[player.skills]")
    fields["skills"] = {
        name: _word(rank, get_args(Rank), f"The rank in {name}") for name, rank in skills.items()
    }
    fields["possessions"] = _several(fields.get("possessions", []))
    return fields


def _avatar(typed: object, tables: Tables, faulty_gear: list[str] | None) -> dict[str, Any]:
    fields = spelt_fields(typed, Avatar, "[avatar]")
    lines = tables.rules(Bloodlines)
    for key, choices in (("bloodline", lines.bloodline), ("sect", lines.sect)):
        if isinstance(text := fields.get(key), str):
            fields[key] = exact_id(text, choices) or text
    if squeezed(str(fields.get("sect"))) in ("", "none", "nosect"):
        fields["sect"] = ""
    rolled = fields["rolled"] = _scores(fields["rolled"], STATISTIC_NAMES, "[avatar.rolled]")
    if strange := [key for key in rolled if key not in STATISTIC_NAMES]:
        raise SplinterError(unknown(strange[0], STATISTIC_NAMES, "statistic"))
    if missing := [key for key in STATISTIC_NAMES if key not in rolled]:
        raise SplinterError(f"[avatar.rolled] lacks {listed(missing)}.")
    for key, known in (
        ("skills", tables.rules(Skills).skill),
        ("harmonics", tables.rules(Harmonics).harmonic),
    ):
        levels = _scores(fields.get(key, {}), known, f"[avatar.{key}]")
        fields[key] = {name: level for name, level in levels.items() if level}
    gear, fields["gear"] = _several(fields.get("gear", [])), []
    for number, each in enumerate(gear, 1):
        try:
            fields["gear"].append(msgspec.to_builtins(_item(each, number, tables)))
        except SplinterError as error:
            if faulty_gear is None:
                raise
            faulty_gear.append(str(error))
    return fields


def _item(typed: object, number: int, tables: Tables) -> Item:
    if isinstance(typed, str):
        try:
            return gear_item(tables, typed, number)
        except SplinterError as error:
            example = '{ name = "rope", kind = "tool", stone = 0.5 }'
            raise SplinterError(f"{error} Gear of your own is spelt out, like {example}.") from error
    place = f"piece {number} of the gear"
    fields = spelt_fields({"id": number} | _group(typed, place), Item, place)
    fields["kind"] = str(fields["kind"]).lower()
    item = convert(fields, Item, f"In {place}")
    if not 0 <= item.stone <= LARGEST_SCORE:
        raise SplinterError(f"The weight of {item.name!r} must be from 0 to {LARGEST_SCORE} stone.")
    if item.weapon or item.kind == "weapon":  # held to the same standard as a weapon in a table
        entry = {key: fields[key] for key in ("name", "kind", "weapon") if key in fields}
        convert(entry | {"stone": item.stone}, GearEntry, f"In {place}")
    return item


def spelt_fields(typed: object, record: type[msgspec.Struct], place: str) -> dict[str, Any]:
    """The keys as the record spells them, with none unknown and none that it needs left out."""
    given, known = _group(typed, place), msgspec.structs.fields(record)
    names = {squeezed(field.name): field.name for field in known}
    if strange := [key for key in given if squeezed(key) not in names]:
        raise SplinterError(f"`{strange[0]}` has no place in {place}. {suggest(strange[0], names.values())}")
    keys = [names[squeezed(key)] for key in given]
    _refuse_twins(given, keys, place)
    if missing := [f"`{field.name}`" for field in known if field.required and field.name not in keys]:
        raise SplinterError(
            f"{place} lacks {listed(missing)}. `splinter character new` writes a sheet to copy."
        )
    return dict(zip(keys, given.values(), strict=True))


def _scores(typed: object, choices: Mapping[str, Named], place: str) -> dict[str, int]:
    given = _group(typed, place)
    keys = [exact_id(name, choices) or name for name in given]
    _refuse_twins(given, keys, place)
    return {key: _score(score, name) for key, (name, score) in zip(keys, given.items(), strict=True)}


def _score(typed: object, name: str) -> int:
    score = convert(typed, int, f"{name} must be a whole number")
    if abs(score) > LARGEST_SCORE:
        raise SplinterError(f"{name} is {score:,}, and no score passes {LARGEST_SCORE}.")
    return score


def _word(typed: object, choices: Iterable[str], what: str) -> str:
    word = squeezed(str(typed))
    if word not in choices:
        raise SplinterError(f"{what} is {typed!r}, and must be {listed(choices, 'or')}.")
    return word


def _group(typed: object, place: str) -> dict[str, Any]:
    if not isinstance(typed, dict):
        raise SplinterError(f"{place} should hold entries like `name = value`, not {typed!r}.")
    return typed


def _several(typed: object) -> list[object]:
    return typed if isinstance(typed, list) else [typed] if typed else []


def _refuse_twins(typed: Iterable[str], keys: list[str], place: str) -> None:
    first: dict[str, str] = {}
    for name, key in zip(typed, keys, strict=True):
        if first.setdefault(key, name) != name:
            raise SplinterError(
                f"{place} has both `{first[key]}` and `{name}`, which are the same. Keep one."
            )


def usual_file(name: str) -> Path:
    return Path(f"{stem_for(name, 'character')}.toml")
