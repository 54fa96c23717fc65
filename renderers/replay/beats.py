"""A game as a run of beats: who is where, how they got there, the scores and the story.

A players' film is made from what their sides witnessed alone. Not even its number of beats tells more.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import cos, dist, pi, sin
from typing import NamedTuple

from crawl.level.model import Point, Room
from crawl.play.actors import Actor
from crawl.play.events.base import ClockRan, Ended, Event
from crawl.play.events.contest import PortedOut
from crawl.play.events.people import Died
from crawl.play.events.places import Moved, Shifted
from crawl.play.history import History
from crawl.play.modes import mode_of
from crawl.play.state import State
from renderers.map.geometry import centre
from renderers.table.lines import Line
from renderers.table.story import story

Sides = Collection[str] | None  # None is the GM

CREATURES = -1  # in place of a Player's index
_NUMBER = 0.75  # squares from its middle
_RANKS = {"out": 0, "inside": 1, "benched": 2}


class Figure(NamedTuple):
    """A token. Those in one room gather round its middle."""

    who: int  # an index into the game's Players
    floor: int
    at: Point
    nudge: Point  # from there, in a token's radii
    dead: bool
    heads: int  # how many creatures it stands for


class Leg(NamedTuple):
    who: tuple[int, ...]
    floor: int
    path: list[Point]


class Standing(NamedTuple):
    who: int
    status: str
    score: int | None  # None while the viewer cannot know it


class Scene(NamedTuple):
    figures: list[Figure]
    fights: list[tuple[int, Point]]  # each with its floor
    standings: list[Standing]


@dataclass
class Beat:
    time: int
    events: int  # how many have happened by its end
    scene: Scene
    lines: list[tuple[int, Line]] = field(default_factory=list)
    legs: list[Leg] = field(default_factory=list)
    shifted: bool = False

    def absorb(self, later: "Beat") -> None:
        self.time, self.events, self.scene = later.time, later.events, later.scene
        self.lines += later.lines
        self.legs += later.legs
        self.shifted |= later.shifted

    def can_absorb(self, later: "Beat") -> bool:
        """A walk, a shift and the end of a fight each get a beat of their own, to be seen."""
        if later.time != self.time or len(later.scene.fights) < len(self.scene.fights):
            return False
        walked = {who for leg in self.legs for who in leg.who}
        if later.legs:
            return bool(walked) and not any(who in walked for leg in later.legs for who in leg.who)
        return not (later.shifted and walked)


def score_unit(state: State) -> str:
    return mode_of(state).scored_in or "GP"


def beats(history: History, until: int | None, sides: Sides, *, dice: bool = False) -> list[Beat]:
    state, made = history.state, list[Beat]()
    told: list[tuple[int, Line]] = []

    def add(beat: Beat) -> None:
        if made and made[-1].can_absorb(beat):
            made[-1].absorb(beat)
        else:
            made.append(beat)

    def watched() -> Iterator[Event]:
        """The story asks for the next event only when it has told the last, so `told` is then complete."""
        count = time = 0
        for count, event in enumerate(history.rerun(until), 1):
            yield event
            if told:
                legs = list(_legs(state, event, sides)) if isinstance(event, Moved) else []
                lines = [(when, _weighed(line, event)) for when, line in told]
                add(Beat(event.time, count, _scene(state, sides), lines, legs, isinstance(event, Shifted)))
                told.clear()
            elif isinstance(event, ClockRan) and made and (scene := _scene(state, sides)) != made[-1].scene:
                add(Beat(max(time, made[-1].time), count, scene))  # what changed with no word said
            time = state.time
        add(Beat(state.time, count, _scene(state, sides)))

    for line in story(state, watched(), gm=sides is None, dice=dice, sides=sides):
        told.append(line)
    return made


def thinned(many: list[Beat], most: int) -> list[Beat]:
    """No more than `most`, by running neighbours together. The first stays as it is, and no fight is lost."""
    kept: dict[int, Beat] = {}
    for index, beat in enumerate(many):
        slot = -(-index * (min(most, len(many)) - 1) // max(1, len(many) - 1))
        if slot in kept:
            fights = sorted({*kept[slot].scene.fights, *beat.scene.fights})
            kept[slot].absorb(beat)
            kept[slot].scene = beat.scene._replace(fights=fights)
        else:
            kept[slot] = beat
    return list(kept.values())


def _weighed(line: Line, event: Event) -> Line:
    """A Player's fate is the headline, whatever else happens beside it."""
    fateful = isinstance(event, Died | PortedOut | Ended) and line.tone == "alarm"
    return line._replace(tone="heading") if fateful else line


def _is_ours(actor: Actor, sides: Sides) -> bool:
    return sides is None or (actor.side in sides and not actor.tracked)


