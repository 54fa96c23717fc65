"""Small levels built by hand: square rooms on a grid, with a door wherever two are joined.

1 - 2 - 3
|   |   |
4 - 5 - 6
"""

from msgspec.structs import replace

from crawl.content.entries import DoorWords
from crawl.content.things import Item
from crawl.level.model import Level, Passage, Port, Recipe, Room, Shift, Zone


def corner(number):
    return (number - 1) % 3 * 6, (number - 1) // 3 * 6


def room(number, **changes):
    x, y = corner(number)
    plain = Room(
        id=number,
        floor=1,
        zone=1,
        tech=1,
        name="Room",
        description="Bare.",
        size="chamber",
        cells=tuple((x + across, y + down) for down in range(5) for across in range(5)),
        outline=((x, y), (x + 5, y), (x + 5, y + 5), (x, y + 5)),
        label_at=(x + 2, y + 2),
    )
    return replace(plain, **changes)


def way(a, b, kind="door", **changes):
    """Its id is its two rooms: way(1, 2) is passage 12."""
    (x, y), (to_x, to_y) = corner(a), corner(b)
    dx, dy = (to_x - x) // 6, (to_y - y) // 6
    start, door, end = ((x + 2 + dx * step, y + 2 + dy * step) for step in (2, 3, 4))
    return replace(Passage(id=10 * a + b, a=a, b=b, kind=kind, ends=(start, end), cells=(door,)), **changes)


def shift(time, kind, **parts):
    return Shift(id=time, time=time, kind=kind, difficulty=1, tell="A creak.", text="A crash.", **parts)


def level(*ways, spawns=(1,), ports=None, **changes):
    """The rooms that these passages join. `ports` says which have one, and whether it works."""
    ports = {1: True} if ports is None else ports
    rooms = []
    for number in sorted({end for each in ways for end in (each.a, each.b)}):
        x, y = corner(number)
        keys = tuple(Item(each.id, "key", "key", opens=each.id) for each in ways if each.key_room == number)
        port = Port((x + 3, y + 1), ports[number]) if number in ports else None
        rooms.append(room(number, spawn=(x + 1, y + 1) if number in spawns else None, port=port, items=keys))
    whole = Level(
        format=1,
        recipe=Recipe(seed="drawn"),
        title="Drawn",
        mode="dungeon-quest",
        players=4,
        limit=28_800,
        tick=600,
        zones=(Zone(id=1, name="Here", theme="plain", tech=1, rate="slow", description="", light=""),),
        doors={1: DoorWords("arch", "door", "gate", "slab", "heap", "stair", "key")},
        rooms=tuple(rooms),
        passages=ways,
        horizon=86_400,
    )
    return replace(whole, **changes)


def with_room(whole, number, **changes):
    return replace(
        whole, rooms=tuple(replace(each, **changes) if each.id == number else each for each in whole.rooms)
    )
