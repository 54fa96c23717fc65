"""A campaign as it is stored: a list of what has happened, from which the roster is worked out.

A game's results are kept as plain facts, so they need neither its log nor the rules of its day. It is all
one file that is replaced whole, so a write that is interrupted leaves the one before.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec

from crawl.content.tables import Tables
from crawl.content.things import Item, Record
from crawl.errors import SplinterError
from crawl.files import read_stored, replace_file, sole_writer
from crawl.play.billing import Goal
from crawl.rules.sheet import Sheet

CAMPAIGN_FORMAT = 1
CAMPAIGN_FILE = "campaign.json"
_LONGEST_WAIT = 10  # seconds, for another writer

Fate = Literal["home", "dead", "spared", "absent"]


class Showing(Record, frozen=True, kw_only=True):
    """One Player's part in one game."""

    player: str  # their id
    name: str
    rival: bool
    sheet: Sheet
    studio: str
    known_for: int = 0  # the Fame that a stranger brings to the league
    points: int
    fame: int  # earned, a sponsor's reward included
    fate: Fate
    death: str = ""  # "at 2:10 by a ghoul, in Long Gallery"
    gp: int = 0
    kills: int = 0
    goal: Goal | None = None
    goal_met: bool = False
    lesson: str = ""  # the skill that rose by a level
    met: tuple[str, ...] = ()  # kinds of creature
    found: tuple[Item, ...] = ()
    lost: tuple[str, ...] = ()


class Played(Record, frozen=True, kw_only=True, tag="game"):
    number: int
    title: str
    mode: str
    tier: str
    peak: int  # viewers
    showings: tuple[Showing, ...]
    # Hashes from its log, by which a copy is known wherever it lies.
    opening: str
    endings: tuple[str, ...]
    taken_back: bool = False


class Signed(Record, frozen=True, kw_only=True, tag="signing"):
    """A PC joins or, if they already have, has a new sheet."""

    player: str
    sheet: Sheet
    studio: str


class Ruled(Record, frozen=True, kw_only=True, tag="ruling"):
    """The GM's word on one Player."""

    player: str
    fame: int = 0
    gives: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    studio: str = ""
    status: Literal["active", "retired"] | None = None


class Campaign(Record, frozen=True, kw_only=True, dict=True):
    format: int
    title: str
    seed: str
    spares_losers: bool = False
    own: dict[str, Any] = msgspec.field(default_factory=dict, name="tables")  # the GM's, for every game
    ledger: tuple[Played | Signed | Ruled, ...] = ()

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.own)

    @property
    def played(self) -> list[Played]:
        """Those that were taken back too: each keeps its number and its place, in case it is added again."""
        return [entry for entry in self.ledger if isinstance(entry, Played)]

    @property
    def games(self) -> list[Played]:
        return [game for game in self.played if not game.taken_back]

    @property
    def next_number(self) -> int:
        used = {game.number for game in self.played}
        return next(number for number in range(1, len(used) + 2) if number not in used)


def is_campaign(folder: Path) -> bool:
    return (folder / CAMPAIGN_FILE).is_file()


def folder_of(path: Path) -> Path:
    """A campaign is named by its folder, or by the file in it."""
    folder = path.parent if path.name == CAMPAIGN_FILE else path
    if not is_campaign(folder):
        raise SplinterError(f"{path} is not a campaign's folder. `splinter campaign new FOLDER` makes one.")
    return folder


def game_folder(folder: Path, number: int) -> Path:
    return folder / f"game-{number}"


def game_log(folder: Path, number: int) -> Path:
    return game_folder(folder, number) / "game.jsonl"


def load_campaign(folder: Path) -> Campaign:
    advice = (
        "It has not been changed. If you have no copy, make a new campaign and add the games' logs to it."
    )
    return read_stored(folder_of(folder) / CAMPAIGN_FILE, Campaign, CAMPAIGN_FORMAT, advice)


def save_campaign(campaign: Campaign, folder: Path) -> None:
    replace_file(folder / CAMPAIGN_FILE, msgspec.json.format(msgspec.json.encode(campaign), indent=1) + b"\n")


@contextmanager
def changing(folder: Path) -> Iterator[Campaign]:
    """The campaign as it is now, which nobody else can change until this is done."""
    busy = "is being changed in another window. Try again."
    with sole_writer(folder_of(folder) / CAMPAIGN_FILE, busy, _LONGEST_WAIT):
        yield load_campaign(folder)
