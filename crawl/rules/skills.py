"""An Avatar's skills, and the statistics behind each."""

from typing import Annotated, ClassVar, Literal

import msgspec

from crawl.content.tables import RuleSection
from crawl.content.things import Statistic, Statistics
from crawl.rules.names import Count, Named


class Skill(Named, frozen=True, kw_only=True):
    about: str
    uses: Annotated[tuple[Statistic, ...], msgspec.Meta(min_length=1)]
    takes: Literal["lower", "higher"] = "lower"
    capped: Literal["always", "half-at-start", "never"] = "always"
    untrained_steps: Count = 1

    def governing(self, statistics: Statistics) -> Statistic:
        """The statistic that is tested when the skill is lacking, and that caps it."""
        return (max if self.takes == "higher" else min)(self.uses, key=statistics.__getitem__)

    def cap(self, man: Statistics, *, veteran: bool = False) -> int | None:
        """The highest level that these man-shape statistics allow, if they set one."""
        score = man[self.governing(man)]
        if self.capped == "half-at-start":
            return None if veteran else score // 2
        return score if self.capped == "always" else None


class Skills(RuleSection, frozen=True):
    section: ClassVar[str] = "skills"
    skill: dict[str, Skill]
