"""Sects: whose natives are in the level, what each wants there, and why they cannot agree."""

from itertools import combinations

from crawl.content.lore import SectEntry
from crawl.generate.survey import Survey, where_is
from crawl.generate.teller import Teller
from crawl.level.model import Room, Sect, Sign

_NEAR = 3  # rooms from a den to its sign, at most


def find_sects(survey: Survey, teller: Teller) -> tuple[tuple[Sect, ...], tuple[str, ...]]:
    """The strongest few, and the feud between each two. A sect with nobody to quarrel with is left out."""
    found = [
        (entry, dens) for entry in teller.dice.shuffled(survey.tables.sects) if (dens := _dens(survey, entry))
    ]
    found = sorted(found, key=lambda sect: -len(sect[1]))[: survey.rules.sects]
    if len(found) < 2:
        return (), ()
    rivals = found[1:] + found[:1]
    sects = tuple(_sect(survey, teller, *sect, *rival) for sect, rival in zip(found, rivals, strict=True))
    feuds = (one.feuds.get(two.id) or two.feuds.get(one.id) for (one, _), (two, _) in combinations(found, 2))
    return sects, tuple(teller.filled(feud, {}) for feud in feuds if feud)


def sect_signs(survey: Survey, sects: tuple[Sect, ...], busy: set[int], teller: Teller) -> dict[int, Sign]:
    """Each leaves its mark in an empty room near those who speak for it, on the way in by choice."""
    entries = {entry.id: entry for entry in survey.tables.sects}
    signs: dict[int, Sign] = {}
    for sect in sects:
        den = sect.rooms[0]
        costs = {
            room.id: steps + 1.5 * (survey.depth[room.id] > survey.depth[den]) + (not survey.open_ways(room))
            for room, steps in survey.around(den)
            if steps <= _NEAR and not (room.creatures or room.spawn or room.id in busy or room.id in signs)
        }
        if costs and entries[sect.id].signs:
            host = survey.steady[min(costs, key=costs.__getitem__)]
            text = teller.one_of(entries[sect.id].signs, {}, where_is(host))
            signs[host.id] = Sign("sect", text, f"Left by {sect.name}, from room {den}.")
    return signs


def _dens(survey: Survey, entry: SectEntry) -> list[Room]:
    """Those who speak for a sect come first: still there, willing to talk, and members before hangers-on."""
    rooms = survey.moment.rooms.values()
    return sorted(
        (room for room in rooms if room.creatures and room.creatures[0].source in entry.natives),
        key=lambda room: (
            room.id not in survey.steady,
            room is survey.heart,
            room.creatures[0].temper == "hostile",
            entry.natives.index(room.creatures[0].source),
        ),
    )


def _sect(
    survey: Survey, teller: Teller, entry: SectEntry, dens: list[Room], rival: SectEntry, theirs: list[Room]
) -> Sect:
    facts = survey.facts(dens[0]) | {"rival": rival.name, "den": f"room {theirs[0].id}"}
    aim, offer = teller.one_of(entry.aims, facts), teller.one_of(entry.offers, facts)
    survey.give(facts, offer)
    return Sect(id=entry.id, name=entry.name, rooms=tuple(room.id for room in dens), aim=aim, offer=offer)
