"""A guest's sheet with all that follows from it, as text, JSON or a page to print."""

from textwrap import fill
from typing import Any

import msgspec

from crawl.english import one_line, slug
from crawl.rules.guests import GUEST_FORMAT
from crawl.rules.guests.system import DIFFICULTIES, Character, System, scores
from crawl.rules.guests.visitors import Visitor, as_guest
from renderers.guest_terms import in_a_hundred
from renderers.table.lines import columns

_WIDTH = 100
_DEEDS = {
    "Notice": "omniscience",
    "Dodge": "celerity",
    "Force": "might",
    "Pick, disarm": "security",
    "Endure": "vitality",
    "Keep nerve": "conviction",
    "Persuade": "diplomacy",
    "Sneak": "stealth",
}
_CHANCES = "Chances in 100, in a level"


def sheet_notes(system: System[Any, Any], sheet: Character) -> list[tuple[str, str]]:
    derived = {name: _words(value) for name, value in system.derived(sheet).items()}
    notes = system.written(sheet) | derived | {"Notes": sheet.notes}
    return [(label, one_line(text)) for label, text in notes.items() if text]


def chance_rows(system: System[Any, Any], sheet: Character) -> list[list[str]]:
    visitor = Visitor(system.tables, as_guest(system, sheet))
    rows = [["To", "With", *map(system.against, DIFFICULTIES)]]
    for deed, ability in _DEEDS.items():
        trait = visitor.trait_for(ability)
        rows.append(
            [deed, one_line(trait), *(in_a_hundred(visitor.check(trait, each)) for each in DIFFICULTIES)]
        )
    return rows


def sheet_text(system: System[Any, Any], sheet: Character) -> str:
    notes = sheet_notes(system, sheet)
    indent = 2 + max(len(label) for label, _ in notes)
    lines = [
        fill(text, _WIDTH, initial_indent=label.ljust(indent), subsequent_indent=" " * indent)
        for label, text in notes
    ]
    chances = [line.text for line in columns(chance_rows(system, sheet))]
    return "\n".join(
        [f"{one_line(sheet.name)}, a {system.title} character", "", *lines, "", f"{_CHANCES}:", *chances]
    )


def sheet_json(system: System[Any, Any], sheet: Character) -> dict[str, Any]:
    derived = {slug(name).replace("-", "_"): value for name, value in system.derived(sheet).items()}
    return {"format": GUEST_FORMAT, "system": system.id, **msgspec.to_builtins(sheet), "derived": derived}


def sheet_pdf(system: System[Any, Any], sheet: Character, paper: str) -> bytes:
    from renderers.map.options import MapOptions  # reportlab is slow to import, and text does not need it
    from renderers.packet.book import Book
    from renderers.packet.columns import Entry, opened, pour

    book = Book(f"A {system.title} character", MapOptions("letter" if paper == "letter" else "a4"))
    setter, (head, *rows) = book.setter(11), chance_rows(system, sheet)
    notes = [
        Entry(setter.text(setter.label(label), text, hang=1)) for label, text in sheet_notes(system, sheet)
    ]
    small = setter._replace(size=9.5)
    numbered = [*head[:2], *map(str, DIFFICULTIES)]
    key = "; ".join(
        f"{difficulty} is {words}" for difficulty, words in zip(DIFFICULTIES, head[2:], strict=True)
    )
    play = [
        Entry(small.table([numbered, *rows], [0.25, 0.25, *[0.1] * len(DIFFICULTIES)])),
        Entry(small.text(setter.label("Difficulties"), f"{key}.")),
        Entry(small.text(setter.label("Checks"), system.rules.explained)),
    ]
    book.columns(
        pour(opened(setter.heading(one_line(sheet.name)), "Sheet", notes), book.body.height)
        + pour(opened(setter.heading(_CHANCES), "Chances", play), book.body.height)
    )
    return book.finish()


def _words(value: object) -> str:
    if isinstance(value, dict):
        return scores(value)
    if isinstance(value, list):
        return "; ".join(value)
    return f"{value:,}" if isinstance(value, int) else str(value)
