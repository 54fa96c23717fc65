"""Any table as rows to read or roll on by hand, and where a stocked thing came from."""

from typing import NamedTuple

from crawl.content.braces import as_written
from crawl.content.entries import Entry, Row, TextTable, TreasureEntry
from crawl.content.faces import span_text, ways, winners
from crawl.content.importing.found import Warn
from crawl.content.rolling import Roller, without_repeats
from crawl.content.tables import Tables
from crawl.english import capital
from crawl.errors import SplinterError

# What the GM calls each part that holds entries.
STOCK = {
    "treasure": "treasure",
    "creatures": "creature",
    "traps": "trap",
    "gear": "gear",
    "rooms": "room",
    "dressing": "dressing",
    "themes": "theme",
    "set-pieces": "set-piece",
}


class Result(NamedTuple):
    roll: int
    text: str
    written: str  # the row before its dice were rolled


def distinct(tables: Tables, part: str) -> list[Entry]:
    """A part's entries, with one version of any that has one for each danger."""
    entries: dict[object, Entry] = {}
    for entry in tables.part(part):
        entries.setdefault(entry.origin or id(entry), entry)
    return list(entries.values())


def as_table(tables: Tables, part: str) -> TextTable:
    return TextTable(
        tuple(Row(text=_summary(entry), weight=entry.weight) for entry in distinct(tables, part))
    )


def sources(tables: Tables, name: str) -> dict[str, str]:
    """For each id in a part, its table and the roll that `splinter tables roll` knows it by."""
    entries = distinct(tables, STOCK[name])
    ours = sum(not entry.origin for entry in entries)
    return {
        entry.id: entry.origin or f"our {name}, roll {number} of {ours} ({entry.id})"
        for number, entry in enumerate(entries, 1)
    }


def numbered(table: TextTable) -> list[tuple[str, str]]:
    rows = enumerate(table.entries, 1)
    return [(span_text(row.span) if table.die else str(at), as_written(row.text)) for at, row in rows]


def look_up(table: TextTable, number: int, roller: Roller, warn: Warn) -> Result:
    """The row for a roll made at the table. A list's rows are numbered from 1."""
    rows = enumerate(table.entries, 1)
    if row := next((row for at, row in rows if (row.covers(number) if table.die else at == number)), None):
        return _result(number, row, roller)
    totals = list(ways(table.die)) if table.die else list(range(1, len(table.rows) + 1))
    if number not in totals:
        die = f" on {table.die}" if table.die else ""
        raise SplinterError(f"{number} cannot be rolled{die}. Choose from {totals[0]} to {totals[-1]}.")
    warn(f"{number} has no row, so it is rolled again.")
    return roll_on(table, 1, roller, warn, repeats=True)[0]


def roll_on(table: TextTable, count: int, roller: Roller, warn: Warn, *, repeats: bool) -> list[Result]:
    numbers = {id(row): at for at, row in enumerate(table.entries, 1)}
    if not (live := [row for row in table.entries if row.weight]):
        raise SplinterError("No row of this table can come up.")
    if repeats and table.repeats:
        rows = [roller.dice.weighted(live, (row.weight for row in live)) for _ in range(count)]
    else:
        rows = without_repeats(live, count, roller.dice)
        if len(rows) < count:
            warn(f"Only {len(rows)} different rows can come up.")
    won = winners(table.die, [row.span for row in table.entries]) if table.die else {}

    def number(row: Row) -> int:
        """A throw of the die that gives this row."""
        if not table.die:
            return numbers[id(row)]
        totals = [total for total, index in won.items() if index + 1 == numbers[id(row)]]
        return roller.dice.weighted(totals, map(ways(table.die).__getitem__, totals))

    return [_result(number(row), row, roller) for row in rows]


def _result(number: int, row: Row, roller: Roller) -> Result:
    return Result(number, roller.text(row.text), as_written(row.text))


def _summary(entry: Entry) -> str:
    name, text = (getattr(entry, field, "") for field in ("name", "text"))
    worth = f" ({{{entry.gp}}} GP, {entry.stone:g} stone)" if isinstance(entry, TreasureEntry) else ""
    return f"{capital(name)}{worth}{'. ' * bool(name)}{text or getattr(entry, 'effect', '')}".strip()
