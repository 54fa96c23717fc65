"""What a guest's own game lets them spend on a check."""

import re

from crawl.errors import RefusedError
from crawl.play.commands.registry import command
from crawl.play.events.people import Boosted
from crawl.play.naming import find_actor, split_on
from crawl.play.referee import Referee


@command(
    "spend [N] [for WHO]",
    "A guest from another game spends its luck, karma or fate points on their next check.",
    "Characters",
    "ruling",
)
def spend(referee: Referee, words: str) -> None:
    actor = referee.actor
    if len(referee.actors) > 1 or not actor.guest:
        raise RefusedError("Say which guest from another game spends, like: as Ann spend 1")
    visitor, (words, who) = referee.bodies.visitor(actor), split_on("for", words)
    system, left = visitor.system, visitor.system.reserve(visitor.sheet) - actor.spent
    if not (reserve := system.rules.reserve):
        raise RefusedError(f"{system.title} gives {actor.name} nothing to spend on a check.")
    if not (
        found := re.fullmatch(r"([1-9][0-9]?)?\s*([a-z ]*)", words.lower())
    ) or not reserve.lower().startswith(found[2]):
        raise RefusedError(f"Say how much of their {reserve}, like: as {actor.name} spend 1")
    if (points := int(found[1] or 1)) > left:
        raise RefusedError(
            f"{actor.name} has {left or 'none'} of their {reserve} left, until the next level."
        )
    helped = find_actor(referee.state, who, actor) if who else actor
    if helped is not actor and not system.banks:
        raise RefusedError(f"{actor.name} cannot share their {reserve}.")
    if helped.room != actor.room or not helped.guest or helped.guest.system != system.id:
        raise RefusedError(f"It can help only a {system.title} character in the same room.")
    roll = referee.throw(system.bought(points), reserve, actor)
    referee.show(actor, reserve, roll)
    referee.emit(Boosted(helped.name, helped.boost + roll.total, actor.name, points))
    whose = "their" if helped is actor else f"{helped.name}'s"
    use = f"{whose} bank holds {helped.boost}" if system.banks else f"{whose} next check has {helped.boost:+}"
    referee.tell(f"{actor.name} spends {points} of their {reserve}, leaving {left - points}: {use}.")
