"""Rolling on the tables: choosing entries, filling in their text, and making things from them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from crawl import english
from crawl.content.entries import CreatureEntry, Entry, GearEntry, Row, TextTable, TrapEntry, TreasureEntry
from crawl.content.tables import Tables
from crawl.content.things import Creature, Item, Trap
from crawl.dice.expressions import is_expression, roll
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.limits import MAX_EXPANSIONS, MAX_NESTING

E = TypeVar("E", bound=Entry)

# An article just before braces is corrected to suit whatever they become.
_OPENING = re.compile(r"(\b[Aa]n? )?\{")
_MARKS = re.compile(r"[{|}]")


class Where(NamedTuple):
    """The place that a roll is for. What is left out filters nothing."""

    tech: int | None = None
    danger: int | None = None
    theme: str | None = None

    def allows(self, entry: Entry) -> bool:
        return (
            (self.tech is None or not entry.tech or self.tech in entry.tech)
            and (self.danger is None or entry.danger[0] <= self.danger <= entry.danger[1])
            and (self.theme is None or not entry.themes or self.theme in entry.themes)
            and entry.weight > 0
        )


ANYWHERE = Where()


class Roller:
    """Rolls for one purpose. It remembers its draws, and repeats none while a fresher one would do."""

    def __init__(self, tables: Tables, dice: Dice) -> None:
        self.tables = tables
        self.dice = dice
        self._drawn: Counter[int] = Counter()
        self._expansions = 0

    def draw(self, entries: Iterable[E], where: Where = ANYWHERE) -> E | None:
        """One of the entries that suit the place, or None if none does."""
        allowed = [entry for entry in entries if where.allows(entry)]
        if not allowed:
            return None
        least = min(self._drawn[id(entry)] for entry in allowed)
        fresh = [entry for entry in allowed if self._drawn[id(entry)] == least]
        entry = self.dice.weighted(fresh, (entry.weight for entry in fresh))
        self._drawn[id(entry)] += 1
        return entry

    def text(self, text: str, where: Where = ANYWHERE) -> str:
        """The text with its dice rolled, its choices made and its nested tables rolled."""
        self._expansions = 0
        return self._expand(text, where, 0)

    def creature(self, entry: CreatureEntry, where: Where = ANYWHERE) -> Creature:
        return Creature(
            name=entry.name,
            plural=entry.plural or f"{entry.name}s",
            count=max(1, roll(entry.count, self.dice)),
            text=self.text(entry.text, where),
            statistics=entry.statistics,
            lp=entry.lp,
            attacks=entry.attacks,
            armour=entry.armour,
            skills=entry.skills,
            temper=entry.temper,
            tactic=self.text(entry.tactic, where),
            want=self.text(entry.want, where),
            sentient=entry.sentient,
            undead=entry.undead,
            fearless=entry.fearless,
            flies=entry.flies,
            sees_in_dark=entry.sees_in_dark,
            source=entry.id,
        )

    def trap(self, entry: TrapEntry, where: Where = ANYWHERE) -> Trap:
        return Trap(
            name=entry.name,
            tell=self.text(entry.tell, where),
            effect=self.text(entry.effect, where),
            way_round=self.text(entry.way_round, where),
            difficulty=entry.difficulty,
            avoid=entry.avoid,
            damage=entry.damage,
            kind=entry.kind,
            floor=entry.floor,
            pit=entry.pit,
            source=entry.id,
        )

    def treasure(self, entry: TreasureEntry, item_id: int, where: Where = ANYWHERE) -> Item:
        name, text = self.text(entry.name, where), self.text(entry.text, where)
        gp = max(0, roll(entry.gp, self.dice))
        return Item(item_id, name, "treasure", text, gp=gp, stone=entry.stone, source=entry.id)

    def gear(self, entry: GearEntry, item_id: int, where: Where = ANYWHERE) -> Item:
        return Item(
            item_id,
            self.text(entry.name, where),
            entry.kind,
            self.text(entry.text, where),
            stone=entry.stone,
            weapon=entry.weapon,
            armour=entry.armour,
            tool=entry.tool,
            source=entry.id,
        )

    def _expand(self, text: str, where: Where, depth: int) -> str:
        if depth > MAX_NESTING:
            raise SplinterError(
                f"Tables are nested over {MAX_NESTING} deep at {text!r}. Does one roll itself?"
            )
        parts, done = [], 0
        while found := _OPENING.search(text, done):
            choices, end = _choices(text, found.end())
            words = self._expand(self._resolve(choices, where), where, depth + 1)
            if found[1]:
                words = english.capital(english.a(words)) if found[1][0] == "A" else english.a(words)
            parts += [text[done : found.start()], words]
            done = end
        return "".join(parts) + text[done:]

    def _resolve(self, choices: list[str], where: Where) -> str:
        inside = "|".join(choices)
        self._expansions += 1
        if self._expansions > MAX_EXPANSIONS:
            raise SplinterError(f"A table expands to over {MAX_EXPANSIONS:,} results, at {{{inside}}}.")
        if len(choices) > 1:
            return self.dice.pick(choices)
        if is_expression(inside):
            return f"{roll(inside, self.dice):,}"
        if inside not in self.tables.words:
            raise SplinterError(f"There is no table called {inside!r}. {suggest(inside, self.tables.words)}")
        return self._row(inside, self.tables.words[inside], where).text

    def _row(self, name: str, table: TextTable, where: Where) -> Row:
        rows = [Row(text=row) if isinstance(row, str) else row for row in table.rows]
        rows = [row for row in rows if where.allows(row)] or rows
        if table.die is None:
            return self.dice.weighted(rows, (row.weight for row in rows))
        for _ in range(MAX_EXPANSIONS):  # a gap in the ranges means "roll again"
            number = roll(table.die, self.dice)
            if row := next((row for row in rows if row.covers(number)), None):
                return row
        raise SplinterError(f"No row of the table {name!r} can come up on {table.die}.")


def _choices(text: str, start: int) -> tuple[list[str], int]:
    """What lies between the bars of the braces that open at `start`, and where those braces end."""
    choices, depth = [], 0
    for mark in _MARKS.finditer(text, start):
        if depth or mark[0] == "{":
            depth += {"{": 1, "|": 0, "}": -1}[mark[0]]
            continue
        choices.append(text[start : mark.start()])
        start = mark.end()
        if mark[0] == "}":
            return choices, start
    raise SplinterError(f"A {{ has no }} to close it, in {text!r}.")
