"""Plain lists: a result on each line, with or without its numbers."""

import re
from pathlib import Path

from crawl.content.importing.found import Found, Line
from crawl.content.importing.places import place_named_by
from crawl.content.importing.spans import SPAN, die_in, looks_numbered, read_span
from crawl.english import slug

_NUMBERED = re.compile(rf"\(?({SPAN})(\s*[.):|]+(?!\d)\s*|\t\s*|\s+[-–—]\s+|\s+)(?=\S)(.*)", re.I)
_BULLET = re.compile(r"[-*+•·‣–—]\s+(\[[ xX]]\s+)?")
_RULE = re.compile(r"[-=_*~\s]{3,}")


def read_list(text: str, path: Path) -> list[Found]:
    """A heading, or a line such as `d6 Smells` above numbered rows, begins a new table."""
    rows = [row.strip() for row in text.split("\n")]
    groups: list[tuple[list[str], list[Line]]] = [([], [])]
    for index, row in enumerate(rows):
        if not row or _RULE.fullmatch(row) or row.startswith("//"):
            continue
        if not _is_heading(row, rows[index + 1 : index + 4], opens=not (index and rows[index - 1])):
            groups[-1][1].append(Line(f"line {index + 1}", [row]))
        elif groups[-1][1]:
            groups.append(([row], []))
        else:
            groups[-1][0].append(row)
    tables = []
    for headings, lines in groups:
        die = die_in(headings[0]) if headings else ""
        titles = [re.sub(r"^#+\s*|^\d*d(\d+|%)\s+|:$", "", heading, flags=re.I) for heading in headings]
        tables.append(Found(path, titles[0] if titles else path.stem, die=die, anchors=titles[1:]))
        fill_list(tables[-1], lines)
        if not headings:
            _take_title(tables[-1], rows)
    return tables


def _take_title(table: Found, rows: list[str]) -> None:
    """An unmarked first line is a title if it stands apart, counts the rest or only names the list."""
    if len(table.lines) < 3 or table.lines[0].span:
        return
    first, layout = table.lines[0], "\n".join(rows).strip().split("\n")
    words = first.cells[0]
    apart = not layout[1] and all(layout[2:])
    counts = words.lower().startswith(f"d{len(table.lines) - 1} ")
    bare = re.sub("^(my|our|list-of)-|-(list|table)$", "", slug(words))
    names = slug(words) == slug(table.file.stem) or ("-" not in bare and place_named_by(bare))
    if apart or counts or names:
        table.warn(f"{first.named} is read as the title.")
        table.title = words
        del table.lines[0]


def fill_list(table: Found, lines: list[Line]) -> None:
    """Each line has one cell, which may begin with a bullet or its range."""
    for line in lines:
        line.cells = [
            line.cells[0][bullet.end() :] if (bullet := _BULLET.match(line.cells[0])) else line.cells[0]
        ]
    table.columns = [""]
    numbered = [_NUMBERED.fullmatch(line.cells[0]) for line in lines]
    if not _are_rolls([found for found in numbered if found], len(lines), table.die):
        table.lines = [Line(line.place, [" ".join(line.cells[0].split())]) for line in lines]
        return
    for line, found in zip(lines, numbered, strict=True):
        if found:
            table.lines.append(Line(line.place, [" ".join(found[3].split())], read_span(found[1])))
        elif read_span(line.cells[0]):
            table.warn(f"{line.named} has no result, and is left out.")
        elif table.lines:
            table.warn(f"{line.named} has no number, so it is read as the end of the row above.")
            table.lines[-1].cells[0] += f" {line.cells[0]}"
        else:
            table.warn(f"{line.named} has no number, so it is read as a title.")
            table.anchors.append(line.cells[0])
            table.die = table.die or die_in(line.cells[0])
    if len(table.lines) > 1 and len({line.span for line in table.lines}) == 1:  # 1. 1. 1.
        table.lines = [Line(line.place, line.cells) for line in table.lines]


def _are_rolls(numbered: list[re.Match[str]], rows: int, die: str) -> bool:
    """`3 silver spoons` begins with a quantity, and `3. Silver spoons` with a roll."""
    if 2 * len(numbered) < rows or not numbered:
        return False
    spans = [span for found in numbered if (span := read_span(found[1]))]
    marked = all(found[2] != " " for found in numbered)
    return len(spans) == len(numbered) and (marked or bool(die) or looks_numbered(spans))


def _is_heading(row: str, below: list[str], *, opens: bool) -> bool:
    if re.match(r"#+\s|##", row) or (
        opens and below and _RULE.fullmatch(below[0]) and not _NUMBERED.match(row)
    ):
        return True
    if _NUMBERED.fullmatch(row) or _BULLET.match(row):
        return False
    following = next((each for each in below if each and not each.startswith("#")), "")
    first = _NUMBERED.fullmatch(following)
    counts_up = bool(first and re.match(r"0*[12]\b|11\b", first[1]) and (die_in(row) or first[2] != " "))
    alone = bool(re.fullmatch(r"\d*d(\d+|%)", row, re.I))
    return opens and (row.endswith(":") or alone or counts_up or bool(_BULLET.match(following)))
