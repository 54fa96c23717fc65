"""Sects: whose natives are in the level, what each wants there, and why they cannot agree."""

from itertools import combinations

from crawl.content.lore import SectEntry
from crawl.generate.survey import Survey
from crawl.generate.teller import Teller
from crawl.level.model import Room, Sect


def find_sects(survey: Survey, teller: Teller) -> tuple[tuple[Sect, ...], tuple[str, ...]]:
    """The strongest few, and the feud between each two. A sect with nobody to quarrel with is left out."""
    rooms = [room for room in survey.moment.rooms.values() if room.creatures]
    # Those who speak for a sect should be easy to find, and willing to talk.
    rooms.sort(key=lambda room: (room.id not in survey.steady, room.creatures[0].temper == "hostile"))
    found = [
        (entry, dens)
        for entry in teller.dice.shuffled(survey.tables.sects)
        if (dens := [room for room in rooms if room.creatures[0].source in entry.natives])
    ]
    found = sorted(found, key=lambda sect: -len(sect[1]))[: survey.rules.sects]
    if len(found) < 2:
        return (), ()
    rivals = found[1:] + found[:1]
    sects = tuple(_sect(survey, teller, *sect, *rival) for sect, rival in zip(found, rivals, strict=True))
    feuds = (one.feuds.get(two.id) or two.feuds.get(one.id) for (one, _), (two, _) in combinations(found, 2))
    return sects, tuple(teller.filled(feud, {}) for feud in feuds if feud)


def _sect(
    survey: Survey, teller: Teller, entry: SectEntry, dens: list[Room], rival: SectEntry, theirs: list[Room]
) -> Sect:
    facts = survey.facts(dens[0]) | {"rival": rival.name, "den": f"room {theirs[0].id}"}
    return Sect(
        id=entry.id,
        name=entry.name,
        rooms=tuple(room.id for room in dens),
        aim=teller.one_of(entry.aims, facts),
        offer=teller.one_of(entry.offers, facts),
    )
