"""CSV and TSV, with commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from crawl.content.importing.found import Found, Line
from crawl.content.importing.grid import fill
from crawl.content.importing.spans import die_in
from crawl.errors import SplinterError

_DELIMITERS = "\t;|,"  # a comma is the likeliest to be only punctuation, so it loses a tie


def read_delimited(text: str, path: Path) -> list[Found]:
    declared = re.match(r'"?sep=([\t;|,])"?\n', text)
    text = text[declared.end() - 1 :] if declared else text
    try:
        readings = {mark: _lines(text, mark) for mark in (declared[1] if declared else _DELIMITERS)}
    except csv.Error as error:
        raise SplinterError(
            f"{path} cannot be read as CSV: {error}. Look for a quote that is never closed."
        ) from error
    mark = max(readings, key=lambda mark: _evenness(readings[mark]))
    if not _evenness(readings[mark]):
        mark = "," if "," in readings else mark
    table, lines = Found(path, path.stem), readings[mark]
    width = _usual_width(lines) if _evenness(lines) else 1
    # A title or a comment above the headings fills only one cell.
    while any(sum(map(bool, line.cells)) > 1 for line in lines[1:9]) and width > 1 and _is_title(lines[0]):
        title = next(filter(None, lines.pop(0).cells))
        table.anchors.append(title)
        table.die = table.die or die_in(title)
    for line in lines:
        if "\n" in "".join(line.cells) and any(cell.count(mark) > 1 and "\n" in cell for cell in line.cells):
            table.warn(
                f"{line.named} has a quote that runs on over the next lines, which are read as part of it."
            )
        if any(line.cells[width:]):
            if width > 1:
                table.warn(f"{line.named} has more cells than the others. The extra ones join its last cell.")
            line.cells[width - 1 :] = [f"{mark} ".join(filter(None, line.cells[width - 1 :]))]
        line.cells = [" ".join(cell.split()) for cell in line.cells[:width]]
    fill(table, lines)
    return [table]


def _lines(text: str, mark: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    rows = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
    return [Line(f"line {number}", cells) for number, cells in rows if any(cells) and not _is_rule(cells)]


def _is_rule(cells: list[str]) -> bool:
    return bool(re.fullmatch(r"[-=:+]{3,}|#\s\D.*", "".join(cells))) and cells[0] != "#"


def _is_title(line: Line) -> bool:
    return sum(map(bool, line.cells)) == 1 and not line.cells[0].isdigit() and line.cells[1:2] in ([], [""])


def _usual_width(lines: list[Line]) -> int:
    """That of the first row that is split at all, unless most rows are wider."""
    widths = [len(line.cells) for line in lines if len(line.cells) > 1]
    return max(widths[0], Counter(widths).most_common(1)[0][0])


def _evenness(lines: list[Line]) -> float:
    """How well a delimiter splits the rows: 0 if it leaves half of them whole."""
    widths = [len(line.cells) for line in lines if len(line.cells) > 1]
    if 2 * len(widths) <= len(lines):
        return 0
    return (len(widths) + Counter(widths).most_common(1)[0][1]) / len(lines)
