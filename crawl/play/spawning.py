"""Porting in: the first command of every game."""

from msgspec.structs import replace

from crawl.play.actors import Actor, names
from crawl.play.arrival import discover
from crawl.play.casting import PARTY
from crawl.play.clock import catch_up
from crawl.play.events.people import ControlTaken, Joined, OrderRolled
from crawl.play.events.places import Moved
from crawl.play.modes import mode_of
from crawl.play.modes.base import HARE, bases
from crawl.play.referee import Referee
from crawl.play.shifting import sense_tells
from crawl.play.state import Entrant
from crawl.rules.guests.visitors import Visitor
from crawl.rules.modes import mode_rules
from crawl.rules.profile import avatar_profile
from crawl.rules.tests import control_pools


def port_in(referee: Referee) -> None:
    state, mode = referee.state, mode_of(referee.state)
    for entrant in state.setup.entrants:
        referee.emit(Joined(_player(referee, entrant)))
    for pc in state.pcs():
        if pc.guest:
            continue  # there is no Avatar to contest
        will, conviction = control_pools(referee.bodies.profile(pc))
        avatar = referee.test(pc, "the Avatar's Conviction, for control", conviction, None).successes
        player = referee.test(pc, "the Player's Will, for control", will, None).successes
        referee.emit(ControlTaken(pc.name, "player" if player >= avatar else "avatar"))
    sides: dict[str, list[Actor]] = {}
    for walker in state.walkers():
        sides.setdefault(walker.side, []).append(walker)
    if len(sides) > 1:
        rolls = {
            one.name: referee.throw(referee.bodies.profile(one).reaction, "Reaction", one)
            for one in state.walkers()
        }
        referee.emit(OrderRolled(dict(sorted(rolls.items(), key=lambda pair: -pair[1].total))))
    for side, number in _spawn_rooms(referee, list(sides)).items():
        room = state.moment.rooms[number]
        referee.emit(
            Moved(names(sides[side]), room.id, room.name, room.spawn or room.label_at, "spawn", first=True)
        )
        discover(referee, sides[side][0])
    mode.set_up(referee)
    sense_tells(referee)
    catch_up(referee, state.setup.limit - 1)


def _spawn_rooms(referee: Referee, sides: list[str]) -> dict[str, int]:
    state, how = referee.state, mode_of(referee.state).spawns
    if how == "alone":
        return dict(zip(sides, referee.dice("spawns").shuffled(state.level.spawns), strict=False))
    return {side: bases(state)[side] if how == "in teams" else state.level.spawns[0] for side in sides}


def _player(referee: Referee, entrant: Entrant) -> Actor:
    state, sheet = referee.state, entrant.sheet
    if sheet:
        profile, kit = avatar_profile(referee.tables, sheet, "man"), sheet.avatar.gear
    else:
        assert entrant.guest, "an entrant with no sheet is a guest"
        visitor = Visitor(referee.tables, entrant.guest)
        profile, kit = visitor.profile, visitor.kit
    is_equipped = mode_rules(referee.tables, state.setup.mode).equipped and entrant.team != HARE
    gear = enumerate(kit if is_equipped else (), state.progress.last_item + 1)
    return Actor(
        name=entrant.name,
        role="rival" if entrant.rival else "pc",
        side=entrant.team or (entrant.name if entrant.rival or state.setup.compete else PARTY),
        team=entrant.team,
        tracked=entrant.rival and not state.setup.bots,
        sheet=sheet,
        guest=entrant.guest,
        order=len(state.players),
        lp=profile.lp,
        lp_max=profile.lp,
        tp=profile.tp,
        tp_max=profile.tp,
        items=tuple(replace(item, id=number) for number, item in gear),
        mood="hostile" if mode_of(state).at_war else "indifferent",
    )
