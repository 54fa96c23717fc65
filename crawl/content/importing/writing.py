"""Writing tables and house rules as TOML for the GM to keep and edit."""

import re
from typing import Any

import tomlkit

from crawl.content.tables import TABLE_FORMAT, Document, Tables, section_files

_PREFACE = "# An entry that leaves out a number takes it from `splinter tables show rules.yours`.\n"


def as_toml(document: Document) -> str:
    tables = {
        name: table | {"rows": _rows(table["rows"])} for name, table in document.get("table", {}).items()
    }
    return _PREFACE + tomlkit.dumps(
        {"format": TABLE_FORMAT} | document | ({"table": tables} if tables else {})
    )


def rules_text(name: str, tables: Tables) -> str:
    """A section under `[rules.NAME]`. Ours keeps its comments."""
    if name in tables.own.get("rules", ()):
        return tomlkit.dumps({"rules": {name: tables.section(name)}})
    text = "\n".join(file.read_text("utf-8") for file in section_files(name))
    return f"[rules.{name}]\n" + re.sub(
        r"^(\[\[?)(?=[\w-]+(\.([\w-]+|\"[^\"]*\"))*]]?\s*(#.*)?$)", rf"\1rules.{name}.", text, flags=re.M
    )


def _rows(rows: list[Any]) -> Any:
    """One row on each line."""
    array = tomlkit.array()
    for row in rows:
        inline = tomlkit.inline_table()
        inline.update(row if isinstance(row, dict) else {})
        array.append(inline if isinstance(row, dict) else row)
    return array.multiline(multiline=True)
