"""What a level is stocked with. Tables make these, and levels, sheets and logs store them."""

from typing import Annotated, Literal

import msgspec

from crawl.english import a

Tech = Annotated[int, msgspec.Meta(ge=0, le=5)]
Difficulty = Annotated[int, msgspec.Meta(ge=1, le=5)]

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Statistic = Literal["vitality", "might", "celerity", "omniscience", "brilliance", "conviction"]
DamageKind = Literal["physical", "poison", "fire", "frost", "shock"]
Temper = Literal["hostile", "territorial", "wary", "curious", "friendly"]
Tool = Literal["security", "first-aid", "light"]
ItemKind = Literal["treasure", "weapon", "armour", "shield", "tool", "key", "flag"]

FEET_IN_A_SQUARE = 5
TECH_NAMES = ("Primeval", "Medieval", "Steam", "Modern", "Futuristic", "Weird")

GEAR_KINDS: tuple[ItemKind, ...] = ("weapon", "armour", "shield", "tool")


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of files, so changing one changes the file format."""


class Statistics(Record, frozen=True):
    vitality: int = 0
    might: int = 0
    celerity: int = 0
    omniscience: int = 0
    brilliance: int = 0
    conviction: int = 0

    def __getitem__(self, statistic: Statistic) -> int:
        score: int = getattr(self, statistic)
        return score

    def __add__(self, other: "Statistics") -> "Statistics":
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        return Statistics(*(mine + theirs for mine, theirs in pairs))


class Weapon(Record, frozen=True):
    """A made weapon. The wielder's Might is added to a melee weapon's damage when it is used."""

    damage: str
    use: Literal["melee", "ranged"] = "melee"
    hands: Literal[1, 2] = 1
    high_tech: bool = False
    yards: int = 0  # 0 reaches an adjacent square
    blast_yards: int = 0  # everyone this near the target is attacked too
    kind: DamageKind = "physical"
    lethal: bool = True


class Item(Record, frozen=True):
    id: int
    name: str  # with no article
    kind: ItemKind
    text: str = ""
    gp: int = 0
    stone: float = 0
    hidden: bool = False  # found only by searching
    weapon: Weapon | None = None
    armour: int = 0  # added to EF, by armour or a shield
    tool: Tool | None = None
    opens: int | None = None  # a key's passage
    source: str = ""  # the id of the table entry


class Attack(Record, frozen=True):
    """A creature's attack, with its whole pool and damage already worked out."""

    name: str
    dice: int
    damage: str
    yards: int = 0  # 0 reaches an adjacent square
    made: bool = False  # a made weapon, not a part of the body
    kind: DamageKind = "physical"
    lethal: bool = True


class Creature(Record, frozen=True):
    """One stat block, and how many share it."""

    name: str  # singular, with no article
    plural: str
    count: int
    text: str
    statistics: Statistics
    lp: int
    attacks: tuple[Attack, ...]
    armour: int = 0
    skills: dict[str, int] = {}
    temper: Temper = "territorial"
    tactic: str = ""
    want: str = ""
    sentient: bool = False  # it can talk and barter
    undead: bool = False
    fearless: bool = False  # it never tests morale
    flies: bool = False
    sees_in_dark: bool = False
    source: str = ""

    @property
    def called(self) -> str:
        """`a tallow rat`, or `3 tallow rats`."""
        return a(self.name) if self.count == 1 else f"{self.count} {self.plural}"

    @property
    def title(self) -> str:
        """`the tallow rat`, or `the tallow rats`."""
        return f"the {self.name if self.count == 1 else self.plural}"

    @property
    def ef(self) -> int:
        return self.statistics.celerity // 3 + self.armour


class Trap(Record, frozen=True):
    name: str
    tell: str  # what a sharp eye notices
    effect: str  # what happens when it is sprung
    way_round: str
    difficulty: Difficulty  # successes needed to notice, avoid or disarm it
    avoid: Statistic
    damage: str
    kind: DamageKind = "physical"
    floor: bool = False  # a flier passes over it
    pit: bool = False  # a glider does too
    source: str = ""
