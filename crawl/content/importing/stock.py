"""Making treasure, creatures, traps and rooms of rows that may be only text."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from crawl.content.importing.amounts import GP, STONE, read_amount
from crawl.content.importing.found import Found, Line
from crawl.content.importing.grid import field_of
from crawl.content.importing.wording import DICE, Wording
from crawl.content.nouns import singular_of
from crawl.content.tables import Document
from crawl.english import capital
from crawl.errors import SplinterError
from crawl.limits import MAX_EXPANSIONS, MAX_NESTING

_COLUMNS = {
    "treasure": ("gp", "stone"),
    "creature": ("count", "lp", "damage", "armour", "want", "tactic", "plural"),
    "trap": ("difficulty", "damage", "tell", "effect", "way_round"),
}
_WORDS = ("want", "tactic", "plural", "tell", "effect", "way_round")
_DAMAGE = rf"(?:(?:deals?|does|for) )?({DICE}|\b\d+) (?:\w+ )?(?:damage|dmg)\b"
_SUMS = ("total", "totals")  # the last row of a spreadsheet
_COINS = "heap of coins"
_LIFE = r"(?:lp|hp|hit points|life points)\b"
_LP = rf"\b(?:{_LIFE}:? ?|(?=\d+ ?{_LIFE}))(\d+)(?: ?{_LIFE})?(?: each\b)?"
_OTHER_COINS = re.compile(r"\d ?([cesp]p|(?:copper|silver|electrum|platinum) pieces)\b", re.I)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PHRASES = {
    "treasure": {"gp": GP, "stone": STONE},
    "creature": {"lp": _LP, "damage": _DAMAGE},
    "trap": {"damage": _DAMAGE, "difficulty": r"\bdifficulty:? (\d+)\b"},
}
_NO_THING = re.compile(
    r"\W*(nothing( here| of value| at all)?|none|empty|no (treasure|encounter|trap)s?|total|)\W*"
    r"|(re-?roll|roll (again|twice|two|three))\b.*",
    re.I,
)
_BREAK = re.compile(r":\s|\s[-–—]+\s|—|(?<!\b[A-Z][a-z])(?<!\b[A-Z])(?<!\bMrs)[.!?]\s|;\s")
_COUNT = re.compile(rf"(?:dice: ?)?({DICE}|\d{{1,3}})\s?x?\s(?=\S)")


def entries_from(table: Found, part: str, wording: Wording) -> list[Document]:
    """`part` is a part of a table file, or `table` for rows of text."""
    entries: dict[str, Document] = {}
    for number, (found, index, chance) in enumerate(_rows(table, wording, (), 1)):
        if number >= MAX_EXPANSIONS:
            raise SplinterError(f"{table.label} expands to over the limit of {MAX_EXPANSIONS:,} results.")
        line = found.lines[index]
        if _NO_THING.fullmatch(" ".join(line.cells)) or line.cells[0].lower().strip(":") in _SUMS:
            found.warn(f"{line.named} names nothing to put in a level, and is left out.")
            continue
        if not (entry := _entry(found, line, part, wording)):
            found.warn(f"{line.named} has numbers but no name, and is left out.")
            continue
        kept = entries.setdefault(repr(entry), entry | {"origin": found.origin(index), "weight": 0})
        kept["weight"] += chance
    if not entries:
        reasons = table.warnings[-1:]
        raise SplinterError(
            " ".join([f"{table.label} has no row that could go in a level.", *map(capital, reasons)])
        )
    mean = sum(entry["weight"] for entry in entries.values()) / len(entries)
    for entry in entries.values():
        if (weight := max(0.001, round(entry.pop("weight") / mean, 3))) != 1:
            entry["weight"] = weight
    return list(entries.values())


def _rows(
    table: Found, wording: Wording, path: tuple[Found, ...], share: float
) -> Iterator[tuple[Found, int, float]]:
    """A row that only hands over to another table stands for that table's rows."""
    if len(path) > MAX_NESTING:
        raise SplinterError(f"{path[0].label} has tables nested over the limit of {MAX_NESTING} deep.")
    wording.used[table] = None
    chances = table.chances()
    total = sum(chances)
    for index, line in enumerate(table.lines):
        target = wording.only_link(table, line)
        if target in (*path, table):
            table.warn(f"{line.named} leads back to a table that led to it, so it is rolled again.")
        elif chances[index] and target:
            yield from _rows(target, wording, (*path, table), share * chances[index] / total)
        elif chances[index]:
            yield table, index, share * chances[index] / total


