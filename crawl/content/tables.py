"""The tables in force: ours, with the GM's own laid over them. Each part is read when first used."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, get_args

import msgspec
import tomli
from msgspec.structs import replace

from crawl.content.defaults import Defaults, completed
from crawl.content.entries import (
    CreatureEntry,
    DressingEntry,
    GearEntry,
    PropEntry,
    RoomEntry,
    TextTable,
    ThemeEntry,
    TrapEntry,
    TreasureEntry,
)
from crawl.content.lore import LegendEntry, LinesEntry, SectEntry, SetPieceEntry
from crawl.content.things import TECH_NAMES, Record
from crawl.errors import SplinterError

TABLE_FORMAT = 1
EVERY_TECH = tuple(range(len(TECH_NAMES)))

Document = dict[str, Any]
T = TypeVar("T")

# Each top-level key of a table file: the folder that holds ours, if we have any, and its schema.
PARTS: dict[str, tuple[str, Any]] = {
    "theme": ("themes", tuple[ThemeEntry, ...]),
    "room": ("rooms", tuple[RoomEntry, ...]),
    "dressing": ("", tuple[DressingEntry, ...]),
    "creature": ("creatures", tuple[CreatureEntry, ...]),
    "trap": ("traps", tuple[TrapEntry, ...]),
    "treasure": ("treasure", tuple[TreasureEntry, ...]),
    "gear": ("gear", tuple[GearEntry, ...]),
    "legend": ("legends", tuple[LegendEntry, ...]),
    "sect": ("sects", tuple[SectEntry, ...]),
    "set-piece": ("set-pieces", tuple[SetPieceEntry, ...]),
    "lines": ("lines", tuple[LinesEntry, ...]),
    "prop": ("props", dict[str, PropEntry]),
    "table": ("words", dict[str, TextTable]),
}


class RuleSection(Record, frozen=True):
    """The schema of `tables/rules/<section>.toml`, which a GM overrides under `[rules.<section>]`."""

    section: ClassVar[str]


R = TypeVar("R", bound=RuleSection)


class Yours(RuleSection, frozen=True):
    section: ClassVar[str] = "yours"
    share: Annotated[float, msgspec.Meta(ge=0.01, le=1)]
    treasure: Defaults
    creature: Defaults
    trap: Defaults


class Tables:
    """`own` is the GM's additions and house rules; `frozen` is a snapshot that stands in for ours."""

    def __init__(self, own: Document | None = None, frozen: Document | None = None) -> None:
        self.own = own or {}
        self._frozen = frozen or {}
        self._sections: dict[type[RuleSection], Any] = {}

    def rules(self, schema: type[R]) -> R:
        if schema not in self._sections:
            where = f"The house rules, in [rules.{schema.section}]"
            self._sections[schema] = convert(self.section(schema.section), schema, where)
        section: R = self._sections[schema]
        return section

    def snapshot(self, parts: Iterable[str]) -> Document:
        """These parts and every rule, as plain data that a log can carry."""
        rules = {name: self.section(name) for name in section_names()}
        return {"rules": rules} | {part: self.raw(part) for part in parts}

    @cached_property
    def themes(self) -> tuple[ThemeEntry, ...]:
        """The GM's room dressing, where it replaces ours, silences a theme's sounds and smells."""
        return tuple(
            replace(theme, senses=()) if set(theme.tech or EVERY_TECH) <= self.replaced("dressing") else theme
            for theme in self.part("theme")
        )

    @cached_property
    def dressing(self) -> tuple[DressingEntry, ...]:
        return tuple(self.part("dressing"))

    @cached_property
    def rooms(self) -> tuple[RoomEntry, ...]:
        return tuple(self.part("room"))

    @cached_property
    def creatures(self) -> tuple[CreatureEntry, ...]:
        return tuple(self.part("creature"))

    @cached_property
    def traps(self) -> tuple[TrapEntry, ...]:
        return tuple(self.part("trap"))

    @cached_property
    def treasure(self) -> tuple[TreasureEntry, ...]:
        return tuple(self.part("treasure"))

    @cached_property
    def gear(self) -> tuple[GearEntry, ...]:
        return tuple(self.part("gear"))

    @cached_property
    def legends(self) -> tuple[LegendEntry, ...]:
        return tuple(self.part("legend"))

    @cached_property
    def sects(self) -> tuple[SectEntry, ...]:
        return tuple(self.part("sect"))

    @cached_property
    def set_pieces(self) -> tuple[SetPieceEntry, ...]:
        return tuple(self.part("set-piece"))

    @cached_property
    def lines(self) -> tuple[LinesEntry, ...]:
        return tuple(self.part("lines"))

    @cached_property
    def props(self) -> dict[str, PropEntry]:
        return dict(self.part("prop"))

    @cached_property
    def words(self) -> dict[str, TextTable]:
        return dict(self.part("table"))

    def part(self, part: str) -> Any:
        return checked(part, self.raw(part), self, f"The tables, in `{part}`")

    def raw(self, part: str) -> Any:
        """A part as plain data: what is left of ours, and then the GM's."""
        ours = self._frozen[part] if part in self._frozen else _our_part(part)
        if isinstance(ours, dict):
            theirs = self.own.get(part, {})
            return ours | {name: _added(ours.get(name), table) for name, table in theirs.items()}
        return [*_outside(ours, self.replaced(part)), *_labelled(self.own.get(part, []))]

    def replaced(self, part: str) -> set[int]:
        """The tech levels at which ours are left out."""
        return set(self.own.get("replace", {}).get(part, ()))

    def section(self, name: str) -> Document:
        # Ours lie underneath a snapshot too, so that an old log gains the rules added since.
        section = _our_section(name)
        for layer in (self._frozen, self.own):
            section = _overlaid(section, layer.get("rules", {}).get(name, {}))
        return section


