"""Reading who is rolling from words such as `ada.toml gyre stealth vs cave bear omniscience`."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from crawl.content.rolling import Roller
from crawl.content.tables import Tables
from crawl.content.things import Creature, Item
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.rules.bloodlines import bloodline_rules
from crawl.rules.legality import broken_rules
from crawl.rules.names import Named, exact_id, squeezed
from crawl.rules.profile import Profile, avatar_profile, creature_profile
from crawl.rules.sheet import SHAPES, Sheet
from crawl.rules.sheet_file import load_sheet

Words = Sequence[str]

VERSUS = ("vs", "vs.", "versus", "against")


class Side(NamedTuple):
    name: str
    profile: Profile
    items: tuple[Item, ...]
    rest: str  # the words after the name and shape: a skill, a statistic or a weapon


def number_in(words: Words) -> int | None:
    """The number, if the words are just that: `5`, `+2` or `5 dice`."""
    found = re.fullmatch(r"([+-]?[0-9]{1,9})(?: di[c]?e)?", " ".join(words).lower())
    return int(found[1]) if found else None


def names_a_sheet(word: str) -> bool:
    return word.lower().endswith(".toml") or os.path.isfile(word)  # noqa: PTH113  (Path raises on a long word)


def two_sides(words: Words, example: str) -> tuple[Words, Words]:
    cut = next((place for place, word in enumerate(words) if word.lower() in VERSUS), None)
    if cut is None and len(words) == 2:
        return words[:1], words[1:]
    if cut is None or not 0 < cut < len(words) - 1:
        raise SplinterError(f"Name two sides with `vs` between them, like: {example}")
    return words[:cut], words[cut + 1 :]


def read_sheet(tables: Tables, word: str) -> Sheet:
    if not names_a_sheet(word):
        raise SplinterError(f"{word!r} is neither a number nor a sheet's file, such as ada.toml.")
    return warned_sheet(tables, Path(word))


def warned_sheet(tables: Tables, path: Path) -> Sheet:
    """A sheet that breaks rules may still be shown and rolled for, with a warning."""
    sheet = load_sheet(path, tables)
    for rule in broken_rules(tables, sheet):
        click.echo(f"Warning: {path}: {rule}", err=True)
    return sheet


def read_side(tables: Tables, words: Words, shape: str | None = None) -> Side:
    """A sheet's file and perhaps one of its shapes, or else a creature of the tables; then anything more."""
    if not names_a_sheet(words[0]) and os.path.isfile(file := f"{words[0]}.toml"):  # noqa: PTH113
        words = [file, *words[1:]]
    if not names_a_sheet(words[0]):
        if shape:
            raise SplinterError("--shape needs a sheet: a creature has only the one.")
        creature, rest = _creature(tables, words)
        return Side(creature.name, creature_profile(tables, creature), (), " ".join(rest))
    sheet, rest = read_sheet(tables, words[0]), words[1:]
    line = bloodline_rules(tables, sheet.avatar.bloodline)
    for length in (2, 1):  # "man shape" is two words
        if named := exact_id(" ".join(rest[:length]), {each: line.body(each) for each in SHAPES}):
            shape, rest = named, rest[length:]
            break
    profile = avatar_profile(tables, sheet, line.shape_called(shape or "man"))
    return Side(f"{sheet.player.name} ({profile.shape_name})", profile, sheet.avatar.gear, " ".join(rest))


def _creature(tables: Tables, words: Words) -> tuple[Creature, Words]:
    """The creature that the most words name, wholly or by a part that no other has."""
    entries = {entry.id or entry.name: entry for entry in tables.creatures}
    names = {
        key: Named(name=entry.name, aliases=(entry.plural or entry.name,)) for key, entry in entries.items()
    }
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        like = [
            key for key, entry in entries.items() if squeezed(text) and squeezed(text) in squeezed(entry.name)
        ]
        if key := exact_id(text, names) or (like[0] if len(like) == 1 else None):
            return Roller(tables, Dice(key)).creature(entries[key]), words[length:]
        if like:
            raise SplinterError(
                f"Several creatures fit {text!r}: {', '.join(entries[k].name for k in like[:12])}."
            )
    hint = suggest(" ".join(words), (entry.name for entry in entries.values()))
    raise SplinterError(f"{words[0]!r} is not a number, a sheet's file or a creature. {hint}")
