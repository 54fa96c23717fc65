"""All that the GM's Run screen is sent."""

import re
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from crawl.english import capital
from crawl.level.model import Cell, Room
from crawl.level.view import Token, View
from crawl.play.actors import Actor, names
from crawl.play.answers import Question
from crawl.play.combat.attacks import squares_left, ways_to_stand
from crawl.play.entries import RIVAL, Entry
from crawl.play.game import Game
from crawl.play.modes import mode_of
from crawl.play.referee import Referee
from crawl.play.routes import is_barred, routes
from crawl.play.squares import nearest_free, square_name
from crawl.play.state import Fight, State
from crawl.play.turns import fighters, whose_go
from crawl.play.views import game_view, pc_sides, played_room, standings
from crawl.web import actions
from crawl.web.arrivals import latest_arrival
from crawl.web.audience import live_ratings
from crawl.web.cards import Json, badge, heading, keyed, room_card, room_shapes, seats, token, vitals
from crawl.web.tiles import Atlas
from renderers.blocks import item_line, shift_effect
from renderers.map.plan import plans
from renderers.notes import RoomNotes
from renderers.table.guests import table_terms
from renderers.table.scene import actor_screen, bearing

MOST_SHIFTS = 60


def screen(game: Game, atlas: Atlas) -> Json:
    state, history = game.state, game.history
    group = [] if game.over else game.up_next()
    referee = Referee(state, game.bodies, unattended=True)
    return (
        heading(game)
        | _map(referee, group, atlas)
        | (_scene(game, referee, group) if group else {})
        | {
            "revision": len(game.entries),
            "dice": state.progress.dice,
            "undo": _latest([*history.done[1:], *filter(None, [history.paused])]),
            "redo": None if history.paused else _latest(history.undone),
            "asks": history.paused and history.paused.asks and _question(history.paused.asks),
            "party": [
                vitals(game, one) | {"up": one in group, "room": one.room}
                for one in state.players
                if one.role == "pc"
            ],
            "unit": mode_of(state).scored_in,
            "standings": list(_standings(game)),
            "ratings": live_ratings(game),
            "in_league": bool(state.setup.billing and state.setup.billing.campaign),
            "shifts": list(_shifts(state, group)),
        }
    )


def played_card(game: Game, number: int) -> Json:
    state = game.state
    notes = RoomNotes(
        state.moment, state.shifts_between(state.time, state.setup.limit), table_terms(state, game.bodies)
    )
    room = replace(played_room(state, state.moment.rooms[number]), spawn=None)
    return room_card(notes, room) | {"secrets": list(_secrets(state, room))}


def _secrets(state: State, room: Room) -> Iterator[str]:
    """In a word each, since the notes that tell of them may be out of sight."""
    hidden = [item for item in room.items if item.hidden]
    found = [state.sides[side] for side in pc_sides(state)]
    if room.trap:
        yield "Trap"
    if hidden:
        yield f"Hidden {gp:,} GP" if (gp := sum(item.gp for item in hidden)) else "Hidden gear"
    for way in state.exits(room.id):
        if way.kind == "secret" and way.a == room.id and any(way.id not in side.secrets for side in found):
            yield f"Secret door to {way.b}"
    if room.port:
        yield "Exit Port" if room.port.working else "Dead port"


def dossier(game: Game, actor: Actor) -> Json:
    """Someone's numbers and gear, and what could be done with them."""
    state, referee = game.state, Referee(game.state, game.bodies, unattended=True)
    here = state.present(actor.room) if actor.inside else []
    fight = state.fight_of(actor)
    acts = bool(here) and not game.over and (not fight or whose_go(state, fight) is actor)
    lines = [line.text for line in actor_screen(state, game.bodies, actor)][1:]
    return vitals(game, actor) | {
        "room": actor.room,
        "lines": lines[: len(lines) - len(actor.items)],
        "items": [{"id": item.id, "text": item_line(item)} for item in actor.items],
        "beside": [one.name for one in here if one is not actor and one.is_player],
        "acts": acts,
        "offers": [*actions.shapes(referee, actor), *actions.powers(referee, actor)] if acts else [],
    }


def _question(asks: Question) -> Json:
    """The size of a pool is known only from its wording."""
    pool = asks.kind == "pool" and re.findall(r"(\d+) (?:die|dice) on", asks.text)
    return asdict(asks) | {"dice": int(pool[-1]) if pool else None}


def _latest(entries: list[Entry]) -> str | None:
    return next((entry.command for entry in reversed(entries) if entry.by != RIVAL), None)


