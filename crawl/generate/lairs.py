"""Lairs and traps: none is used twice while another would do, and enough natives for a quarrel."""

from collections.abc import Sequence
from functools import cache
from typing import Generic

from msgspec.structs import replace

from crawl.content.entries import CreatureEntry
from crawl.content.rolling import Roller, Where
from crawl.content.things import Creature
from crawl.generate.draft import E, Plot, suited
from crawl.generate.survey import Lore

SQUARES_A_CREATURE = 3  # so that there is room to fight
_LAIRS_A_SECT = 3  # so that a level with few creatures is not all politics


class Deck(Generic[E]):
    """Entries that have not come up go first, even at a step more or less of danger."""

    def __init__(self, entries: Sequence[E], roller: Roller) -> None:
        self.roller = roller
        self._of_tech = cache(lambda tech: list(filter(Where(tech).allows, entries)))
        self._drawn: set[str] = set()

    def unused(self, where: Where) -> list[E]:
        return [entry for entry in self._of_tech(where.tech) if entry.id not in self._drawn]

    def draw(self, where: Where, among: Sequence[E] = ()) -> E | None:
        fresh = suited(among or self.unused(where), where, misses=(0, -1, 1))
        if entry := self.roller.draw(fresh or suited(self._of_tech(where.tech), where)):
            self._drawn.add(entry.id)
        return entry


def fill_lairs(lairs: dict[Plot, Where], roller: Roller) -> dict[Plot, Creature]:
    deck = Deck(roller.tables.creatures, roller)
    entries = {
        plot: entry
        for plot, where in lairs.items()
        if (entry := deck.draw(where, _fitting(plot, where, deck)))
    }
    _enlist(entries, lairs, deck)
    creatures = {plot: roller.creature(entry, lairs[plot]) for plot, entry in entries.items()}
    return {
        plot: replace(creature, count=min(creature.count, len(plot.cells) // SQUARES_A_CREATURE))
        for plot, creature in creatures.items()
    }


def _fitting(plot: Plot, where: Where, deck: Deck[CreatureEntry]) -> list[CreatureEntry]:
    bulky = deck.roller.tables.rules(Lore).bulky if plot.size == "cell" else ()
    return [entry for entry in deck.unused(where) if entry.id not in bulky]


def _enlist(entries: dict[Plot, CreatureEntry], lairs: dict[Plot, Where], deck: Deck[CreatureEntry]) -> None:
    """Give lairs over to the natives of sects that are missing, until there are two or three."""
    tables, dice = deck.roller.tables, deck.roller.dice
    sect_of = {native: sect.id for sect in tables.sects for native in sect.natives}
    rooms = [plot for plot in entries if not plot.later]
    wanted = min(tables.rules(Lore).sects, dice.between(2, 3), len(rooms) // _LAIRS_A_SECT + 1)
    present = {sect_of[entries[plot].id] for plot in rooms if entries[plot].id in sect_of}
    for plot in dice.shuffled(rooms):
        if len(present) >= wanted or wanted < 2:
            return
        if entries[plot].id in sect_of or entries[plot].origin:
            continue
        where = lairs[plot]
        others = [
            each
            for each in _fitting(plot, where, deck)
            if each.id in sect_of and sect_of[each.id] not in present
        ]
        if (natives := suited(others, where, misses=(0, -1))) and (entry := deck.draw(where, natives)):
            entries[plot] = entry
            present.add(sect_of[entry.id])
