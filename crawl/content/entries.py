"""The schema of the table files: one class for each kind of entry.

Any text may hold `{2d6}` (dice), `{red|green}` (one of these) and `{metal}` (a roll on that table).
"""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from crawl.content.faces import Span, chances, ways
from crawl.content.things import (
    Attack,
    DamageKind,
    Difficulty,
    Record,
    Statistic,
    Statistics,
    Tech,
    Temper,
    Tool,
    Weapon,
)
from crawl.dice.expressions import check_dice
from crawl.errors import SplinterError

Danger = Annotated[int, msgspec.Meta(ge=0, le=5)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]  # TOML allows `inf`, and JSON does not
Name = Annotated[str, msgspec.Meta(min_length=1)]
Size = Literal["cell", "chamber", "hall", "gallery", "round"]
ShiftKind = Literal["seal", "open", "door", "cave-in", "wall", "collapse", "grow", "tech"]


class Entry(Record, frozen=True, kw_only=True):
    """What every row has: how often it comes up, and where. An empty filter allows everything."""

    id: str = ""
    weight: Amount = 1
    tech: tuple[Tech, ...] = ()
    danger: tuple[Danger, Danger] = (0, 5)
    themes: tuple[str, ...] = ()
    origin: str = ""  # the file and row of an entry of the GM's; ours have none


class Row(Entry, frozen=True, kw_only=True):
    text: str
    roll: int | str | None = None  # 3 or "4-6", on a table with a die

    def __post_init__(self) -> None:
        if self.roll is not None and self.span[0] > self.span[1]:
            raise ValueError(f"the range {self.roll!r} runs backwards (00 is 100)")

    @property
    def span(self) -> Span:
        return _span(str(self.roll))

    def covers(self, number: int) -> bool:
        return self.roll is not None and self.span[0] <= number <= self.span[1]


@lru_cache(maxsize=16_384)
def _span(text: str) -> Span:
    if not (found := re.fullmatch(r"\s*(-?\d{1,9})\s*(?:[-–]\s*(-?\d{1,9})\s*)?", text)):
        raise ValueError(f'{text!r} is not a number or a range such as "4-6"')
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    return low, high


class TextTable(Record, frozen=True, dict=True):
    """Rows of text, chosen by weight, or by their ranges if there is a die."""

    rows: Annotated[tuple[str | Row, ...], msgspec.Meta(min_length=1)]
    die: str | None = None
    repeats: bool = True  # if false, no row comes up again until all have
    adds: bool = False  # to our table of the same name, which it would otherwise replace

    def __post_init__(self) -> None:
        try:
            if self.die is not None:
                ways(self.die)
        except SplinterError as error:
            raise ValueError(str(error)) from error
        for row in self.rows:
            if (isinstance(row, Row) and row.roll is not None) != (self.die is not None):
                raise ValueError("give the table a `die` and every row a `roll`, or neither")

    @cached_property
    def entries(self) -> tuple[Row, ...]:
        """The rows in full. With a die, each one's weight is its chance of coming up."""
        rows = [Row(text=row) if isinstance(row, str) else row for row in self.rows]
        if self.die is None:
            return tuple(rows)
        odds = chances(self.die, [row.span for row in rows])
        return tuple(replace(row, weight=chance) for row, chance in zip(rows, odds, strict=True))


class DressingEntry(Entry, frozen=True, kw_only=True):
    """A detail that ends a room's description."""

    text: str


class ShiftWords(Record, frozen=True):
    tell: str  # noticed one tick ahead
    text: str  # read out as it happens


class DoorWords(Record, frozen=True):
    """What each kind of passage is called, with no article; `key` names what opens a lock."""

    open: str
    door: str
    locked: str
    secret: str
    rubble: str
    stairs: str
    key: str


class ThemeEntry(Entry, frozen=True, kw_only=True):
    """The character of a zone."""

    name: Name
    text: str
    light: str  # how its lit rooms are lit
    senses: tuple[str, ...]  # sounds and smells, one of which may end a room's description
    doors: DoorWords
    shifts: dict[ShiftKind, ShiftWords]


class RoomEntry(Entry, frozen=True, kw_only=True):
    name: Name
    text: str  # read out
    note: str = ""  # for the GM alone
    sizes: tuple[Size, ...] = ()
    props: tuple[str, ...] = ()  # the first is the one that matters most
    empty: bool = False  # its words allow no creature and no trap
    dark: bool = False
    cache: str = ""  # where treasure would be hidden: "under the hearthstone"


class PropEntry(Record, frozen=True):
    """A piece of furniture, and where it belongs in a room."""

    size: tuple[int, int]  # squares along the wall behind it, and out from that wall
    place: Literal["centre", "wall", "corner", "rows", "scatter"]
    count: tuple[int, int] = (1, 1)


class CreatureEntry(Entry, frozen=True, kw_only=True):
    name: Name
    plural: str = ""
    count: str = "1"
    text: str
    statistics: Statistics
    lp: Annotated[int, msgspec.Meta(ge=1)]
    attacks: Annotated[tuple[Attack, ...], msgspec.Meta(min_length=1)]
    armour: int = 0
    skills: dict[str, int] = {}
    temper: Temper = "territorial"
    tactic: str = ""
    want: str = ""
    sentient: bool = False
    undead: bool = False
    fearless: bool = False
    flies: bool = False
    sees_in_dark: bool = False

    def __post_init__(self) -> None:
        check_dice(self.count, *(attack.damage for attack in self.attacks))


class TrapEntry(Entry, frozen=True, kw_only=True):
    name: Name
    tell: str
    effect: str
    way_round: str
    difficulty: Difficulty
    avoid: Statistic = "celerity"
    damage: str
    kind: DamageKind = "physical"
    floor: bool = False
    pit: bool = False

    def __post_init__(self) -> None:
        check_dice(self.damage)


class TreasureEntry(Entry, frozen=True, kw_only=True):
    name: Name
    text: str = ""
    gp: str
    stone: Amount

    def __post_init__(self) -> None:
        check_dice(self.gp)


class GearEntry(Entry, frozen=True, kw_only=True):
    name: Name
    kind: Literal["weapon", "armour", "shield", "tool"]
    text: str = ""
    stone: Amount
    weapon: Weapon | None = None
    armour: int = 0
    tool: Tool | None = None

    def __post_init__(self) -> None:
        if (self.kind == "weapon") != (self.weapon is not None):
            raise ValueError('`kind = "weapon"` and a `weapon` table go together')
        if self.weapon:
            check_dice(self.weapon.damage)
