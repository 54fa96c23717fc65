"""Escape: whoever finds a working port goes home."""

from crawl.play.modes.base import OVERSTAYED, Mode, at_a_working_port, finish, send_home
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class Escape(Mode):
    def table_for_a_room(self, state: State) -> RivalTable:
        return "way-out"

    def decide(self, referee: Referee) -> None:
        send_home(referee, [player for player in referee.state.living() if player.waiting])
        if not referee.state.living():
            finish(referee, OVERSTAYED)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        send_home(referee, [player for player in state.living() if at_a_working_port(state, player)])
        finish(referee, OVERSTAYED)
