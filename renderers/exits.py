"""A room's exits in words: clockwise from the north, and told apart where they share a wall."""

from collections.abc import Iterator
from itertools import groupby

from crawl.english import capital, one_line
from crawl.level.model import Passage, Room
from crawl.level.moment import Moment
from renderers.terms import SPLINTER, Terms

_ORDER = ("north", "east", "south", "west", "up", "down")


def exit_lines(moment: Moment, room: Room, terms: Terms = SPLINTER) -> Iterator[str]:
    def wall(way: Passage) -> str:
        return moment.heading(way, room.id)

    ways = sorted(moment.exits(room.id), key=lambda way: _ORDER.index(wall(way)))
    for side, group in groupby(ways, wall):
        along = sorted(group, key=lambda way: way.end_in(room.id)[side in ("east", "west")])
        for index, way in enumerate(along):
            name, obstacle = one_line(moment.door_name(way)), _obstacle(way, room, terms)
            obstacle = " (unlocked)" if moment.is_unlocked(way) else obstacle
            which = _which(side, index, len(along))
            yield f"{capital(side)} to {way.beyond(room.id)}{which}: {name}{obstacle}."


def _which(side: str, index: int, count: int) -> str:
    if count == 1 or side in ("up", "down"):
        return ""
    first, last = ("north", "south") if side in ("east", "west") else ("west", "east")
    ends = {0: f", {first}ernmost", count - 1: f", {last}ernmost"}
    return ends.get(index, ", middle" if count == 3 else ", next along")


def _obstacle(passage: Passage, room: Room, terms: Terms) -> str:
    near = room.id == passage.a
    if passage.kind == "locked":
        key = f"key in room {passage.key_room}" if passage.key_room else "no key"
        lock = f"{terms.lock(passage.difficulty, room.tech)}, {key}"
        return f" (locked, {lock})" if near else " (locked, but opens freely from this side)"
    if passage.kind == "secret":
        return " (secret, found by searching)" if near else " (plain from this side, secret from the other)"
    return {"open": " (no door)", "rubble": " (must be dug out)"}.get(passage.kind, "")
