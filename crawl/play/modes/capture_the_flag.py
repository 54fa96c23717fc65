"""Capture the Flag: the enemy's flag opens your port, and only one port ever opens."""

from crawl.content.things import Item
from crawl.errors import RefusedError
from crawl.play.actors import Actor
from crawl.play.events.contest import FlagCaptured
from crawl.play.events.places import Carried
from crawl.play.harm import Blame
from crawl.play.modes.base import OVERSTAYED, bases, finish, send_home
from crawl.play.modes.deathmatch import Fighting
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable

DOOMED = Blame("seat", "by the toxin, as the other team's port has opened")


def flag_name(team: str | None) -> str:
    return f"{team} flag"


class CaptureTheFlag(Fighting):
    spawns = "in teams"

    def set_up(self, referee: Referee) -> None:
        for team, room in bases(referee.state).items():
            flag = Item(referee.state.progress.last_item + 1, flag_name(team), "flag")
            referee.emit(Carried((flag,), None, room))

    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable:
        return "way-out" if rival.team == state.progress.open_port else "fighting"

    def try_the_port(self, referee: Referee, players: list[Actor]) -> None:
        state, team = referee.state, players[0].side
        if players[0].room != bases(state)[team]:
            raise RefusedError("This is the other team's port.")
        if state.progress.open_port is None:
            bearers = [player for player in players if any(item.kind == "flag" for item in player.items)]
            if not bearers:
                raise RefusedError("The port is locked until the enemy's flag touches it.")
            referee.emit(FlagCaptured(bearers[0].name, team))
        elif state.progress.open_port != team:
            raise RefusedError("The other team's port has opened, so this one never will.")
        super().try_the_port(referee, players)

    def decide(self, referee: Referee) -> None:
        state, winners = referee.state, referee.state.progress.open_port
        for player in state.living():
            if own := tuple(item for item in player.items if item.name == flag_name(player.team)):
                referee.emit(Carried(own, player.name, bases(state)[player.side]))
                referee.tell("A flag that its own team picks up goes straight back to their port.")
        send_home(referee, [player for player in state.living() if player.waiting and player.team == winners])
        if not any(winners in (None, player.team) for player in state.living()):
            finish(referee, DOOMED)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        home = bases(state).get(state.progress.open_port or "")
        send_home(
            referee, [player for player in state.present(home) if player.team == state.progress.open_port]
        )
        finish(referee, OVERSTAYED)
