"""A character as it is stored: a Player, and the Avatar that they port into."""

from typing import Literal

from crawl.content.things import Item, Record, Statistics

SHEET_FORMAT = 1

Shape = Literal["man", "middle", "beast"]
Rank = Literal["trained", "expert", "master"]
Origin = Literal["professional", "amateur"]

SHAPES: tuple[Shape, ...] = ("man", "middle", "beast")
ORIGINS: tuple[Origin, ...] = ("professional", "amateur")
ATTRIBUTES = ("strength", "speed", "wits", "will")


class Player(Record, frozen=True, kw_only=True):
    name: str
    origin: Origin
    strength: int
    speed: int
    wits: int
    will: int
    skills: dict[str, Rank] = {}  # names are free text
    possessions: tuple[str, ...] = ()
    gender: str = ""
    appearance: str = ""
    story: str = ""

    @property
    def attributes(self) -> dict[str, int]:
        return dict(zip(ATTRIBUTES, (self.strength, self.speed, self.wits, self.will), strict=True))


class Avatar(Record, frozen=True, kw_only=True):
    name: str
    bloodline: str
    sect: str = ""
    rolled: Statistics  # before any shape's modifiers
    skills: dict[str, int] = {}  # by id, such as "first-aid"
    harmonics: dict[str, int] = {}
    gear: tuple[Item, ...] = ()  # carried in, where the mode allows it


class Sheet(Record, frozen=True, kw_only=True):
    format: int
    player: Player
    avatar: Avatar
    veteran: bool = False  # grown in play, so the limits on a new character no longer bind
