"""The schema of the tables that tie a level together. Their text may hold $names, which a level fills in."""

from typing import Annotated, Literal

from msgspec import Meta

from crawl.content.entries import Entry

Texts = Annotated[tuple[str, ...], Meta(min_length=1)]
Use = Literal[
    "clue", "prize-clue", "key-clue", "secret-clue", "port-clue", "dead-port-clue", "collapse-clue",
    "cache-clue", "key", "bleed", "seam", "errand", "prowl", "prize",
    "escape billing", "arena billing", "team-arena billing", "flags billing", "survival billing",
    "hunt billing", "exploration billing", "adventure billing",
    "seal tell", "seal text", "open tell", "open text", "door tell", "door text", "cave-in tell",
    "cave-in text", "wall tell", "wall text", "collapse tell", "collapse text", "grow tell", "grow text",
    "tech tell", "tech text", "now open", "now secret", "open gone", "secret gone",
]  # fmt: skip

PLACES = ("home", "heart", "far", "lair", "beasts", "trap", "cache", "secret", "lock", "shift")


class LegendEntry(Entry, frozen=True, kw_only=True):
    history: str  # what the place once was, for the GM
    hook: str  # read out by the presenter
    title: str = ""
    sign: str = ""  # read out near the spawn
    heart: str = ""  # read out at the level's heart
    secret: str = ""  # what the GM can do with that


class SectEntry(Entry, frozen=True, kw_only=True):
    name: str  # with its article
    natives: Texts  # the ids of creatures
    aims: Texts
    offers: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()  # read out near its natives
    feuds: dict[str, str] = {}  # by the other sect's id


class SetPieceEntry(Entry, frozen=True, kw_only=True):
    name: str
    text: str  # read out
    choices: Texts


class LinesEntry(Entry, frozen=True, kw_only=True):
    """Different ways to say one kind of thing."""

    use: Use
    texts: Texts


NAMES = {LegendEntry: (*PLACES, "zone", "prize"), SectEntry: (*PLACES, "rival", "den"), SetPieceEntry: PLACES}
