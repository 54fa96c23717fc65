"""What a forecast keeps of one finished game."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crawl.bots.temperaments import temperament_of
from crawl.level.geometry import trails
from crawl.level.moment import Moment
from crawl.play.actors import Cause
from crawl.play.events.base import Event
from crawl.play.events.contest import PortedOut
from crawl.play.events.fighting import FightEnded, FightJoined
from crawl.play.events.people import Died, Hurt
from crawl.play.events.places import Moved, Opened, SecretFound, Shifted
from crawl.play.game import Game
from crawl.play.modes import mode_of
from crawl.play.modes.base import bases
from crawl.play.shifting import CLOSING_ROOMS

LOCAL_CAUSES = ("creature", "trap", "shift", "player")  # those for which a room can be blamed
CRUSHING = (*CLOSING_ROOMS.values(), "by a closing passage")


class Fate(NamedTuple):
    """How one Player's game ended."""

    name: str
    pc: bool
    temperament: str
    cause: Cause | None  # None if they got out
    killer: str
    room: int | None  # that is to blame
    gp: int
    time: int


class Tally(NamedTuple):
    run: int
    fates: list[Fate]
    visited: list[int]  # by a PC
    wounds: dict[int, int]  # the LP that PCs lost in each room
    fights: list[int]  # the turns of each that a PC was in
    shift_told: bool  # a shift hurt a PC, or changed the way home
    winning_team: str | None
    winning_spawn: int | None

    @property
    def pcs(self) -> list[Fate]:
        return [fate for fate in self.fates if fate.pc]


def tally_of(game: Game, run: int) -> Tally:
    state, story = game.state, _Story(game)
    for event in game.history.events():
        story.follow(event)
    winner = next((player for player in state.players if player.status == "out"), None)
    team = winner.team if winner and mode_of(state).spawns == "in teams" else None
    return Tally(
        run=run,
        fates=[story.fates[player.name] for player in state.players],
        visited=sorted(story.visited),
        wounds=dict(story.wounds),
        fights=story.fights,
        shift_told=story.shift_told,
        winning_team=team,
        winning_spawn=bases(state)[team] if team else None,
    )


class _Story:
    """Reads a game's events in order, keeping track of where the PCs are."""

    def __init__(self, game: Game) -> None:
        self.game, self.state = game, game.state
        self.pcs = {player.name for player in game.state.players if player.role == "pc"}
        self.moment = Moment(game.state.level)
        self.opened: set[int] = set()
        self.rooms: dict[str, int] = {}  # of the PCs who are inside
        self.fell_from: dict[tuple[str, int], int] = {}  # by who and when
        self.fighting: set[int] = set()
        self.fates: dict[str, Fate] = {}
        self.visited: set[int] = set()
        self.wounds: Counter[int] = Counter()
        self.fights: list[int] = []
        self.shift_told = False

    def follow(self, event: Event) -> None:
        if isinstance(event, Moved):
            for name in self.pcs.intersection(event.actors):
                if event.how == "fall":
                    self.fell_from[name, event.time] = self.rooms[name]
                self.rooms[name] = event.room
                self.visited.add(event.room)
        elif isinstance(event, Hurt) and event.actor in self.rooms:
            self.wounds[self._blamed(event.actor, event.time)] += event.damage
            self.shift_told |= event.how in CRUSHING
        elif isinstance(event, Died | PortedOut) and self.state.actors[event.actor].is_player:
            self._end(event)
        elif isinstance(event, FightJoined) and self.pcs.intersection(event.reactions):
            self.fighting.add(event.room)
        elif isinstance(event, FightEnded) and event.room in self.fighting:
            self.fighting.remove(event.room)
            self.fights.append(event.turns)
        elif isinstance(event, Opened | SecretFound):
            self.opened.add(event.passage)
        elif isinstance(event, Shifted) and not self.shift_told:
            self._shift(event)

    def _blamed(self, name: str, time: int) -> int:
        return self.fell_from.get((name, time), self.rooms[name])

    def _end(self, event: Died | PortedOut) -> None:
        name, state = event.actor, self.state
        nature = temperament_of(self.game.bodies.tables, state.setup, state.actors[name].side, name)
        cause, killer = (event.cause, self._killer(event)) if isinstance(event, Died) else (None, "")
        room = self._blamed(name, event.time) if name in self.rooms and cause in LOCAL_CAUSES else None
        self.fates[name] = Fate(name, name in self.pcs, nature, cause, killer, room, event.gp, event.time)
        self.rooms.pop(name, None)

    def _killer(self, death: Died) -> str:
        """One of a pack is as good as another, and so is any Player."""
        if killer := self.state.actors.get(death.killer or ""):
            return killer.creature.title if killer.creature else "another Player"
        return death.how.removeprefix("by ")

    def _shift(self, event: Shifted) -> None:
        changes = self.moment.changes(self.state.shifts[event.shift])
        assert changes is not None
        starts = set(self.rooms.values()) if changes.passages else set()
        before = [self._way_home(room) for room in starts]
        self.moment.apply(changes)
        self.opened -= changes.passages.keys()
        self.shift_told = before != [self._way_home(room) for room in starts]

    def _way_home(self, start: int) -> tuple[int, ...] | None:
        """The fewest rooms to a working port, by ways that need no work."""
        rooms = self.moment.rooms
        found = trails(start, self._open_from) if start in rooms else ()
        return next((trail for trail in found if (port := rooms[trail[-1]].port) and port.working), None)

    def _open_from(self, room: int) -> Iterator[int]:
        for way in self.moment.exits(room):
            shut = way.kind == "rubble" or (way.kind in ("locked", "secret") and way.a == room)
            if way.id in self.opened or not shut:
                yield way.beyond(room)
