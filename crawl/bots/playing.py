"""Letting bots take their turns in a game."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from crawl.bots.bot import WHIMS
from crawl.bots.memory import Memory
from crawl.bots.outlook import outlook_of
from crawl.bots.plans import decide
from crawl.bots.temperaments import BotRules, temperament_of
from crawl.dice.streams import Dice
from crawl.errors import RefusedError
from crawl.play.actors import Actor
from crawl.play.entries import BOT, RIVAL
from crawl.play.game import Game, Outcome


class Minds:
    """The memories of one game's bots. They are not in the log, which is enough to bring them back."""

    def __init__(self, game: Game) -> None:
        """After an undo, or on resuming, the bots think through their past commands again."""
        self.memories: dict[str, Memory] = {}
        self.read = len(game.entries)
        if any(entry.by in (BOT, RIVAL) for entry in game.history.done):
            past = Game(game.header)
            past.bodies = game.bodies
            for entry in game.history.done:
                if entry.by in (BOT, RIVAL):
                    self.choose(past, past.up_next())
                past.history.add(entry)

    def choose(self, game: Game, group: list[Actor]) -> str:
        sees, side, tables = outlook_of(game.state, group), group[0].side, game.bodies.tables
        if side not in self.memories:
            name = temperament_of(tables, game.state.setup, side, group[0].name)
            spawn = next(iter(sees.known.rooms), sees.room)
            whim = Dice(game.state.setup.seed, "whim", side).die(WHIMS - 1)
            self.memories[side] = Memory(tables.rules(BotRules).temperament[name], spawn, whim)
        return decide(sees, self.memories[side], game.bodies)


_MINDS: WeakKeyDictionary[Game, Minds] = WeakKeyDictionary()


def next_command(game: Game, group: list[Actor]) -> str:
    """What a bot would type for those whose turn it is. It will remember having typed it."""
    minds = _MINDS.get(game)
    if minds is None or any(entry.undo for entry in game.entries[minds.read :]):
        minds = _MINDS[game] = Minds(game)
    minds.read = len(game.entries)
    return minds.choose(game, group)


def play_to_the_end(game: Game, until: int | None = None) -> Iterator[Outcome]:
    """Play everyone, with the engine's dice. With a time, stop at the first lull from then on."""
    while game.history.paused:
        yield game.play("", unattended=True)
    while not game.state.progress.over and (until is None or game.state.time < until or game.state.fights):
        yield _take_turn(game, game.up_next(), unattended=True)


def play_rivals(game: Game) -> Iterator[Outcome]:
    """Play the rivals who walk the map, until a PC is next or the table is asked something."""
    while not game.state.progress.over and not game.history.paused:
        group = game.up_next()
        # A fight waits at a rival's go only when the GM has taken it over.
        if not group or not _are_rivals(group) or game.state.fight_of(group[0]):
            return
        yield _take_turn(game, group, unattended=False)


def _take_turn(game: Game, group: list[Actor], *, unattended: bool) -> Outcome:
    by = RIVAL if _are_rivals(group) else BOT
    try:
        return game.play(next_command(game, group), by=by, unattended=unattended)
    except RefusedError:
        # House rules or a GM's rulings may forbid what a bot expects to work, and the game must go on.
        return game.play("end" if game.state.fight_of(group[0]) else "wait", by=by, unattended=unattended)


def _are_rivals(group: list[Actor]) -> bool:
    return all(actor.role == "rival" and actor.walks for actor in group)
