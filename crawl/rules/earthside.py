"""A Player's own tests and fights, on Earth."""

from typing import ClassVar, Literal

from crawl.content.tables import RuleSection, Tables
from crawl.dice.expressions import Expression, check_dice
from crawl.errors import SplinterError
from crawl.rules.characters import Characters, player_skill_bonus
from crawl.rules.names import Named, Positive, find_word
from crawl.rules.sheet import Player


class EarthWeapon(Named, frozen=True, kw_only=True):
    """A kind of weapon, named for the skill that uses it."""

    attribute: Literal["strength", "speed", "wits", "will"]
    damage: str

    def __post_init__(self) -> None:
        check_dice(self.damage)


class Earthside(RuleSection, frozen=True):
    section: ClassVar[str] = "earthside"
    target_range: tuple[Positive, Positive]
    health_per_strength: Positive
    yards_per_speed: Positive
    usual_difficulty: str
    difficulty: dict[str, Positive]
    weapon: dict[str, EarthWeapon]

    def target(self, difficulty: str | int, modifier: int = 0) -> int:
        """The total needed for a difficulty, given by name or as a number."""
        if isinstance(difficulty, str):
            difficulty = self.difficulty[find_word(difficulty, self.difficulty, "difficulty")]
        lowest, highest = self.target_range
        return max(lowest, min(difficulty + modifier, highest))


def attribute_bonus(tables: Tables, score: int) -> int:
    bonuses = tables.rules(Characters).attribute_bonus
    return bonuses[min(score, len(bonuses)) - 1] if score > 0 else 0


def health(tables: Tables, player: Player) -> int:
    return player.strength * tables.rules(Earthside).health_per_strength


def defense(player: Player) -> int:
    return (player.speed + player.wits + 1) // 2


def initiative(speed: int) -> Expression:
    return Expression(((1, 6),), speed)


def named_bonus(tables: Tables, player: Player, name: str) -> tuple[str, int]:
    """The proper name and the bonus of an attribute, or of a skill that the Player has."""
    bonuses = {key.title(): attribute_bonus(tables, score) for key, score in player.attributes.items()}
    bonuses |= {skill: player_skill_bonus(tables, player, skill) for skill in player.skills}
    try:
        found = find_word(name, bonuses, f"attribute or skill of {player.name}'s")
    except SplinterError as error:
        raise SplinterError(f"{error} Without the skill, test an attribute.") from error
    return found, bonuses[found]


def attack_bonus(tables: Tables, player: Player, weapon: EarthWeapon) -> tuple[str, int]:
    skill = weapon.name, player_skill_bonus(tables, player, weapon.name)
    attribute = named_bonus(tables, player, weapon.attribute)
    return skill if skill[1] and skill[1] >= attribute[1] else attribute
