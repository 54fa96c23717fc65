"""The hunt: creatures that come looking for the Players, and Hounds on the Hare's trail."""

from crawl.english import counted
from crawl.level.geometry import trails
from crawl.play import rivals
from crawl.play.actors import Actor, names
from crawl.play.arrival import bring
from crawl.play.events.contest import Hunted, TrailFound
from crawl.play.events.people import Reacted
from crawl.play.modes.base import HARE
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.clock import seconds
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules


def next_hunt(referee: Referee) -> int | None:
    every = mode_rules(referee.tables, referee.state.setup.mode).hunted_every
    return None if every is None else (referee.state.time // seconds(every) + 1) * seconds(every)


def set_loose(referee: Referee) -> None:
    """Wherever there are Players, a pack from one of the level's own lairs finds them."""
    state = referee.state
    packs = [(room.id, creature) for room in state.level.rooms for creature in room.creatures]
    for prey in {walker.room: walker for walker in state.walkers() if packs}.values():
        lair, creature = referee.dice("hunts").pick(packs)
        room = state.room_of(prey)
        referee.emit(Hunted(creature.called, room.id, lair, creature.text))
        pack = bring(referee, creature, room, prey.square)
        referee.emit(Reacted(names(pack), creature.title, "hostile"))


def track(referee: Referee, hounds: list[Actor]) -> None:
    """Each success beyond the Hare's shows one more room of the way to it, living or dead."""
    state = referee.state
    hare = next(player for player in state.players if player.team == HARE)
    if not hounds:
        return
    hound = referee.best(hounds, "survival")
    stealth = referee.check(hare, "stealth", "to leave no trail", None).successes if hare.able else 0
    margin = referee.check(hound, "survival", "to track the Hare", stealth + 1).successes - stealth
    here = state.room_of(hound).id
    if hare.room is None and margin >= referee.tables.rules(RivalRules).tracking_margin:
        rivals.meet(referee, hare, here)
    elif hare.room is not None and margin > 0 and (trail := _way_between(state, here, hare.room)[:margin]):
        way = next(way for way in state.exits(here) if way.beyond(here) == trail[0])
        referee.emit(TrailFound(hound.name, trail))
        heading = state.moment.heading(way, here)
        referee.tell(f"The trail leads {heading}, and is clear for {counted(len(trail), 'room')}.")
    elif hare.room is None and margin > 0:
        wanted = referee.tables.rules(RivalRules).tracking_margin
        referee.tell(f"The trail is faint: to catch the Hare they must win by {wanted}, and won by {margin}.")
    else:
        referee.tell("The trail ends here." if hare.room == here else "The trail is cold.")


def _way_between(state: State, start: int, goal: int) -> tuple[int, ...]:
    """The rooms after the first, by the shortest way that needs no unknown secret door."""

    def beside(room: int) -> list[int]:
        return [way.beyond(room) for way in state.exits(room) if (way.kind, way.a) != ("secret", room)]

    return next((trail[1:] for trail in trails(start, beside) if trail[-1] == goal), ())
