"""The table commands. Importing a module here is what adds its commands to the list."""

from crawl.play.commands import (
    caring,
    carrying,
    conjuring,
    exploring,
    fighting,
    moving,
    questing,
    ruling,
    spending,
    talking,
    timing,
    tuning,
)
from crawl.play.commands.registry import COMMANDS, Command

__all__ = [
    "COMMANDS",
    "Command",
    "caring",
    "carrying",
    "conjuring",
    "exploring",
    "fighting",
    "moving",
    "questing",
    "ruling",
    "spending",
    "talking",
    "timing",
    "tuning",
]
