"""The buttons of the Run screen. Each is only a table command, offered when it makes sense."""

from collections.abc import Iterator
from typing import get_args

from crawl.english import capital
from crawl.level.model import Passage
from crawl.play.actors import WILD, Actor
from crawl.play.combat.attacks import can_reach
from crawl.play.combat.fleeing import way_to_run
from crawl.play.combat.shapes import why_no_shift
from crawl.play.modes import mode_of
from crawl.play.modes.base import HOUNDS
from crawl.play.powers.allowing import legal_uses
from crawl.play.referee import Referee
from crawl.play.routes import is_barred
from crawl.play.state import Fight
from crawl.play.wandering import wanderers_near
from crawl.rules.hazards import Mood
from crawl.rules.sheet import SHAPES
from crawl.rules.strikes import squares
from crawl.web.cards import Json
from renderers.table.expedition import quest_moves
from renderers.table.guests import table_terms
from renderers.table.scene import exit_facts, power_cost, strike_numbers


def action(label: str, command: str, key: str = "", note: str = "", tone: str = "") -> Json:
    """A command that ends in a space is put in the command box, for the GM to finish."""
    return {"label": label, "command": command, "key": key, "note": note, "tone": tone}


def _offer(what: str, terms: str, target: str, command: str) -> Json:
    return {"what": what, "terms": terms, "target": target, "command": command}


def exits(referee: Referee, group: list[Actor]) -> Iterator[Json]:
    state = referee.state
    here, known = state.room_of(group[0]).id, state.sides[group[0].side]
    for way in sorted(state.exits(here), key=lambda way: way.beyond(here)):
        there = way.beyond(here)
        yield {
            "room": there,
            "heading": state.moment.heading(way, here),
            "name": capital(state.moment.rooms[there].name),
            "new": there not in known.rooms,
            "facts": exit_facts(referee.state, group, way, here, table_terms(state, referee.bodies)),
            "actions": _ways_through(referee, group, way, here),
        }


def _ways_through(referee: Referee, group: list[Actor], way: Passage, here: int) -> list[Json]:
    there, clock = way.beyond(here), referee.clock
    declared = action("Open", f"open {there}", note="Declare it done, with no roll")
    if way not in referee.state.visible_exits(group[0].side, here):
        return [declared | {"label": "Reveal"}]
    if not is_barred(group, way, here):
        if referee.state.fight_of(group[0]):
            return [action("Flee", f"flee {there}")]
        return [action("Go", f"go {there}"), action("Sneak", f"sneak {there}", note="Stealth, for surprise")]
    if referee.state.fight_of(group[0]):
        return [declared]
    if way.kind == "rubble":
        return [action("Dig", f"dig {there}", note=clock.dig), declared]
    return [
        action("Pick", f"unlock {there}", note=clock.lock),
        action("Force", f"force {there}", note=clock.lock),
        declared,
    ]


def exploring(referee: Referee, group: list[Actor]) -> Iterator[Json]:
    state, clock, leader = referee.state, referee.clock, group[0]
    room, known = state.room_of(leader), state.sides[leader.side]
    yield from _meeting(referee, leader)
    yield from _questing(referee, group)
    again = " again" * (room.id in known.searched)
    yield action(f"Search{again}", "search", "s", clock.search)
    if state.in_sight(room.id):
        yield action("Take all", "take", "t", tone="gold")
    if state.trap_is_armed(room):
        yield action("Disarm", "disarm", "d", clock.disarm)
    if any(one.lp < one.lp_max and not one.treated for one in group):
        yield action("First Aid", "aid", "h", clock.first_aid)
    if any(one.lp < one.lp_max or one.tp < one.tp_max or one.bruises for one in group):
        yield action("Rest", "rest", "r", clock.rest)
    if leader.team == HOUNDS:
        yield action("Track", "track", "k", clock.track)
    waiting = all(one.waiting for one in group)
    yield action("Wait for a seat" if waiting else "Wait", "wait", "w", tone="main" * waiting)
    ports = known.ports - known.dead_ports
    if room.id in ports and not waiting:
        yield action("Try the port", "port", "p")
    elif room.id not in ports and ports:
        yield action("To the port", "go port", "p")
    if mode_of(state).has_a_way_in and state.progress.direction == "in":
        yield action("Turn back", "turn back", "b")


