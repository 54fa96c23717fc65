"""The numbers behind a fight in the Splinter."""

from typing import ClassVar

from crawl.content.tables import RuleSection
from crawl.rules.names import Count, Positive


class Combat(RuleSection, frozen=True):
    section: ClassVar[str] = "combat"
    celerity_per_ef: Positive
    high_tech_steps: Count
    yards_per_celerity: Positive
    most_from_worn_armour: Count
    worn_armour_ceiling: Count
    creature_speed: Count
