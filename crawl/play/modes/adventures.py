"""Adventures Unlimited: Free-Mode's floors, with quests for the sects and a standing with each."""

from crawl.play.actors import Actor
from crawl.play.endless import quests, standing
from crawl.play.events.base import Event
from crawl.play.events.contest import Wandered
from crawl.play.events.places import Moved
from crawl.play.modes.free_mode import FreeMode
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.endless import QuestRules


class Adventures(FreeMode):
    def welcome(self, state: State, native: Actor) -> int:
        sect, visitors = standing.sect_of(state, native), state.present(native.room)
        return min(
            (standing.standing_with(state, one.side, sect) for one in visitors if one.walks), default=0
        )

    def provoked(self, referee: Referee, attacker: Actor, target: Actor) -> None:
        if quests.calls_for(referee.state, attacker.side, target):
            return
        super().provoked(referee, attacker, target)
        if sect := standing.sect_of(referee.state, target):
            standing.move_standing(referee, attacker.side, sect, referee.tables.rules(QuestRules).attack)

    def follow(self, referee: Referee, news: list[Event]) -> None:
        super().follow(referee, news)
        met_in = {event.room for event in news if isinstance(event, Moved | Wandered)}
        for walker in {(one.side, one.room): one for one in referee.state.walkers() if one.able}.values():
            if walker.room in met_in:
                standing.recognise(referee, walker)
            quests.review(referee, walker)
