"""What a log is made of: one header, and then an entry for each command."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from crawl.content.things import Record
from crawl.level.model import Level
from crawl.play.answers import Question
from crawl.play.events import contest, endless, fighting, people, places, tuning  # noqa: F401 - the events
from crawl.play.events.base import Event
from crawl.play.state import Setup

LOG_FORMAT = 1
# Raise this whenever the same command could give other events. Older entries are then taken as written.
RULES_VERSION = 1

# Who gave a command: the table, a bot that plays PCs, or a bot that plays a rival.
GM, BOT, RIVAL = "gm", "bot", "rival"


class Header(Record, frozen=True, kw_only=True):
    log: str  # always "splinter", so that a log is known by its first bytes
    format: int
    setup: Setup
    level: Level
    tables: dict[str, Any]  # the rules in force, and what play may roll on


class Entry(Record, frozen=True, kw_only=True):
    command: str
    by: str
    rules: int
    unattended: bool = False
    answers: tuple[str, ...] = ()
    asks: Question | None = None  # the command is paused, and nothing has happened yet
    undo: int = 0  # so many commands are taken back or, if it is negative, played again
    drew: tuple[str, ...] = ()  # the streams of dice that it used
    events: tuple[Event, ...] = ()


@cache
def entry_decoder() -> msgspec.json.Decoder[Entry]:
    """Entry says only Event, and the decoder needs to be told of every kind."""
    any_event: Any = reduce(or_, Event.__subclasses__())
    fields = [("events", tuple[any_event, ...], ())]
    return msgspec.json.Decoder(
        msgspec.defstruct("StoredEntry", fields, bases=(Entry,), kw_only=True, frozen=True)
    )
