"""Rows and columns, from a spreadsheet or a note: finding the headings, the roll and the chances."""

import re

from crawl.content.importing.found import Found, Line
from crawl.content.importing.spans import die_in, looks_numbered, read_span
from crawl.english import slug

# The headings that each field is known by.
_HEADINGS = {
    "roll": "roll rolls range die dice no nr num id index",
    "from": "from min low start",
    "to": "to max high end",
    "chance": "chance chances odds probability percent percentage frequency weighting",
    "weight": "weight",
    "name": "name names item items result results entry treasure loot creature monster encounter trap room "
    "title thing object",
    "text": "text description desc details detail notes note",
    "gp": "gp value price cost worth gold",
    "stone": "stone stones st encumbrance mass",
    "count": "count number quantity qty number-appearing no-appearing appearing",
    "lp": "lp hp life life-points hit-points",
    "damage": "damage dmg",
    "armour": "armour armor",
    "tech": "tech tech-level tl",
    "danger": "danger",
    "want": "want wants",
    "tactic": "tactic tactics",
    "tell": "tell warning",
    "effect": "effect",
    "way_round": "way-round way-around disarm",
    "difficulty": "difficulty",
    "plural": "plural",
}
_FIELDS = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_AMOUNTS = ("chance", "weight", "gp", "stone", "lp", "armour", "tech", "danger", "difficulty", "damage")
# Of other games' stat blocks, where they often run 1, 2, 3 as a roll does.
_NEVER_ROLLED = (
    "cr",
    "challenge",
    "challenge-rating",
    "ac",
    "armor-class",
    "armour-class",
    "hd",
    "dc",
    "level",
    "xp",
)
_WORTH = re.compile(r"\b(gp|damage)\b", re.I)
_DATE = re.compile(r"\d{1,2}[-/ .][a-z]{3}\b.*|[a-z]{3}[-/ ]\d+|\d+[-/.]\d+[-/.]\d+.*", re.I)


def field_of(heading: str) -> str:
    """What a column holds, to judge by its heading, or nothing."""
    if heading.strip() == "#" or (
        die_in(heading) and len(heading.split()) <= 3 and not _WORTH.search(heading)
    ):
        return "roll"
    words = slug(heading)
    if "%" in heading and not _FIELDS.get(words):
        return "chance"
    if words.startswith("weight-") and words.split("-")[-1] in ("stone", "st", "lb", "lbs", "kg"):
        return "stone"
    bare = slug(re.sub(r"[(\[].*|\s(in )?gp$", "", heading, flags=re.I))
    return _FIELDS.get(words) or _FIELDS.get(bare.removeprefix("item-"), "")


def fill(table: Found, lines: list[Line], *, headed: bool = False) -> None:
    """Give a table its columns and rows. `headed` says that the form of the file has headings."""
    width = max((len(line.cells) for line in lines), default=0)
    lines = [
        Line(line.place, line.cells + [""] * (width - len(line.cells))) for line in lines if any(line.cells)
    ]
    if not lines:
        return
    if len(lines) > 2 and _known(lines[1]) > max(1, _known(lines[0])) and lines[1].cells != lines[0].cells:
        table.warn(f"{lines.pop(0).named} is above the headings, and is left out.")
    table.lines = lines
    if (len(lines) > 1 or _known(lines[0]) > 1) and _is_heading(lines, headed):
        table.columns = lines[0].cells
        table.lines = [line for line in lines[1:] if line.cells != table.columns]
    else:
        table.columns = [""] * width
        if width > 1 and not any(re.search(r"\d", cell) for cell in lines[0].cells):
            table.warn(f"It seems to have no headings, so {lines[0].named} is read as a row.")
    if not table.lines:
        return
    _unfold(table)
    _join_ends(table)
    _take_rolls(table)
    _take_chances(table)
    for column in reversed(range(len(table.columns))):
        if not any(line.cells[column] for line in table.lines):
            _take(table, column)
    for line in table.lines:
        if not any(line.cells):
            table.warn(f"{line.place} has no result, and is left out.")
    table.lines = [line for line in table.lines if any(line.cells)]


def _known(line: Line) -> int:
    """How many of its cells are headings that we know."""
    return 0 if read_span(line.cells[0]) else len({*map(field_of, line.cells)} - {""})


def _is_heading(lines: list[Line], headed: bool) -> bool:
    first = lines[0].cells
    if any(read_span(cell) for cell in first[:1]):
        return False
    numbers = [bool(re.match(r"\W?\d", cell)) and field_of(cell) != "roll" for cell in first]
    if headed or (any(map(field_of, first)) and not any(numbers)):
        return not (len(first) == 1 and not headed and field_of(first[0]) == "roll" and " " in first[0])
    over_numbers = (
        cell
        and not re.search(r"\d", cell)
        and all(re.match(r"\W?\d", line.cells[column]) for line in lines[1:])
        for column, cell in enumerate(first)
    )
    return any(over_numbers) and not any(numbers)


