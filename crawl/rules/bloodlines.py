"""The bloodlines, with their shapes and natural weapons, and the sects."""

from typing import ClassVar

from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Record, Statistic, Statistics
from crawl.dice.expressions import check_dice
from crawl.rules.names import Count, Named, find_id
from crawl.rules.sheet import SHAPES, Shape


class NaturalWeapon(Record, frozen=True):
    name: str
    damage: str
    adds: Statistic
    whole: bool = False  # all of that statistic is added, not half
    yards: Count = 0
    lethal: bool = True

    def __post_init__(self) -> None:
        check_dice(self.damage)


class Body(Named, frozen=True, kw_only=True):
    """One of a bloodline's three shapes."""

    name: str = "Man Shape"
    modifiers: Statistics
    weapons: tuple[str, ...]
    armour: Count = 0  # EF that an attack which ignores armour gets past
    elusive: Count = 0  # EF that it does not
    holds_weapons: bool = True
    undead: bool = False


class Bloodline(Named, frozen=True, kw_only=True):
    about: str
    sects: tuple[str, ...]
    man: Body
    middle: Body
    beast: Body

    def body(self, shape: Shape) -> Body:
        return {"man": self.man, "middle": self.middle, "beast": self.beast}[shape]

    def lowest_roll(self, statistic: Statistic) -> int:
        """The least that leaves this statistic at 1 or more in every shape."""
        return 1 - min(body.modifiers[statistic] for body in (self.man, self.middle, self.beast))

    def shape_called(self, text: str) -> Shape:
        """The shape that the GM means by `beast`, `gyre` or `gy`."""
        found = find_id(text, {shape: self.body(shape) for shape in SHAPES}, f"{self.name} shape")
        return next(shape for shape in SHAPES if shape == found)


class Sect(Named, frozen=True, kw_only=True):
    wants: str


class Bloodlines(RuleSection, frozen=True):
    section: ClassVar[str] = "bloodlines"
    bloodline: dict[str, Bloodline]
    weapon: dict[str, NaturalWeapon]
    sect: dict[str, Sect]

    def __post_init__(self) -> None:
        for line in self.bloodline.values():
            strange = [sect for sect in line.sects if sect not in self.sect]
            strange += [
                each for shape in SHAPES for each in line.body(shape).weapons if each not in self.weapon
            ]
            if strange:
                raise ValueError(
                    f"{line.name} names {strange[0]!r}, which is neither a sect nor a weapon here"
                )


def bloodline_id(tables: Tables, name: str) -> str:
    return find_id(name, tables.rules(Bloodlines).bloodline, "bloodline")


def bloodline_rules(tables: Tables, name: str) -> Bloodline:
    return tables.rules(Bloodlines).bloodline[bloodline_id(tables, name)]


def stages_between(start: Shape, end: Shape) -> int:
    return abs(SHAPES.index(start) - SHAPES.index(end))
