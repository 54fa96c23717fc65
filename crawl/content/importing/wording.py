"""Turning the GM's words into ours: their dice and links roll, and all the rest stays text."""

import re

from crawl.content.braces import escaped
from crawl.content.faces import span_text
from crawl.content.importing.found import Found, Line
from crawl.content.importing.grid import field_of
from crawl.content.importing.shelf import Shelf
from crawl.content.tables import Document
from crawl.dice.expressions import parse_dice
from crawl.english import slug
from crawl.errors import SplinterError

DICE = (
    r"(?<![\w.#/-])\d{0,9}[dD](?:\d{1,6}|%)(?:(?:\s?\+\s?|-)(?:\d{0,4}[dD]\d{1,6}|\d{1,6})(?!\d))*"
    r"(?:\s?[x×*]\s?\d{1,9}(?:,\d{3})*)?(?![^\W_]|%)"
)
_LINK = r"!?\[\[(?P<note>[^\[\]#^|]*)#?(?P<anchor>[^\[\]|]*)(?:\|(?P<label>[^\[\]]*))?]]"
_ROLLED = re.compile(
    rf"(?P<asked>dice: ?(?P<count>\d{{1,4}})?(?:d(?=\[))?)?{_LINK}(?(asked)(?:\|(?P<column>\w+))?)"
    rf"|(?:dice: ?)?(?P<dice>{DICE})"
)
# Dice that the table is to roll later, in play.
_LATER_BEFORE = re.compile(r"\b(rolls?(?: an?)?|on an?|damage|dmg)[: ]+$", re.I)
_LATER_AFTER = re.compile(r"\)? (\w+ )?(damage|dmg)\b", re.I)


class Wording:
    """Gathers the tables that links lead to, as text tables."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.used: dict[Found, None] = {}  # in the order that they were met
        self._names: dict[tuple[Found, int | None], str] = {}

    def name(self, table: Found, column: int | None = None) -> str:
        """What braces call this table, or one column of it. The file's name keeps it clear of ours."""
        if (table, column) not in self._names:
            parts = [
                table.file.stem,
                "" if table.alone else table.title,
                "" if column is None else table.columns[column],
            ]
            name = f"your-{slug(' '.join(parts)) or 'table'}"
            taken = name in self._names.values()
            self._names[table, column] = f"{name}-{len(self._names)}" if taken else name
            self.used[table] = None
        return self._names[table, column]

    def text_tables(self) -> Document:
        """Every table that has been named, and every one that those lead to."""
        tables: Document = {}
        while len(tables) < len(self._names):
            for (table, column), name in list(self._names.items())[len(tables) :]:
                tables[name] = self._text_table(table, column)
        return tables

    def text(self, words: str, table: Found, line: Line) -> str:
        parts, done = [], 0
        for found in _ROLLED.finditer(words):
            rolled = self._dice(found, table, line) if found["dice"] else self._link(found, table, line)
            parts += [escaped(words[done : found.start()]), rolled]
            done = found.end()
        return "".join(parts) + escaped(words[done:])

    def only_link(self, table: Found, line: Line) -> Found | None:
        """The table that a row hands over to, if that is all that it does."""
        found = _ROLLED.fullmatch(" ".join(filter(None, line.cells)))
        plain = found and not (found["dice"] or found["count"] or found["column"])
        return self._target(found, table) if found and plain else None

    def row(self, table: Found, line: Line) -> str:
        """All its cells, under their headings, but for a description and a first that names the thing."""
        cells = [pair for pair in zip(table.columns, line.cells, strict=True) if pair[1]]
        fields = [field_of(heading) for heading, _ in cells]
        name_at = fields.index("name") if "name" in fields else 0
        words = [
            f"{heading}: {cell}" if heading and (index or name_at) and fields[index] != "text" else cell
            for index, (heading, cell) in enumerate(cells)
        ]
        return self.text("; ".join(words), table, line)

    def _text_table(self, table: Found, column: int | None) -> Document:
        rows: list[Document | str] = []
        for line in table.lines:
            text = self.row(table, line) if column is None else self.text(line.cells[column], table, line)
            if line.span:
                rows.append({"roll": span_text(line.span), "text": text})
            else:
                rows.append(text if line.weight == 1 else {"text": text, "weight": line.weight})
        return (
            ({"die": table.die} if table.die else {})
            | ({} if table.repeats else {"repeats": False})
            | {"rows": rows}
        )

    def _dice(self, found: re.Match[str], table: Found, line: Line) -> str:
        before, after = found.string[max(0, found.start() - 20) : found.start()], found.string[found.end() :]
        if not found[0].startswith("dice") and (_LATER_BEFORE.search(before) or _LATER_AFTER.match(after)):
            return found[0]
        try:
            parse_dice(dice := found["dice"].replace(",", ""))
        except SplinterError as error:
            table.warn(f"{line.named}: {error} It stays as text.")
            return found[0]
        return f"{{{dice}}}"

    def _target(self, link: re.Match[str], table: Found) -> Found | None:
        if not (link["anchor"] or link["asked"]):
            return None  # a mention of another note
        return self.shelf.linked(table, link["note"].strip(), link["anchor"].strip(), link["label"] or "")

    def _link(self, link: re.Match[str], table: Found, line: Line) -> str:
        target = self._target(link, table)
        if target is None:
            label = link["label"] or link["note"] or link["anchor"].lstrip("^?")
            if link["asked"] or link["anchor"].startswith("^"):
                table.warn(
                    f"{line.named} links to a table that cannot be found, so it stays as {label!r}. "
                    "Put that table's file in the same folder."
                )
            return escaped(label)
        headings = [slug(heading) for heading in target.columns]
        column = (
            headings.index(slug(link["column"]))
            if slug(link["column"] or "?") in filter(None, headings)
            else None
        )
        return f"{{{link['count'] + ' ' if link['count'] else ''}{self.name(target, column)}}}"
