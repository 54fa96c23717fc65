"""What one side knows. This is the only part of a bot that reads the game's state."""

from typing import NamedTuple

from msgspec.structs import replace

from crawl.content.things import Item, Trap
from crawl.level.model import Quest
from crawl.level.storeys import storey_of
from crawl.play.actors import Actor
from crawl.play.casting import PARTY
from crawl.play.endless.standing import envoys
from crawl.play.modes import mode_of
from crawl.play.powers.hiding import is_hidden
from crawl.play.shifting import CLOSING_ROOMS
from crawl.play.state import Knowledge, QuestStatus, State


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
    brawl: bool  # anyone is fighting in the room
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
    lost: int  # of the side, to death
    reserves: list[str]  # rivals whom the one party of PCs could take over
    quests: list[tuple[Quest, QuestStatus]]  # of this floor, that it has been offered
    envoys: list[str]  # the sects whose people here will talk
    no_fights: bool = False  # they are settled at the table, which a bot cannot do


def outlook_of(state: State, group: list[Actor]) -> Outlook:
    side, room = group[0].side, state.room_of(group[0])
    known, mode = state.sides[side], mode_of(state)
    coming = [(state.shifts[shift], due) for shift, due in sorted(known.warned) if due > state.time]
    errands = storey_of(state.level, room.id).quests if state.level.storeys else ()
    return Outlook(
        mode=state.setup.mode,
        time=state.time,
        limit=state.setup.limit,
        group=group,
        mates=[player for player in state.players if player.side == side and player.inside and player.walks],
        room=room.id,
        fighting=state.fight_of(group[0]) is not None,
        brawl=room.id in state.fights,
        strangers=[
            actor
            for actor in state.present(room.id)
            if actor.side != side and not (actor.conditions and all(is_hidden(actor, one) for one in group))
        ],
        lying=state.in_sight(room.id),
        trap=room.trap if room.id in known.traps and state.trap_is_armed(room) else None,
        dark=not state.is_lit(room.id),
        known=_this_far_down(state, side) if state.level.storeys else known,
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
        no_fights=state.setup.has_guests,
        lost=sum(player.side == side and player.status == "dead" for player in state.players),
        reserves=[one.name for one in state.players if one.tracked and one.inside and side == PARTY],
        quests=[known.quests[quest.id] for quest in errands if quest.id in known.quests],
        envoys=list(envoys(state, room.id)) if errands else [],
    )


def _this_far_down(state: State, side: str) -> Knowledge:
    """Its map without the floors that it has left behind, so that a long game is no slower to think about."""
    known, level = state.sides[side], state.level
    at = [state.room_of(one).id for one in state.walkers() if one.side == side]
    near = range(storey_of(level, min(at)).first_room, storey_of(level, max(at)).last_room + 1)
    rooms = {number: known.rooms[number] for number in near if number in known.rooms}
    ways = (known.passages.get(way) for room in rooms for way in state.moment.touching[room])
    return replace(known, rooms=rooms, passages={way.id: way for way in ways if way and way.a in near})