def _questing(referee: Referee, group: list[Actor]) -> Iterator[Json]:
    for command, kind in quest_moves(referee.state, group):
        yield action(capital(command.replace(" ", " quest ")), command, note=kind, tone="gold")
    if referee.state.level.storeys:
        yield action("So far", "recap", "j")
        yield action("Sightings", "sightings")


def _meeting(referee: Referee, leader: Actor) -> Iterator[Json]:
    foes = referee.state.foes(leader)
    natives = [one for one in referee.state.present(leader.room) if one.side == WILD and one.able]
    if foes and referee.state.setup.has_guests:
        yield action("Fight won", "kill creatures", "", "Settle it at the table first", "danger")
    elif (foes or natives) and not referee.state.setup.has_guests:
        yield action("Fight", "fight", "f", tone="danger" * bool(foes))
    if foes and not referee.state.setup.has_guests:
        yield action("Quick fight", "fight auto", "q")
    if natives:
        yield action("Talk", "talk", "l", referee.clock.talk)


def fighting(referee: Referee, fight: Fight, up: Actor) -> Iterator[Json]:
    if not fight.attacked and referee.bodies.strikes(up):
        yield action("Attack", "attack", "a", "nearest", "danger")
    yield action("End go", "end", "e")
    yield action("Auto", "auto", "g", "this go")
    if not fight.attacked and way_to_run(referee, up):
        yield action("Flee", "flee", "x")
    yield action("Finish it", "fight auto", "q", "all goes")


def attacks(referee: Referee, fight: Fight, up: Actor) -> Iterator[Json]:
    """Each weapon against each foe whom it could reach this turn."""
    for strike in [] if fight.attacked else {one.name: one for one in referee.bodies.strikes(up)}.values():
        for foe in referee.state.foes(up):
            if can_reach(referee, fight, up, foe.square, squares(strike.yards)):
                command = f"attack {foe.name} with {strike.name}"
                yield _offer(capital(strike.name), strike_numbers(strike), foe.name, command)


def powers(referee: Referee, actor: Actor) -> Iterator[Json]:
    for command, use in legal_uses(referee.state, referee.bodies, actor):
        target = " ".join([*(one.name for one in use.targets), use.option]).strip()
        cost = power_cost(use.power).removeprefix(f"{use.power.name} ")
        yield _offer(use.power.name, cost, target, command)


def shapes(referee: Referee, actor: Actor) -> Iterator[Json]:
    for shape in SHAPES:
        if not why_no_shift(referee, actor, shape):
            name = referee.bodies.profile(actor, shape).shape_name
            yield _offer(name, "shift shape", "", f"shape {shape}")


def rulings(referee: Referee, group: list[Actor]) -> dict[str, list[Json]]:
    """The GM's word, by topic."""
    state, leader = referee.state, group[0]
    topics = {}
    if any(one.side == WILD for one in state.present(leader.room)):
        topics["The creatures here"] = [
            action("All killed", "kill creatures", tone="danger"),
            *(action(capital(mood), f"mood {mood}") for mood in get_args(Mood)),
            action("Are surprised", "surprise creatures"),
            action("Surprise the party", "surprise party"),
        ]
    if fight := state.fight_of(leader):
        handed = (
            ("The engine plays the foes", "fight") if fight.manual else ("I play the foes", "fight manual")
        )
        topics["The fight"] = [action("It is over", "fight end"), action(*handed)]
    else:
        topics["The clock"] = [action(f"+{time}", f"clock +{time}") for time in ("1m", "10m", "30m", "1h")]
        topics["The clock"] += [
            action("Give back 10m", "clock -10m"),
            action("Set the limit…", "clock limit "),
        ]
    topics["The story"] = [
        *[action("A wandering creature comes", "wander")] * bool(wanderers_near(state, leader.room)),
        action("Add something to the room…", "add "),
        action("Call for a test…", "test "),
        action("Write a note…", "note "),
        action("Put the party in a room…", "place party in "),
        *[action("Press on after all", "press on")] * (state.progress.direction == "out"),
    ]
    return topics
