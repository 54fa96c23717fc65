"""What may be shown of a game: its maps, and its standings."""

from typing import Any

from msgspec.structs import replace

from crawl.errors import SplinterError, suggest
from crawl.gametime import clock
from crawl.level.model import Cell, Room
from crawl.level.moment import Moment
from crawl.level.view import Token, View, gm_view, seen_view, without_secrets
from crawl.play.actors import Actor
from crawl.play.modes import mode_of
from crawl.play.squares import nearest_free
from crawl.play.state import State


def played_room(state: State, room: Room) -> Room:
    """The room as play has left it: looted, its trap sprung, its creatures dead or fled."""
    creatures = state.asleep_in(room)
    if room.id in state.visited:
        left = [actor.creature for actor in state.present(room.id) if actor.creature]
        kinds = {creature.name: creature for creature in left}
        creatures = tuple(
            replace(kind, count=sum(one.name == name for one in left)) for name, kind in kinds.items()
        )
    trap = room.trap if state.trap_is_armed(room) else None
    return replace(
        room, items=state.loose[room.id], creatures=creatures, trap=trap, trap_at=trap and room.trap_at
    )


def played_moment(state: State) -> Moment:
    moment = state.moment.copy()
    moment.passages = {number: state.as_it_stands(way) for number, way in moment.passages.items()}
    moment.rooms = {number: played_room(state, room) for number, room in moment.rooms.items()}
    return moment


def game_view(state: State) -> View:
    caption = f"Seed: {state.level.recipe.seed}, in play at {clock(state.time)}"
    moment, coming = played_moment(state), state.shifts_between(state.time, state.setup.limit)
    for player in state.living():  # a key is marked wherever it is, even in a pocket
        keys = tuple(item for item in player.items if item.opens is not None)
        if keys and player.room in moment.rooms:
            room = moment.rooms[player.room]
            moment.rooms[room.id] = replace(room, items=(*room.items, *keys))
    return gm_view(moment, state.time, caption, _tokens(state, state.living()), coming)


def side_view(state: State, name: str | None) -> View:
    """Just what one side has seen, as it last saw it."""
    side = find_side(state, name)
    known = state.sides[side]
    rooms = (without_secrets(room, port_found=room.id in known.ports) for room in known.rooms.values())
    tokens = _tokens(state, [player for player in state.living() if player.side == side])
    return seen_view(
        state.level.title,
        f"As explored by {clock(state.time)}",
        rooms,
        known.passages.values(),
        tokens,
        state.moment.all_rooms,
    )


def pc_sides(state: State) -> list[str]:
    return list(dict.fromkeys(player.side for player in state.players if player.role == "pc"))


def find_side(state: State, name: str | None) -> str:
    """A side by its own name, or by that of a PC on it. With one side of PCs, no name is needed."""
    pcs = [player for player in state.players if player.role == "pc"]
    sides = pc_sides(state)
    if name is None and len(sides) == 1:
        return sides[0]
    if name is None:
        raise SplinterError(f"Each side has a map of its own. Add --side with one of: {', '.join(sides)}.")
    known = {word.casefold(): pc.side for pc in pcs for word in (pc.name.split()[0], pc.name, pc.side)}
    if name.casefold() not in known:
        raise SplinterError(f"No side of PCs is called {name!r}. {suggest(name, sides)}")
    return known[name.casefold()]


def standings(state: State) -> list[Actor]:
    """Those who got out, then those inside, then the dead; each by score."""
    mode, rank = mode_of(state), {"out": 0, "inside": 1, "benched": 2}
    return sorted(state.players, key=lambda player: (rank.get(player.status, 3), -mode.score(state, player)))


def summary(state: State, *, gm: bool = True) -> dict[str, Any]:
    """The shape that `replay --json` promises."""
    over = state.progress.over
    return {
        "mode": state.setup.mode,
        "time": state.time,
        "limit": state.setup.limit,
        "over": over,
        "winners": list(state.progress.winners),
        "players": [
            {
                "name": player.name,
                "rival": player.role == "rival",
                "team": player.team,
                "status": ("out" if over else "inside") if player.status == "benched" else player.status,
                "benched": player.status == "benched",
                "room": player.room if gm else None,
                "gp": player.gp,
                "kills": player.kills,
                "points": state.points.get(player.name, 0),
                "lp": player.lp,
                "cause": player.death and player.death.cause,
            }
            for player in state.players
        ],
    }


def _tokens(state: State, players: list[Actor]) -> list[Token]:
    """Outside a fight a group shares one square, so it is spread out to be seen."""
    taken: dict[int, set[Cell]] = {}
    tokens = []
    for player in players:
        if player.room is not None:
            used = taken.setdefault(player.room, {state.room_of(player).label_at})
            square = (
                player.square if state.fight_of(player) else nearest_free(state, player, player.square, used)
            )
            used.add(square)
            tokens.append(Token(player.name, player.room, square))
    return tokens
