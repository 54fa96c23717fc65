"""How the pages of a split floor find one another."""

from PIL import ImageDraw

from renderers.map.canvas import Canvas, Stroke
from renderers.map.geometry import Box, arc
from renderers.map.inks import DARK, GREY, INK, WHITE
from renderers.map.layout import GUTTER, OVERLAP
from renderers.map.lettering import Words


def draw_index(overview: Canvas, parts: dict[int, Box], square: float) -> None:
    """Outline and number each part on the overview, where a square is `square` points."""
    pen = ImageDraw.Draw(overview.tone)
    for number, (left, top, right, bottom) in parts.items():
        inset = OVERLAP / 2
        corners = overview.pixel((left + inset, top + inset)), overview.pixel((right - inset, bottom - inset))
        pen.rectangle(corners, outline=DARK, width=max(1, round(0.5 * overview.scale / square)))
        x, y = (left + right) / 2, (top + bottom) / 2
        radius = min(13 / square, (bottom - top) / 5)
        overview.draw([Stroke(arc(x, y, radius), WHITE, INK, radius / 12)])
        Words(str(number), radius * 1.2, "Bold").squeezed(radius * 1.6).write(overview, (x, y), 0.5)


def draw_continuations(
    paper: Canvas, frame: tuple[float, float, float, float], window: Box, parts: dict[int, Box]
) -> None:
    """Frame one part, and say on each side which page goes on from it."""
    left, top, right, bottom = frame
    corners = paper.pixel((left, top)), paper.pixel((right, bottom))
    ImageDraw.Draw(paper.tone).rectangle(corners, outline=GREY, width=max(1, round(paper.scale / 2)))
    pages = {part[:2]: number for number, part in parts.items()}
    x, y, out = (left + right) / 2, (top + bottom) / 2, GUTTER / 2
    sides = [
        (0, -1, (x, top - out), "▲ page {}"),
        (0, 1, (x, bottom + out), "▼ page {}"),
        (-1, 0, (left - out - 1, y), "◀\npage\n{}"),
        (1, 0, (right + out + 1, y), "▶\npage\n{}"),
    ]
    for dx, dy, at, text in sides:
        beyond = window.left + dx * (window.width - OVERLAP), window.top + dy * (window.height - OVERLAP)
        if beyond in pages:
            for row, line in enumerate(text.format(pages[beyond]).splitlines()):
                Words(line, 8, "Bold").write(paper, (at[0], at[1] + row * 9), 0.5)
