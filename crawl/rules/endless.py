"""The numbers and words of the endless modes: floors, sightings, the rig, quests and standing."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawl.content.lore import Texts
from crawl.content.tables import RuleSection
from crawl.content.things import Record

Sight = Literal["zone", "people", "creature", "device", "shift"]
QuestKind = Literal["robbery", "assassination", "peacekeeping", "war", "intrigue"]


class EndlessRules(RuleSection, frozen=True):
    section: ClassVar[str] = "endless"
    timetable: str
    deepening: Annotated[int, Meta(ge=1)]
    most_deepening: Annotated[int, Meta(ge=0, le=5)]
    points: dict[Sight, int]
    fight_penalty: int
    device_tech: int
    symptoms: dict[str, str]  # by the time that is left


class Errand(Record, frozen=True, kw_only=True):
    """One kind of quest."""

    points: int
    standing: int  # with the sect that set it
    against: int  # and with the other
    goal: str
    ruling: str = ""  # for a GM who runs it from paper
    pitches: Texts


class QuestRules(RuleSection, frozen=True):
    section: ClassVar[str] = "quests"
    offers: Annotated[int, Meta(ge=0, le=5)]
    failure: int
    attack: int
    most_standing: Annotated[int, Meta(ge=1)]
    allies_at: int
    enemies_at: int
    forgeries: Texts
    kind: dict[QuestKind, Errand]

    def regard(self, standing: int) -> str:
        if standing >= self.allies_at or standing <= self.enemies_at:
            return "allies" if standing > 0 else "enemies"
        return "liked" if standing > 0 else "distrusted" if standing else "strangers"
