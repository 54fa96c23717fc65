"""Searching, and dealing with locks, rubble and traps."""

import re

from msgspec.structs import replace

from crawl.english import listed
from crawl.errors import RefusedError
from crawl.level.model import Passage, PassageKind
from crawl.play.actors import Actor, names
from crawl.play.arrival import disturb, spring_trap
from crawl.play.commands.effort import able, spend_on
from crawl.play.commands.moving import way_named
from crawl.play.commands.registry import command
from crawl.play.events.places import Opened, Opening, Searched, SecretFound, TrapSpent
from crawl.play.naming import split_on
from crawl.play.powers.locks import lash_through, methods, security_pool
from crawl.play.powers.luck import try_luck
from crawl.play.powers.paying import Use, why_not_ready
from crawl.play.powers.reading import read_use
from crawl.play.referee import Referee
from crawl.play.routes import has_key
from crawl.play.wandering import make_a_din

TOPIC = "Exploring"


@command(
    "search [with luck]", "Search the room for hidden treasure, ports and secret doors.", TOPIC, "action"
)
def search(referee: Referee, words: str) -> None:
    room = referee.state.room_of(referee.actor)
    words, power = split_on("with", words)
    if re.search(r"\btraps?\b", words, re.I):
        raise RefusedError(
            "They looked for traps on coming in, and a search would set one off. "
            "`test omniscience` gives them another look, and `disarm` deals with it."
        )
    if re.sub(r"\s*\bfor .*", "", words.lower()) not in ("", "room", "here", "the room", str(room.id)):
        raise RefusedError(f"`search` covers the whole of the room that they are in, {room.id}.")
    luck = read_use(referee, power) if power else None
    if luck and luck.power.action != "search":
        raise RefusedError(f"{luck.power.name} is no help in a search.")
    search_room(referee, luck)


def search_room(referee: Referee, luck: Use | None) -> None:
    state = referee.state
    room, side = state.room_of(referee.actor), referee.actor.side
    if not spend_on(referee, referee.clock.search):
        return
    disturb(referee, referee.best(able(referee), "omniscience"))
    if not able(referee):
        return
    if luck and not why_not_ready(referee, luck):
        try_luck(referee, luck)
    visible = {way.id for way in state.visible_exits(side, room.id)}
    secrets = [way for way in state.exits(room.id) if way.id not in visible]
    # With real dice the players are asked even where there is no door, or the asking would tell them.
    if secrets or referee.declared or state.progress.dice != "engine":
        needed = referee.hazards.secret_door_difficulty
        seeker = referee.best(able(referee), "omniscience")
        if not referee.check(seeker, "omniscience", "to find secret doors", needed, secret=True).passed:
            secrets = []
    items = tuple(replace(item, hidden=False) for item in state.loose[room.id] if item.hidden)
    port = room.port is not None and room.id not in state.sides[side].ports
    referee.emit(Searched(names(able(referee)), side, room.id, items, len(secrets), port))
    for way in secrets:
        referee.emit(SecretFound(side, room.id, way.id, state.moment.door_name(way)))


@command(
    "unlock [ROOM]",
    "Open a lock with its key, or try to pick it with Security or Lock Lash.",
    TOPIC,
    "action",
    "pick",
)
def unlock(referee: Referee, words: str) -> None:
    way = _barrier(referee, words, "locked")
    if way.b == referee.actor.room or has_key(referee.actors, way):
        _open(referee, referee.actors, way, "inside" if way.b == referee.actor.room else "key")
    elif spend_on(referee, referee.clock.lock) and _still_there(referee, way):
        _pick(referee, way)


@command("force [ROOM]", "Try to break a locked door with Might.", TOPIC, "action")
def force(referee: Referee, words: str) -> None:
    way = _barrier(referee, words, "locked")
    if spend_on(referee, referee.clock.lock) and _still_there(referee, way):
        strongest = referee.best(able(referee), "might")
        if referee.check(strongest, "might", "to force the door", way.difficulty).passed:
            _open(referee, [strongest], way, "forced")
        make_a_din(referee)


@command("dig [ROOM]", "Dig through rubble.", TOPIC, "action")
def dig(referee: Referee, words: str) -> None:
    way = _barrier(referee, words, "rubble")
    if spend_on(referee, referee.clock.dig) and _still_there(referee, way):
        _open(referee, able(referee), way, "dug")
        make_a_din(referee)


@command("disarm", "Try to disarm the room's trap with Security.", TOPIC, "action")
def disarm(referee: Referee, words: str) -> None:
    state = referee.state
    room = state.room_of(referee.actor)
    if not room.trap or not state.trap_is_armed(room):
        raise RefusedError(f"There is no armed trap in room {room.id}.")
    if not spend_on(referee, referee.clock.disarm):
        return
    expert = referee.best_by(able(referee), lambda actor: security_pool(referee, actor))
    roll = referee.test(
        expert, "Security to disarm the trap", security_pool(referee, expert), room.trap.difficulty
    )
    if roll.passed:
        referee.emit(TrapSpent(expert.name, room.id, room.trap.name, None))
    elif not roll.successes:
        spring_trap(referee, expert)


def _pick(referee: Referee, way: Passage) -> None:
    best = {actor: max(methods(referee, actor), key=lambda one: one.pool.mean) for actor in able(referee)}
    picker = referee.best_by(best, lambda actor: best[actor].pool)
    method = best[picker]
    roll = referee.test(picker, f"{method.name} to pick the lock", method.pool, way.difficulty)
    if roll.passed:
        _open(referee, [picker], way, "picked")
    if method.lash:
        lash_through(referee, picker, way, method.lash, roll)


def _barrier(referee: Referee, words: str, kind: PassageKind) -> Passage:
    here = referee.state.room_of(referee.actor).id
    what = "locked" if kind == "locked" else "blocked by rubble"
    ways = [way for way in referee.state.visible_exits(referee.actor.side, here) if way.kind == kind]
    if words.lower() not in ("", "door", "rubble"):
        there = way_named(referee, words).beyond(here)
        if not (ways := [way for way in ways if way.beyond(here) == there]):
            raise RefusedError(f"The way to {there} is not {what}.")
    elif len(ways) != 1:
        rooms = listed((way.beyond(here) for way in ways), "or")
        raise RefusedError(f"Say which: {rooms}." if ways else f"No way out of room {here} is {what}.")
    return ways[0]


def _still_there(referee: Referee, way: Passage) -> bool:
    if way in referee.state.exits(way.a):
        return True
    referee.tell("The way changes under their hands, and the work is for nothing.")
    return False


def _open(referee: Referee, actors: list[Actor], way: Passage, how: Opening) -> None:
    referee.emit(Opened(names(actors), way.id, referee.state.moment.door_name(way), how))
