"""The clock, the party and the standings."""

from collections.abc import Iterator

from crawl.english import counted
from crawl.gametime import clock, span
from crawl.play.actors import Actor
from crawl.play.bodies import Bodies
from crawl.play.modes import mode_of
from crawl.play.powers.servants import servants_of
from crawl.play.state import State
from crawl.play.views import standings
from renderers.blocks import shift_line
from renderers.table.guests import guest_rows
from renderers.table.lines import Line, columns

SHIFTS_SHOWN = 6


def time_left(state: State) -> str:
    return f"{clock(state.time)}, with {span(state.setup.limit - state.time)} left"


def clock_screen(state: State) -> Iterator[Line]:
    coming = state.shifts_between(state.time, state.setup.limit)
    yield Line(f"It is {time_left(state)}. {counted(len(coming), 'shift')} to come.", "heading")
    yield from (Line(shift_line(state.moment, shift)) for shift in coming[:SHIFTS_SHOWN])


def party_screen(state: State, bodies: Bodies) -> list[Line]:
    rows = [["PC", "Shape", "LP", "TP", "EF", "Stone", "GP", "Room", ""]]
    guests = []
    for pc in state.pcs():
        profile = bodies.profile(pc)
        notes = [*states(pc), *([f"busy until {clock(pc.busy)}"] if pc.busy > state.time else [])]
        if pc.guest:
            guests.append((pc, notes))
            continue
        values = [pc.name, profile.shape_name, life(pc), f"{pc.tp}/{pc.tp_max}", bodies.ef(pc)]
        values += [f"{pc.load:g}/{profile.capacity}", f"{pc.gp:,}", pc.room, ", ".join(notes)]
        rows.append(list(map(str, values)))
        rows += [
            [
                f"  {one.name}",
                "servant",
                life(one),
                "",
                str(bodies.ef(one)),
                "",
                "",
                str(one.room),
                ", ".join(states(one)),
            ]
            for one in servants_of(state, pc)
        ]
    return (columns(rows) if rows[1:] else []) + guest_rows(bodies, guests)


def standings_screen(state: State, *, gm: bool = True) -> list[Line]:
    mode = mode_of(state)
    teams = any(player.team for player in state.players)
    rows = [["Standings", "", "Team" * teams, mode.scored_in, ""]]
    for player in standings(state):
        score = f"{mode.score(state, player):,.0f}" if mode.scored_in else ""
        role = "PC" if player.role == "pc" else "rival"
        rows.append([player.name, role, player.team or "", score, _fate(player, gm)])
    return columns(rows)


def life(actor: Actor) -> str:
    return f"{actor.lp}/{actor.lp_max}" + (f" ({actor.bruises} non-lethal)" if actor.bruises else "")


def states(actor: Actor) -> list[str]:
    flags = {
        "unaware": actor.unaware,
        "waiting at the port": actor.waiting,
        f"+{actor.commentary} commentary": actor.commentary,
        f"{actor.boost:+} in hand": actor.boost,
    }
    return [
        *dict.fromkeys(condition.name for condition in actor.conditions),
        *(flag for flag, on in flags.items() if on),
    ]


def _fate(player: Actor, gm: bool) -> str:
    if death := player.death:
        return f"killed at {clock(death.time)} {death.how}"
    if not player.inside:
        return "home" if player.status == "out" else "on the bench"
    if player.waiting:
        return "waiting at the port"
    return f"in room {player.room}" if gm and player.room is not None else "inside"
