"""The d100 tables that stand in for rival Players who are not on the map."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.content.things import Record

RivalTable = Literal["way-in", "way-out", "fighting", "surviving"]
RivalResult = Literal["killed", "nothing", "treasure", "way-out", "weapon", "encounter"]


class RivalRow(Record, frozen=True):
    up_to: int
    result: RivalResult


class RivalRules(RuleSection, frozen=True):
    section: ClassVar[str] = "rivals"
    way_in: tuple[RivalRow, ...]
    way_out: tuple[RivalRow, ...]
    fighting: tuple[RivalRow, ...]
    surviving: tuple[RivalRow, ...]
    treasure_gp: str
    seats: Annotated[int, Meta(ge=1)]
    beat: str
    way_in_rolls: Annotated[int, Meta(ge=0, le=1000)]
    seasoned: bool
    meetings: bool
    haul_gp_a_stone: Annotated[int, Meta(ge=1)]
    tracking_margin: int
    teams: tuple[str, ...]

    def __post_init__(self) -> None:
        for rows in (self.way_in, self.way_out, self.fighting, self.surviving):
            ends = [row.up_to for row in rows]
            if ends != sorted(set(ends)) or ends[-1:] != [100]:
                raise ValueError("each table's `up_to` numbers must rise, and end at 100")

    def rows(self, table: RivalTable) -> tuple[RivalRow, ...]:
        rows: tuple[RivalRow, ...] = getattr(self, table.replace("-", "_"))
        return rows

    def result(self, table: RivalTable, roll: int) -> RivalResult:
        return next(row.result for row in self.rows(table) if roll <= row.up_to)