def _entry(table: Found, line: Line, part: str, wording: Wording) -> Document:
    def ours(words: str) -> str:
        return wording.text(words, table, line)

    numbers: Document = {}

    def read(field: str, cell: str, heading: str = "") -> None:
        numbers[field] = ours(cell) if field in _WORDS else read_amount(field, cell, heading, table, line)

    cells = []
    for heading, cell in zip(table.columns, line.cells, strict=True):
        if (field := field_of(heading)) in (*_COLUMNS.get(part, ()), "tech", "danger"):
            if cell.strip("-–—?"):
                read(field, cell, heading)
        elif cell:
            cells.append(
                (field, cell if field in ("name", "text") or not heading else f"{heading}: {cell}", cell)
            )
    cells.sort(key=lambda cell: cell[0] != "name")
    if not cells and part != "treasure":
        return {}
    name, rest = cells[0][2] if cells else _COINS, [cell[1] for cell in cells[1:]]
    for field, phrase in _PHRASES.get(part, {}).items():
        name, *rest = (_without(phrase, words, field, numbers, read) for words in (name, *rest))
    if part == "treasure" and "gp" not in numbers and (coin := _OTHER_COINS.search(" ".join([name, *rest]))):
        table.warn(f"{line.named} has a price in {coin[1]}, and only GP can be read. The default is used.")
    if part == "creature":
        name, rest = _bare_creature(name, rest)
    if part in ("dressing", "table"):
        entry = {"text": ours(_sentences([name, *rest]) if part == "dressing" else name)}
    else:
        if part == "creature" and (count := _COUNT.match(name)) and "count" not in numbers:
            read("count", count[1])
            name = name[count.end() :]
        entry = _described(part, name, list(filter(None, rest)), numbers, ours)
    return entry | {field: value for field, value in numbers.items() if value is not None}


def _bare_creature(name: str, rest: list[str]) -> tuple[str, list[str]]:
    """`Three bandits (AC 12)` are 3 bandits, with what is left of a stat block as their description."""
    first, _, others = name.partition(" ")
    kind = _BREAK.split(others)[0]
    if first.lower() in _NUMBERS and (first.lower() == "one" or singular_of(kind) != kind):
        name = f"{_NUMBERS.index(first.lower()) + 1} {others}"
    if block := re.search(r"\s*\(([^()]*\b(?:AC|CR|HD)\b[^()]*)\)$", name):
        return name[: block.start()], [*rest, block[1]]
    return name, rest


def _without(phrase: str, words: str, field: str, numbers: Document, read: Callable[[str, str], None]) -> str:
    """The words, less a phrase such as `250 GP` where it stands apart from them."""
    found = None if field in numbers else re.search(phrase, words, re.I)
    if not found:
        return words
    read(field, found[1])
    before, after = words[: found.start()], words[found.end() :]
    apart = re.search(r"[(\[,;:.–—-]\s*$|^$", before) or re.match(r"(worth|valued|weigh)", found[0], re.I)
    if numbers[field] is None or not (apart or field == "gp"):
        return words
    if re.match(r"\s*[^\W\d]", after) and not re.match(r"(worth|valued)", found[0], re.I):
        # "2d6 GP in a sock" must not give one sum in its name and another as its worth.
        return f"{before}coins{after}" if field == "gp" and "d" in numbers[field] else words
    if not apart and re.search(r"\b(of|with|holding|containing|and) $", before):
        return f"{before}coins{after}" if "d" in numbers[field] else words
    words = re.sub(r"\s*[(\[][\s,;]*[)\]]|(?<=[(\[])[\s,;]+|[\s,;:–—-]+(?=[)\].,;]|$)", "", before + after)
    words = re.sub(r"(\s[-–—])\s+[-–—](?=\s)", r"\1", words)
    return words.lstrip(" ,;:.–—-")


def _described(
    part: str, name: str, rest: list[str], numbers: Document, ours: Callable[[str], str]
) -> Document:
    whole = [name, *rest]
    hidden = re.sub(r"\[\[.*?]]|\([^()]*\)|dice: ", lambda found: "_" * len(found[0]), name)
    if (cut := _BREAK.search(hidden, 1)) and not (rest and cut[0].startswith(":")):
        name, rest = name[: cut.start()], [name[cut.end() :], *rest]
    name = re.sub(r"^(an?|the)\s+(?=\S)", "", name.removesuffix("."), flags=re.I) or (
        _COINS if part == "treasure" else part
    )
    text = _sentences(rest)
    if part == "room":
        short = re.split(r",| (?:with|that|which|where|full of|filled with) ", name)[0]
        named = short if len(short) <= 40 and "[[" not in name else name
        return {
            "name": ours(capital(named)),
            "text": ours(text if text and named == name else _sentences(whole)),
        }
    entry: dict[str, Any] = {}
    several = "plural" not in numbers and numbers.get("count") != "1"
    if part == "creature" and "[[" not in name and singular_of(name) != name and several:
        entry["plural"], name = ours(name), singular_of(name) or name
    key = "effect" if part == "trap" else "text"
    if text and numbers.get(key):
        numbers[key] = f"{ours(text)} {numbers[key]}"
    return {"name": ours(name)} | entry | ({key: ours(text)} if text else {})


def _sentences(parts: list[str]) -> str:
    return " ".join(
        (part if part.startswith("dice:") else capital(part)) + "." * (part[-1] not in '.!?…"”')
        for part in map(str.strip, parts)
        if part
    )
