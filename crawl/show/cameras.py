"""The cameras' own few notes of who is where, by which they follow a game whose state has moved on."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from crawl.english import a
from crawl.play.journal import Journal
from crawl.show.rules import DeedName, Measures


class Deed(NamedTuple):
    name: DeedName
    who: str
    subjects: tuple[object, ...] = (None,)  # sharing any of them with an earlier deed makes it a repeat
    what: str = ""
    size: int = 100  # per cent


class Figure(Struct, kw_only=True):
    name: str
    player: bool
    side: str
    sort: str  # the same for creatures of one kind
    group: str  # "the ghouls"
    master: str | None
    lp: int
    lp_max: int
    room: int | None
    inside: bool = True
    tracked: bool = False
    cornered: bool = False  # brought near death in a fight that is still on

    @property
    def called(self) -> str:
        return self.name if self.player else a(self.sort)


class Cameras:
    def __init__(self, measures: Measures, journal: Journal) -> None:
        self.measures, self.journal = measures, journal
        self.figures: dict[str, Figure] = {}
        self.players: list[Figure] = []
        self.fights: dict[int, tuple[str, ...]] = {}
        self.helper: str | None = None  # who last rolled or used a power, within this command

    def edit(self, name: str) -> Figure:
        return self.journal.edit(self.figures[name])

    def here(self, room: int | None) -> list[Figure]:
        return [one for one in self.players if one.inside and one.room == room and room is not None]

    def fighters(self, room: int) -> list[Figure]:
        return [one for one in self.here(room) if one.name in self.fights.get(room, ())]

    def is_near_death(self, figure: Figure) -> bool:
        return 0 < figure.lp * 100 <= figure.lp_max * self.measures.close_call

    def escape(self, figure: Figure) -> Iterator[Deed]:
        if figure.cornered:
            self.edit(figure.name).cornered = False
            yield Deed("close-call", figure.name, what=f"{figure.lp} LP")
