"""Spending time on a job, and who is left to finish it."""

from crawl.play import clock
from crawl.play.actors import Actor
from crawl.play.referee import Referee
from crawl.rules.clock import seconds


def able(referee: Referee) -> list[Actor]:
    return [actor for actor in referee.actors if actor.able]


def spend_on(referee: Referee, time: str, *, company: bool = False) -> bool:
    """Spend the time, and say whether anyone is left in a state to finish the job."""
    return clock.spend(referee, referee.actors, seconds(time), company=company) and bool(able(referee))
