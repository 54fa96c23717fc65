"""Small endless levels, and a row of rooms with sects in it, built by hand."""

from functools import cache

from msgspec.structs import replace

from crawl.content.things import Item
from crawl.generate.passes import generate_level
from crawl.level.model import Quest, Recipe, Storey
from tests.play.table import RAT, gold, level, play, start

SAGE = replace(RAT, name="sage", plural="sages", sentient=True, temper="wary", source="sage")
GUARD = replace(RAT, name="guard", plural="guards", count=2, sentient=True, temper="wary", source="guard")
SAGES, METROPOL = "the Sages", "the Metropol"
CROWN = replace(gold(1, 500), name="crown")


def always_meeting(mood):
    """House rules under which every creature's first mood is this one."""
    return {"hazards": {"moods": [{"up_to": 99, "mood": mood}], "wanderers_in_six": 0}}


@cache
def shaft(mode="free-mode", danger=0, rooms=6, **options):
    return generate_level(Recipe(seed="shaft", mode=mode, rooms=rooms, danger=danger, **options))


def descend(game, floors=1):
    """Put the party at each way on in turn."""
    lines = (f"place party in {game.state.level.storeys[-1].way_on}" for _ in range(floors))
    return [event for line in lines for event in play(game, line)]


def row(mode="free-mode", rooms=None, quests=(), **fields):
    """A last floor, so that nothing is generated."""
    natives = {"sage": SAGES, "guard": METROPOL}
    storey = Storey(floor=1, title="Row", until=0, first_room=1, last_room=5, natives=natives, quests=quests)
    return level(rooms, mode=mode, **{"limit": 1000 * 3600, "storeys": (storey,)} | fields)


def on_a_quest(kind, mood="indifferent", rules=None):
    """Ann, with the sage in room 2, having accepted a quest against the two guards in room 3."""
    item = {"robbery": CROWN, "intrigue": Item(0, "forgery", "treasure")}.get(kind)
    quest = Quest(
        id=1,
        kind=kind,
        sect=SAGES,
        room=2,
        against=METROPOL,
        rooms=(3,),
        marks=() if kind == "robbery" else ("guard",),
        item=item,
        pitch="Please.",
        goal="Do it",
        reward=Item(0, "buckler", "shield", armour=1),
    )
    rooms = {
        2: {"creatures": (SAGE,)},
        3: {"creatures": (GUARD,), "items": (CROWN,)},
        4: {"creatures": (SAGE,)},
    }
    game = start(row("adventures", rooms, (quest,)), rules=always_meeting(mood) if rules is None else rules)
    play(game, "go 2", "accept")
    return game
