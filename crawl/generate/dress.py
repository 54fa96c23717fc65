"""Dressing a room: what it is, and the words that are read out."""

from collections.abc import Iterable
from functools import cache

from crawl.content.entries import RoomEntry, Size, ThemeEntry
from crawl.content.rolling import Roller, Where
from crawl.errors import SplinterError
from crawl.level.model import Dressing


class Dresser:
    """It remembers what it has used, so that a level repeats itself as little as its tables allow."""

    def __init__(self, roller: Roller, senses: float) -> None:
        self.roller, self.senses = roller, senses
        self._used: set[int] = set()
        self._said: set[str] = set()
        self._suited = cache(self._suited_to)
        self._of_tech = cache(lambda tech: list(filter(Where(tech).allows, roller.tables.rooms)))

    def avoid(self, entries: Iterable[RoomEntry]) -> None:
        self._used.update(map(id, entries))

    def dress(
        self, size: Size, where: Where, theme: ThemeEntry, *, dark: bool | None = None, busy: bool = False
    ) -> tuple[RoomEntry, Dressing]:
        """A kind of room and its words, to suit its light if that is settled. No prop is placed yet."""
        tiers = self._suited(size, where)
        able = [[entry for entry in tier if not (busy and entry.empty)] for tier in tiers]
        tiers = able if any(able) else tiers
        fresh = [[entry for entry in tier if id(entry) not in self._used] for tier in tiers]
        best = next((tier for tier in fresh + tiers if tier), [])
        entry = self.roller.draw([entry for entry in best if entry.dark == dark] or best)
        if entry is None:
            raise SplinterError(f"The tables have no room for tech level {where.tech}.")
        self._used.add(id(entry))
        name, text, note, hiding = (
            self.roller.text(words, where) for words in (entry.name, entry.text, entry.note, entry.cache)
        )
        unsaid = [sense for sense in theme.senses if sense not in self._said]
        if unsaid and self.roller.dice.chance(self.senses):
            self._said.add(sense := self.roller.dice.pick(unsaid))
            text = f"{text} {self.roller.text(sense, where)}"
        return entry, Dressing(
            where.tech or 0, name, self.roller.dressed(text, where), note, hiding, theme=theme.id
        )

    def _suited_to(self, size: Size, where: Where) -> list[list[RoomEntry]]:
        """Best first: the theme's own rooms of this size, then others of this size, then those near it."""
        of_its_age = self._of_tech(where.tech)
        allowed = list(filter(where.allows, of_its_age)) or of_its_age
        sized = [entry for entry in allowed if not entry.sizes or size in entry.sizes]
        # The GM's own rooms name no theme, and must not wait until ours run out.
        theirs = {entry.get("name") for entry in self.roller.tables.own.get("room", ())}
        own = [entry for entry in sized if entry.themes or entry.name in theirs]
        return [own, sized, [entry for entry in allowed if "chamber" in entry.sizes or not sized]]
