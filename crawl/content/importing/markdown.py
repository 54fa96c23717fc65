"""Markdown notes: their tables and lists, named by the headings above them."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from crawl.content.importing.found import Found, Line
from crawl.content.importing.grid import fill
from crawl.content.importing.lists import fill_list, read_list
from crawl.content.importing.markup import without_html
from crawl.content.importing.spans import die_in

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=\w[^\n]*:).*?\n(---|\.\.\.)[ \t]*$", re.S | re.M)
_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)$")
_BAR = re.compile(r"(?<!\\)\|")


def read_markdown(text: str, path: Path) -> list[Found]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    # Neither the bar of a link nor the star of 2d6*10 is markup.
    text = re.sub(r"\[\[[^\[\]\n]*]]", lambda link: _BAR.sub(r"\\|", link[0]), text)
    text = re.sub(r"(d\d+)\*(?=\d)", r"\1x", text)
    root = Node(MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text))
    rows = text.split("\n")
    tables: list[Found] = []
    lists: list[Found] = []
    title, above, last = path.stem, "", None
    for node in _blocks(root):
        if node.type == "table" or node.type.endswith("_list"):
            last = Found(
                path, title, die=die_in(title) or die_in(above), anchors=[above] * (0 < len(above) < 60)
            )
            (tables if node.type == "table" else lists).append(last)
            _fill_table(last, node, rows) if node.type == "table" else _fill_list(last, node)
            above = ""
        elif node.type == "heading":
            title, above, last = _words(node) or title, "", None
        elif node.type == "paragraph":
            above = _words(node)
            if last and _BLOCK_ID.match(above):
                last.anchors.append(above)
    for table in tables:
        table.aside = not _is_rolled(table) and any(map(_is_rolled, tables))
    for each in lists:
        each.aside = bool(tables) and not (die_in(each.title) or _has_id(each))
    return tables + lists or read_list(text, path)


def _is_rolled(table: Found) -> bool:
    return _has_id(table) or any(line.span or line.weight != 1 for line in table.lines)


def _has_id(table: Found) -> bool:
    return any(anchor.startswith("^") for anchor in table.anchors)


def _blocks(parent: Node) -> Iterator[Node]:
    for node in parent.children:
        yield from _blocks(node) if node.type == "blockquote" else [node]


def _fill_table(table: Found, node: Node, rows: list[str]) -> None:
    lines = []
    for row in (row for section in node.children for row in section.children):
        number = row.map[0] if row.map else 0
        line = Line(f"line {number + 1}", [_words(cell) for cell in row.children])
        if _BLOCK_ID.match(line.cells[0]) and not any(line.cells[1:]):
            table.anchors.append(line.cells[0])
            continue
        # The parser drops any cell beyond the last column.
        written = _BAR.split(rows[number].lstrip("> \t").removeprefix("|"))
        if extra := [cell.strip() for cell in written[len(line.cells) :] if cell.strip()]:
            table.warn(f"{line.place} has more cells than the table has columns. They join its last cell.")
            line.cells[-1] = " | ".join([line.cells[-1], *extra])
        lines.append(line)
    fill(table, lines, headed=bool(lines) and (any(lines[0].cells) or _is_bold(node)))


def _is_bold(table: Node) -> bool:
    """Whether the first row of the body is all bold, as headings are when the real ones are blank."""
    cells = [cell for body in table.children[1:] for cell in body.children[0].children if _words(cell)]
    return all(any(node.type == "strong" for node in cell.walk()) for cell in cells)


def _fill_list(table: Found, node: Node) -> None:
    lines = []
    for item in node.children:
        words = _words(item)
        if block_id := _BLOCK_ID.search(words):
            table.anchors.append(f"^{block_id[1]}")
            words = words[: block_id.start()]
        if words:
            lines.append(
                Line(
                    f"line {item.map[0] + 1 if item.map else 0}", [f"{item.info}. " * bool(item.info) + words]
                )
            )
    fill_list(table, lines)


def _words(parent: Node) -> str:
    """The text without its emphasis, link addresses or tags."""
    parts = []
    for node in parent.walk():
        if node.type in ("text", "code_inline", "html_inline"):
            parts.append(node.content)
        elif node.type in ("softbreak", "hardbreak", "inline"):
            parts.append(" ")
    return without_html("".join(parts)).replace("\\|", "|")
