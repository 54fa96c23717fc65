"""What a Harmonic gives for nothing, so long as the Avatar is in the right shape."""

from typing import Literal

from crawl.content.things import Record, Statistics
from crawl.dice.expressions import Expression, check_dice, parse_dice
from crawl.rules.names import Count
from crawl.rules.sheet import SHAPES, Shape


class Unarmed(Record, frozen=True):
    """A change to every natural weapon."""

    damage: str | None = None  # in place of the base damage
    lethal: bool = False
    dice: Count = 0
    or_melee: bool = False  # Melee Combat may be rolled instead
    whole_might: bool = False

    def __post_init__(self) -> None:
        check_dice(self.damage or "0")


class Wings(Record, frozen=True):
    """Yards a turn, as multiples of Celerity. A glider cannot climb."""

    fly: Count = 0
    glide: Count = 0
    attacks_in_passing: bool = False


class Spines(Record, frozen=True):
    """Lethal, physical damage to whoever lands a hit of these kinds. It never sets off other spines."""

    damage: str
    against: tuple[Literal["natural", "melee"], ...]

    def __post_init__(self) -> None:
        check_dice(self.damage)


class Tail(Record, frozen=True):
    """A one-handed melee weapon in the tail, used in the same action as those in the hands."""

    attacks: Count
    dice: Count  # on the tail's attacks
    three_weapon_penalty: Count  # dice off every attack, when each hand holds a weapon too

    def attack_dice(self, hand_weapons: int) -> list[int]:
        """The dice gained or lost on each attack of the action: the hands' first, then the tail's."""
        penalty = self.three_weapon_penalty if hand_weapons > 1 else 0
        return [-penalty] * hand_weapons + [self.dice - penalty] * self.attacks


class Picking(Record, frozen=True):
    """Opening locks, though not traps, with no tools."""

    unarmed_steps: Count  # with Unarmed Combat
    unarmed_dice: Count
    security_steps: Count  # with Security, in place of the usual step for lacking tools
    lash_weapon: str = ""  # the Unarmed Combat roll is also an attack with this, behind the door
    lash_feet: Count = 0


class Ambush(Record, frozen=True):
    """Extra damage on a hit against an enemy who has failed to notice the user, once for each enemy."""

    damage: str
    uses: Count  # in one fight; 0 is no limit
    ignores_armour: bool  # against anyone unaware, even with no uses left

    def __post_init__(self) -> None:
        check_dice(self.damage)

    @property
    def dice(self) -> Expression:
        return parse_dice(self.damage)


class Passive(Record, frozen=True, kw_only=True):
    text: str
    shapes: tuple[Shape, ...] = SHAPES
    statistics: Statistics = Statistics()
    armour: Count = 0
    skill_dice: dict[str, Count] = {}
    sure_skills: tuple[str, ...] = ()  # these succeed unrolled, unless the opponent has more Conviction
    unarmed: Unarmed | None = None
    wings: Wings | None = None
    spines: Spines | None = None
    tail: Tail | None = None
    picking: Picking | None = None
    ambush: Ambush | None = None
