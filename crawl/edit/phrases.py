"""The phrases that stand for a $name in set pieces and sects, such as `the lock between rooms 2 and 5`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from string import Template
from typing import NamedTuple

from crawl.generate.survey import Survey, titled
from crawl.level.model import Room


class Fact(NamedTuple):
    name: str
    room: int
    phrase: str


class Phrases:
    """What could truly be said before an edit, and after it."""

    def __init__(self, old: Survey, new: Survey) -> None:
        self.old, self.new = old, new

    @cached_property
    def _before(self) -> list[Fact]:
        return list(_facts(self.old))

    @cached_property
    def _after(self) -> list[Fact]:
        return list(_facts(self.new))

    def mended(
        self, texts: Sequence[str], templates: Iterable[str], host: Room, *, heart_moves: bool = True
    ) -> list[str] | None:
        """The texts with each phrase that is no longer true replaced, or None if one has no successor."""
        names = {name for template in templates for name in Template(template).get_identifiers()}
        if "heart" in names and not (heart_moves and self.old.heart.gp):
            names = names - {"heart"} | {"far", "home"}  # it is then only a place
        whole = "\n".join(texts)
        known: dict[str, Fact] = {}
        for fact in self._before:
            if fact.name in names and fact.phrase in whole:
                known.setdefault(fact.phrase, fact)
        if not known:
            return list(texts)
        # The longest first, since `room 5` begins several other phrases.
        either = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        pattern = re.compile(rf"\b(?:{either})(?!\w)")
        said = [known[phrase] for phrase in pattern.findall(whole)]
        lairs = [fact.room for fact in said if fact.name == "lair"]
        swaps = {}
        for fact in said:
            # The same beasts may have another lair, which this text does not speak of.
            its_own = [Fact(fact.name, room, fact.phrase) for room in lairs if fact.name == "beasts"]
            meant = next((each for each in its_own if each in self._before), fact)
            if (phrase := self._successor(meant, host)) is None:
                return None
            swaps[fact.phrase] = phrase
        return [pattern.sub(lambda found: swaps[found[0]], text) for text in texts]

    def _successor(self, fact: Fact, host: Room) -> str | None:
        """Itself if it is still true, or else its like in the same room, or else the nearest of its kind."""
        if fact in self._after:
            return fact.phrase
        alike = (each.phrase for each in self._after if each[:2] == fact[:2])
        return next(alike, None) or self.new.facts(host).get(fact.name)


def _facts(survey: Survey) -> Iterator[Fact]:
    yield Fact("heart", survey.heart.id, titled(survey.heart))
    for room in survey.moment.rooms.values():
        yield Fact("home" if room.spawn else "far", room.id, titled(room))
        yield from (Fact(name, room.id, phrase) for name, phrase in survey.facts_of(room))
