"""A level at one moment, for scripts. The shape is a promise: fields may be added, but never renamed.

Every field is always present, and is named here so that a change to the stored format cannot leak out.
"""

from typing import Any

from crawl.content.things import Creature, Item
from crawl.level.model import Passage, Room, Shift
from crawl.level.moment import Moment, shifts_between
from renderers.blocks import crush_test, shift_effect
from renderers.terms import Terms

Json = dict[str, Any]


def level_json(moment: Moment, time: int) -> Json:
    """What stands at this time, and the whole timetable up to the time limit."""
    level = moment.level
    return {
        "seed": level.recipe.seed,
        "time": time,
        **_fields(level, "title mode players limit hook history"),
        "sects": [_fields(sect, "id name aim offer") | {"rooms": list(sect.rooms)} for sect in level.sects],
        "feuds": list(level.feuds),
        "wanderers": [
            _fields(each, "lair doing") | {"creature": _creature(each.creature)} for each in level.wanderers
        ],
        "zones": [_fields(zone, "id name tech rate description light") for zone in level.zones],
        "rooms": [_room(moment.rooms[number]) for number in sorted(moment.rooms)],
        "passages": [_passage(moment, moment.passages[number]) for number in sorted(moment.passages)],
        "shifts": [_shift(moment, shift) for shift in shifts_between(level, 0, level.limit)],
    }


def add_checks(document: Json, moment: Moment, terms: Terms) -> None:
    """Give each lock, trap and shift of `level_json` its `check`, in words."""
    shifts = {shift.id: shift for shift in shifts_between(moment.level, 0, moment.level.limit)}
    for room in document["rooms"]:
        if trap := moment.rooms[room["id"]].trap:
            words = filter(None, (terms.difficulty(trap.difficulty), *terms.trap(trap, room["tech"])))
            room["trap"]["check"] = f"{'. '.join(words)}."
    for way in document["passages"]:
        way["check"] = way["difficulty"] and terms.lock(way["difficulty"], moment.rooms[way["a"]].tech)
    for shift in document["shifts"]:
        shift["effect"] = shift_effect(moment, shifts[shift["id"]], terms=terms)
        shift["check"] = crush_test(shifts[shift["id"]], terms) or None


def _room(room: Room) -> Json:
    trap = "name tell effect way_round difficulty avoid damage kind"
    return _fields(room, "id floor zone tech name description gp note cache danger") | {
        "cells": [list(cell) for cell in room.cells],
        "spawn": room.spawn is not None,
        "base": room.base or None,
        "port": room.port and ("working" if room.port.working else "dead"),
        "dark": not room.lights,
        "set_piece": room.set_piece
        and _fields(room.set_piece, "name text") | {"choices": list(room.set_piece.choices)},
        "clue": room.clue and _fields(room.clue, "text room truth"),
        "sign": room.sign and _fields(room.sign, "of text note"),
        "bleed": room.bleed and _fields(room.bleed, "zone text note"),
        "creatures": [_creature(creature) for creature in room.creatures],
        "trap": room.trap and _fields(room.trap, trap),
        "items": [_item(item) for item in room.items],
    }


def _passage(moment: Moment, passage: Passage) -> Json:
    locked = passage.kind == "locked"
    return _fields(passage, "id a b kind") | {
        "cells": [list(cell) for cell in passage.cells],
        "key_room": passage.key_room if locked else None,
        "difficulty": passage.difficulty if locked else None,
        "name": moment.door_name(passage),
    }


def _creature(creature: Creature) -> Json:
    traits = "temper tactic want sentient undead fearless flies sees_in_dark"
    return _fields(creature, f"name plural count text lp ef {traits}") | {
        "statistics": _fields(
            creature.statistics, "vitality might celerity omniscience brilliance conviction"
        ),
        "skills": dict(creature.skills),
        "attacks": [_fields(attack, "name dice damage yards kind lethal") for attack in creature.attacks],
    }


def _item(item: Item) -> Json:
    weapon = "damage use hands high_tech yards blast_yards kind lethal"
    return _fields(item, "id name kind text gp stone hidden armour tool opens") | {
        "weapon": item.weapon and _fields(item.weapon, weapon)
    }


def _shift(moment: Moment, shift: Shift) -> Json:
    return _fields(shift, "id time kind room becomes refuge difficulty tell text") | {
        "passages": list(shift.passages),
        "effect": shift_effect(moment, shift),
    }


def _fields(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}
