"""Escape: whoever finds a working port goes home."""

from crawl.play.events.contest import PortedOut
from crawl.play.modes.base import OVERSTAYED, Mode, at_a_working_port, finish
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class Escape(Mode):
    def table_for_a_room(self, state: State) -> RivalTable:
        return "way-out"

    def decide(self, referee: Referee) -> None:
        for player in referee.state.living():
            if player.waiting:
                referee.emit(PortedOut(player.name, player.gp))
        if not referee.state.living():
            finish(referee, OVERSTAYED)

    def at_the_limit(self, referee: Referee) -> None:
        for player in referee.state.living():
            if at_a_working_port(referee.state, player):
                referee.emit(PortedOut(player.name, player.gp))
        finish(referee, OVERSTAYED)
