"""An edit as data. Each is stored, and can be sent, as JSON: `{"edit": "reroll", "room": 5}`."""

from typing import Literal

from crawl.content.things import Difficulty, Record

Stock = Literal["treasure", "creature", "trap"]
Part = Literal["room", "treasure", "creature", "trap", "text"]
DoorKind = Literal["open", "door", "locked", "secret", "rubble"]


class _Edit(Record, frozen=True, tag_field="edit"):
    pass


class Reroll(_Edit, frozen=True, tag="reroll"):
    """A part that the room lacks is added. The whole room keeps its mix of parts."""

    room: int
    part: Part = "room"


class Clear(_Edit, frozen=True, tag="clear"):
    room: int
    part: Stock


class Rewrite(_Edit, frozen=True, tag="rewrite"):
    """What is None stays as it is."""

    room: int
    name: str | None = None
    description: str | None = None
    note: str | None = None


class Retitle(_Edit, frozen=True, tag="retitle"):
    title: str


class AddDoor(_Edit, frozen=True, tag="add-door"):
    """Stairs, if the rooms are a floor apart. A lock's key is left nearby, unless a room is named."""

    rooms: tuple[int, int]
    kind: DoorKind = "door"
    key_room: int | None = None
    difficulty: Difficulty | None = None


class ChangeDoor(_Edit, frozen=True, tag="change-door"):
    """What is None stays as it is."""

    rooms: tuple[int, int]
    kind: DoorKind | None = None
    key_room: int | None = None
    difficulty: Difficulty | None = None


class RemoveDoor(_Edit, frozen=True, tag="remove-door"):
    rooms: tuple[int, int]


class MovePort(_Edit, frozen=True, tag="move-port"):
    """`room` may be left out where a level has one port."""

    to: int
    room: int | None = None


class CancelShift(_Edit, frozen=True, tag="cancel-shift"):
    shift: int


Edit = Reroll | Clear | Rewrite | Retitle | AddDoor | ChangeDoor | RemoveDoor | MovePort | CancelShift
