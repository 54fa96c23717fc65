"""What a game mode has to say: how rivals roll, what the score is, and how the game ends."""

from collections.abc import Iterable

from crawl.errors import RefusedError
from crawl.play.actors import Actor
from crawl.play.events.base import Ended
from crawl.play.harm import Blame, kill
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable

OVERSTAYED = Blame("clock", "by the toxin, as time runs out")


class Mode:
    free_for_all = False  # every Player is every other's foe, and spawns alone
    has_a_way_in = False  # rivals gather treasure until the party turns back
    scored_in = ""  # the unit of the score, if there is one

    def score(self, state: State, player: Actor) -> float:
        return 0

    def table_for_a_room(self, state: State) -> RivalTable | None:
        return None

    def table_for_the_clock(self, state: State) -> RivalTable | None:
        """With nobody left exploring, the rivals make for the port."""
        return "way-out" if all(pc.waiting for pc in state.pcs()) else None

    def why_shut(self, referee: Referee, player: Actor) -> str:
        """Why a working port has not opened for someone who waits at it."""
        raise RefusedError("No port opens in this mode.")

    def settle(self, referee: Referee) -> None:
        """Let out whoever may leave, and end the game if it is decided."""
        if not referee.state.progress.over:
            self.decide(referee)

    def decide(self, referee: Referee) -> None:
        raise NotImplementedError

    def at_the_limit(self, referee: Referee) -> None:
        """End the game, decided or not."""
        finish(referee, OVERSTAYED)


def finish(referee: Referee, fate: Blame) -> None:
    """Whoever is still inside dies, and whoever is out has won."""
    state = referee.state
    doom(referee, state.living(), fate)
    referee.emit(Ended(tuple(player.name for player in state.players if player.status == "out")))


def doom(referee: Referee, players: Iterable[Actor], fate: Blame) -> None:
    for player in players:
        kill(referee, player, fate)


def at_a_working_port(state: State, player: Actor) -> bool:
    if player.waiting or player.room is None:
        return player.waiting
    port = state.room_of(player).port
    return port is not None and port.working and player.room in state.sides[player.side].ports
