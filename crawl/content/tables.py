"""The tables in force: ours, with the GM's own laid over them. Each part is read when first used."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, ClassVar, TypeVar, get_origin

import msgspec

from crawl.content.entries import (
    CreatureEntry,
    GearEntry,
    PropEntry,
    RoomEntry,
    TextTable,
    ThemeEntry,
    TrapEntry,
    TreasureEntry,
)
from crawl.content.things import Record
from crawl.errors import SplinterError, suggest
from crawl.files import check_format, read_toml

TABLE_FORMAT = 1

Document = dict[str, Any]
T = TypeVar("T")

# Each top-level key of a table file: the folder that holds ours, and its schema.
_PARTS: dict[str, tuple[str, Any]] = {
    "theme": ("themes", tuple[ThemeEntry, ...]),
    "room": ("rooms", tuple[RoomEntry, ...]),
    "creature": ("creatures", tuple[CreatureEntry, ...]),
    "trap": ("traps", tuple[TrapEntry, ...]),
    "treasure": ("treasure", tuple[TreasureEntry, ...]),
    "gear": ("gear", tuple[GearEntry, ...]),
    "prop": ("props", dict[str, PropEntry]),
    "table": ("words", dict[str, TextTable]),
}


class RuleSection(Record, frozen=True):
    """The schema of `tables/rules/<section>.toml`, which a GM overrides under `[rules.<section>]`."""

    section: ClassVar[str]


R = TypeVar("R", bound=RuleSection)


class Tables:
    """`own` is the GM's additions and house rules; `frozen` is a snapshot that stands in for ours."""

    def __init__(self, own: Document | None = None, frozen: Document | None = None) -> None:
        self.own = own or {}
        self._frozen = frozen or {}
        self._sections: dict[type[RuleSection], Any] = {}

    def rules(self, schema: type[R]) -> R:
        if schema not in self._sections:
            where = f"The house rules, in [rules.{schema.section}]"
            self._sections[schema] = convert(self._section(schema.section), schema, where)
        section: R = self._sections[schema]
        return section

    def snapshot(self, parts: Iterable[str]) -> Document:
        """These parts and every rule, as plain data that a log can carry."""
        rules = {name: self._section(name) for name in _section_names()}
        return {"rules": rules} | {part: self._raw(part) for part in parts}

    @cached_property
    def themes(self) -> tuple[ThemeEntry, ...]:
        return tuple(self._part("theme"))

    @cached_property
    def rooms(self) -> tuple[RoomEntry, ...]:
        return tuple(self._part("room"))

    @cached_property
    def creatures(self) -> tuple[CreatureEntry, ...]:
        return tuple(self._part("creature"))

    @cached_property
    def traps(self) -> tuple[TrapEntry, ...]:
        return tuple(self._part("trap"))

    @cached_property
    def treasure(self) -> tuple[TreasureEntry, ...]:
        return tuple(self._part("treasure"))

    @cached_property
    def gear(self) -> tuple[GearEntry, ...]:
        return tuple(self._part("gear"))

    @cached_property
    def props(self) -> dict[str, PropEntry]:
        return dict(self._part("prop"))

    @cached_property
    def words(self) -> dict[str, TextTable]:
        return dict(self._part("table"))

    def _part(self, part: str) -> Any:
        return convert(self._raw(part), _PARTS[part][1], f"The tables, in `{part}`")

    def _raw(self, part: str) -> Any:
        base = {part: self._frozen[part]} if part in self._frozen else _our_folder(_PARTS[part][0])
        return _joined([base, self.own])[part]

    def _section(self, name: str) -> Document:
        # Ours lie underneath a snapshot too, so that an old log gains the rules added since.
        section = _our_section(name)
        for layer in (self._frozen, self.own):
            section = _overlaid(section, layer.get("rules", {}).get(name, {}))
        return section


@cache
def our_tables() -> Tables:
    return Tables()


