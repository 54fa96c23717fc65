"""Finding what is wrong with tables: broken references, cycles and entries that can never come up."""

from collections.abc import Iterator
from functools import cached_property
from string import Template
from typing import Any, NamedTuple

import msgspec

from crawl.content.braces import Braces, Reference, pieces, reference
from crawl.content.entries import CreatureEntry, Entry, TextTable
from crawl.content.importing.found import Line
from crawl.content.importing.spans import flaws
from crawl.content.lore import NAMES, SectEntry
from crawl.content.tables import EVERY_TECH, PARTS, Tables, our_tables
from crawl.content.things import TECH_NAMES
from crawl.dice.expressions import is_expression, parse_dice
from crawl.english import listed
from crawl.errors import SplinterError, suggest
from crawl.limits import MAX_EXPANSIONS, MAX_NESTING

_LABELS = ("id", "origin", "themes", "props", "skills")  # never rolled


class Problem(NamedTuple):
    kind: str  # reference, cycle, limit, never, range or missing
    place: str
    text: str
    fatal: bool = False  # a roll could fail on it

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def problems(tables: Tables, *, ours: bool = True) -> list[Problem]:
    """Everything wrong with the GM's tables and, unless `ours` is false, with ours."""
    found: list[Problem] = []
    measure = _Measure(tables.words)
    for name, table in tables.words.items():
        if ours or name in tables.own.get("table", ()):
            found += _text_table(name, table)
            found += measure.problems(f"{{{name}}}", f"table {name}")
    for part in PARTS:
        if part not in ("table", "prop") and (ours or part in tables.own):
            for entry in tables.part(part):
                if ours or entry.origin:
                    place = entry.origin or f"{part} {entry.id}"
                    found += _entry(entry, place, tables)
                    found += _lore(entry, place, tables)
                    found += (problem for text in _texts(entry) for problem in measure.problems(text, place))
    found += _unstocked(tables)
    if ours:
        found += _unused(tables, measure)
    return list(dict.fromkeys(found))


class _Size(NamedTuple):
    depth: int = 0
    results: int = 0


class _Measure:
    """Follows references, to find how deep a text can go and how much it can make."""

    def __init__(self, words: dict[str, TextTable]) -> None:
        self.words = words
        self.wanted: set[str] = set()  # the tables that some other text rolls on
        self._sizes: dict[str, _Size] = {}
        self._found: list[Problem] = []

    def problems(self, text: str, place: str) -> list[Problem]:
        self._found = []
        size = self._text(text, place, (), 0)
        if size.depth > MAX_NESTING:
            self._note("limit", place, f"Tables are nested over the limit of {MAX_NESTING} deep.")
        elif size.results > MAX_EXPANSIONS:
            self._note("limit", place, f"It can expand to over the limit of {MAX_EXPANSIONS:,} results.")
        return self._found

    def _note(self, kind: str, place: str, text: str, *, fatal: bool = True) -> _Size:
        self._found.append(Problem(kind, place, text, fatal))
        return _Size()

    def _text(self, text: str, place: str, path: tuple[str, ...], depth: int) -> _Size:
        if depth > MAX_NESTING:
            return _Size(1)
        try:
            sizes = [
                self._braces(each, place, path, depth) for each in pieces(text) if isinstance(each, Braces)
            ]
        except SplinterError as error:
            return self._note("reference", place, str(error))
        return _Size(max((size.depth for size in sizes), default=0), sum(size.results for size in sizes))

    def _braces(self, braces: Braces, place: str, path: tuple[str, ...], depth: int) -> _Size:
        inside, times = braces.choices[0], 1
        if len(braces.choices) > 1:
            size = _greatest([self._text(choice, place, path, depth + 1) for choice in braces.choices])
        elif is_expression(inside):
            parse_dice(inside)
            size = _Size()
        else:
            name, count, _ = Reference(inside) if inside in self.words else reference(inside)
            if name not in self.words:
                raise SplinterError(f"There is no table called {name!r}. {suggest(name, self.words)}")
            if place != f"table {name}":
                self.wanted.add(name)
            size, times = self._table(name, path, depth + 1), parse_dice(count).highest if count else 1
        return _Size(size.depth + 1, times * (size.results + 1))

    def _table(self, name: str, path: tuple[str, ...], depth: int) -> _Size:
        if name in path:
            ring = " > ".join((*path[path.index(name) :], name))
            endless = name not in self._finishing
            end = "no row ever ends it" if endless else f"a roll fails if it goes {MAX_NESTING} deep"
            return self._note(
                "cycle", f"table {name}", f"It rolls itself ({ring}), and {end}.", fatal=endless
            )
        if name not in self._sizes:
            rows = enumerate(self.words[name].entries, 1)
            self._sizes[name] = _greatest(
                [self._text(row.text, f"table {name}, row {at}", (*path, name), depth) for at, row in rows]
            )
        return self._sizes[name]

    @cached_property
    def _finishing(self) -> set[str]:
        """The tables on which some roll comes to an end."""
        done: set[str] = set()

        def ends(text: str) -> bool:
            groups = (each.choices for each in pieces(text) if isinstance(each, Braces))
            return all(
                any(map(ends, each)) if len(each) > 1 else reference(each[0]).table not in left
                for each in groups
            )

        while True:
            left = self.words.keys() - done
            more = {
                name
                for name in left
                if any(row.weight and ends(row.text) for row in self.words[name].entries)
            }
            if not more:
                return done
            done |= more