@cache
def our_tables() -> Tables:
    return Tables()


def load_tables(given: Iterable[Path | str | Document] = (), own: Document | None = None) -> Tables:
    """Our tables, then `own` (what a level was made with), then the GM's.

    Each of those is a file or folder, the text of a `--tables` option, or what `read_option` made of one.
    Warnings are logged.
    """
    documents = [each if isinstance(each, dict) else _read(each) for each in given]
    return Tables(joined([own or {}, *documents])) if documents or own else our_tables()


def checked(part: str, content: Any, tables: Tables, where: str) -> Any:
    """A part's entries, with the defaults filled in."""
    schema = PARTS[part][1]
    if part not in Yours.__struct_fields__:
        return convert(content, schema, where)
    defaults: Defaults = getattr(tables.rules(Yours), part)
    entries: list[Any] = []
    for number, entry in enumerate(convert(content, list[Document], where), 1):
        with _placed(f"{where}, at number {number}"):
            versions = completed(part, entry, defaults)
            entries += [msgspec.convert(each, get_args(schema)[0], strict=False) for each in versions]
    return entries


def convert(data: object, schema: type[T], where: object) -> T:
    """Check data against its schema; a failure names the file, the entry and the field."""
    with _placed(where):
        return msgspec.convert(data, schema, strict=False)


def joined(documents: Iterable[Document]) -> Document:
    """Entries add up; a later named table or rule replaces an earlier one."""
    whole: Document = {}
    for document in documents:
        for part, content in document.items():
            before = whole.get(part, type(content)())
            if part == "rules":
                whole[part] = _overlaid(before, content)
            elif part == "replace":
                whole[part] = before | {key: sorted({*before.get(key, ()), *content[key]}) for key in content}
            elif isinstance(content, list):
                whole[part] = before + _new(content, before)
            elif isinstance(content, dict):
                whole[part] = before | {
                    name: _added(before.get(name), each) for name, each in content.items()
                }
    return whole


def section_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("crawl.tables") / "rules").iterdir())


def section_files(name: str) -> list[Traversable]:
    """A section is one file, or a folder of them where one would be too long to browse."""
    rules = files("crawl.tables") / "rules"
    return _toml_files(rules / name) if (rules / name).is_dir() else [rules / f"{name}.toml"]


@contextmanager
def _placed(where: object) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)]", lambda found: f" number {int(found[1]) + 1}", place.rstrip("`"))
        place = place.replace("[...]", "").strip(". ").replace(".", ", ")
        lead = ", " if re.search(r", at number \d+$", str(where)) else ", at "
        raise SplinterError(f"{where}{lead + place if place else ''}: {problem.rstrip('.')}.") from error


def _read(option: Path | str) -> Document:
    from crawl.content.importing.options import read_option  # it is built on this module

    return read_option(str(option), logging.getLogger("crawl.tables").warning)


def _new(entries: list[Any], before: list[Any]) -> list[Any]:
    """A file that is named twice, as when a game is given the tables of its level, counts once."""
    seen = {msgspec.json.encode(entry, order="sorted") for entry in before if "origin" in entry}
    return [entry for entry in entries if not seen or msgspec.json.encode(entry, order="sorted") not in seen]


def _added(earlier: Document | None, table: Document) -> Document:
    if not (earlier and table.get("adds")):
        return table
    rows = [
        {"origin": "your tables"} | ({"text": row} if isinstance(row, str) else row) for row in table["rows"]
    ]
    return earlier | {
        "rows": [*earlier["rows"], *_new(rows, [r for r in earlier["rows"] if isinstance(r, dict)])]
    }


def _outside(entries: list[Document], techs: set[int]) -> list[Document]:
    if not techs:
        return entries
    left = (
        (entry, [tech for tech in entry.get("tech") or EVERY_TECH if tech not in techs]) for entry in entries
    )
    return [entry | {"tech": kept} for entry, kept in left if kept]


def _labelled(entries: list[Document]) -> Iterator[Document]:
    """Each of the GM's entries has an origin of its own, which is its id too unless it was given one."""
    seen: Counter[str] = Counter()
    for number, entry in enumerate(entries, 1):
        origin = entry.get("origin") or f"your tables, entry {number}"
        seen[origin] += 1
        origin += f" ({seen[origin]})" if seen[origin] > 1 else ""
        yield entry | {"origin": origin, "id": entry.get("id") or origin}


def _overlaid(under: Document, over: Document) -> Document:
    return under | {
        key: _overlaid(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }


def _toml_files(folder: Traversable) -> list[Traversable]:
    return sorted(
        (file for file in folder.iterdir() if file.name.endswith(".toml")), key=lambda file: file.name
    )


def _our_files(found: list[Traversable]) -> Iterator[Document]:
    return (tomli.loads(file.read_text("utf-8")) for file in found)


@cache
def _our_part(part: str) -> Any:
    folder = PARTS[part][0]
    return joined(_our_files(_toml_files(files("crawl.tables") / folder)))[part] if folder else []


@cache
def _our_section(name: str) -> Document:
    first, *others = _our_files(section_files(name))
    return joined([first, *others]) if others else first
