"""Clues: messages that name a real room, left a short walk from it."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from crawl.content.lore import Use
from crawl.generate.survey import Survey, where_is
from crawl.generate.teller import Teller
from crawl.level.model import Clue, Room

_WALK = 3  # rooms from a clue to what it points at, by choice


class Lead(NamedTuple):
    """Something that is worth a clue."""

    use: Use
    room: Room
    truth: str
    facts: dict[str, object]
    gp: int = 0  # the richest caches come first


def leave_clues(survey: Survey, busy: set[int], teller: Teller) -> dict[int, Clue]:
    """By room: one of each kind before a second of any, and no two to one room. `busy` rooms come last."""
    kinds: dict[Use, list[Lead]] = {}
    for lead in sorted(teller.dice.shuffled(leads_of(survey)), key=lambda lead: -lead.gp):
        kinds.setdefault(lead.use, []).append(lead)
    # The way home and the prize matter most.
    ranked = sorted(kinds, key=lambda use: use not in ("port-clue", "prize-clue"))
    leads: dict[int, Lead] = {}
    for lead in filter(None, chain(*zip_longest(*(kinds[use] for use in ranked)))):
        leads.setdefault(lead.room.id, lead)
    clues: dict[int, Clue] = {}
    for lead in islice(leads.values(), round(survey.rules.clues * survey.level.recipe.rooms)):
        costs = {
            room.id: abs(steps - _WALK)
            + 2 * (survey.depth[room.id] > survey.depth[lead.room.id])
            + 2 * (room.id in busy)
            + bool(room.creatures)
            + 3 * (not survey.open_ways(room))
            + 2 * teller.dice.fraction()
            for room, steps in survey.around(lead.room.id)
            if room.id not in clues and not room.spawn
        }
        if costs:
            host = survey.steady[min(costs, key=costs.__getitem__)]
            how = teller.line("clue", where_is(host))
            place = f"{lead.room.name} ({bearing(host, lead.room)})"
            message = teller.line(lead.use, where_is(host), room=place, **lead.facts)
            clues[host.id] = Clue(f'{how}: "{message}"', lead.room.id, lead.truth)
    return clues


def bearing(start: Room, end: Room) -> str:
    """A name alone is no use to somebody who has not been there yet."""
    if end.floor != start.floor:
        return "downstairs" if end.floor > start.floor else "upstairs"
    east, south = (there - here for here, there in zip(start.label_at, end.label_at, strict=True))
    parts = [
        ("south" if south > 0 else "north") * (2 * abs(south) >= abs(east)),
        ("east" if east > 0 else "west") * (2 * abs(east) >= abs(south)),
    ]
    return f"{'-'.join(filter(None, parts))} of here"


def leads_of(survey: Survey) -> Iterator[Lead]:
    moment = survey.moment
    if survey.heart.gp:
        best = max(survey.heart.items, key=lambda item: item.gp)
        yield Lead("prize-clue", survey.heart, f"holds {survey.heart.gp:,} GP", {"thing": best.name})
    turned = {shift.room for shift in survey.shifts if shift.dressing}
    for shift in survey.shifts:
        late = 4 * shift.time >= survey.until  # or it would be over before the clue was found
        if late and shift.kind == "collapse" and shift.room in moment.rooms and shift.room not in turned:
            time = survey.when(shift)
            yield Lead("collapse-clue", moment.rooms[shift.room], f"collapses at {time}", {"time": time})
    for room in survey.steady.values():
        yield from _leads_in(survey, room)


def _leads_in(survey: Survey, room: Room) -> Iterator[Lead]:
    moment = survey.moment
    if room.port and room.port.hidden:
        use: Use = "port-clue" if room.port.working else "dead-port-clue"
        yield Lead(use, room, f"hides a {'working' if room.port.working else 'dead'} port", {})
    for key in room.items:
        if key.opens is not None:
            lock = moment.all_passages[key.opens]
            facts: dict[str, object] = {"thing": key.name, "door": moment.door_name(lock)}
            yield Lead("key-clue", room, f"has the key from room {lock.a} to room {lock.b}", facts)
    for way in survey.barred(room, "secret"):
        facts = {"wall": way.heading_from(room.id), "door": moment.door_name(way)}
        yield Lead("secret-clue", room, f"has a secret door to room {way.b}", facts)
    if room.cache and room is not survey.heart and (gp := sum(item.gp for item in room.items if item.hidden)):
        place = room.cache.replace('"', "'")  # the clue is itself in quotes
        yield Lead("cache-clue", room, f"has {gp:,} GP hidden", {"cache": place}, gp)