def _greatest(sizes: list[_Size]) -> _Size:
    return _Size(max(size.depth for size in sizes), max(size.results for size in sizes))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, msgspec.Struct):
        value = {key: each for key, each in msgspec.structs.asdict(value).items() if key not in _LABELS}
        value.pop("attacks", None)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)


def _text_table(name: str, table: TextTable) -> Iterator[Problem]:
    place = f"table {name}"
    lines = [
        Line(f"row {at}", [row.text], row.span if table.die else None)
        for at, row in enumerate(table.entries, 1)
    ]
    if not any(row.weight for row in table.entries):
        yield Problem("never", place, "No row of it can come up.", fatal=True)
    if table.die:
        for flaw in flaws(table.die, lines):
            yield Problem("never" if "can never" in flaw else "range", place, flaw)
        return
    for line, row in zip(lines, table.entries, strict=True):
        if not row.weight:
            yield Problem("never", place, f"{line.named} has a weight of 0, so it can never come up.")


def _entry(entry: Entry, place: str, tables: Tables) -> Iterator[Problem]:
    themes = {theme.id: set(theme.tech or EVERY_TECH) for theme in tables.themes} if entry.themes else {}
    for theme in entry.themes:
        if theme not in themes:
            yield Problem("reference", place, f"There is no theme called {theme!r}. {suggest(theme, themes)}")
    for prop in getattr(entry, "props", ()):
        if prop not in tables.props:
            text = f"There is no prop called {prop!r}. {suggest(prop, tables.props)}"
            yield Problem("reference", place, text, fatal=True)
    if isinstance(entry, CreatureEntry) and entry.origin:
        most = max(ours.armour for ours in our_tables().creatures)
        if entry.armour > most:
            text = f"Armour {entry.armour} is added to its EF, so few will hit it. Ours have 0 to {most}."
            yield Problem("range", place, text)
    homes = {tech for theme in entry.themes for tech in themes.get(theme, ())}
    reasons = {
        "its weight is 0": not entry.weight,
        "its `danger` runs backwards": entry.danger[0] > entry.danger[1],
        "none of its themes is found at its tech levels": entry.themes
        and not homes & set(entry.tech or EVERY_TECH),
    }
    for reason in filter(reasons.get, reasons):
        yield Problem("never", place, f"It can never come up, because {reason}.")


def _lore(entry: Entry, place: str, tables: Tables) -> Iterator[Problem]:
    names = next((names for kind, names in NAMES.items() if isinstance(entry, kind)), ())
    for text in _texts(entry) if names else ():
        for name in Template(text).get_identifiers():
            if name not in names:
                yield Problem("reference", place, f"No level can fill in ${name}. {suggest(name, names)}")
    if isinstance(entry, SectEntry):
        creatures = dict.fromkeys(creature.id for creature in tables.creatures)
        # Ours may have lost their natives to the GM's own creatures.
        for native in entry.natives if entry.origin or not tables.replaced("creature") else ():
            if native not in creatures:
                text = f"There is no creature with the id {native!r}. {suggest(native, creatures)}"
                yield Problem("reference", place, text)


def _unstocked(tables: Tables) -> Iterator[Problem]:
    for part in tables.own.get("replace", ()):
        served = {tech for entry in tables.part(part) if entry.weight for tech in entry.tech or EVERY_TECH}
        if bare := [TECH_NAMES[tech] for tech in sorted(tables.replaced(part) - served)]:
            text = f"Ours are replaced, and none of yours suits {listed(bare, 'or')} rooms."
            yield Problem("missing", part, text, fatal=part == "room")


def _unused(tables: Tables, measure: _Measure) -> Iterator[Problem]:
    """Ours are rolled on by the program too, so only the GM's can be judged."""
    for name in tables.own.get("table", ()):
        if name not in measure.wanted and name not in our_tables().words:
            text = f"Nothing rolls on it, so it can never come up in a level. Write {{{name}}} in an entry."
            yield Problem("never", f"table {name}", text)
