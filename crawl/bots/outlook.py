"""What one side knows. This is the only part of a bot that reads the game's state."""

from typing import NamedTuple

from crawl.content.things import Item, Trap
from crawl.play.actors import Actor
from crawl.play.casting import PARTY
from crawl.play.modes import mode_of
from crawl.play.powers.hiding import is_hidden
from crawl.play.shifting import CLOSING_ROOMS
from crawl.play.state import Knowledge, State


class Score(NamedTuple):
    """A line of the standings, which everyone can see."""

    side: str
    out: bool
    score: float


class Outlook(NamedTuple):
    """Its own people, the room that they are in, its own map, and what the whole audience is told."""

    mode: str
    time: int
    limit: int
    group: list[Actor]  # those whose turn it is
    mates: list[Actor]  # all of the side who are alive and inside
    room: int
    fighting: bool
    strangers: list[Actor]  # in the room
    lying: list[Item]  # in sight
    trap: Trap | None  # if it has been noticed, and is still armed
    dark: bool
    known: Knowledge
    closing_rooms: dict[int, int]  # when, for the tells that it has noticed
    closing_ways: dict[int, int]
    standings: list[Score]  # of everyone else who is alive
    turned_back: bool  # the one party of PCs has said that it is going home
    open_port: str | None


def outlook_of(state: State, group: list[Actor]) -> Outlook:
    side, room = group[0].side, state.room_of(group[0])
    known, mode = state.sides[side], mode_of(state)
    coming = [(state.shifts[shift], due) for shift, due in sorted(known.warned) if due > state.time]
    return Outlook(
        mode=state.setup.mode,
        time=state.time,
        limit=state.setup.limit,
        group=group,
        mates=[player for player in state.players if player.side == side and player.inside and player.walks],
        room=room.id,
        fighting=state.fight_of(group[0]) is not None,
        strangers=[
            actor
            for actor in state.present(room.id)
            if actor.side != side and not (actor.conditions and all(is_hidden(actor, one) for one in group))
        ],
        lying=state.in_sight(room.id),
        trap=room.trap if room.id in known.traps and state.trap_is_armed(room) else None,
        dark=not state.is_lit(room.id),
        known=known,
        closing_rooms={
            shift.room: due for shift, due in coming if shift.room and shift.kind in CLOSING_ROOMS
        },
        closing_ways={shift.passages[0]: due for shift, due in coming if shift.kind in ("seal", "cave-in")},
        standings=[
            Score(player.side, player.status == "out", mode.score(state, player))
            for player in state.players
            if player.status == "out" or (player.status == "inside" and player.side != side)
        ],
        turned_back=side == PARTY and state.progress.direction == "out",
        open_port=state.progress.open_port,
    )
