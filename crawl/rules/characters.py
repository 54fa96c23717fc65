"""What a new character has to spend."""

from typing import Annotated, ClassVar

import msgspec

from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Record, Statistics
from crawl.dice.expressions import check_dice
from crawl.rules.names import STATISTICS, Count, Positive, squeezed
from crawl.rules.sheet import Origin, Player, Rank


class OriginRules(Record, frozen=True):
    about: str
    points: Positive
    skill_points_per_wits: Count
    owns_only: str = ""


class RankRules(Record, frozen=True):
    cost: Positive
    bonus: Count


class Limit(Record, frozen=True):
    start: Positive
    ever: Positive


class Commentary(Record, frozen=True):
    skill: str


class Characters(RuleSection, frozen=True):
    section: ClassVar[str] = "characters"
    attribute_range: tuple[Positive, Positive]
    attribute_bonus: Annotated[tuple[Count, ...], msgspec.Meta(min_length=1)]
    statistic_roll: str
    reroll_up_to: int
    talent_base: int
    skill_limit: Limit
    harmonic_limit: Limit
    stone_per_might: Positive
    origin: dict[Origin, OriginRules]
    rank: dict[Rank, RankRules]
    commentary: Commentary

    def __post_init__(self) -> None:
        check_dice(self.statistic_roll)


def player_skill_points(tables: Tables, origin: Origin, wits: int) -> int:
    return wits * tables.rules(Characters).origin[origin].skill_points_per_wits


def talent_points(tables: Tables, wits: int, man: Statistics) -> int:
    """What there is to spend on an Avatar's skills. Low statistics earn more."""
    total = sum(man[statistic] for statistic in STATISTICS)
    return max(0, man.brilliance * 2 + wits + tables.rules(Characters).talent_base - total)


def starting_harmonic_levels(wits: int, man: Statistics) -> int:
    return (wits + man.brilliance) // 2


def player_skill_bonus(tables: Tables, player: Player, skill: str) -> int:
    ranks = tables.rules(Characters).rank
    held = [ranks[rank].bonus for name, rank in player.skills.items() if squeezed(name) == squeezed(skill)]
    return max(held, default=0)


def commentary_uses(tables: Tables, player: Player) -> int:
    return player.wits + player_skill_bonus(tables, player, tables.rules(Characters).commentary.skill)