def _take(table: Found, column: int) -> list[str]:
    del table.columns[column]
    return [line.cells.pop(column) for line in table.lines]


def _unfold(table: Found) -> None:
    """A long table is often printed in halves, side by side."""
    heads = table.columns
    for size in range(2, len(heads) // 2 + 1):
        if field_of(heads[0]) == "roll" and heads == heads[:size] * (len(heads) // size):
            halves = (
                Line(line.place, line.cells[start : start + size])
                for start in range(0, len(heads), size)
                for line in table.lines
            )
            table.columns, table.lines = heads[:size], [line for line in halves if any(line.cells)]
            return


def _join_ends(table: Found) -> None:
    fields = [field_of(heading) for heading in table.columns]
    if "from" in fields and fields[fields.index("from") + 1 :][:1] == ["to"]:
        column = fields.index("from")
        table.columns[column] = "roll"
        for line, high in zip(table.lines, _take(table, column + 1), strict=True):
            line.cells[column] += f"-{high}" if high else ""


def _roll_column(table: Found) -> int | None:
    unnamed = []
    for column, heading in enumerate(table.columns):
        spans = [span for line in table.lines if (span := read_span(line.cells[column]))]
        dates = sum(bool(_DATE.fullmatch(line.cells[column])) for line in table.lines)
        if 2 * (len(spans) + dates) < len(table.lines) or field_of(heading) in _AMOUNTS:
            continue
        if slug(heading) in _NEVER_ROLLED:
            continue
        # "Number" may head either, but a count can be dice.
        if field_of(heading) == "count" and (slug(heading) != "number" or len(spans) < len(table.lines)):
            continue
        ranged = any(low != high for low, high in spans)
        if field_of(heading) == "roll" or (heading.strip() == "%" and ranged):
            return column
        repeats = bool(heading and column) and len(set(spans)) < len(spans)
        if (looks_numbered(spans) and not repeats) or (ranged and column == 0):
            unnamed.append(column)
    return unnamed[0] if unnamed and len(table.columns) > 1 else None


def _take_rolls(table: Found) -> None:
    for column, heading in enumerate(table.columns):
        # A % column may hold d100 ranges rather than chances.
        if field_of(heading) == "chance" and any(
            re.search(r"\d\s*[-–]\s*\d", each.cells[column]) for each in table.lines
        ):
            table.columns[column] = "d100"
    if (rolls := _roll_column(table)) is None:
        return
    table.die = die_in(table.columns[rolls]) or table.die
    for line, cell in zip(table.lines, _take(table, rolls), strict=True):
        line.span = read_span(cell)
        if line.span is None:
            why = f"{cell!r} is not a number or a range" if cell else "it has no roll"
            hint = " A spreadsheet may have made a date of it: format that column as text." * bool(
                _DATE.fullmatch(cell)
            )
            table.warn(f"{line.named} is left out, because {why}.{hint}")
    table.lines = [line for line in table.lines if line.span]


def _take_chances(table: Found) -> None:
    fields = [field_of(heading) for heading in table.columns]
    ranged = any(line.span for line in table.lines)
    if "weight" in fields:
        fields[fields.index("weight")] = _meaning_of_weight(table, fields, ranged)
    for column, heading in enumerate(table.columns):
        if not heading and all(re.fullmatch(r"[\d.,]+ ?%", line.cells[column]) for line in table.lines):
            fields[column] = "chance"
    if "chance" not in fields or len(fields) == 1:
        return
    cells = _take(table, fields.index("chance"))
    if any(line.span and line.span[0] != line.span[1] for line in table.lines) or (ranged and table.die):
        return  # the ranges already say as much
    for line, cell in zip(table.lines, cells, strict=True):
        found = re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,9})?|\.\d{1,9})\s*%?", cell)
        line.span, line.weight = None, float(found[1].replace(",", ".")) if found else 1
        if not found:
            table.warn(f"{line.named} has {cell!r} for its chance, which is read as 1.")
        elif not line.weight:
            table.warn(f"{line.named} has a chance of 0, so it can never come up.")


def _meaning_of_weight(table: Found, fields: list[str], ranged: bool) -> str:
    """The word means how heavy as often as how likely."""
    column = fields.index("weight")
    if any(re.search(r"\d\s*[a-z]", line.cells[column], re.I) for line in table.lines):
        table.columns[column] = "Stone"
    elif "stone" not in fields and (ranged or "gp" in fields or "chance" in fields):
        table.warn("The Weight column is read as stone. If it means how likely, head it Chance.")
        table.columns[column] = "Stone"
    else:
        if "stone" not in fields:
            table.warn(
                "The Weight column is read as how likely each row is. If it means how heavy, head it Stone."
            )
        return "chance"
    return "stone"
