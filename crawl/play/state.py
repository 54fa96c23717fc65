"""Everything that is true of a game at one time. Only events change it, through the journal."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from crawl.content.things import Creature, Item, Record
from crawl.level.model import Level, Passage, Quest, Room, Shift
from crawl.level.moment import Moment, shifts_between
from crawl.play.actors import Actor
from crawl.play.billing import Billing
from crawl.play.journal import Journal
from crawl.rules.endless import Sight
from crawl.rules.guests import Guest
from crawl.rules.sheet import Sheet

WhoRolls = Literal["engine", "table", "all"]
Direction = Literal["in", "out"]
QuestStatus = Literal["offered", "taken", "done", "paid", "failed", "lapsed"]


class Entrant(Record, frozen=True):
    """A Player's place in the game, before it starts."""

    name: Annotated[str, Meta(pattern=r"\S")]
    sheet: Sheet | None  # None for a guest
    rival: bool = False
    team: str | None = None
    temperament: str = ""  # for when a bot plays them
    guest: Guest | None = None


class Setup(Record, frozen=True, kw_only=True):
    """What was settled before the first command."""

    mode: str
    seed: str
    limit: int
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=1)]
    bots: bool = False  # rivals walk the map, rather than go by d100
    compete: bool = False  # each PC keeps a map and takes a turn of their own
    billing: Billing | None = None

    @property
    def has_guests(self) -> bool:
        """With characters of another game in it, every fight is settled at the table."""
        return any(entrant.guest for entrant in self.entrants)


class Progress(Struct):
    time: int = 0
    direction: Direction = "in"
    rivals_round: int = -1  # the last round in which a room caused d100 rolls
    dice: WhoRolls = "engine"
    last_item: int = 0
    open_port: str | None = None  # the team that has captured the flag
    symptoms_at: int = 0  # when Dissociation last gave a warning
    over: bool = False
    winners: tuple[str, ...] = ()


class Knowledge(Struct):
    """What one side has seen, as it last saw it."""

    rooms: dict[int, Room] = {}
    passages: dict[int, Passage] = {}
    secrets: set[int] = set()  # passages
    ports: set[int] = set()  # rooms, here and below
    dead_ports: set[int] = set()
    traps: set[int] = set()
    searched: set[int] = set()
    tells: set[tuple[int, int]] = set()  # the id and time of each shift that it has had its chance to notice
    warned: set[tuple[int, int]] = set()  # and of those that it did notice
    trail: tuple[int, ...] = ()  # the rooms through which a Hound has tracked the Hare
    # The rest belongs to the endless modes.
    sighted: dict[tuple[Sight, str], str] = {}  # the name of each, by its kind and key
    fights_picked: int = 0
    standing: dict[str, int] = {}  # by sect
    quests: dict[int, tuple[Quest, QuestStatus]] = {}


class Fight(Struct, kw_only=True):
    room: int
    time: int  # when this turn began
    reactions: dict[str, int] = {}  # of everyone in it, highest first
    turn: int = 1
    acted: tuple[str, ...] = ()  # those whose go has passed, this turn
    attacked: bool = False  # by the one whose go it is, here and below
    moved: int = 0  # squares
    stages_now: int = 0
    stages: dict[str, int] = {}  # shape stages used in the whole fight
    morale: dict[str, bool] = {}  # whether it held, for those who have tested it
    deeds: tuple[tuple[str, str], ...] = ()  # who has done what, of the things that rules count
    manual: bool = False  # the GM plays the creatures


