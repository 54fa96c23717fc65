"""Who turns on whom."""

from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import group_name
from crawl.play.events.fighting import Provoked
from crawl.play.events.people import Reacted
from crawl.play.modes import mode_of
from crawl.play.referee import Referee


def provoke(referee: Referee, attacker: Actor, target: Actor) -> None:
    """An attack sets one band against another or, within a band, just the two."""
    if attacker.is_foe(target):
        return
    if attacker.walks:
        mode_of(referee.state).provoked(referee, attacker, target)
    ours, theirs = [attacker], [target]
    if attacker.side != target.side:
        ours, theirs = (
            [actor for actor in referee.state.present(one.room) if actor.side == one.side]
            for one in (attacker, target)
        )
    if target.side == WILD and attacker.side != WILD:
        referee.emit(Reacted(names(theirs), group_name(theirs), "hostile"))
    else:
        referee.emit(Provoked({actor.name: actor.grudges + names(ours) for actor in theirs}))


def offend(referee: Referee, attacker: Actor, bystander: Actor) -> None:
    """Friends forgive being caught in a blast, and strangers do not."""
    if bystander.side != attacker.side and bystander.inside:
        provoke(referee, attacker, bystander)
