"""The house rules of a campaign: studios, sponsors, their goals, and what Fame opens."""

from typing import Annotated, ClassVar, get_args

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.content.things import Record
from crawl.play.actors import Cause
from crawl.rules.sheet import Origin
from crawl.show.rules import HAUL, Amount, DeedName, Kind, PerCent, Some

Names = Annotated[tuple[str, ...], Meta(min_length=1)]


class Milestone(Record, frozen=True):
    fame: Amount
    title: str
    origin: Origin | None = None  # of those whom it concerns
    mode: str = ""  # that it opens


class Studio(Record, frozen=True):
    likes: Kind
    about: str = ""


class GoalRules(Record, frozen=True):
    text: str
    deed: str
    count: Some
    fame: Amount
    modes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.deed not in (known := (*get_args(DeedName), HAUL)):
            raise ValueError(f"no deed is called {self.deed!r}. The deeds are {', '.join(known)}")


class Sponsor(Record, frozen=True):
    fame: Amount
    goals: Names
    gifts: tuple[str, ...] = ()


class LeagueRules(RuleSection, frozen=True):
    section: ClassVar[str] = "campaign"
    trials: Names
    modes: Names
    returning_rivals: PerCent
    practice: Some
    patience: Some
    kit_load: PerCent
    spared_from: tuple[Cause, ...]
    milestone: dict[str, Milestone]
    studio: dict[str, Studio]
    goal: dict[str, GoalRules]
    sponsor: dict[str, Sponsor]

    def __post_init__(self) -> None:
        for name, sponsor in self.sponsor.items():
            if unknown := [goal for goal in sponsor.goals if goal not in self.goal]:
                raise ValueError(f"{name} offers {unknown[0]!r}, but the goals are {', '.join(self.goal)}")
