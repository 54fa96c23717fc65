"""A table as it was found in a file, whatever the file's form."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from crawl.content.faces import Span, chances, span_text

Warn = Callable[[str], None]


@dataclass
class Line:
    """One row. Links in its cells are written `[[Note#^id|label]]`, whatever the file's own way."""

    place: str  # "line 7"
    cells: list[str]
    span: Span | None = None
    weight: float = 1

    @property
    def named(self) -> str:
        text = next(filter(None, self.cells), "")
        words = f'"{text[:37]}..."' if len(text) > 40 else f'"{text}"'
        return f"{self.place} ({span_text(self.span)} {words})" if self.span else f"{self.place} ({words})"


@dataclass(eq=False)
class Found:
    file: Path
    title: str
    lines: list[Line] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # headings, if it has them
    die: str = ""  # none for a list or a table of weights
    anchors: list[str] = field(default_factory=list)  # other names that links may know it by
    repeats: bool = True
    aside: bool = False  # a price list or the like, in a note that also has tables to roll on
    alone: bool = True  # the only table in its file
    warnings: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.file.name if self.alone else f"{self.file.name}, {self.title}"

    def chances(self) -> list[float]:
        if self.die:
            return chances(self.die, [line.span for line in self.lines if line.span])
        return [line.weight for line in self.lines]

    def origin(self, index: int) -> str:
        """Where a row is, and the roll that gives it."""
        span = self.lines[index].span
        if span:
            return f"{self.label}, roll {span_text(span)} on {self.die}"
        return f"{self.label}, roll {index + 1} of {len(self.lines)}"

    def warn(self, words: str) -> None:
        if words not in self.warnings[-50:]:
            self.warnings.append(words)
