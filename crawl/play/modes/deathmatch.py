"""Deathmatch: the last one standing, or the most kills by the bell."""

from crawl.play.actors import Actor
from crawl.play.events.contest import PortedOut
from crawl.play.harm import Blame
from crawl.play.modes.base import OVERSTAYED, Mode, finish
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class LastStanding(Mode):
    free_for_all = True
    scored_in = "kills"

    def score(self, state: State, player: Actor) -> float:
        return player.kills

    def table_for_the_clock(self, state: State) -> RivalTable:
        return "fighting"

    def decide(self, referee: Referee) -> None:
        if len(living := referee.state.living()) <= 1:
            for survivor in living:
                referee.emit(PortedOut(survivor.name, survivor.gp))
            finish(referee, OVERSTAYED)


class Timed(LastStanding):
    def decide(self, referee: Referee) -> None:
        # A sole survivor has nobody left to kill, so the score cannot change.
        if len(referee.state.living()) <= 1:
            self.at_the_limit(referee)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        most = max(1, *(player.kills for player in state.players))
        for player in state.living():
            if player.kills == most:
                referee.emit(PortedOut(player.name, player.gp))
        finish(referee, Blame("clock", "by the toxin, for want of the most kills"))
