"""The GM's last word: outcomes that are simply declared. None of them costs time."""

import re
from typing import get_args

from crawl.dice.expressions import is_expression
from crawl.english import listed
from crawl.errors import RefusedError
from crawl.play import rivals
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import discover, group_name
from crawl.play.commands.registry import command
from crawl.play.events.base import DiceHanded, Noted, Roll
from crawl.play.events.contest import RivalAdopted
from crawl.play.events.people import Benched, ControlTaken, Occupied, Reacted, Surprised
from crawl.play.events.places import Moved, Opened, SecretFound
from crawl.play.harm import Blame, blame, heal, hurt, kill
from crawl.play.modes import mode_of
from crawl.play.naming import find_actor, find_actors, find_exit, one_of, split_on
from crawl.play.powers.servants import servants_of
from crawl.play.referee import Referee
from crawl.play.state import WhoRolls
from crawl.rules.hazards import MOODS, Control

TOPIC = "The GM's word"


@command(
    "hurt WHO N [by WHO]",
    "Deal damage: a number or dice. Add `nonlethal` for bruises.",
    TOPIC,
    "ruling",
    "damage",
)
def hurt_them(referee: Referee, words: str) -> None:
    words, bruising = re.subn(r"\s+non-?lethal\b", "", words, flags=re.I)
    words, why = _blamed(referee, words)
    victims, amount = _who_and_how_much(referee, words, "hurt")
    for victim in victims:
        hurt(referee, victim, amount, why, lethal=not bruising)


@command("heal WHO N", "Give back LP: a number, dice or `full`.", TOPIC, "ruling")
def heal_them(referee: Referee, words: str) -> None:
    words = re.sub(r"^all\b", "party", words, flags=re.I)  # elsewhere, `all` is the creatures
    if full := re.fullmatch(r"(.+?)(?: to)? full(?:y)?", words, re.I):
        for patient in find_actors(referee.state, full[1], referee.actor):
            heal(referee, patient, patient.lp_max, "a ruling")
        return
    patients, amount = _who_and_how_much(referee, words, "heal")
    for patient in patients:
        heal(referee, patient, amount, "a ruling")


@command(
    "kill WHO [by WHO]",
    "Declare a death. `kill creatures` settles a fight won at the table.",
    TOPIC,
    "ruling",
)
def kill_them(referee: Referee, words: str) -> None:
    words, why = _blamed(referee, words)
    for victim in find_actors(referee.state, words, referee.actor):
        kill(referee, victim, why)


@command("mood [WHO] MOOD", f"Set how the creatures here feel: {listed(MOODS, 'or')}.", TOPIC, "ruling")
def set_mood(referee: Referee, words: str) -> None:
    who, _, mood = words.rpartition(" ")
    state, actor = referee.state, referee.actor
    meant = find_actors(state, who, actor) if who else state.present(actor.room)
    if not (creatures := [one for one in meant if one.side == WILD]):
        raise RefusedError("Only creatures have a mood." if who else "There is no creature here.")
    referee.emit(
        Reacted(names(creatures), group_name(creatures), one_of(mood, MOODS, str, "No mood is called"))
    )


@command("surprise WHO", "They lose their first turn of a fight.", TOPIC, "ruling")
def surprise(referee: Referee, words: str) -> None:
    referee.emit(Surprised(names(find_actors(referee.state, words, referee.actor))))


@command("open ROOM", "Declare a lock opened, rubble cleared or a secret door found.", TOPIC, "ruling")
def open_way(referee: Referee, words: str) -> None:
    state, actor = referee.state, referee.actor
    here = state.room_of(actor).id
    plain = state.visible_exits(actor.side, here)
    shut = [way for way in state.exits(here) if way.kind in ("locked", "rubble") or way not in plain]
    if not shut:
        raise RefusedError(
            f"No way out of room {here} is shut. `go` opens a plain door, and `search` all else."
        )
    if not (way := find_exit(state, actor, words, shut)):
        rooms = listed(way.beyond(here) for way in shut)
        raise RefusedError(f"Say which way to open. From room {here}, those that are shut lead to: {rooms}.")
    if way.kind == "secret":
        referee.emit(SecretFound(actor.side, here, way.id, state.moment.door_name(way)))
    else:
        referee.emit(Opened(names(referee.actors), way.id, state.moment.door_name(way), "ruling"))


