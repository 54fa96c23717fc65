"""Where PCs have just walked in. The turn may then pass to others, but that room is yet to be read out."""

from collections.abc import Collection

from crawl.play.entries import RIVAL
from crawl.play.events.places import Moved
from crawl.play.game import Game


def latest_arrival(game: Game, among: Collection[str]) -> Moved | None:
    """If the table's last command took any of these into a new room, where they still are."""
    entry = next((entry for entry in reversed(game.history.done[1:]) if entry.by != RIVAL), None)
    moves = (event for event in reversed(entry.events if entry else ()) if isinstance(event, Moved))
    for move in moves:
        walkers = (game.state.actors[name] for name in move.actors if name in among)
        if move.first and any(one.inside and one.room == move.room for one in walkers):
            return move
    return None
