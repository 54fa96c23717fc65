"""A SOURCE: a level, its folder, or the log of a game."""

from pathlib import Path

from crawl.cli.printing import notice_tear
from crawl.play.history import History
from crawl.play.log import read_log
from crawl.play.state import State


def state_in(log: Path, at: int | None) -> State:
    """A game as it stands, or as it stood at a time."""
    history = History.of(notice_tear(read_log(log)))
    if at is not None:
        for _ in history.rerun(at):
            pass
    return history.state
