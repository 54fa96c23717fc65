"""Make, run and replay dungeons for the Splinter role-playing game.

The names in `__all__` are the public library. They are imported on first use, so that the command
line starts quickly.
"""

from typing import TYPE_CHECKING

from crawl.errors import RefusedError, SplinterError

if TYPE_CHECKING:
    from crawl.library import load_level, make_level, replay, resume_game, save_level, start_game

__all__ = [
    "RefusedError",
    "SplinterError",
    "load_level",
    "make_level",
    "replay",
    "resume_game",
    "save_level",
    "start_game",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'crawl' has no attribute {name!r}")
    from crawl import library

    return getattr(library, name)
