"""Rooms, people and tokens as plain data, for more than one page."""

from collections.abc import Iterable
from math import dist
from typing import Any

from crawl.content.tables import Tables
from crawl.english import capital, counted, initials, listed
from crawl.level.model import Cell, Point, Room
from crawl.level.view import Token
from crawl.play.actors import Actor, names
from crawl.play.game import Game
from crawl.play.state import State
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules
from crawl.web.tiles import measured
from renderers.map.geometry import centre
from renderers.map.plan import Plan
from renderers.notes import RoomNotes
from renderers.table.scores import states

Json = dict[str, Any]
_CLEAR = 2  # squares from the middle of a room's number


def heading(game: Game) -> Json:
    """What everyone may know of the game."""
    state = game.state
    rules = mode_rules(game.bodies.tables, state.setup.mode)
    return {
        "title": state.level.title,
        "mode": rules.title,
        "goal": rules.goal,
        "time": state.time,
        "limit": state.setup.limit,
        "endless": rules.is_endless,
        "over": game.over,
        "winners": state.progress.winners,
        "seats": seats(state, game.bodies.tables),
    }


def seats(state: State, tables: Tables) -> int:
    return tables.rules(RivalRules).seats if state.setup.mode == "dungeon-quest" else 0


def room_card(notes: RoomNotes, room: Room) -> Json:
    return {
        "id": room.id,
        "floor": room.floor,
        "name": capital(room.name),
        "setting": notes.setting(room),
        "description": room.description,
        "notes": [[note.label, note.text.split("\n")] for note in notes.notes(room)],
    }


def room_shapes(floors: dict[int, Plan], origin: Cell = (0, 0)) -> Iterable[tuple[Room, Json]]:
    for plan in floors.values():
        for room, _ in plan.chambers:
            outline = [measured(point, origin) for point in room.outline]
            yield room, {"floor": room.floor, "name": capital(room.name), "outline": outline}


def keyed(room: Room, places: dict[int, Point]) -> Json:
    """What the GM's map adds to a room's shape: its number, and a mark for whatever lives there."""
    lair = room.creatures and {
        "at": _lair_square(room, places.get(room.id) or centre(room.label_at)),
        "count": sum(one.count for one in room.creatures),
        "who": listed(counted(one.count, one.name, one.plural) for one in room.creatures),
        "hostile": any(one.temper == "hostile" for one in room.creatures),
    }
    return {"id": room.id, "label": places.get(room.id), "lair": lair or None}


def _lair_square(room: Room, number: Point) -> Cell:
    """A free square clear of the room's number, and under it if there is one."""
    taken = {*room.marks, *(cell for prop in room.props for cell in prop.cells)}
    below = number[0], number[1] + _CLEAR
    return min(
        (cell for cell in room.cells if cell not in taken),
        key=lambda cell: (dist(centre(cell), number) < _CLEAR, dist(centre(cell), below)),
        default=room.label_at,
    )


def badge(state: State, actor: Actor) -> Json:
    """How someone is known at a glance: by letters as well as by colour."""
    letters = initials([*names(state.players), actor.name])
    place = state.players.index(actor) if actor.is_player else -1
    teams = list(dict.fromkeys(player.team for player in state.players if player.team))
    colour = None
    if actor.is_player:
        colour = teams.index(actor.team) if actor.team else place
    return {
        "name": actor.name,
        "letters": letters[place],
        "role": actor.role,
        "team": actor.team,
        "colour": colour,
    }


def vitals(game: Game, actor: Actor) -> Json:
    profile, sheet = game.bodies.profile(actor), actor.sheet
    return badge(game.state, actor) | {
        "avatar": sheet and f"{sheet.avatar.name} the {sheet.avatar.bloodline.title()}",
        "status": actor.status,
        "shape": profile.shape_name,
        "lp": [actor.lp, actor.lp_max],
        "tp": [actor.tp, actor.tp_max],
        "load": [actor.load, profile.capacity],
        "gp": actor.gp,
        "states": states(actor) + [f"{actor.bruises} non-lethal"] * bool(actor.bruises),
    }


def token(state: State, placed: Token, origin: Cell = (0, 0)) -> Json:
    actor = state.actors[placed.name]
    return badge(state, actor) | {"floor": state.room_of(actor).floor, "at": measured(placed.at, origin)}
