"""Putting a level's facts into words, with nothing said twice while there is another way to say it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import Template

from crawl.content.rolling import ANYWHERE, Roller, Where
from crawl.content.tables import Tables
from crawl.dice.streams import Dice

Facts = Mapping[str, object]


class Teller:
    def __init__(self, tables: Tables, seed: str, *purpose: str) -> None:
        self.dice = Dice(seed, *purpose)
        self.roller = Roller(tables, self.dice)
        self._said: Counter[str] = Counter()

    def filled(self, text: str, facts: Facts, where: Where = ANYWHERE) -> str:
        """Rolled first, so that a brace in a room's name stays a brace."""
        rolled = self.roller.text(text, where)
        return Template(rolled).safe_substitute(facts) if "$" in rolled else rolled

    def one_of(self, texts: Iterable[str], facts: Facts, where: Where = ANYWHERE) -> str:
        """One that these facts can fill, or nothing."""
        able = [text for text in texts if can_fill(text, facts)]
        if not able:
            return ""
        least = min(self._said[text] for text in able)
        text = self.dice.pick([text for text in able if self._said[text] == least])
        self._said[text] += 1
        return self.filled(text, facts, where)

    def line(self, use: str, where: Where = ANYWHERE, **facts: object) -> str:
        entries = (entry for entry in self.roller.tables.lines if entry.use == use and where.allows(entry))
        return self.one_of((text for entry in entries for text in entry.texts), facts, where)

    def fresh(self, text: str, otherwise: str, where: Where) -> str:
        """This text, until its choices have all been heard, and after that a line."""
        rolled = self.roller.text(text, where)
        self._said[rolled] += 1
        return rolled if self._said[rolled] == 1 else self.line(otherwise, where) or rolled


def can_fill(text: str, facts: Facts) -> bool:
    return all(name in facts for name in _names(text))


@lru_cache(maxsize=4096)
def _names(text: str) -> list[str]:
    return Template(text).get_identifiers()
