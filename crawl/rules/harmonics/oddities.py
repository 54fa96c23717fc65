"""The few effects that are like no other, and so need code of their own in play. Their numbers are here."""

from typing import Literal, get_args

from crawl.content.things import Record, Tech
from crawl.rules.harmonics.effects import check_formulas
from crawl.rules.names import Count, Positive

Immunity = Literal["ranged-weapons", "weapons", "physical", "everything"]
IMMUNITIES: tuple[Immunity, ...] = get_args(Immunity)


class Oddity(Record, frozen=True, kw_only=True, tag_field="kind"):
    """In the tables, `kind` says which of these it is."""


class Servant(Oddity, frozen=True, kw_only=True, tag="servant"):
    """A corpse rises, undead and unskilled, with half its LP and Celerity and its old natural attacks."""

    most: Count  # at once; 0 is no limit
    total_lp: int
    mind: Positive  # its Conviction, Omniscience and Brilliance
    ef: Count
    blow: str  # the damage of one that had no natural attack in life

    def __post_init__(self) -> None:
        check_formulas(self.blow)


class Smoke(Oddity, frozen=True, kw_only=True, tag="smoke"):
    """The user cannot attack. Leaving the form by choice takes a turn."""

    passes: tuple[Literal["grate", "door", "locked", "secret", "rubble", "barrier"], ...]
    # Each includes those before it. Weapons are made ones that deal no Magick damage; physical adds natural
    # weapons, poison and mechanical traps; everything adds Magick and hostile Harmonics.
    immune: Immunity
    grates: tuple[str, ...]  # a door with one of these words in its name is a grate


class Craft(Oddity, frozen=True, kw_only=True, tag="craft"):
    """An item is made. The power's TP, time and successes needed are each multiplied by its tech level."""

    highest_tech: Tech


class Graft(Oddity, frozen=True, kw_only=True, tag="graft"):
    """A donor's limb is worn. An arm lends Might and its natural attacks, and a pair of legs Celerity."""

    arm_skills: tuple[str, ...]
    leg_skills: tuple[str, ...]  # one leg is enough
    not_on_arms: tuple[str, ...]  # a natural attack with one of these in its name stays with the donor
    harmonic_level: str  # of a random Harmonic, with all four limbs from one donor

    def __post_init__(self) -> None:
        check_formulas(self.harmonic_level)


class Dose(Oddity, frozen=True, kw_only=True, tag="dose"):
    """A dose of venom is made, and keeps; or one is used up, which only works for a Tzaetzi."""

    step: Literal["make", "drink"]


class Dodge(Oddity, frozen=True, kw_only=True, tag="dodge"):
    """Each success cancels one of an attack's, before its damage is rolled."""

    against: Literal["ranged", "any"]


class Hiding(Oddity, frozen=True, kw_only=True, tag="hiding"):
    """To target the user, an enemy must beat the successes with Omniscience. It may try once a turn."""

    # A ranged attack that does not end it gives every enemy a fresh test, which a tie passes, with this
    # many extra dice for each attack that the user has made in the fight.
    dice_per_attack: Count


class Luck(Oddity, frozen=True, kw_only=True, tag="luck"):
    """A search may turn up one more treasure. It works once in each room, for the whole party."""

    percent: Count
    value_times: Positive  # on all that the search finds, whatever the d100 says


AnyOddity = Servant | Smoke | Craft | Graft | Dose | Dodge | Hiding | Luck
