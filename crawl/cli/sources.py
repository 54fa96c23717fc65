"""A SOURCE: a level, its folder, or the log of a game."""

from pathlib import Path
from typing import NamedTuple

from crawl.cli.printing import notice_tear
from crawl.english import counted, listed
from crawl.errors import SplinterError
from crawl.level.file import load_level
from crawl.level.model import Shift
from crawl.level.moment import Moment, moment_at, shifts_between
from crawl.level.view import View, unplayed_view
from crawl.play.history import History
from crawl.play.log import is_log, read_log
from crawl.play.state import State
from crawl.play.views import game_view, played_moment, side_view


class Source(NamedTuple):
    """A level at one time: as its timetable leaves it or, with a `game`, as play has."""

    path: Path
    moment: Moment
    time: int
    game: State | None

    def view(self, *, gm: bool, side: str | None = None) -> View:
        if self.game:
            return game_view(self.game) if gm else side_view(self.game, side)
        if side is not None:
            raise SplinterError(
                f"--side needs a game's log, and {self.path} is not one. Use --view players for a handout."
            )
        return unplayed_view(self.moment, self.time, gm=gm)

    def coming(self) -> list[Shift]:
        """The shifts between now and the time limit."""
        if self.game:
            return self.game.shifts_between(self.time, self.game.setup.limit)
        return list(shifts_between(self.moment.level, self.time, self.moment.level.limit))


def read_source(path: Path, at: int | None) -> Source:
    """Without a time, a level is as it begins and a game as it stands."""
    if is_log(path):
        state = state_in(path, at)
        return Source(path, played_moment(state), state.time, state)
    return Source(path, moment_at(load_level(path), at or 0), at or 0, None)


def log_in(path: Path) -> Path:
    """The log that is named, or the only one in a folder."""
    if not path.is_dir():
        return path
    logs = sorted(file for file in path.glob("*.jsonl") if is_log(file))
    if len(logs) != 1:
        choice = f"Name one: {listed(logs, 'or')}." if logs else "`splinter run LEVEL --log FILE` makes one."
        raise SplinterError(f"{path} is a folder with {counted(len(logs), 'game log')} in it. {choice}")
    return logs[0]


def state_in(log: Path, at: int | None) -> State:
    """A game as it stands, or as it stood at a time."""
    return History.of(notice_tear(read_log(log))).state_at(at)


def refuse_to_overwrite(path: Path) -> None:
    """What can be remade must never take the place of a level or a log."""
    if not path.is_file():
        return
    if not is_log(path):
        try:
            load_level(path)
        except SplinterError:
            return
    raise SplinterError(f"{path} holds a level or a game, which would be lost. Choose another name.")
