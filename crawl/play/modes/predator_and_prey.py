"""Predator and Prey: the Hounds must kill the Hare, and the Hare must outlast them."""

from crawl.play.actors import Actor, names
from crawl.play.events.people import Occupied
from crawl.play.harm import Blame
from crawl.play.modes.base import HARE, HOUNDS, Mode, finish, send_home
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.clock import seconds
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalTable

OUTRUN = Blame("clock", "by the toxin, with the Hare uncaught")


class PredatorAndPrey(Mode):
    spawns = "in teams"
    at_war = True

    def set_up(self, referee: Referee) -> None:
        state = referee.state
        head_start = mode_rules(referee.tables, state.setup.mode).head_start
        if head_start and (hounds := [walker for walker in state.walkers() if walker.team == HOUNDS]):
            referee.emit(Occupied(names(hounds), min(seconds(head_start), state.setup.limit)))
            referee.tell(f"The Hare has {head_start} to run before the Hounds are loosed.")

    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable:
        return "surviving"

    def decide(self, referee: Referee) -> None:
        state = referee.state
        hare = next(player for player in state.players if player.team == HARE)
        hounds = [player for player in state.living() if player.team == HOUNDS]
        if hare.death and self._is_claimed(state, hare, hounds):
            send_home(referee, hounds)
            finish(referee, OUTRUN)

    def at_the_limit(self, referee: Referee) -> None:
        send_home(referee, [player for player in referee.state.living() if player.team == HARE])
        finish(referee, OUTRUN)

    def _is_claimed(self, state: State, hare: Actor, hounds: list[Actor]) -> bool:
        """A body that the level has made must be reached, unless d100 stands in for one side or the other."""
        killer = state.actors.get(hare.death.killer or "") if hare.death else None
        if hare.tracked or all(hound.tracked for hound in hounds) or (killer and killer.side == HOUNDS):
            return True
        return any(hound.room == hare.room for hound in hounds)
