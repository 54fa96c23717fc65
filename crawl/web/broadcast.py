"""All that a players' link is sent. Its map comes from the side's view alone."""

from msgspec.structs import replace

from crawl.english import capital
from crawl.level.view import Token
from crawl.play.actors import Actor, names
from crawl.play.casting import PARTY
from crawl.play.game import Game
from crawl.play.powers.hiding import is_hidden
from crawl.play.state import State
from crawl.play.turns import fighters, whose_go
from crawl.play.views import side_view
from crawl.web.arrivals import latest_arrival
from crawl.web.cards import Json, badge, heading, room_shapes, token, vitals
from crawl.web.tiles import Atlas
from renderers.map.plan import plans
from renderers.replay.beats import score_unit, standings_seen


def broadcast(game: Game, side: str, atlas: Atlas) -> Json:
    state = game.state
    view, known = side_view(state, side), state.sides[side].rooms
    # Squares are counted from their first room: the level's own numbers would hint at its extent.
    origin = next((room.label_at for room in known.values()), (0, 0))
    floors = plans(replace(view, tokens=()))
    ours = [player for player in state.players if player.side == side and not player.tracked]
    walking = [one for one in ours if one.inside and one.room in known]
    arrival = None if any(map(state.fight_of, walking)) else latest_arrival(game, names(walking))
    first = [*(state.actors[name] for name in (arrival.actors if arrival else ())), *game.up_next(), *walking]
    leader = next((one for one in first if one in walking), None)
    here = known[state.room_of(leader).id] if leader else None
    foes = [Token(one.name, 0, one.square) for one in _faced(state, walking)]
    return heading(game) | {
        "side": side_title(side),
        "floors": atlas.chart(floors, origin),
        "rooms": [
            shape | {"here": here is not None and (room.floor, room.label_at) == (here.floor, here.label_at)}
            for room, shape in room_shapes(floors, origin)
        ],
        "tokens": [token(state, placed, origin) for placed in (*view.tokens, *foes)],
        "room": here and {"name": capital(here.name), "description": here.description},
        "fight": leader and _fight(state, leader, {placed.name for placed in (*view.tokens, *foes)}),
        "party": [vitals(game, one) for one in ours],
        "unit": score_unit(state),
        "standings": [
            badge(state, state.players[row.who]) | {"status": row.status, "score": row.score}
            for row in standings_seen(state, [side])
        ],
    }


def side_title(side: str) -> str:
    return "The party" if side == PARTY else side


def _faced(state: State, ours: list[Actor]) -> list[Actor]:
    """The others in a fight with this side, but for those who are hidden from it."""
    faced = (
        other
        for one in ours
        if (fight := state.fight_of(one))
        for other in fighters(state, fight)
        if other.side != one.side and not is_hidden(other, one)
    )
    return list(dict.fromkeys(faced))


def _fight(state: State, leader: Actor, seen: set[str]) -> Json | None:
    if not (fight := state.fight_of(leader)):
        return None
    up = whose_go(state, fight)
    order = [badge(state, one) | {"up": one is up} for one in fighters(state, fight) if one.name in seen]
    return {"turn": fight.turn, "order": order}
