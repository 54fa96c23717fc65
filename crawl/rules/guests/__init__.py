"""Other games whose characters can play a level. This is the only list of them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crawl.content.tables import Tables
from crawl.content.things import Record
from crawl.errors import SplinterError, suggest

if TYPE_CHECKING:
    from crawl.rules.guests.system import System

SYSTEMS = ("splintered", "fusion", "splicers", "pulp")
HOST = "splinter"
GUEST_FORMAT = 1


class Guest(Record, frozen=True, kw_only=True):
    """A guest's sheet as a log stores it. Only its own system can read the fields."""

    format: int
    system: str
    life: str  # what it has for LP, so that the story can be told without the system
    name: str
    fields: dict[str, Any]


def system_id(name: str) -> str | None:
    """None for Splinter itself."""
    key = name.strip().lower()
    if key != HOST and key not in SYSTEMS:
        raise SplinterError(f"There is no system called {name!r}. {suggest(key, (*SYSTEMS, HOST))}")
    return None if key == HOST else key


def guest_system(tables: Tables, key: str) -> "System[Any, Any]":
    if key not in SYSTEMS:
        raise SplinterError(f"There is no guest system called {key!r}. {suggest(key, SYSTEMS)}")
    system: System[Any, Any] = import_module(f"{__name__}.{key}").SYSTEM(tables)
    return system
