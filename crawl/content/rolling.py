"""Rolling on the tables: choosing entries, filling in their text, and making things from them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from crawl import english
from crawl.content.braces import Reference, pieces, reference
from crawl.content.entries import CreatureEntry, Entry, GearEntry, Row, TextTable, TrapEntry, TreasureEntry
from crawl.content.nouns import plural_of
from crawl.content.tables import Tables, Yours
from crawl.content.things import Creature, Item, Trap
from crawl.dice.expressions import is_expression, roll
from crawl.dice.streams import Dice
from crawl.errors import SplinterError, suggest
from crawl.limits import MAX_EXPANSIONS, MAX_NESTING

E = TypeVar("E", bound=Entry)

_MOST_CARDS = 1_000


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
        self._drawn: Counter[Hashable] = Counter()
        self._dealt: dict[Hashable, list[int]] = {}
        self._kept_apart: dict[str, set[int]] = {}
        self._expansions = 0

    def draw(self, entries: Iterable[E], where: Where = ANYWHERE) -> E | None:
        """One of the entries that suit the place, or None if none does."""
        allowed = [entry for entry in entries if where.allows(entry)]
        if not allowed:
            return None
        allowed = self._ours_or_theirs(allowed)
        least = min(self._drawn[_identity(entry)] for entry in allowed)
        fresh = [entry for entry in allowed if self._drawn[_identity(entry)] == least]
        # An entry's versions for each danger share its weight.
        versions = Counter(map(_identity, fresh))
        entry = self.dice.weighted(fresh, (entry.weight / versions[_identity(entry)] for entry in fresh))
        self._drawn[_identity(entry)] += 1
        return entry

    def awaits(self, entry: Entry) -> bool:
        """Whether this is one of the GM's entries, and has not yet been drawn."""
        return bool(entry.origin) and not self._drawn[entry.origin]

    def dressed(self, description: str, where: Where) -> str:
        """A room's description, with a line of the GM's own dressing for their share of the rooms."""
        again = where.tech in self.tables.replaced("dressing")
        lines = [line for line in self.tables.dressing if where.allows(line) and (again or self.awaits(line))]
        line = self.draw(lines) if lines and self.dice.chance(self.tables.rules(Yours).share) else None
        return f"{description} {self.text(line.text, where)}" if line else description

    def text(self, text: str, where: Where = ANYWHERE) -> str:
        """The text with its dice rolled, its choices made and its nested tables rolled."""
        self._expansions = 0
        return self._expand(text, where, 0)

    def creature(self, entry: CreatureEntry, where: Where = ANYWHERE) -> Creature:
        name = self.text(entry.name, where)
        return Creature(
            name=name,
            plural=self.text(entry.plural, where) or plural_of(name),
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
            name=self.text(entry.name, where),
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

    def _ours_or_theirs(self, allowed: list[E]) -> list[E]:
        """A handful of the GM's entries would be lost among hundreds of ours, so they have a fixed share."""
        waiting = [entry for entry in allowed if self.awaits(entry)]
        ours = [entry for entry in allowed if not entry.origin]
        if not (waiting and ours):
            return allowed
        return waiting if self.dice.chance(self.tables.rules(Yours).share) else ours

    def _expand(self, text: str, where: Where, depth: int) -> str:
        if depth > MAX_NESTING:
            raise SplinterError(
                f"Tables are nested over {MAX_NESTING} deep at {text[:200]!r}. Does one roll itself?"
            )
        parts = []
        for piece in pieces(text):
            if isinstance(piece, str):
                parts.append(piece)
                continue
            words = english.listed(
                self._expand(each, where, depth + 1) for each in self._resolve(piece.choices, where)
            )
            if piece.article:
                words = english.capital(english.a(words)) if piece.article[0] == "A" else english.a(words)
            parts.append(words)
        return "".join(parts)

    def _resolve(self, choices: tuple[str, ...], where: Where) -> list[str]:
        inside = "|".join(choices)
        self._count(1, inside)
        if len(choices) > 1:
            return [choices[self._deal(choices, [1] * len(choices))]]
        if is_expression(inside):
            return [f"{roll(inside, self.dice):,}"]
        name, count, different = Reference(inside) if inside in self.tables.words else reference(inside)
        if name not in self.tables.words:
            raise SplinterError(f"There is no table called {name!r}. {suggest(name, self.tables.words)}")
        times = max(0, roll(count, self.dice)) if count else 1
        self._count(times - 1, inside)
        table = self.tables.words[name]
        rows = _rows(name, table, where)
        if different:
            return [row.text for row in without_repeats(rows, times, self.dice)]
        return [self._row(name, table, rows).text for _ in range(times)]

    def _count(self, results: int, inside: str) -> None:
        self._expansions += results
        if self._expansions > MAX_EXPANSIONS:
            raise SplinterError(f"A table expands to over {MAX_EXPANSIONS:,} results, at {{{inside}}}.")

    def _row(self, name: str, table: TextTable, rows: list[Row]) -> Row:
        if not table.repeats:
            used = self._kept_apart.setdefault(name, set())
            if used >= set(map(id, rows)):
                used.clear()
            (row,) = without_repeats([row for row in rows if id(row) not in used], 1, self.dice)
            used.add(id(row))
            return row
        if table.die is not None:  # whoever wrote a die meant its odds, on every roll
            return self.dice.weighted(rows, (row.weight for row in rows))
        theirs, ours = [row for row in rows if row.origin], [row for row in rows if not row.origin]
        if theirs and ours:
            rows = theirs if self.dice.chance(self.tables.rules(Yours).share) else ours
        return rows[self._deal(tuple(map(id, rows)), [row.weight for row in rows])]

    def _deal(self, deck: Hashable, weights: Sequence[float]) -> int:
        """An index, dealt as from a pack with more cards for a greater weight, so that the odds hold."""
        lightest = min(weights)
        cards = [round(min(weight / lightest, _MOST_CARDS)) for weight in weights]
        if any(
            abs(count * lightest - weight) > lightest / 100
            for count, weight in zip(cards, weights, strict=True)
        ):
            return self.dice.weighted(range(len(weights)), weights)
        dealt = self._dealt.setdefault(deck, [])
        if len(dealt) == sum(cards):
            # Two choices would only take turns if the last could not open the next round.
            cards[dealt[-1]] *= not 2 < len(cards) == len(dealt)
            dealt.clear()
        for index in dealt:
            cards[index] -= 1
        dealt.append(self.dice.weighted(range(len(cards)), cards))
        return dealt[-1]


def without_repeats(entries: Sequence[E], count: int, dice: Dice) -> list[E]:
    """This many by weight, or all of them if there are fewer."""
    left = list(entries)
    return [
        left.pop(dice.weighted(range(len(left)), (entry.weight for entry in left)))
        for _ in range(min(count, len(left)))
    ]


def _identity(entry: Entry) -> Hashable:
    return entry.origin or id(entry)


def _rows(name: str, table: TextTable, where: Where) -> list[Row]:
    rows = list(filter(where.allows, table.entries)) or list(filter(ANYWHERE.allows, table.entries))
    if not rows:
        raise SplinterError(
            f"No row of the table {name!r} can come up{f' on {table.die}' if table.die else ''}."
        )
    return rows
