"""The public library. Bad input raises SplinterError, and a refused table command RefusedError."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from crawl.content.tables import convert, load_tables
from crawl.errors import SplinterError
from crawl.generate.passes import generate_level
from crawl.generate.recipes import RecipeFile, ready_made
from crawl.level import file
from crawl.level.model import Level, Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.history import History
from crawl.play.log import locked, read_log
from crawl.play.views import summary
from crawl.show.moments import report
from crawl.show.ratings import ratings_at

AnyPath = str | PathLike[str]


def make_level(seed: str, **options: object) -> Level:
    """The level that `splinter generate` makes. Options are named as its flags; `limit` is seconds."""
    asked = convert({"seed": seed, **options}, Recipe, "The options")
    ready = ready_made().get(asked.seed, RecipeFile()).recipe(asked.seed)
    return generate_level(replace(ready, **{name: getattr(asked, name) for name in options}))


def load_level(path: AnyPath) -> Level:
    """Read a level file, or the one in a level's folder."""
    return file.load_level(Path(path))


def save_level(level: Level, path: AnyPath, *, force: bool = False) -> None:
    """Write a level file. One that differs is overwritten only by `force`."""
    file.save_level(level, Path(path), force=force)


@contextmanager
def start_game(
    level: Level,
    log: AnyPath,
    *,
    party: Sequence[str] = (),
    players: int | None = None,
    seed: str | None = None,
) -> Iterator[Game]:
    """Begin a game in a new log, with d100 rivals. Each command is on disk before `play` returns."""
    path = Path(log)
    with locked(path):
        if path.exists():
            raise SplinterError(f"{path} already exists. Use resume_game, or choose another name.")
        game = Game.start(
            level, load_tables(own=level.tables), Options(party=party, players=players, seed=seed)
        )
        game.save_to(path)
        yield game


@contextmanager
def resume_game(log: AnyPath) -> Iterator[Game]:
    """Carry on with a game. Only one writer may have a log open."""
    with locked(Path(log)):
        yield Game.resume(read_log(Path(log)))


def replay(log: AnyPath, *, at: int | None = None) -> dict[str, Any]:
    """The clock and standings that `splinter replay --json` prints, at the end or at so many seconds."""
    history = History.of(read_log(Path(log)))
    return summary(history.state_at(at)) | {"ratings": report(ratings_at(history, at))}
