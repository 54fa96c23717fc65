"""Whose turn it is, when PCs have split up or compete."""

from crawl.play.actors import Actor
from crawl.play.state import Fight, State


def on_the_clock(state: State) -> list[Actor]:
    """Those for whom the clock waits: nobody who is out cold or at the port while their side plays on."""
    walkers = state.walkers()
    playing = {actor.side for actor in walkers if actor.able and not actor.waiting}
    return [actor for actor in walkers if actor.side not in playing or (actor.able and not actor.waiting)]


def up_next(state: State, round_length: int) -> list[Actor]:
    """Who a command is for unless it says: the earliest walker, and those of their side with them."""
    walkers = on_the_clock(state)
    if not walkers:
        return []
    first = min(
        walkers,
        key=lambda actor: (
            max(actor.busy, state.time) // round_length,
            not state.fight_of(actor),
            actor.order,
        ),
    )
    if (fight := state.fight_of(first)) and (fighter := whose_go(state, fight)):
        return [fighter]
    return [actor for actor in state.walkers() if actor.side == first.side and actor.room == first.room]


def fighters(state: State, fight: Fight) -> list[Actor]:
    """Those still in a fight, in the order that they act."""
    everyone = (state.actors[name] for name in fight.reactions)
    return [actor for actor in everyone if actor.inside and actor.room == fight.room]


def whose_go(state: State, fight: Fight) -> Actor | None:
    return next((actor for actor in fighters(state, fight) if actor.name not in fight.acted), None)
