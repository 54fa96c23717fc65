"""Lettering and ruling for every PDF. Sizes are in points, up from the foot of the page."""

import unicodedata
from functools import cache
from typing import Literal, NamedTuple, get_args
from xml.sax.saxutils import escape

import font_source_sans_pro
from reportlab import rl_config
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

Face = Literal["", "It", "Semibold", "Black"]

rl_config.useA85 = 0  # it makes a file a quarter larger, and is slow

PAPERS = {"letter": LETTER, "a4": A4}

INK = HexColor("#1c1b20")
FAINT = HexColor("#625f69")
RULE = HexColor("#c9c6ce")

_SMALLEST = 0.6  # of the size asked for: past this, a line is cut short rather than shrunk
_LONGEST = 300  # characters: more than any line can hold


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom


@cache
def _loaded(face: Face) -> TTFont:
    name = f"SourceSansPro{face}"
    loaded = TTFont(name, font_source_sans_pro.font_files_ttf[name])
    pdfmetrics.registerFont(loaded)
    return loaded


def font(face: Face = "") -> str:
    return str(_loaded(face).fontName)


def missing_letters(text: str) -> list[str]:
    """Those that the font cannot draw."""
    drawn = [_loaded(face).face.charToGlyph for face in get_args(Face)]
    letters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return [each for each in letters if not each.isspace() and any(ord(each) not in have for have in drawn)]


def styled(text: str, face: Face = "", colour: Color = INK) -> str:
    """Plain text as the markup of a reportlab paragraph."""
    plain = escape(unicodedata.normalize("NFC", text))
    return f'<font name="{font(face)}" color="#{colour.hexval()[2:]}">{plain}</font>'


class Pen:
    def __init__(self, canvas: Canvas, accent: Color) -> None:
        self.canvas = canvas
        self.accent = accent

    def tint(self, strength: float) -> Color:
        red, green, blue = (1 - strength * (1 - part) for part in self.accent.rgb())
        return Color(red, green, blue)

    def write(
        self,
        text: str,
        at: tuple[float, float],
        size: float,
        face: Face = "",
        colour: Color = INK,
        *,
        room: float = 1000,
        align: float = 0,
    ) -> float:
        """One line no wider than `room`, with the share `align` of it to the left. Gives its width."""
        text, name = unicodedata.normalize("NFC", text[:_LONGEST]), font(face)
        width = pdfmetrics.stringWidth(text, name, size)
        if width > room:
            size *= max(_SMALLEST, 0.99 * room / width)
        while (width := pdfmetrics.stringWidth(text, name, size)) > room and len(text) > 1:
            text = text[:-2].rstrip() + "…"
        self.canvas.setFont(name, size)
        self.canvas.setFillColor(colour)
        self.canvas.drawString(at[0] - align * width, at[1], text)
        return float(width)

    def rule(self, left: float, right: float, y: float, colour: Color = RULE, weight: float = 0.4) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(weight)
        self.canvas.line(left, y, right, y)

    def fill(self, box: Box, colour: Color) -> None:
        self.canvas.setFillColor(colour)
        self.canvas.rect(box.left, box.bottom, box.width, box.height, stroke=0, fill=1)

    def outline(self, box: Box, colour: Color = RULE, weight: float = 0.5) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(weight)
        self.canvas.rect(box.left, box.bottom, box.width, box.height)

    def heading(self, text: str, left: float, right: float, y: float, aside: str = "") -> None:
        """A title on a rule at `y`."""
        used = self.write(text.upper(), (left, y + 3), 8.5, "Black", self.accent)
        self.write(aside, (right - 3, y + 3), 7.5, "It", FAINT, room=right - left - used - 8, align=1)
        self.rule(left, right, y, self.accent, 0.9)
