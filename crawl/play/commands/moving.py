"""Going from room to room, waiting, and going home."""

from crawl.english import listed
from crawl.errors import RefusedError
from crawl.gametime import parse_time
from crawl.level.model import Passage
from crawl.play import clock, hunting, rivals
from crawl.play.commands.registry import command
from crawl.play.events.contest import PortFailed, Turned
from crawl.play.events.people import Hurt
from crawl.play.events.places import ShiftSensed
from crawl.play.modes import mode_of
from crawl.play.modes.base import HOUNDS
from crawl.play.naming import find_exit, matches
from crawl.play.powers.smoke import way_for_smoke
from crawl.play.referee import Referee
from crawl.play.routes import is_barred, routes
from crawl.play.state import Direction
from crawl.play.walking import check_way, cross
from crawl.rules.clock import seconds

TOPIC = "Moving"


@command("go ROOM", "Walk to a room: by number, name or direction, or `back`, or `port`.", TOPIC, "action")
def go(referee: Referee, words: str) -> None:
    _travel(referee, words, sneaking=False)


@command("sneak ROOM", "Go next door by Stealth, to surprise whoever is there.", TOPIC, "action")
def sneak(referee: Referee, words: str) -> None:
    _travel(referee, words, sneaking=True)


@command("wait [TIME]", "Let time pass: a round, or at the port until it is settled.", TOPIC, "action")
def wait(referee: Referee, words: str) -> None:
    state, round_length = referee.state, seconds(referee.clock.round)
    if words:
        length = parse_time(words.lower().removeprefix("for "))
    elif all(actor.waiting for actor in referee.actors):
        length = state.setup.limit
    else:
        length = round_length - clock.start_of(referee, referee.actors) % round_length
    clock.spend(referee, referee.actors, length, idly=True)
    clock.mark_idle(referee, referee.actors)


@command("turn back", "Start for home: rivals now roll on the way-out table.", TOPIC, "ruling")
def turn_back(referee: Referee, words: str) -> None:
    _turn(referee, "out", words.lower() in ("", "back"))
    rivals.roll_what_is_owed(referee)


@command("press on", "Reverse `turn back`.", TOPIC, "ruling")
def press_on(referee: Referee, words: str) -> None:
    _turn(referee, "in", words.lower() in ("", "on"))


@command("port", "Try the Exit Port here, and ask to leave.", TOPIC, "action")
def port(referee: Referee, words: str) -> None:
    state, mode = referee.state, mode_of(referee.state)
    room, side = state.room_of(referee.actor), referee.actor.side
    if words:
        raise RefusedError("`port` takes nothing after it. For one PC alone: as NAME port")
    if not room.port or room.id not in state.sides[side].ports:
        known = sorted(state.sides[side].ports - state.sides[side].dead_ports)
        hint = f"They know of one in room {listed(known)}: `go port`." if known else "They know of none."
        raise RefusedError(f"No port has been found in room {room.id}. {hint}")
    if not room.port.working:
        referee.emit(PortFailed(side, room.id))
        return
    rivals.roll_what_is_owed(referee)
    rivals.part_from(referee, room.id)
    mode.try_the_port(referee, referee.actors)


@command(
    "track", "A Hound tests Survival against the Hare's Stealth, to learn where it has gone.", TOPIC, "action"
)
def track(referee: Referee, words: str) -> None:
    if referee.actor.team != HOUNDS:
        raise RefusedError("Only the Hounds of Predator and Prey have someone to track.")
    if clock.spend(referee, referee.actors, seconds(referee.clock.track)):
        hunting.track(referee, [actor for actor in referee.actors if actor.able])


def way_named(referee: Referee, words: str) -> Passage:
    """A way out of the room, or a refusal that lists them."""
    if way := find_exit(referee.state, referee.actor, words):
        return way
    raise RefusedError(_no_way(referee, words))


def _turn(referee: Referee, direction: Direction, understood: bool) -> None:
    if not understood:
        raise RefusedError("Type `turn back`, or `press on` to reverse it.")
    if mode_of(referee.state).table_for_a_room(referee.state) is None:
        raise RefusedError("In this mode there is nowhere to turn back to.")
    if referee.state.progress.direction == direction:
        raise RefusedError(f"The party is already on its way {direction}.")
    referee.emit(Turned(direction))


def _travel(referee: Referee, words: str, *, sneaking: bool) -> None:
    """A long walk stops wherever something needs the table's attention."""
    state, group = referee.state, referee.actors
    if way := way_for_smoke(referee, words):
        check_way(referee, group, way)
        cross(referee, group, way, sneaking=sneaking)
        return
    if way := find_exit(state, referee.actor, words):
        here = state.room_of(referee.actor).id
        goal = way.beyond(here)
        if not is_barred(group, way, here) or goal not in state.sides[referee.actor.side].rooms:
            check_way(referee, group, way)
            cross(referee, group, way, sneaking=sneaking)
            return
    else:
        goal = _far_room(referee, words)
    check_way(referee, group, _next_step(referee, goal) or way_named(referee, words))
    while (way := _next_step(referee, goal)) and not is_barred(
        group, way, here := state.room_of(group[0]).id
    ):
        before = len(referee.events)
        cross(referee, group, way, sneaking=sneaking and way.beyond(here) == goal)
        if state.progress.over or any(not actor.inside or actor.room != way.beyond(here) for actor in group):
            return
        if group[0].room == goal:
            return
        if _needs_attention(referee, before):
            break
    referee.tell(f"They stop short of room {goal}.", secret=True)


def _needs_attention(referee: Referee, since: int) -> bool:
    walker = referee.actor
    return any(
        isinstance(event, Hurt) or (isinstance(event, ShiftSensed) and event.tell)
        for event in referee.events[since:]
    ) or any(
        other.is_player or walker.is_foe(other)
        for other in referee.state.present(walker.room)
        if other.side != walker.side
    )


def _next_step(referee: Referee, goal: int) -> Passage | None:
    found = routes(referee.state, referee.actors, referee.clock)
    return next((route.first for route in found if route.room == goal), None)


def _far_room(referee: Referee, words: str) -> int:
    state = referee.state
    known, here = state.sides[referee.actor.side], state.room_of(referee.actor).id
    words = words.lower().removeprefix("to ").removeprefix("the ").removeprefix("room ")
    mapped = [route.room for route in routes(state, referee.actors, referee.clock)]
    if words in ("port", "home"):
        wanted = [room for room in mapped if room in known.ports and room not in known.dead_ports]
    elif words.isdigit():
        wanted = [room for room in mapped if str(room) == words]
    else:
        wanted = matches(
            words, (room for room in mapped if room in known.rooms), lambda room: known.rooms[room].name
        )
    if not wanted:
        raise RefusedError(_no_way(referee, words))
    if wanted[0] == here:
        raise RefusedError(f"They are in room {here} already.")
    return wanted[0]


def _no_way(referee: Referee, words: str) -> str:
    state, actor = referee.state, referee.actor
    here = state.room_of(actor).id
    if words and (hidden := find_exit(state, actor, words, state.exits(here))):
        there = hidden.beyond(here)
        return f"The way to {there} is a secret door. `search` may find it; `open {there}` declares it found."
    ways = sorted({way.beyond(here) for way in state.visible_exits(actor.side, here)})
    problem = f"They know no way to {words!r}" if words else "Say which room"
    return f"{problem}. From room {here} they can see ways to: {listed(ways) or 'nowhere'}."
