"""Survival: whoever is alive at the bell goes home."""

from crawl.play.actors import Actor
from crawl.play.modes.base import OVERSTAYED, Mode, finish, send_home
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable


class Survival(Mode):
    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable:
        return "surviving"

    def decide(self, referee: Referee) -> None:
        if not referee.state.living():
            finish(referee, OVERSTAYED)

    def at_the_limit(self, referee: Referee) -> None:
        send_home(referee, referee.state.living())
        finish(referee, OVERSTAYED)
