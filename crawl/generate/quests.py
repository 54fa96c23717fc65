"""Quests: what each sect on a floor wants done to the others, all of it true of the floor."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crawl.content.entries import GearEntry
from crawl.content.rolling import Where
from crawl.content.tables import Tables
from crawl.content.things import Item
from crawl.dice.expressions import parse_dice
from crawl.english import a, listed
from crawl.generate.draft import suited
from crawl.generate.teller import Teller
from crawl.level.model import Level, Quest, Room, Sect
from crawl.rules.endless import QuestKind, QuestRules

_HEAVIEST = 4  # stone: anyone should be able to carry what is stolen
_MOST_DENS = 2  # in one war


class Job(NamedTuple):
    """A quest before it has words."""

    kind: QuestKind
    rival: Sect
    rooms: list[Room]
    item: Item | None = None


def draw_quests(level: Level, tables: Tables, last_id: int) -> tuple[Quest, ...]:
    """The kinds that have come up least go first."""
    rules, teller = tables.rules(QuestRules), Teller(tables, level.recipe.seed, "quests")
    steady = _steady(level)
    quests: list[Quest] = []
    for sect in level.sects:
        seats = [steady[room] for room in sect.rooms if room in steady and steady[room].creatures[0].sentient]
        jobs = teller.dice.shuffled(job for job in _jobs(level, sect, steady) if job.kind in rules.kind)
        for _ in range(rules.offers * bool(seats)):
            used = Counter(quest.kind for quest in quests)
            stolen = [quest.item for quest in quests if quest.item]
            if not (jobs := [job for job in jobs if job.item not in stolen]):
                break
            job = min(jobs, key=lambda job: used[job.kind])
            quests.append(_worded(job, sect, seats[0], last_id + len(quests) + 1, teller))
            jobs = [other for other in jobs if other.kind != job.kind and not _clash(job, other)]
    return tuple(quests)


def _clash(one: Job, two: Job) -> bool:
    """A sect that wants a rival's blood, or its friendship, wants nothing else of it."""
    return one.rival is two.rival and {one.kind, two.kind} != {"robbery", "intrigue"}


def _steady(level: Level) -> dict[int, Room]:
    """The rooms that stand from first to last under one name."""
    changed = {shift.room for shift in level.shifts if shift.kind in ("collapse", "tech")}
    return {room.id: room for room in level.rooms if not room.later and room.id not in changed}


def _jobs(level: Level, sect: Sect, steady: dict[int, Room]) -> Iterator[Job]:
    # Play knows a quest's marks by their kind, so that must have one lair on the floor.
    lairs = Counter(creature.source for room in level.rooms for creature in room.creatures)
    sworn = {room for each in level.sects for room in each.rooms}
    unclaimed = [room for room in steady.values() if room.id not in sworn and (room.creatures or room.trap)]
    for rival in (other for other in level.sects if other is not sect):
        dens = [steady[room] for room in rival.rooms if room in steady]
        if prizes := _prizes(dens) or _prizes(unclaimed):
            room, item = max(prizes, key=lambda prize: prize[1].gp)
            yield Job("robbery", rival, [room], item)
        if dens := [room for room in dens if lairs[room.creatures[0].source] == 1]:
            talkers = [room for room in dens if room.creatures[0].sentient]
            yield Job("assassination", rival, [min(talkers or dens, key=lambda den: den.creatures[0].count)])
            if sum(room.creatures[0].count for room in dens[:_MOST_DENS]) > 1:
                yield Job("war", rival, dens[:_MOST_DENS])
            if talkers:
                yield Job("peacekeeping", rival, talkers[:1])
                yield Job("intrigue", rival, talkers[-1:])


def _prizes(rooms: list[Room]) -> list[tuple[Room, Item]]:
    things = ((room, item) for room in rooms for item in room.items)
    return [(room, item) for room, item in things if item.gp and item.stone <= _HEAVIEST]


def _worded(job: Job, sect: Sect, seat: Room, number: int, teller: Teller) -> Quest:
    rules = teller.roller.tables.rules(QuestRules)
    errand, item = rules.kind[job.kind], job.item
    if job.kind == "intrigue":
        item = Item(0, teller.one_of(rules.forgeries, {}), "treasure", "It is meant to be found.")
    marks = [room.creatures[0] for room in job.rooms if job.kind != "robbery"]
    facts = {
        "rival": job.rival.name,
        "place": listed(called(room) for room in job.rooms),
        "thing": item.name if item else "",
        "mark": a(marks[0].name) if marks else "",
        "band": listed(mark.title for mark in marks),
    }
    return Quest(
        id=number,
        kind=job.kind,
        sect=sect.name,
        room=seat.id,
        against=job.rival.name,
        rooms=tuple(room.id for room in job.rooms),
        marks=tuple(mark.source for mark in marks),
        item=item,
        pitch=teller.one_of(errand.pitches, facts),
        goal=teller.filled(errand.goal, facts),
        reward=_reward(seat, teller),
    )


def called(room: Room) -> str:
    return f"the {room.name.removeprefix('The ').removeprefix('the ')}"


def _reward(seat: Room, teller: Teller) -> Item | None:
    """Natives pay in kind, with something from the better half of their arms or their armour."""
    roller, where = teller.roller, Where(seat.tech, min(5, seat.danger + 1))
    stock = suited(roller.tables.gear, where)
    arms = sorted((gear for gear in stock if gear.weapon), key=_bite)
    armour = sorted((gear for gear in stock if gear.armour), key=lambda gear: gear.armour)
    entry = roller.draw([*arms[len(arms) // 2 :], *armour[len(armour) // 2 :]])
    return roller.gear(entry, 0, where) if entry else None


def _bite(gear: GearEntry) -> float:
    return parse_dice(gear.weapon.damage).mean if gear.weapon else 0
