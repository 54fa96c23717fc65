"""The packet's pages: their running heads, numbers and bookmarks."""

from io import BytesIO

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from crawl.english import one_line
from renderers.map.options import MapOptions
from renderers.packet.columns import Column, draw_column
from renderers.packet.setting import Setter
from renderers.pen import FAINT, INK, PAPERS, Box, Pen
from renderers.pictures import picture_page

MARGIN = 30
GUTTER = 15
_HEAD = 15
_FOOT = 17  # the baseline of a page's last line
_CONTENTS = "contents"
_ACCENT = HexColor("#7a2430")


class Book:
    def __init__(self, title: str, options: MapOptions) -> None:
        self.title, self.options, self.size = one_line(title), options, PAPERS[options.paper]
        self._file = BytesIO()
        self.canvas = Canvas(self._file, self.size, invariant=True, lang="en-GB")
        self.canvas.setTitle(self.title)
        self.canvas.setCreator("splinter")
        self.canvas.showOutline()
        self.pen = Pen(self.canvas, INK if options.style == "ink" else _ACCENT)
        self.body = Box(MARGIN, MARGIN, self.size[0] - MARGIN, self.size[1] - MARGIN - _HEAD)
        self._marks = 0
        self._section = ""
        self._contents: dict[str, int] = {}

    def setter(self, size: float) -> Setter:
        """For one of two columns."""
        return Setter(self.pen, size, (self.body.width - GUTTER) / 2)

    def bookmark(self, name: str, top: float | None = None, *, inner: bool = False) -> None:
        self._marks += 1
        if not inner:
            self._contents.setdefault(name.partition(":")[0], self.canvas.getPageNumber())
        key = f"mark{self._marks}"
        self.canvas.bookmarkPage(key, "XYZ", top=top and top + 4)
        self.canvas.addOutlineEntry(one_line(name), key, int(inner), closed=True)

    def head(self, words: str) -> None:
        left, _, right, top = self.body
        base, room = top + _HEAD - 7, self.body.width / 2 - 20
        self.pen.write(self.title, (left, base), 8, "It", FAINT, room=room)
        used = self.pen.write(str(self.canvas.getPageNumber()), (right, base), 10, "Black", align=1)
        self.pen.write(words, (right - used - 8, base), 8, "Semibold", self.pen.accent, room=room, align=1)

    def number(self, page: Box) -> None:
        """At the foot of a page that has a heading of its own."""
        self.pen.write(str(self.canvas.getPageNumber()), (page.right - 24, _FOOT), 10, "Black", align=1)

    def contents(self) -> None:
        """Along the foot of this page. They are written last, when the pages are known."""
        self.canvas.doForm(_CONTENTS)

    def turn(self) -> None:
        self.canvas.showPage()
        self.canvas.setPageSize(self.size)

    def pictures(self, name: str, pngs: list[bytes], dpi: int) -> None:
        for place, png in enumerate(pngs):
            self.number(picture_page(self.canvas, png, dpi))
            if not place:
                self.bookmark(name)
            self.turn()

    def columns(self, columns: list[Column]) -> None:
        """Two to a page, under a head that says what is on it."""
        for first in range(0, len(columns), 2):
            shown: dict[str, list[str]] = {}
            for side, column in enumerate(columns[first : first + 2]):
                left = self.body.left + side * (self.body.width + GUTTER) / 2
                for entry, top in draw_column(column, left, self.body.top, self.body.height):
                    if entry.section:
                        self._section = entry.section
                        self.bookmark(entry.section, top)
                    numbers = shown.setdefault(self._section, [])
                    if entry.name:
                        self.bookmark(entry.name, top, inner=True)
                        numbers += filter(str.isdigit, entry.name.split(".")[:1])
            self.head("  ·  ".join(_span(section, numbers) for section, numbers in shown.items()))
            self.turn()

    def finish(self) -> bytes:
        self.canvas.beginForm(_CONTENTS)
        line = "  ·  ".join(f"{name} {page}" for name, page in self._contents.items() if page > 1)
        self.pen.write(
            f"Pages: {line}", (24, _FOOT), 7.5, "Semibold", self.pen.accent, room=self.body.width - 12
        )
        self.canvas.endForm()
        self.canvas.save()
        return self._file.getvalue()


def _span(section: str, numbers: list[str]) -> str:
    """`Rooms 4–9`, or `Room 4`."""
    section = section.removesuffix("s") if len(numbers) == 1 else section
    return f"{section} {'–'.join(dict.fromkeys(numbers[:1] + numbers[-1:]))}".strip()
