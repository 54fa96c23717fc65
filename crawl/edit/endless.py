"""What editing the first floors of an endless level adds: a way on that must stay open, and quests."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from crawl.edit.bench import Bench
from crawl.generate.depths import as_storey
from crawl.generate.quests import called
from crawl.level.model import Level, Port, Quest, Room
from crawl.level.soundness import level_faults


def way_on_faults(level: Level) -> list[str]:
    """The stairs down must be as easy to reach as a port."""
    if not any(room.way_on for room in level.rooms):
        return []
    rooms = (
        replace(room, port=Port(room.way_on, working=True) if room.way_on else None, way_on=None)
        for room in level.rooms
    )
    faults = level_faults(replace(level, rooms=tuple(rooms)), level.horizon + level.period)
    return [fault.replace("a working port", "the way on") for fault in faults]


def as_endless(bench: Bench, before: Level) -> Level:
    """The edited level with its storey back. A quest that is no longer true gives way to another."""
    old = before.storeys[0].quests
    level = as_storey(bench.level, bench.tables, last_quest=max((quest.id for quest in old), default=0))
    was, now = ({room.id: room for room in each.rooms} for each in (before, level))
    quests = [_renamed(quest, was, now) for quest in old if _holds(quest, was, now)]
    for quest in old:
        if not _holds(quest, was, now):
            other = next(_stand_ins(quest, level.storeys[0].quests, quests), None)
            quests += [other] if other else []
            fate = f"quest {other.id} takes its place" if other else "is gone"
            bench.notes.append(f"Quest {quest.id} was untrue, and {fate}.")
    return replace(level, storeys=(replace(level.storeys[0], quests=tuple(quests)),))


def _holds(quest: Quest, was: dict[int, Room], now: dict[int, Room]) -> bool:
    """Play knows a quest's marks by their kind, so none may have gained a second lair."""
    changed = [room for room in now.values() if room.creatures != was[room.id].creatures]
    if quest.kind == "robbery":
        there = any(quest.item in now[room].items for room in quest.rooms)
        return there and all(room.id != quest.room for room in changed)
    marked = any(creature.source in quest.marks for room in changed for creature in room.creatures)
    return not marked and all(room.id not in (quest.room, *quest.rooms) for room in changed)


def _renamed(quest: Quest, was: dict[int, Room], now: dict[int, Room]) -> Quest:
    names = {called(was[room]): called(now[room]) for room in quest.rooms}
    places = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})(?!\w)")
    pitch, goal = (places.sub(lambda found: names[found[0]], text) for text in (quest.pitch, quest.goal))
    return replace(quest, pitch=pitch, goal=goal)


def _stand_ins(quest: Quest, fresh: tuple[Quest, ...], kept: list[Quest]) -> Iterator[Quest]:
    for other in fresh:
        mine = [each for each in kept if each.sect == other.sect]
        clashes = any(each.kind == other.kind or each.against == other.against for each in mine)
        if (
            other.sect == quest.sect
            and not clashes
            and not any(other.item and other.item == each.item for each in kept)
        ):
            yield other