def _map(referee: Referee, group: list[Actor], atlas: Atlas) -> Json:
    state = referee.state
    view = game_view(state)
    floors = plans(replace(view, tokens=()))
    charted = atlas.chart(floors)
    places = atlas.number_places(floors, charted)
    seen = {room for one in state.players if one.role == "pc" for room in state.sides[one.side].rooms}
    here = group[0].room if group else None
    occupied = {placed.room for placed in view.tokens}  # where creatures have tokens of their own
    walks = {}
    if group and here and not state.fight_of(group[0]):
        found = routes(state, group, referee.clock)
        walks = {
            one.room: one.seconds for one in found if one.first and not is_barred(group, one.first, here)
        }
    return {
        "floors": charted,
        "rooms": [
            shape
            | keyed(replace(room, creatures=()) if room.id in occupied else room, places)
            | {"seen": room.id in seen, "here": room.id == here, "walk": walks.get(room.id)}
            for room, shape in room_shapes(floors)
        ],
        "tokens": [
            token(state, placed) | {"lp": [state.actors[placed.name].lp, state.actors[placed.name].lp_max]}
            for placed in (*view.tokens, *_creatures(state, view))
        ],
    }


def _creatures(state: State, view: View) -> Iterator[Token]:
    """Those in a room with a Player. Outside a fight they share a square, so they are spread out."""
    for room in dict.fromkeys(placed.room for placed in view.tokens):
        taken: set[Cell] = {placed.at for placed in view.tokens if placed.room == room}
        taken.add(state.moment.rooms[room].label_at)
        for one in state.present(room):
            if not one.is_player:
                square = one.square if state.fight_of(one) else nearest_free(state, one, one.square, taken)
                taken.add(square)
                yield Token(one.name, room, square)


def _scene(game: Game, referee: Referee, group: list[Actor]) -> Json:
    state, leader = game.state, group[0]
    room, fight = state.room_of(leader).id, state.fight_of(leader)
    offered = actions.fighting(referee, fight, leader) if fight else actions.exploring(referee, group)
    arrival = None if fight else latest_arrival(game, names(state.pcs()))
    return {
        "arrival": {"who": arrival.actors, "room": played_card(game, arrival.room)}
        if arrival and arrival.room != room
        else None,
        "group": names(group),
        "room": played_card(game, room),
        "company": [
            vitals(game, one) | {"bearing": bearing(leader, one)}
            for one in state.present(room)
            if one.side != leader.side
        ],
        "lying": [actions.action(capital(item.name), f"take #{item.id}") for item in state.in_sight(room)],
        "exits": list(actions.exits(referee, group)),
        "actions": list(offered),
        "rulings": actions.rulings(referee, group),
        "fight": fight and _fight(game, referee, fight, leader),
    }


def _fight(game: Game, referee: Referee, fight: Fight, up: Actor) -> Json:
    state, left = game.state, squares_left(referee, fight, up)
    reach = (square for square, steps in ways_to_stand(referee, up).items() if 0 < steps <= left)
    return {
        "turn": fight.turn,
        "order": [
            vitals(game, one) | {"up": one is up, "done": one.name in fight.acted, "foe": up.is_foe(one)}
            for one in fighters(state, fight)
        ],
        "move": left,
        "squares": [[*square, square_name(state.room_of(up), square)] for square in reach],
        "offers": [
            *actions.attacks(referee, fight, up),
            *actions.powers(referee, up),
            *actions.shapes(referee, up),
        ],
    }


def _standings(game: Game) -> Iterator[Json]:
    state, mode = game.state, mode_of(game.state)
    free = seats(state, game.bodies.tables) - sum(one.status == "out" for one in state.players)
    scores = [mode.score(state, one) for one in state.living()]
    for player in standings(state):
        score = mode.score(state, player)
        yield badge(state, player) | {
            "status": player.status,
            "score": round(score) if mode.scored_in else None,
            # As at the port, a tie will not do.
            "seat": player.inside and sum(other >= score for other in scores) <= free,
            "waiting": player.waiting,
            "fate": player.death and f"Killed {player.death.how}",
        }


def _shifts(state: State, group: list[Actor]) -> Iterator[Json]:
    for shift in state.shifts_between(state.time, state.setup.limit)[:MOST_SHIFTS]:
        yield {
            "id": shift.id,
            "time": shift.time,
            "text": shift_effect(state.moment, shift),
            "here": bool(group) and group[0].room in state.moment.rooms_touched(shift),
        }
