"""A level on the bench: the copy that one edit works on, with its tables, dice and unused ids."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from crawl.content.rolling import Roller
from crawl.content.tables import Tables
from crawl.content.things import Record
from crawl.english import counted, listed
from crawl.errors import SplinterError
from crawl.generate.teller import Teller
from crawl.level.model import Cell, Level, Passage, Room, Shift


class Issued(Record, frozen=True):
    """How many edits have ever been made, and the highest ids ever used. Undoing lowers none of them."""

    edits: int = 0
    item: int = 0
    passage: int = 0

    def covering(self, level: Level) -> "Issued":
        items = (item.id for room in level.rooms for item in room.items)
        passages = (way.id for way in level.passages)
        return Issued(self.edits, max([self.item, *items]), max([self.passage, *passages]))


class Bench:
    def __init__(self, level: Level, tables: Tables, issued: Issued, attempt: int) -> None:
        self.level, self.tables, self.issued = level, tables, issued.covering(level)
        self.teller = Teller(tables, level.recipe.seed, "edit", str(issued.edits), str(attempt))
        self.dice = self.teller.dice
        self.roller = Roller(tables, self.dice)
        self.notes: list[str] = []  # what else had to change, for the GM

    def new_item(self) -> int:
        self.issued = replace(self.issued, item=self.issued.item + 1)
        return self.issued.item

    def new_passage(self) -> int:
        self.issued = replace(self.issued, passage=self.issued.passage + 1)
        return self.issued.passage

    def room(self, number: int) -> Room:
        for room in self.level.rooms:
            if room.id == number:
                return room
        last = max(room.id for room in self.level.rooms)
        raise SplinterError(f"There is no room {number}. The rooms are numbered from 1 to {last}.")

    def first_room(self, number: int) -> Room:
        """One that stands when the game begins."""
        if (room := self.room(number)).later:
            raise SplinterError(f"Room {number} is not there at the start: a shift grows it. Choose another.")
        return room

    def ways(self, room: int) -> list[Passage]:
        return [way for way in self.level.passages if room in (way.a, way.b)]

    def shifts_of(self, room: int) -> list[Shift]:
        return [shift for shift in self.level.shifts if shift.room == room]

    def put_room(self, room: Room) -> None:
        rooms = tuple(room if each.id == room.id else each for each in self.level.rooms)
        self.level = replace(self.level, rooms=rooms)

    def put_passage(self, way: Passage) -> None:
        ways = {each.id: each for each in self.level.passages} | {way.id: way}
        self.level = replace(self.level, passages=tuple(ways.values()))

    def drop_shifts(self, unwanted: Callable[[Shift], bool], why: str) -> None:
        level = self.level
        if dropped := [shift.id for shift in level.shifts + level.cycle if unwanted(shift)]:
            shifts, cycle = (
                tuple(shift for shift in each if not unwanted(shift)) for each in (level.shifts, level.cycle)
            )
            self.level = replace(level, shifts=shifts, cycle=cycle)
            self.notes.append(f"Cancelled {_numbered(dropped)}, which {why}.")

    def clear_floor(self, room: Room) -> set[Cell]:
        """The squares that have no prop or mark, in any of the room's ages, and that no wall will take."""
        shifts = self.shifts_of(room.id)
        ages = (room.props, *(shift.dressing.props for shift in shifts if shift.dressing))
        covered = (cell for props in ages for prop in props for cell in prop.cells)
        grounds = (shift.ground.cells for shift in shifts if shift.ground)
        return set(room.cells).intersection(*grounds).difference(covered, room.marks)

    def clear_square(self, room: Room, near: Cell, what: str) -> Cell:
        free = self.clear_floor(room).difference(way.end_in(room.id) for way in self.ways(room.id))
        if not free:
            raise SplinterError(f"Room {room.id} has no clear square for {what}. Choose a larger room.")
        return min(free, key=lambda cell: ((cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2, cell))


def between(way: Passage) -> str:
    return f"between rooms {min(way.a, way.b)} and {max(way.a, way.b)}"


def _numbered(shifts: Iterable[int]) -> str:
    ids = list(shifts)
    return counted(len(ids), "shift") if len(ids) > 6 else f"shift{'s' * (len(ids) > 1)} {listed(ids)}"
