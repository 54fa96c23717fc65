"""Letting bots take their turns in a game."""

from collections.abc import Iterator

from crawl.bots.explorer import Explorer
from crawl.play.entries import BOT, RIVAL
from crawl.play.game import Game, Outcome


def play_to_the_end(game: Game) -> Iterator[Outcome]:
    """Play everyone, with the engine's dice."""
    while game.history.paused:
        yield game.play("", unattended=True)
    while not game.state.progress.over:
        yield game.play(Explorer(game).choose(), by=RIVAL if _rivals_are_next(game) else BOT, unattended=True)


def play_rivals(game: Game) -> Iterator[Outcome]:
    """Play the rivals who walk the map, until a PC is next or the table is asked something."""
    while not game.state.progress.over and not game.history.paused and _rivals_are_next(game):
        yield game.play(Explorer(game).choose().replace("fight auto", "fight"), by=RIVAL)


def _rivals_are_next(game: Game) -> bool:
    return all(actor.role == "rival" and actor.walks for actor in game.up_next())
