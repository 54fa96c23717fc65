"""Writing Markdown in which a GM's own words stay words."""

import re
from collections.abc import Iterable, Sequence

from renderers.blocks import one_line

# Marks that count anywhere, then those that would start a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def heading(depth: int, text: str) -> str:
    return f"{'#' * depth} {escaped(text)}"


def bullet(label: str, text: str) -> str:
    """A list item with a bold label. Any further lines of the text become a list inside it."""
    first, *rest = text.split("\n")
    lines = [f"- **{escaped(label)}:** {escaped(first)}".rstrip()]
    return "\n".join(lines + [f"  - {escaped(line)}" for line in rest])


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Padded, so that it can be read as plain text too."""
    cells = [[escaped(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