@command("place WHO in ROOM", "Put PCs or creatures in any room, at once.", TOPIC, "ruling")
def place(referee: Referee, words: str) -> None:
    state = referee.state
    who, where = split_on("in", words)
    room = next(
        (room for room in state.moment.rooms.values() if str(room.id) == where.removeprefix("room ")), None
    )
    if not room:
        raise RefusedError("Say who and a room that stands, like: place party in 12")
    actors = find_actors(state, who, referee.actor)
    if rival := next((actor for actor in actors if actor.tracked), None):
        raise RefusedError(
            f"{rival.name} is tracked by d100. `meet {rival.name}` brings a rival to the party."
        )
    following = [one for actor in actors for one in servants_of(state, actor) if one.room == actor.room]
    actors += [servant for servant in following if servant not in actors]
    referee.emit(Moved(names(actors), room.id, room.name, room.label_at, "placed"))
    for actor in actors:
        discover(referee, actor)


@command("meet RIVAL", "Bring a rival into the room, with a full sheet and its haul.", TOPIC, "ruling")
def meet(referee: Referee, words: str) -> None:
    rival = _rival(referee, words)
    if rival.room is not None:
        raise RefusedError(f"{rival.name} is on the map already, in room {rival.room}.")
    rivals.meet(referee, rival, referee.state.room_of(referee.actor).id)


@command(
    "join [RIVAL]", "Someone whose PC has died takes over a rival, who becomes a PC here.", TOPIC, "ruling"
)
def join(referee: Referee, words: str) -> None:
    state, host = referee.state, referee.actor
    rival = _rival(referee, words)
    shares_a_map = not state.setup.compete and rival.team == host.team
    referee.emit(RivalAdopted(rival.name, host.side if shares_a_map else rival.side))
    room = state.room_of(host)
    if rival.room is not None:
        room = state.room_of(rival)
    elif mode_of(state).at_war and not shares_a_map:
        room = referee.dice("meetings").pick(
            [state.moment.rooms[number] for number in sorted(state.moment.rooms)]
        )
    referee.emit(Moved((rival.name,), room.id, room.name, room.label_at, "placed"))
    referee.emit(Occupied((rival.name,), state.time))
    discover(referee, rival)


@command(
    "bench WHO",
    "Take an absent friend's PC out of harm's way, or bring them back.",
    TOPIC,
    "ruling",
    "unbench",
)
def bench(referee: Referee, words: str) -> None:
    state = referee.state
    pc = find_actor(state, words, referee.actor, dead_too=True)
    if pc.role != "pc" or pc.status not in ("inside", "benched"):
        raise RefusedError("Only a PC who is still in the game can be benched or brought back.")
    if pc.status == "benched":
        room = state.room_of(next((mate for mate in state.pcs() if mate.side == pc.side), referee.actor))
        referee.emit(Benched(pc.name, room.id))
        referee.emit(Moved((pc.name,), room.id, room.name, room.label_at, "placed"))
    elif state.pcs() == [pc]:
        raise RefusedError(f"{pc.name} is the last PC inside. `quit` keeps the game for another night.")
    else:
        referee.emit(Benched(pc.name))


@command("control WHO player|avatar", "Declare who won the control test.", TOPIC, "ruling")
def control(referee: Referee, words: str) -> None:
    who, _, which = words.rpartition(" ")
    by: Control = one_of(which, get_args(Control), str, "End with who is in control, not")
    referee.emit(ControlTaken(find_actor(referee.state, who, referee.actor).name, by))


@command(
    "dice engine|table|all",
    "Who rolls: the engine, the table for its PCs, or the table for everything.",
    TOPIC,
    "ruling",
)
def hand_dice(referee: Referee, words: str) -> None:
    referee.emit(DiceHanded(one_of(words, get_args(WhoRolls), str, "Say who rolls, not")))


@command("note TEXT", "Write a line into the story.", TOPIC, "ruling", free_text=True)
def note(referee: Referee, words: str) -> None:
    if not words:
        raise RefusedError("Write the note after the word, like: note Ann insults the king")
    referee.emit(Noted(words))


def _blamed(referee: Referee, words: str) -> tuple[str, Blame]:
    words, killer = split_on("by", words)
    if not killer:
        return words, Blame("ruling", "at the GM's word")
    return words, blame(find_actor(referee.state, killer, referee.actor, dead_too=True))


def _who_and_how_much(referee: Referee, words: str, verb: str) -> tuple[list[Actor], Roll | int]:
    who, _, amount = words.rpartition(" ")
    if not who or amount.startswith("-") or not is_expression(amount):
        raise RefusedError(f"Say who and how much, like: {verb} Ann 5, or {verb} Ann 2d6")
    actors = find_actors(referee.state, who.removesuffix(" for"), referee.actor)
    return actors, int(amount) if amount.isdigit() else referee.throw(amount, f"How much to {verb}")


def _rival(referee: Referee, words: str) -> Actor:
    free = [player for player in referee.state.living() if player.role == "rival"]
    if not free:
        raise RefusedError("No rival is left inside.")
    return one_of(words, free, lambda rival: rival.name, "No living rival is called") if words else free[0]
