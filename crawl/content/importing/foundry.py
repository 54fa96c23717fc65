"""Foundry VTT's RollTable exports, from version 0.5 to 13: one table, a list of them, or one on each line."""

import html
import json
import re
from pathlib import Path
from typing import Any

import msgspec

from crawl.content.importing.found import Found, Line
from crawl.content.importing.markup import printable, without_html
from crawl.content.tables import convert
from crawl.errors import SplinterError

_LINK = re.compile(r"@(\w+)\[([^\[\]]*)](?:\{([^{}]*)})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+\s+)?([^\[\]#]*)(?:#[^\[\]]*)?]](?:\{[^{}]*})?")


class Result(msgspec.Struct, rename="camel"):
    range: list[int | None] = []
    weight: float | None = 1
    text: str | None = None  # until version 12
    name: str | None = None
    description: str | None = None
    collection: str | None = None  # until version 9
    result_id: str | None = None
    document_collection: str | None = None  # versions 10 to 12
    document_id: str | None = None
    document_uuid: str | None = None  # from version 13


class RollTable(msgspec.Struct):
    results: list[Result]
    name: str = ""
    formula: str | None = None
    replacement: bool = True
    id: str | None = msgspec.field(default=None, name="_id")
    flags: Any = None
    stats: Any = msgspec.field(default=None, name="_stats")


def read_foundry(text: str, path: Path) -> list[Found]:
    documents = _documents(text, path)
    if documents and all(isinstance(each, str) for each in documents):
        lines = [
            Line(f"item {number}", [" ".join(printable(each).split())])
            for number, each in enumerate(documents, 1)
        ]
        return [Found(path, path.stem, [line for line in lines if line.cells[0]], [""])]
    if not documents or not all(isinstance(each, dict) and "results" in each for each in documents):
        raise SplinterError(
            f"{path} is not a Foundry roll table. In Foundry, right-click the table and choose Export Data."
        )
    return [_table(convert(document, RollTable, path), path) for document in documents]


def _documents(text: str, path: Path) -> list[Any]:
    try:
        several = re.search(r"}\s*\n\{", text) and all(row[:1] in ("{", "") for row in text.split("\n"))
        data = [json.loads(row) for row in text.split("\n") if row] if several else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SplinterError(f"{path} is not valid JSON: {error}.") from error
    if isinstance(data, dict) and "results" not in data:  # an exported compendium
        data = data.get("items") or data.get("entries") or data.get("tables")
    return data if isinstance(data, list) else [data]


def _table(source: RollTable, path: Path) -> Found:
    # An export drops the table's own id, but may keep it as the end of where it came from.
    exported = re.findall(r"RollTable\.(\w+)", json.dumps([source.flags, source.stats]))
    formula = re.sub(r"\s", "", source.formula or "").lower()
    table = Found(
        path,
        _plain(source.name) or path.stem,
        columns=[""],
        die="d66" if re.fullmatch(r"\(?(1?d6\*10|10\*1?d6)\)?\+1?d6", formula) else formula,
        anchors=[f"^{each}" for each in (source.id, *exported) if each],
        repeats=source.replacement,
    )
    ranged = any(_is_ranged(result) for result in source.results)
    for number, result in enumerate(source.results, 1):
        line = Line(f"result {number}", [_text(result)], weight=1 if ranged else _weight(result))
        if ranged and _is_ranged(result):
            line.span = (result.range[0] or 0, result.range[1] or 0)
        if not line.cells[0] or (ranged and not line.span):
            table.warn(f"{line.named} has no {'range' if line.cells[0] else 'text'}, and is left out.")
        else:
            table.lines.append(line)
    return table


def _is_ranged(result: Result) -> bool:
    return len(result.range) == 2 and all(end is not None and abs(end) < 10**7 for end in result.range)


def _weight(result: Result) -> float:
    return result.weight if result.weight is not None and 0 <= result.weight <= 1_000_000 else 1


def _text(result: Result) -> str:
    name, words = _plain(result.name or ""), _plain(result.description or result.text or "")
    uuid = result.document_uuid or ""
    collection = result.document_collection or result.collection or ""
    target = uuid.rpartition(".")[2] or result.document_id or result.result_id
    if target and "RollTable" in (collection, *uuid.split(".")):
        return _link(target, name or words)
    if target and "." in collection:  # a compendium, which does not say what it holds
        return f"[[#?{target}|{re.sub(r'[][]', '', name or words)}]]"
    return ": ".join(dict.fromkeys(filter(None, (name, words))))


def _link(target: str, label: str) -> str:
    return f"[[#^{target}|{re.sub(r'[][]', '', label)}]]"


def _plain(text: str) -> str:
    def linked(found: re.Match[str]) -> str:
        kind, address, label = found[1], found[2], found[3] or found[2].rpartition(".")[2]
        return (
            _link(address.rpartition(".")[2], label) if "RollTable" in (kind, *address.split(".")) else label
        )

    # JSON can spell half of a character, which nothing could print.
    text = html.unescape(without_html(text.encode(errors="replace").decode()))
    text = " ".join(printable(text).split())
    return _LINK.sub(linked, _INLINE_ROLL.sub(r"\1", text)).strip()
