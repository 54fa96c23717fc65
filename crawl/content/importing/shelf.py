"""The GM's files: reading each once, whatever its form, and following links from one table to another."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from crawl.content.importing.delimited import read_delimited
from crawl.content.importing.found import Found
from crawl.content.importing.foundry import read_foundry
from crawl.content.importing.lists import read_list
from crawl.content.importing.markdown import read_markdown
from crawl.content.importing.markup import printable
from crawl.content.importing.spans import settle
from crawl.english import slug
from crawl.errors import SplinterError, suggest
from crawl.files import read_text
from crawl.limits import MAX_EXPANSIONS, MAX_TABLE_MB


def _read_text(text: str, path: Path) -> list[Found]:
    """A table pasted into a text file keeps its tabs or its bars."""
    rows = [row.strip() for row in text.split("\n") if row.strip()]
    if re.search(r"^[ |:]*-{3,}[ :]*\|", text, re.M):
        return read_markdown(text, path)
    tabbed = sum(bool(re.match(r"[^\t]*[^\t.)•*-]\t", row)) for row in rows)
    return (read_delimited if 4 * tabbed > 3 * len(rows) else read_list)(text, path)


READERS: dict[str, Callable[[str, Path], list[Found]]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".json": read_foundry,
    ".db": read_foundry,
    ".txt": _read_text,
}
_DOCUMENTS = (".xlsx", ".xls", ".ods", ".numbers", ".docx", ".doc", ".odt", ".rtf", ".pages", ".pdf")


class Shelf:
    def __init__(self) -> None:
        self._read: dict[Path, list[Found]] = {}

    def tables(self, path: Path) -> list[Found]:
        if (known := path.resolve()) not in self._read:
            self._read[known] = _tables(path)
        return self._read[known]

    def titled(self, path: Path, title: str) -> Found:
        """The table with this title, or this number in its file."""
        tables = self.tables(path)
        begun = [table for table in tables if slug(title) and slug(title) in slug(table.title)]
        if title.isdecimal() and len(title) < 6 and 1 <= int(title) <= len(tables):
            begun = [tables[int(title) - 1]]
        if found := _called(tables, title) or _called(tables, f"^{title}") or (len(begun) == 1 and begun[0]):
            return found
        titles = [table.title for table in to_roll(tables)]
        raise SplinterError(f"{path} has no table called {title!r}. {suggest(title, titles)}")

    def linked(self, table: Found, note: str, anchor: str, label: str) -> Found | None:
        """What a link leads to, in the same file or one beside it."""
        exported = READERS.get(table.file.suffix.lower()) is read_foundry
        for name in (
            (anchor, label) if exported and anchor.startswith("^") else (anchor.replace("?", "^", exported),)
        ):
            for tables in self._candidates(table.file, note, exported=exported):
                if found := _called(tables, name) if name else to_roll(tables)[0]:
                    return found
        return None

    def _candidates(self, file: Path, note: str, *, exported: bool) -> Iterator[list[Found]]:
        name = f"{note.removesuffix('.md').rpartition('/')[2]}.md".lower()
        if not note or name == file.name.lower():
            yield self.tables(file)
        if note or exported:
            # A note's link names its folders from the top of the vault, or not at all.
            for other in sorted([*file.parent.glob("*.*"), *(file.parent.glob("*/*.md") if note else ())]):
                if other.name.lower() == name or (exported and other.suffix == ".json"):
                    with suppress(SplinterError):  # a neighbour that holds no table is no fault
                        yield self.tables(other)


def to_roll(tables: list[Found]) -> list[Found]:
    return [table for table in tables if not table.aside] or tables


def _called(tables: list[Found], name: str) -> Found | None:
    def known(table: Found) -> bool:
        names = (table.title, *table.anchors)
        return any(
            slug(each) == slug(name) and each.startswith("^") == name.startswith("^") for each in names
        )

    return next(filter(known, sorted(tables, key=lambda table: table.aside)), None)


def _tables(path: Path) -> list[Found]:
    if path.suffix.lower() in _DOCUMENTS:
        raise SplinterError(
            f"{path} cannot be read as it is. Use Save As, and choose CSV UTF-8 or plain text."
        )
    text = read_text(path, MAX_TABLE_MB)
    if text.count("\0") > len(text) // 10:  # UTF-16 with no mark to say so
        raise SplinterError(f"{path} is not UTF-8 text. Use Save As, and choose UTF-8.")
    text = printable(re.sub("\r+\n?", "\n", text))
    found = READERS.get(path.suffix.lower(), _read_text)(text, path)
    tables = [table for table in found if table.lines]
    if not tables:
        reasons = [warning for table in found for warning in table.warnings][:1]
        raise SplinterError(" ".join([f"{path} holds no table. Put one result on each line.", *reasons]))
    titles: Counter[str] = Counter()
    rolled = to_roll(tables)
    for table in sorted(tables, key=lambda table: table.aside):
        titles[table.title] += 1
        table.title += f" {titles[table.title]}" if titles[table.title] > 1 else ""
        table.alone = rolled == [table]
        if len(table.lines) > MAX_EXPANSIONS:
            raise SplinterError(f"{table.label} is over the limit of {MAX_EXPANSIONS:,} results in a table.")
        try:
            settle(table)
        except SplinterError as error:
            raise SplinterError(f"{table.label}: {error}") from error
    return tables
