"""A character on one printable page."""

from io import BytesIO
from math import ceil

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from crawl.dice.pools import PLAIN_TARGET
from crawl.english import capital, one_line
from renderers.pen import FAINT, INK, PAPERS, Box, Pen, font, styled
from renderers.sheet_facts import STUN_NOTE, Cell, Row, SheetFacts

ACCENTS = {
    "aventine": "#27508f",
    "asilos": "#4c5a48",
    "mnemonic": "#8a5a14",
    "needlekin": "#97262c",
    "tzaetzi": "#1c6b55",
    "wyndlass": "#2d6a80",
    "vryx": "#66308a",
}

MARGIN = 34
GAP = 16
SHAPES_SHARE = 0.585  # of the page's width
HEADING = 20  # the height of one, with the space above it
MOST_ATTACKS = 10
LONGEST_NOTE = 520  # characters
TRACK_LENGTH = 40  # boxes in a row
MOST_TRACK_ROWS = 3

REMINDER = (
    f"A die succeeds on {PLAIN_TARGET}+. An attack hits with as many successes as the target's EF, "
    "or if every die succeeds; each spare success adds 1d6. "
    "A shift never raises LP or TP, but trims them to the new limit."
)
_ASIDES = {
    "Attacks": f"damage and dice; {STUN_NOTE}",
    "Powers": "cost and dice",
    "Skills": "faint ones are untrained",
}


def sheet_pdf(facts: SheetFacts, paper: str) -> bytes:
    width, height = PAPERS[paper]
    file = BytesIO()
    canvas = Canvas(file, (width, height), invariant=True)
    canvas.setTitle(f"{one_line(facts.player.name)}: a Splinter character")
    pen = Pen(canvas, HexColor(ACCENTS[facts.bloodline]))
    page = Box(MARGIN, MARGIN, width - MARGIN, height - MARGIN)
    pen.write(REMINDER, (page.left, page.bottom - 4), 7, "It", FAINT, room=page.width)
    body = page._replace(top=_masthead(pen, facts, page), bottom=_tracks(pen, facts, page))
    divide = body.left + SHAPES_SHARE * body.width
    _shapes(pen, facts, body._replace(right=divide))
    _side(pen, facts, body._replace(left=divide + GAP))
    canvas.save()
    return file.getvalue()


def _masthead(pen: Pen, facts: SheetFacts, page: Box) -> float:
    """The two names. Gives the height at which the rest begins."""
    top, divide = page.top, page.left + SHAPES_SHARE * page.width
    pen.fill(Box(page.left, top - 50, page.left + 5, top), pen.accent)
    left, room = page.left + 13, divide - page.left - 13
    pen.write("SPLINTER AVATAR", (left, top - 7), 7.5, "Black", pen.accent)
    pen.write(one_line(facts.avatar.name), (left, top - 33), 28, "Black", room=room)
    pen.write(facts.allegiance(), (left, top - 48), 8.5, "It", FAINT, room=room)
    left, room = divide + GAP, page.right - divide - GAP
    title = f"{'veteran ' * facts.sheet.veteran}{facts.player.origin} player"
    pen.write(title.upper(), (left, top - 7), 7.5, "Black", pen.accent)
    pen.write(one_line(facts.player.name), (left, top - 33), 20, "Semibold", room=room)
    pen.write(facts.earthside_line(), (left, top - 48), 8.5, "It", FAINT, room=room)
    return top - 58


def _shapes(pen: Pen, facts: SheetFacts, box: Box) -> None:
    tables = facts.shape_tables()
    if "Attacks" in tables:  # the made weapons come first, and the gear lists any that are cut
        tables["Attacks"] = tables["Attacks"][-MOST_ATTACKS:]
    column = box.width * 0.245
    starts = [box.right - column * place for place in (3, 2, 1)]
    y = box.top - 17
    for start, profile, strength in zip(starts, facts.profiles, (0.04, 0.09, 0.14), strict=True):
        pen.fill(Box(start + 1, box.bottom, start + column, y), pen.tint(strength))
        pen.fill(Box(start + 1, y, start + column, box.top), pen.accent)
        pen.write(profile.shape_name, (start + 6, y + 5), 10.5, "Black", white, room=column - 9)
    pitch = (y - box.bottom - HEADING * (len(tables) - 1)) / sum(len(rows) for rows in tables.values())
    y += HEADING  # the first heading stands beside the shapes' names
    for title, rows in tables.items():
        y -= HEADING
        pen.heading(title, box.left, box.right, y, _ASIDES.get(title, ""))
        for row in rows:
            y -= pitch
            _row(pen, row, [box.left, *(start + 6 for start in starts), box.right + 4], y, pitch)
            pen.rule(box.left, box.right, y, weight=0.25)


def _row(pen: Pen, row: Row, edges: list[float], y: float, pitch: float) -> None:
    size = min(9.5, 0.74 * pitch)
    baseline = y + (pitch - 0.64 * size) / 2
    for cell, left, right in zip((row.label, *row.cells), edges, edges[1:], strict=False):
        main, aside = cell if any(cell) else Cell(aside="–")
        room = right - left - 7
        used = pen.write(main, (left, baseline), size, "Semibold", room=room * (0.72 if aside else 1))
        used = max(used + 3, 15) if main else 0
        pen.write(aside, (left + used, baseline), size * 0.88, "", FAINT, room=room - used)


