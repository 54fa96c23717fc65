"""Free-Mode: floor after floor, scored by first sightings, for as long as the rig holds."""

from crawl.errors import SplinterError
from crawl.play.actors import Actor
from crawl.play.endless import floors, rig, sightings
from crawl.play.events.base import Event
from crawl.play.modes.base import Mode, at_a_working_port, finish, send_home
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class FreeMode(Mode):
    scored_in = "Points"

    def set_up(self, referee: Referee) -> None:
        if not referee.state.level.storeys:
            raise SplinterError("This level has lost its `storeys`, so it is not endless. Generate it again.")
        self.settle(referee)

    def score(self, state: State, player: Actor) -> float:
        return state.points.get(player.name, 0)

    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable:
        return "surviving"

    def provoked(self, referee: Referee, attacker: Actor, target: Actor) -> None:
        sightings.penalise(referee, attacker, target)

    def decide(self, referee: Referee) -> None:
        state = referee.state
        news, referee.judged = referee.events[referee.judged :], len(referee.events)
        self.follow(referee, news)
        send_home(referee, [player for player in state.living() if player.waiting])
        if not state.pcs():  # nobody wants to sit through the others' thousand hours
            send_home(referee, state.living())
            finish(referee, rig.DISSOCIATION)

    def follow(self, referee: Referee, news: list[Event]) -> None:
        """Answer what has happened since the mode was last asked."""
        sightings.look_about(referee, news)
        floors.keep_ahead(referee)
        rig.warn(referee)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        send_home(referee, [one for one in state.living() if one.tracked or at_a_working_port(state, one)])
        finish(referee, rig.DISSOCIATION)
