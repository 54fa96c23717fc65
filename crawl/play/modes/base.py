"""What a game mode has to say: how rivals roll, what the score is, and how the game ends."""

from collections.abc import Iterable
from typing import Literal

from crawl.play.actors import Actor, names
from crawl.play.events.base import Ended
from crawl.play.events.contest import AskedToLeave, PortedOut
from crawl.play.harm import Blame, kill
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalTable

Spawning = Literal["together", "alone", "in teams"]

HARE, HOUNDS = "Hare", "Hounds"
OVERSTAYED = Blame("clock", "by the toxin, as time runs out")


class Mode:
    spawns: Spawning = "together"
    at_war = False  # every side is every other's foe from the start
    has_a_way_in = False  # rivals gather treasure until the party turns back
    scored_in = ""  # the unit of the score, if there is one

    def set_up(self, referee: Referee) -> None:
        """Everyone has just spawned."""

    def score(self, state: State, player: Actor) -> float:
        return 0

    def welcome(self, state: State, native: Actor) -> int:
        """What is added to a creature's reaction roll."""
        return 0

    def provoked(self, referee: Referee, attacker: Actor, target: Actor) -> None:
        """A Player on the map is starting a fight with someone who was no foe."""

    def table_for_a_room(self, state: State) -> RivalTable | None:
        return None

    def table_for_the_clock(self, state: State, rival: Actor) -> RivalTable | None:
        """With nobody left exploring, the rivals make for the port."""
        return "way-out" if all(pc.waiting for pc in state.pcs()) else None

    def try_the_port(self, referee: Referee, players: list[Actor]) -> None:
        """These Players are at a working port, and ask to leave."""
        referee.emit(AskedToLeave(names(players)))
        self.settle(referee)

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


def send_home(referee: Referee, players: Iterable[Actor]) -> None:
    for player in players:
        referee.emit(PortedOut(player.name, player.gp))


def bases(state: State) -> dict[str, int]:
    """Each team's spawn room. Teams take the spawns in order."""
    teams = dict.fromkeys(entrant.team for entrant in state.setup.entrants if entrant.team)
    return dict(zip(sorted(teams, key=lambda team: team == HARE), state.level.spawns, strict=False))
