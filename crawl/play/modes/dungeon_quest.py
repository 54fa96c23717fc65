"""Dungeon Quest: the port opens only for the highest scores."""

from crawl.english import counted, listed
from crawl.play.actors import Actor, names
from crawl.play.events.contest import PortedOut
from crawl.play.harm import Blame
from crawl.play.modes.base import OVERSTAYED, Mode, at_a_working_port, doom, finish
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.rivals import RivalRules, RivalTable

NO_SEAT = Blame("seat", "by the toxin, with no seat left at the port")


class DungeonQuest(Mode):
    has_a_way_in = True
    scored_in = "GP"

    def score(self, state: State, player: Actor) -> float:
        """GP carried or, in a team, the average over its members who are alive, inside or out."""
        if player.team is None or player.status == "dead":
            return player.gp
        team = [
            mate for mate in state.players if mate.team == player.team and mate.status in ("inside", "out")
        ]
        return sum(mate.gp for mate in team) / max(1, len(team))

    def table_for_a_room(self, state: State) -> RivalTable:
        return "way-in" if state.progress.direction == "in" else "way-out"

    def try_the_port(self, referee: Referee, players: list[Actor]) -> None:
        super().try_the_port(referee, players)
        state = referee.state
        if left := [player for player in players if player.inside]:
            ranked = sorted(state.living(), key=lambda player: -self.score(state, player))
            scores = ", ".join(f"{player.name} {self.score(state, player):,.0f}" for player in ranked)
            referee.tell(
                f"The port stays shut for {listed(names(left))}. "
                f"It has {counted(self._free_seats(referee), 'seat')} free, and a tie will not do. "
                f"The scores: {scores}."
            )

    def decide(self, referee: Referee) -> None:
        state = referee.state
        while lucky := self._next_out(referee):
            referee.emit(PortedOut(lucky.name, lucky.gp))
        if not self._free_seats(referee) or all(player.waiting for player in state.living()):
            self._fill_the_seats(referee)

    def at_the_limit(self, referee: Referee) -> None:
        state = referee.state
        doom(
            referee, [player for player in state.living() if not at_a_working_port(state, player)], OVERSTAYED
        )
        self._fill_the_seats(referee)

    def _next_out(self, referee: Referee) -> Actor | None:
        state = referee.state
        waiting = sorted((p for p in state.living() if p.waiting), key=lambda p: -self.score(state, p))
        return next((p for p in waiting if len(self._as_high(state, p)) <= self._free_seats(referee)), None)

    def _fill_the_seats(self, referee: Referee) -> None:
        """By score, and ties by lot."""
        state, seats = referee.state, self._free_seats(referee)
        scores = {player.name: self.score(state, player) for player in state.living()}
        ranked = sorted(
            referee.dice("lots").shuffled(state.living()), key=lambda player: -scores[player.name]
        )
        cut = scores[ranked[seats].name] if len(ranked) > seats else None
        for player in ranked[:seats]:
            referee.emit(PortedOut(player.name, player.gp, by_lot=scores[player.name] == cut))
        finish(referee, NO_SEAT)

    def _as_high(self, state: State, player: Actor) -> list[Actor]:
        score = self.score(state, player)
        return [other for other in state.living() if self.score(state, other) >= score]

    def _free_seats(self, referee: Referee) -> int:
        taken = sum(player.status == "out" for player in referee.state.players)
        return referee.tables.rules(RivalRules).seats - taken
