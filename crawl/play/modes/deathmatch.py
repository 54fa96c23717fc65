"""Deathmatch: the last one standing, the last team standing, or the most kills by the bell."""

from crawl.play.actors import Actor
from crawl.play.harm import Blame
from crawl.play.modes.base import OVERSTAYED, Mode, Spawning, finish, send_home
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class Fighting(Mode):
    at_war = True
    scored_in = "kills"

    def score(self, state: State, player: Actor) -> float:
        return player.kills

    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable:
        return "fighting"


class LastStanding(Fighting):
    spawns: Spawning = "alone"

    def decide(self, referee: Referee) -> None:
        living = referee.state.living()
        if len({player.side for player in living}) <= 1:
            send_home(referee, living)
            finish(referee, OVERSTAYED)


class LastTeam(LastStanding):
    spawns = "in teams"


class Timed(Fighting):
    spawns = "alone"

    def decide(self, referee: Referee) -> None:
        # A sole survivor has nobody left to kill, so the score cannot change.
        if len(referee.state.living()) <= 1:
            self.at_the_limit(referee)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        most = max(1, *(player.kills for player in state.players))
        send_home(referee, [player for player in state.living() if player.kills == most])
        finish(referee, Blame("clock", "by the toxin, for want of the most kills"))
