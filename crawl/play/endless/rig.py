"""The rig, which holds a Player's mind apart from the Avatar's for only so many hours."""

from crawl.play.actors import names
from crawl.play.events.endless import Dissociating
from crawl.play.harm import Blame
from crawl.play.referee import Referee
from crawl.rules.clock import seconds
from crawl.rules.endless import EndlessRules

DISSOCIATION = Blame("clock", "by Dissociation, at the rig's rating")


def warn(referee: Referee) -> None:
    """If the limit has moved and several symptoms are due, only the worst is told."""
    state = referee.state
    limit, symptoms = state.setup.limit, referee.tables.rules(EndlessRules).symptoms
    due = [left for left in symptoms if state.progress.symptoms_at < limit - seconds(left) <= state.time]
    if due and state.time < limit:
        referee.emit(Dissociating(names(state.living()), limit - state.time, symptoms[min(due, key=seconds)]))
