"""A small level built by hand, and a game on it, for testing the rules of play.

1 - 2 - 3 - 4 - 5 ...   Rooms of 5 by 5 squares in a row. Room 1 has the spawn and the port.
"""

import msgspec
from msgspec.structs import replace

from crawl.content.entries import DoorWords
from crawl.content.tables import Tables
from crawl.content.things import Attack, Creature, Item, Statistics, Trap
from crawl.level.model import LEVEL_FORMAT, Level, Light, Passage, Port, Recipe, Room, Shift, Zone
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.rules.sheet import SHEET_FORMAT, Avatar, Player, Sheet

DOORS = DoorWords("arch", "door", "iron door", "panel", "rockfall", "stair", "key")
SEVENS = Statistics(7, 7, 7, 7, 7, 7)
RAT = Creature("rat", "rats", 1, "It squeaks.", Statistics(4, 4, 3, 2, 1, 4), 10, (Attack("bite", 3, "1d6"),))
PIT = Trap("pit", "A crack.", "The floor drops.", "Jump.", 2, "celerity", "2d6", floor=True, pit=True)


def room(number, **fields):
    west = (number - 1) * 6
    usual = {
        "id": number,
        "floor": 1,
        "zone": 1,
        "tech": 1,
        "name": f"Hall {chr(64 + number)}",
        "description": "Bare stone.",
        "size": "chamber",
        "cells": tuple((west + x, y) for y in range(5) for x in range(5)),
        "outline": ((west, 0), (west + 5, 0), (west + 5, 5), (west, 5)),
        "label_at": (west + 2, 2),
        "lights": (Light((west + 2.5, 2.5), 4),),
    }
    start = {"spawn": (1, 1), "port": Port((1, 3), working=True)} if number == 1 else {}
    return Room(**usual | start | fields)


def passage(number, **fields):
    """Passage n joins room n to room n + 1."""
    x = number * 6 - 1
    usual = {"id": number, "a": number, "b": number + 1, "kind": "door"}
    return Passage(**usual | {"ends": ((x - 1, 2), (x + 1, 2)), "cells": ((x, 2),)} | fields)


def shift(number, time, kind, **fields):
    return Shift(
        **{"id": number, "time": time, "kind": kind, "difficulty": 2} | fields, tell="Dust.", text="Noise."
    )


def level(rooms=None, passages=None, length=5, **fields):
    """`rooms` and `passages` map a number to the fields in which it differs from the usual."""
    usual = {
        "format": LEVEL_FORMAT,
        "recipe": Recipe(seed="test"),
        "title": "The Test",
        "mode": "dungeon-quest",
        "players": 8,
        "limit": 8 * 3600,
        "tick": 600,
        "zones": (
            Zone(id=1, name="Halls", theme="labyrinth", tech=1, rate="slow", description="", light=""),
        ),
        "doors": {1: DOORS},
        "rooms": tuple(room(n, **(rooms or {}).get(n, {})) for n in range(1, length + 1)),
        "passages": tuple(passage(n, **(passages or {}).get(n, {})) for n in range(1, length)),
        "horizon": 24 * 3600,
    }
    # Through JSON and back, so that it equals what a log gives.
    return msgspec.json.decode(msgspec.json.encode(Level(**usual | fields)), type=Level)


def arena(mode, spawns=(1, 5), rooms=None, **fields):
    """Spawns, and no port unless `rooms` gives one."""
    places = {1: {"spawn": None, "port": None}} | {n: {"spawn": (n * 6 - 5, 1), "port": None} for n in spawns}
    both = {n: places.get(n, {}) | (rooms or {}).get(n, {}) for n in (*places, *(rooms or {}))}
    return level(both, mode=mode, **{"players": len(spawns), "tick": 60} | fields)


def gold(number, gp, stone=1.0, **fields):
    return Item(number, f"coin{number}", "treasure", gp=gp, stone=stone, **fields)


def sheet(name, bloodline="mnemonic", *, strength=4, will=4, wits=4, speed=4, **avatar):
    """Not checked for legality, so that a test can ask for any Harmonic at any level."""
    player = Player(name=name, origin="professional", strength=strength, speed=speed, wits=wits, will=will)
    body = Avatar(**{"name": f"{name}ling", "bloodline": bloodline, "rolled": SEVENS} | avatar)
    return Sheet(format=SHEET_FORMAT, player=player, avatar=body)


def start(on=None, *pcs, rivals=0, rules=None, **options):
    """A game for these sheets or names (Ann, if none), with so many rivals, under these house rules."""
    sheets = [sheet(pc) if isinstance(pc, str) else pc for pc in pcs or ["Ann"]]
    tables = Tables({"rules": rules or {}})
    return Game.start(on or level(), tables, Options(sheets=sheets, players=len(sheets) + rivals, **options))


def play(game, *lines):
    """Play each line, and return all the events."""
    return [event for line in lines for event in game.play(line).entry.events]


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def several(creature, count):
    return replace(creature, count=count)


def snapshot(game):
    """All of the state as plain data, for comparing one moment or one game with another."""
    state = dict(vars(game.state))
    moment = state.pop("moment")
    for fixed in ("level", "journal", "shifts"):
        del state[fixed]
    state["setup"] = state["setup"].limit
    state["occupants"] = {
        room: [one.name for one in those] for room, those in state["occupants"].items() if those
    }
    return msgspec.to_builtins([state, moment.rooms, moment.passages], order="deterministic")


def always(result):
    """House rules under which every rival's d100 gives this."""
    rows = [{"up_to": 100, "result": result}]
    return {"rivals": dict.fromkeys(("way_in", "way_out", "fighting", "surviving"), rows)}
