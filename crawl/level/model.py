"""A level as it is stored. Lengths are 5-foot squares, x to the east and y to the south."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from crawl.content.entries import DoorWords, ShiftKind, Size
from crawl.content.things import Creature, Difficulty, Item, Record, Tech, Trap
from crawl.rules.endless import QuestKind

LEVEL_FORMAT = 1

Cell = tuple[int, int]  # the square from (x, y) to (x + 1, y + 1)
Point = tuple[float, float]
Facing = Literal["north", "east", "south", "west"]
PassageKind = Literal["open", "door", "locked", "secret", "rubble", "stairs"]
Rate = Literal["still", "slow", "restless", "violent"]


class Prop(Record, frozen=True):
    """Furniture covering `width` by `height` squares of the map, its back away from `facing`."""

    kind: str
    at: Cell  # its north-west square
    width: int = 1
    height: int = 1
    facing: Facing = "south"

    @property
    def cells(self) -> list[Cell]:
        x, y = self.at
        return [(x + across, y + down) for down in range(self.height) for across in range(self.width)]


class Light(Record, frozen=True):
    at: Point
    radius: float


class Port(Record, frozen=True):
    at: Cell
    working: bool
    hidden: bool = False  # found by searching the room


class SetPiece(Record, frozen=True):
    name: str
    text: str  # read out
    choices: tuple[str, ...]  # for the GM
    source: str = ""


class Clue(Record, frozen=True):
    text: str
    room: int  # that it points to
    truth: str  # of that room, for the GM: "collapses at 2:10"


class Bleed(Record, frozen=True):
    """Where another zone is coming through."""

    zone: int
    text: str  # read out
    note: str = ""


class Sign(Record, frozen=True):
    """Something to be seen of the level's history, of the secret at its heart, or of a sect."""

    of: Literal["history", "heart", "sect"]
    text: str  # read out
    note: str = ""


class Room(Record, frozen=True, kw_only=True):
    id: int
    floor: int  # from 1, the top
    zone: int
    tech: Tech
    name: str
    description: str  # read out
    note: str = ""  # for the GM alone
    cache: str = ""  # where its hidden items are
    size: Size
    cells: tuple[Cell, ...]  # the squares that can be stood on
    outline: tuple[Point, ...]  # its wall, clockwise
    label_at: Cell  # a square kept clear for its number
    props: tuple[Prop, ...] = ()
    lights: tuple[Light, ...] = ()  # none in a dark room
    danger: int = 0
    spawn: Cell | None = None
    base: str = ""  # the team whose spawn it is
    port: Port | None = None
    creatures: tuple[Creature, ...] = ()
    trap: Trap | None = None
    trap_at: Cell | None = None
    items: tuple[Item, ...] = ()
    later: bool = False  # its ground is reserved until a shift grows it
    source: str = ""
    theme: str = ""
    set_piece: SetPiece | None = None
    clue: Clue | None = None
    bleed: Bleed | None = None
    way_on: Cell | None = None  # in an endless level, stairs to a floor that is made when they are reached
    landing: Cell | None = None  # and where those from the floor above arrive
    sign: Sign | None = None

    @property
    def gp(self) -> int:
        return sum(item.gp for item in self.items)

    @property
    def marks(self) -> list[Cell]:
        """The squares of its number, spawn, trap and port, which no prop or advancing wall may cover."""
        port = self.port and self.port.at
        return [cell for cell in (self.label_at, self.spawn, self.trap_at, port, self.way_on) if cell]


class Passage(Record, frozen=True, kw_only=True):
    """A way between two rooms. Side `a` is the nearer to a spawn: only there is it locked or secret.

    `ends` are the squares inside `a` and `b` where it arrives, and `cells` lead from the first to the second.
    Stairs have no cells, and the same end on both floors. A door or rubble stands in `cells[0]`.
    """

    id: int
    a: int
    b: int
    kind: PassageKind
    ends: tuple[Cell, Cell]
    cells: tuple[Cell, ...] = ()
    difficulty: Difficulty = 1  # of picking or forcing its lock
    key_room: int | None = None  # where its key lies at the start
    later: bool = False  # its ground is reserved until a shift opens it

    def beyond(self, room: int) -> int:
        return self.b if room == self.a else self.a

    def end_in(self, room: int) -> Cell:
        return self.ends[0 if room == self.a else 1]

    def heading_from(self, room: int) -> Facing | None:
        """The wall of this room that it leaves by. Stairs leave by none."""
        if not self.cells:
            return None
        (x, y), (to_x, to_y) = self.end_in(room), self.cells[0 if room == self.a else -1]
        if to_x != x:
            return "east" if to_x > x else "west"
        return "south" if to_y > y else "north"


class Zone(Record, frozen=True, kw_only=True):
    id: int
    name: str
    theme: str
    tech: Tech
    rate: Rate
    description: str
    light: str


