"""A level of four rooms, built by hand, with one of everything that a key must tell."""

from msgspec.structs import replace

from crawl.content.entries import DoorWords
from crawl.content.things import Attack, Creature, Item, Statistics, Trap
from crawl.gametime import HOUR, MINUTE
from crawl.level.model import Dressing, Ground, Level, Passage, Port, Recipe, Room, Shift, Zone

GEESE = Creature(
    name="goose",
    plural="geese",
    count=3,
    text="Hissing",
    statistics=Statistics(1, 2, 7, 4, 5, 6),
    lp=9,
    attacks=(Attack("beak", 3, "1d6"), Attack("honk", 1, "2d6", yards=8, kind="shock", lethal=False)),
    armour=1,
    skills={"first-aid": 2},
    want="Bread.",
    flies=True,
)
PIT = Trap("pit", "A crack.", "It opens.", "Jump.", 2, "might", "3d6", "fire", floor=True, pit=True)
CROWN = Item(1, "crown", "treasure", "Dented.", gp=1_200, stone=1.5, hidden=True)
KEY = Item(2, "brass key", "key", opens=1)


def room(number, x, y, **more):
    cells = tuple((x + across, y + down) for down in range(2) for across in range(3))
    outline = ((x, y), (x + 3, y), (x + 3, y + 2), (x, y + 2))
    words = {"name": f"hall {number}", "description": f"Words for hall {number}."}
    plain = Room(
        id=number,
        floor=1,
        zone=1,
        tech=1,
        size="cell",
        cells=cells,
        outline=outline,
        label_at=(x, y),
        **words,
    )
    return replace(plain, **more)


def shift(number, minutes, kind, **more):
    words = {"tell": f"Omen {number}.", "text": f"Noise {number}."}
    return Shift(id=number, time=minutes * MINUTE, kind=kind, difficulty=3, **words, **more)


LEVEL = Level(
    format=1,
    recipe=Recipe(seed="sample"),
    title="Four Halls",
    mode="dungeon-quest",
    players=8,
    limit=8 * HOUR,
    tick=10 * MINUTE,
    horizon=24 * HOUR,
    zones=(Zone(id=1, name="the keep", theme="", tech=1, rate="slow", description="Old.", light="Lamps."),),
    doors=dict.fromkeys((1, 2), DoorWords("arch", "oak door", "gate", "panel", "scree", "steps", "key")),
    rooms=(
        room(1, 0, 0, spawn=(0, 0), port=Port((1, 0), working=True)),
        room(2, 4, 0, creatures=(GEESE,), trap=PIT, items=(CROWN,), cache="under the hearth"),
        room(3, 0, 3, items=(KEY,), port=Port((1, 3), working=False, hidden=True)),
        room(4, 4, 3, later=True),
    ),
    passages=(
        Passage(
            id=1, a=1, b=2, kind="locked", ends=((2, 0), (4, 0)), cells=((3, 0),), difficulty=4, key_room=3
        ),
        Passage(id=2, a=1, b=3, kind="secret", ends=((0, 1), (0, 3)), cells=((0, 2),)),
        Passage(id=3, a=3, b=4, kind="door", ends=((2, 3), (4, 3)), cells=((3, 3),), later=True),
    ),
    shifts=(
        shift(1, 60, "grow", room=4, passages=(3,)),
        shift(2, 90, "tech", room=3, dressing=Dressing(2, "pump room", "Pistons thump.")),
        shift(3, 120, "wall", room=2, ground=Ground(((4, 0), (5, 0), (4, 1), (5, 1)), ())),
        shift(4, 150, "cave-in", passages=(1,)),
        shift(5, 480, "collapse", room=4, refuge=3),
        shift(6, 490, "seal", passages=(2,)),
    ),
)