def load_tables(paths: Iterable[Path] = (), own: Document | None = None) -> Tables:
    """Our tables, then `own` (what a level was made with), then these files or folders of the GM's."""
    documents = [_read_own(file) for path in paths for file in _table_files(path)]
    return Tables(_joined([own or {}, *documents])) if documents or own else our_tables()


def convert(data: object, schema: type[T], where: object) -> T:
    """Check data against its schema; a failure names the file, the entry and the field."""
    try:
        return msgspec.convert(data, schema, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)]", lambda found: f" number {int(found[1]) + 1}", place.rstrip("`"))
        place = place.replace("[...]", "").strip(". ").replace(".", ", ")
        raise SplinterError(f"{where}{', at ' + place if place else ''}: {problem.rstrip('.')}.") from error


def _table_files(path: Path) -> list[Path]:
    found = sorted(path.rglob("*.toml")) if path.is_dir() else [path]
    if not found:
        raise SplinterError(f"{path} holds no .toml file.")
    return found


def _read_own(path: Path) -> Document:
    document = read_toml(path)
    check_format(document.pop("format", TABLE_FORMAT), TABLE_FORMAT, path)
    for part, content in document.items():
        if part == "rules":
            ours = {name: _our_section(name) for name in _section_names()}
            _check_override(content, ours, "rules", path)
        elif part in _PARTS:
            _check_part(part, content, path)
        else:
            known = [*_PARTS, "rules", *(f"rules.{name}" for name in _section_names())]
            raise SplinterError(f"{path}: `{part}` is no part of a table file. {suggest(part, known)}")
    return document


def _check_part(part: str, content: object, path: Path) -> None:
    """Named tables are checked one at a time, because msgspec leaves a key out of its message."""
    schema = _PARTS[part][1]
    if isinstance(content, dict) and get_origin(schema) is dict:
        for name, named in content.items():
            convert({name: named}, schema, f"{path}, in `{part}.{name}`")
    elif isinstance(content, dict):
        raise SplinterError(f"{path}: write [[{part}]], with double brackets, above each entry.")
    else:
        convert(content, schema, f"{path}, in `{part}`")


def _check_override(theirs: object, ours: object, place: str, path: Path) -> None:
    """A misspelt house rule must not pass in silence."""
    if not isinstance(ours, dict):
        return
    if not isinstance(theirs, dict):
        raise SplinterError(
            f"{path}: `{place}` is a group of rules. Write [{place}], then the rules under it."
        )
    for key, value in theirs.items():
        if key not in ours:
            raise SplinterError(f"{path}: there is no rule `{place}.{key}`. {suggest(key, ours)}")
        _check_override(value, ours[key], f"{place}.{key}", path)


def _joined(documents: Iterable[Document]) -> Document:
    """Entries add up; a later named table or rule replaces an earlier one."""
    whole: Document = {}
    for document in documents:
        for part, content in document.items():
            if part == "rules":
                whole[part] = _overlaid(whole.get(part, {}), content)
            elif isinstance(content, list):
                whole[part] = whole.get(part, []) + content
            elif isinstance(content, dict):
                whole[part] = whole.get(part, {}) | content
    return whole


def _overlaid(under: Document, over: Document) -> Document:
    return under | {
        key: _overlaid(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }


def _our_files(folder: Traversable) -> Iterator[Document]:
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield tomllib.loads(file.read_text("utf-8"))


@cache
def _our_folder(folder: str) -> Document:
    return _joined(_our_files(files("crawl.tables") / folder))


@cache
def _our_section(name: str) -> Document:
    """A section is one file, or a folder of them where one would be too long to browse."""
    rules = files("crawl.tables") / "rules"
    if (rules / name).is_dir():
        return _joined(_our_files(rules / name))
    return tomllib.loads((rules / f"{name}.toml").read_text("utf-8"))


def _section_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (files("crawl.tables") / "rules").iterdir())