class State:
    def __init__(self, level: Level, setup: Setup) -> None:
        self.level = level
        self.setup = setup
        self.journal = Journal()
        self.moment = Moment(level)
        self.shifts = {shift.id: shift for shift in (*level.shifts, *level.cycle)}
        self.loose = {room.id: room.items for room in level.rooms}
        self.progress = Progress(last_item=max((i.id for room in level.rooms for i in room.items), default=0))
        self.actors: dict[str, Actor] = {}
        self.afflicted: dict[str, Actor] = {}  # those who have ever had a condition: few, even in a long game
        self.players: list[Actor] = []
        self.sides: dict[str, Knowledge] = {}
        self.fights: dict[int, Fight] = {}
        self.occupants: dict[int, tuple[Actor, ...]] = {}  # the living and the dead
        self.opened: set[int] = set()  # passages unlocked or dug out
        self.visited: set[int] = set()
        self.strayed: dict[tuple[int, str], int] = {}  # how many of each creature have left each lair
        self.spent_traps: set[int] = set()
        self.crossed: set[tuple[int, Direction]] = set()  # rooms that have caused d100 rolls
        self.rescheduled: dict[int, int | None] = {}  # shifts by id; None is never
        self.memories: list[tuple[str, int, int | str | None]] = []  # who, when, and a room, wound or kill
        self.draws: dict[str, int] = {}  # how many commands have used each stream of dice
        self.points: dict[str, int] = {}  # each Player's, in an endless mode
        self.stirring: dict[int, int] = {}  # until when each old floor's cycle is in the timetable
        self.written_floors: dict[int, Level] = {}  # a log's own, to be used as they are while it is verified

    @property
    def time(self) -> int:
        return self.progress.time

    def living(self) -> list[Actor]:
        """The Players who are alive and inside."""
        return [player for player in self.players if player.inside]

    def pcs(self) -> list[Actor]:
        return [player for player in self.players if player.inside and player.role == "pc"]

    def walkers(self) -> list[Actor]:
        return [player for player in self.players if not player.tracked and player.status == "inside"]

    def present(self, room: int | None) -> list[Actor]:
        here = () if room is None else self.occupants.get(room, ())
        return [actor for actor in here if actor.status == "inside"]  # `inside` costs a call, and this is hot

    def foes(self, actor: Actor) -> list[Actor]:
        return [other for other in self.present(actor.room) if actor.is_foe(other)]

    def room_of(self, actor: Actor) -> Room:
        assert actor.room is not None, f"{actor.name} is not on the map"
        return self.moment.rooms[actor.room]

    def fight_of(self, actor: Actor) -> Fight | None:
        fight = None if actor.room is None else self.fights.get(actor.room)
        return fight if fight and actor.name in fight.reactions else None

    def asleep_in(self, room: Room) -> tuple[Creature, ...]:
        """The creatures that are still only in the key, because nobody has come in yet."""
        if room.id in self.visited:
            return ()
        left = ((one, one.count - self.strayed.get((room.id, one.name), 0)) for one in room.creatures)
        return tuple(replace(one, count=count) for one, count in left if count > 0)

    def in_sight(self, room: int) -> list[Item]:
        return [item for item in self.loose[room] if not item.hidden]

    def is_lit(self, room: int) -> bool:
        return bool(self.moment.rooms[room].lights) or any(actor.has("light") for actor in self.present(room))

    def trap_is_armed(self, room: Room) -> bool:
        return room.trap is not None and room.id not in self.spent_traps

    def as_it_stands(self, passage: Passage) -> Passage:
        """The passage with any unlocking or digging taken into account."""
        if passage.id not in self.opened:
            return passage
        return replace(passage, kind="open" if passage.kind == "rubble" else "door")

    def exits(self, room: int) -> list[Passage]:
        return [self.as_it_stands(passage) for passage in self.moment.exits(room)]

    def visible_exits(self, side: str, room: int) -> list[Passage]:
        found = self.sides[side].secrets
        return [way for way in self.exits(room) if way.kind != "secret" or way.b == room or way.id in found]

    def shifts_between(self, after: int, until: int) -> list[Shift]:
        """The timetable, with the GM's changes to it."""
        planned = [s for s in shifts_between(self.level, after, until) if s.id not in self.rescheduled]
        moved = [
            replace(self.shifts[shift], time=time)
            for shift, time in self.rescheduled.items()
            if time is not None and after < time <= until
        ]
        return sorted(planned + moved, key=lambda shift: shift.time) if moved else planned

    def place(self, actor: Actor, room: int | None) -> None:
        journal = self.journal
        if actor.room is not None:
            others = tuple(other for other in self.occupants.get(actor.room, ()) if other is not actor)
            journal.put(self.occupants, actor.room, others)
        journal.edit(actor).room = room
        self.remember(actor, room)
        if room is not None:
            journal.put(self.occupants, room, (*self.occupants.get(room, ()), actor))

    def remember(self, actor: Actor, what: int | str | None) -> None:
        self.journal.append(self.memories, (actor.name, self.time, what))

    def look_round(self, room: int) -> None:
        """Bring up to date the map of every side that has a walker in the room."""
        journal = self.journal
        for side in {actor.side for actor in self.present(room) if actor.walks}:
            known, seen = self.sides[side], self.moment.rooms[room]
            journal.put(known.rooms, room, seen)
            if seen.port and not seen.port.hidden:
                journal.add(known.ports, room)
            visible = {way.id: way for way in self.visible_exits(side, room)}
            for passage in self.moment.touching[room]:
                if passage not in visible:
                    journal.remove(known.passages, passage)
                elif known.passages.get(passage) != visible[passage]:
                    journal.put(known.passages, passage, visible[passage])
                    if visible[passage].kind == "secret":
                        journal.add(known.secrets, passage)