def _scene(state: State, sides: Sides) -> Scene:
    watched = {one.room for one in state.living() if one.room is not None and _is_ours(one, sides)}
    crowds: dict[int, list[tuple[int, bool, int]]] = defaultdict(list)
    for who, player in enumerate(state.players):
        fallen = player.status == "dead"
        in_sight = player.room in watched or (fallen and sides is None)
        if player.room is not None and in_sight and (player.inside or fallen):
            crowds[player.room].append((who, fallen, 1))
        elif player.room is not None and fallen and _is_ours(player, sides) and _is_mapped(state, player):
            crowds[player.room].append((who, True, 1))
    for room in sorted(watched):
        if heads := sum(not actor.is_player for actor in state.present(room)):
            crowds[room].append((CREATURES, False, heads))
    rooms = state.moment.all_rooms
    figures = [
        Figure(who, rooms[room].floor, _middle(rooms[room]), nudge, dead, heads)
        for room, crowd in crowds.items()
        for (who, dead, heads), nudge in zip(crowd, _huddle(len(crowd)), strict=True)
    ]
    fights = sorted((rooms[room].floor, _middle(rooms[room])) for room in state.fights if room in watched)
    return Scene(figures, fights, standings_seen(state, sides))


def _is_mapped(state: State, player: Actor) -> bool:
    """A collapse may throw a body into a room that its side has never seen."""
    return player.room in state.sides[player.side].rooms


def _middle(room: Room) -> Point:
    return centre(room.label_at)


def _huddle(count: int) -> list[Point]:
    """Rings of tokens that just touch."""
    if count == 1:
        return [(0, 0)]
    inner = min(count, 7)
    radius = 1.02 / sin(pi / inner)
    angles = (pi * (2 * place + 1) / inner + pi / 2 for place in range(inner))
    ring = [(round(radius * cos(angle), 2), round(radius * sin(angle), 2)) for angle in angles]
    outer = [(round(4.4 * cos(place / 2), 2), round(4.4 * sin(place / 2), 2)) for place in range(count - 8)]
    return [*ring, (0, 0), *outer][:count]


def standings_seen(state: State, sides: Sides) -> list[Standing]:
    """The show announces every death, but what others carry is not known until they are out."""
    mode, public = mode_of(state), score_unit(state) != "GP" or state.progress.over
    rows = []
    for who, player in enumerate(state.players):
        score = round(mode.score(state, player)) if mode.scored_in else player.gp
        known = public or _is_ours(player, sides) or player.status in ("out", "dead")
        rows.append(Standing(who, player.status, score if known else None))
    return sorted(rows, key=lambda row: (_RANKS.get(row.status, 3), row.score is None, -(row.score or 0)))


def _legs(state: State, event: Moved, sides: Sides) -> Iterator[Leg]:
    """From the middle of one room to that of the next, by the passage between them."""
    groups: dict[int | None, list[int]] = defaultdict(list)
    for who, player in enumerate(state.players):
        if player.name in event.actors and _is_ours(player, sides):
            groups[player.came_from].append(who)
    there = state.moment.all_rooms[event.room]
    for origin, group in groups.items():
        exits = state.visible_exits(state.players[group[0]].side, event.room)
        way = next((way for way in exits if way.beyond(event.room) == origin), None)
        if way is None or event.how not in ("walk", "flee"):
            continue
        here = state.moment.all_rooms[way.beyond(event.room)]
        squares = [centre(cell) for cell in (way.ends[0], *way.cells, way.ends[1])]
        path = [_middle(here), *(squares if way.a == here.id else squares[::-1]), _middle(there)]
        if sides is None:
            path = _clear_of_number(_clear_of_number(path)[::-1])[::-1]
        if here.floor == there.floor:
            yield Leg(tuple(group), here.floor, path)
        else:
            yield Leg(tuple(group), here.floor, path[:2])
            yield Leg(tuple(group), there.floor, path[-2:])


def _clear_of_number(path: list[Point]) -> list[Point]:
    """A trail on the GM's map starts a little way out, or it would strike through the room's number."""
    (x, y), (to_x, to_y) = path[:2]
    share = _NUMBER / max(_NUMBER, dist(*path[:2]))
    return [(round(x + (to_x - x) * share, 2), round(y + (to_y - y) * share, 2)), *path[1:]]


def floors_in_focus(run: Sequence[Beat], pcs: Collection[int]) -> list[int]:
    """For each beat, the floor to show: the same one for as long as a PC, or else anyone, is alive on it."""
    floors, floor = [], 1
    for beat in run:
        alive = [figure for figure in beat.scene.figures if not figure.dead]
        busy = [figure.floor for figure in [one for one in alive if one.who in pcs] or alive]
        if busy and floor not in busy:
            floor = busy[0]
        floors.append(floor)
    return floors
