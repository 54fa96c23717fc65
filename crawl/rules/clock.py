"""What actions cost in game time."""

from functools import cache
from typing import ClassVar

from crawl.content.tables import RuleSection
from crawl.errors import SplinterError
from crawl.gametime import parse_time


class ClockRules(RuleSection, frozen=True):
    section: ClassVar[str] = "clock"
    new_room: str
    combat_turn: str
    known_room: str
    lock: str
    disarm: str
    search: str
    first_aid: str
    dig: str
    rest: str
    talk: str
    track: str
    round: str
    knocked_out: str
    warnings: tuple[str, ...]


@cache
def seconds(time: str) -> int:
    """A time from the rules. None may be nothing, or the clock could stand still for ever."""
    if length := parse_time(time):
        return length
    raise SplinterError(f"A time in the house rules is {time!r}. It must be at least 1s.")