def _side(pen: Pen, facts: SheetFacts, box: Box) -> None:
    """The Player, the Harmonics and the gear, in the largest type that fits; then lines to write on."""
    y = _attributes(pen, facts, box)
    sections = _sections(pen, facts)
    size = 9.0
    while _height(blocks := _set(sections, size, box.width)) > y - box.bottom and size > 3:
        size -= 0.2
    for title, paragraphs in blocks.items():
        if title:
            y -= HEADING
            pen.heading(title, box.left, box.right, y)
        for paragraph in paragraphs:
            y -= paragraph.height + paragraph.style.spaceBefore
            paragraph.drawOn(pen.canvas, box.left, y)
    for line in range(int((y - box.bottom) / 15)):
        pen.rule(box.left, box.right, box.bottom + 15 * line)


def _attributes(pen: Pen, facts: SheetFacts, box: Box) -> float:
    attributes = facts.attributes()
    width = (box.width + 3) / len(attributes)
    for place, (name, score, bonus) in enumerate(attributes):
        left = box.left + place * width
        middle = left + (width - 3) / 2
        pen.fill(Box(left, box.top - 34, left + width - 3, box.top), pen.tint(0.09))
        pen.write(name.upper(), (middle, box.top - 10), 6.5, "Black", pen.accent, align=0.5)
        pen.write(str(score), (middle + 1, box.top - 28), 17, "Semibold", align=1)
        pen.write(f"+{bonus}", (middle + 4, box.top - 28), 9, "", FAINT)
    return box.top - 36


def _sections(pen: Pen, facts: SheetFacts) -> dict[str, list[str]]:
    harmonics = []
    for title, level, paragraphs in facts.harmonics:
        lead, before = styled(f"{title} {level}", "Black") + "<br/>", ""
        for name, terms, text in paragraphs:
            named = styled(f"{name}. ", "Semibold") if name else ""
            cost = styled(f"{capital(terms)}. ", "It", pen.accent) if terms != before else ""
            harmonics.append(lead + named + (cost or styled("Likewise. ", "It", pen.accent)) + styled(text))
            lead, before = "", terms
    return {
        "": _notes(facts.player_notes()),
        "Harmonics": harmonics or [styled("None.")],
        "Porting in": _notes(facts.porting_notes()),
        "Gear and loot": _notes({f"{facts.load:g} stone": facts.gear_line()}),
    }


def _notes(notes: dict[str, str]) -> list[str]:
    return [
        styled(f"{label}: ", "Semibold") + styled(text[:LONGEST_NOTE] + "…" * (len(text) > LONGEST_NOTE))
        for label, text in notes.items()
    ]


def _set(sections: dict[str, list[str]], size: float, width: float) -> dict[str, list[Paragraph]]:
    style = ParagraphStyle(
        "side", fontName=font(), fontSize=size, leading=size * 1.17, spaceBefore=size * 0.3
    )
    blocks = {title: [Paragraph(text, style) for text in texts] for title, texts in sections.items()}
    for paragraphs in blocks.values():
        for paragraph in paragraphs:
            paragraph.wrap(width, 0)
    return blocks


def _height(blocks: dict[str, list[Paragraph]]) -> float:
    text = sum(each.height + each.style.spaceBefore for paragraphs in blocks.values() for each in paragraphs)
    return float(text + HEADING * (len(blocks) - 1) + 32)  # and two lines for loot


def _tracks(pen: Pen, facts: SheetFacts, page: Box) -> float:
    """Boxes to cross off, along the foot of the page. Gives the height at which they end."""
    y = page.bottom + 8
    for title, limits in (
        ("Tuning Points", [profile.tp for profile in facts.profiles]),
        ("Life Points", [profile.lp for profile in facts.profiles]),
    ):
        y = _track(pen, page._replace(bottom=y), limits)
        named = ", ".join(
            f"{each.shape_name} {most}" for each, most in zip(facts.profiles, limits, strict=True)
        )
        pen.heading(title, page.left, page.right, y + 3, f"at most: {named}")
        y += HEADING + 1
    return y


def _track(pen: Pen, box: Box, limits: list[int]) -> float:
    side = box.width / TRACK_LENGTH
    step = max(1, ceil(max(limits) / (TRACK_LENGTH * MOST_TRACK_ROWS)))
    numbers = range(step, max(limits) + step, step)
    top = box.bottom + side * max(1, ceil(len(numbers) / TRACK_LENGTH))
    for place, number in enumerate(numbers):
        row, column = divmod(place, TRACK_LENGTH)
        left, upper = box.left + column * side, top - row * side
        square = Box(left + 0.6, upper - side + 0.6, left + side - 0.6, upper - 0.6)
        limit = number in limits
        if number > min(limits):  # not every shape has these
            pen.fill(square, pen.tint(0.12))
        pen.outline(square, *((pen.accent, 1.1) if limit else ()))
        at = (left + side / 2, upper - side / 2 - 2.1)
        pen.write(str(number), at, 6.5, "Black" if limit else "", INK if limit else FAINT, align=0.5)
    return top