class Ground(Record, frozen=True):
    """What is left of a room after a wall has advanced."""

    cells: tuple[Cell, ...]
    outline: tuple[Point, ...]


class Dressing(Record, frozen=True):
    """What a room becomes when its tech level turns."""

    tech: Tech
    name: str
    description: str
    note: str = ""
    cache: str = ""
    props: tuple[Prop, ...] = ()
    theme: str = ""


class Shift(Record, frozen=True, kw_only=True):
    """One change to the architecture.

    `seal`, `open`, `door` and `cave-in` name one passage. `wall`, `collapse` and `tech` name a room.
    `grow` names a room and the passages that come with it.
    """

    id: int
    time: int
    kind: ShiftKind
    difficulty: Difficulty  # of the Celerity test for whoever is in a closing space
    tell: str
    text: str
    room: int | None = None
    passages: tuple[int, ...] = ()
    becomes: PassageKind | None = None  # door
    ground: Ground | None = None  # wall
    refuge: int | None = None  # collapse: the neighbour where survivors and loose things land
    dressing: Dressing | None = None  # tech


class Sect(Record, frozen=True, kw_only=True):
    id: str
    name: str  # with its article
    rooms: Annotated[tuple[int, ...], Meta(min_length=1)]  # of its natives; the first speak for it
    aim: str
    offer: str = ""


class Wanderer(Record, frozen=True):
    lair: int
    creature: Creature
    doing: str = ""


class Quest(Record, frozen=True, kw_only=True):
    """Sects go by their names, which hold from floor to floor."""

    id: int
    kind: QuestKind
    sect: str
    room: int  # where it is offered
    against: str
    rooms: tuple[int, ...]  # where it is to be done
    marks: tuple[str, ...] = ()  # the sources of the creatures there that it is about
    item: Item | None = None  # to steal or to plant
    pitch: str  # read out
    goal: str
    reward: Item | None = None


class Storey(Record, frozen=True, kw_only=True):
    """What was made at one time of an endless level: a floor or, at the start, perhaps several."""

    floor: int  # its lowest
    title: str
    start: int = 0  # when it was made
    until: int  # the end of its timetable
    stairs: Passage | None = None  # that lead down to it
    way_on: int | None = None  # a room; the last floor has none
    first_room: int
    last_room: int
    period: int = 0
    cycle: tuple[Shift, ...] = ()  # which runs after `until`, whenever someone is there
    wanderers: tuple[Wanderer, ...] = ()
    natives: dict[str, str] = {}  # the sect of each kind of creature that has one, by its source
    quests: tuple[Quest, ...] = ()

    @property
    def rooms(self) -> range:
        return range(self.first_room, self.last_room + 1)


class Recipe(Record, frozen=True, kw_only=True):
    """What a level is made from. None means whatever is usual for the mode."""

    seed: str
    mode: str = "dungeon-quest"
    rooms: int = 30
    floors: int = 1
    tech: tuple[int, ...] = ()
    danger: int | None = None
    players: int | None = None
    teams: int | None = None
    limit: int | None = None
    shifts: Rate | None = None


class Level(Record, frozen=True, kw_only=True):
    """A stocked dungeon and everything that will happen to it.

    `shifts` run up to `horizon`. After that `cycle` repeats every `period`, its times counted from the
    start of each repeat, and leaves the level as it found it.
    """

    format: int
    recipe: Recipe
    title: str
    mode: str
    players: int
    limit: int
    tick: int
    zones: tuple[Zone, ...]
    doors: dict[int, DoorWords]  # by tech level
    rooms: tuple[Room, ...]
    passages: tuple[Passage, ...]
    shifts: tuple[Shift, ...] = ()
    horizon: int
    period: int = 0
    cycle: tuple[Shift, ...] = ()
    tables: dict[str, Any] = {}  # the GM's own tables and house rules
    theme_doors: dict[str, tuple[DoorWords, ...]] = {}  # a theme's passages take these in turn, by id
    hook: str = ""  # read out
    history: str = ""  # what the place once was
    sects: tuple[Sect, ...] = ()
    feuds: tuple[str, ...] = ()
    wanderers: tuple[Wanderer, ...] = ()
    storeys: tuple[Storey, ...] = ()  # only an endless level has them

    @property
    def start(self) -> int:
        """When it begins, which is not at once for a later floor of an endless level, taken by itself."""
        return self.storeys[0].start if self.storeys else 0

    @property
    def floors(self) -> int:
        return self.storeys[-1].floor if self.storeys else max(room.floor for room in self.rooms)

    @property
    def spawns(self) -> list[int]:
        """A floor of an endless level, taken by itself, begins at its landing."""
        spawns = [room.id for room in self.rooms if room.spawn]
        return spawns or [room.id for room in self.rooms if room.landing]
