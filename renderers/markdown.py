"""Writing Markdown in which a GM's own words stay words."""

import re
from collections.abc import Iterable, Sequence

from crawl.english import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_OPENING = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")  # just before the mark that would start a list or a rule


def escaped(text: str) -> str:
    """Text that is safe to start a line with."""
    return _OPENING.sub(r"\1\\", _inline(text))


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def heading(depth: int, text: str) -> str:
    return f"{'#' * depth} {_inline(text)}"


def bullet(label: str, text: str) -> str:
    """A list item with a bold label. Any further lines of the text become a list inside it."""
    first, *rest = text.split("\n")
    lines = [f"- **{_inline(label)}:** {_inline(first)}".rstrip()]
    return "\n".join(lines + [f"  - {escaped(line)}" for line in rest])


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Padded, so that it can be read as plain text too."""
    cells = [[_inline(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
