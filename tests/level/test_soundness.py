import pytest

from crawl.level.model import Ground, Prop
from crawl.level.moment import Moment
from crawl.level.soundness import faults, level_faults
from tests.level.drawn import level, room, shift, way, with_room

DAY = 86_400
RING = (way(1, 2), way(2, 5), way(1, 4), way(4, 5))
PAIR = level(way(1, 2))
UPSTAIRS = way(1, 2, "stairs", cells=(), ends=((3, 3), (3, 3)))
ABOVE_ONE = {"floor": 2, "cells": room(1).cells, "outline": room(1).outline, "label_at": (2, 2)}
WEST_WALL_IN = Ground(
    tuple(cell for cell in room(2).cells if cell[0] > 6), ((7, 0), (11, 0), (11, 5), (7, 5))
)
EAST_WALL_IN = Ground(
    tuple(cell for cell in room(2).cells if cell[0] < 10), ((6, 0), (10, 0), (10, 5), (6, 5))
)

SOUND = {
    "a ring": level(*RING),
    "a secret room, whose door is plain from inside": level(way(1, 2, "secret")),
    "a lock that opens freely from inside": level(way(1, 2, "locked")),
    "rubble, which costs only time": level(way(1, 2, "rubble"), ports={2: True}),
    "a port behind a lock, with the key at hand": level(way(1, 2, "locked", key_room=1), ports={2: True}),
    "a key behind another lock": level(
        way(1, 2, "locked", key_room=4), way(1, 4, "locked", key_room=1), ports={2: True}
    ),
    "a sealed passage with a way round": level(*RING, shifts=(shift(600, "seal", passages=(12,)),)),
    "one passage sealing as another opens": level(
        *RING[:3],
        way(4, 5, later=True),
        shifts=(shift(600, "seal", passages=(12,)), shift(600, "open", passages=(45,))),
    ),
    "an arena that loses its spawns": level(
        way(1, 2),
        way(2, 3),
        spawns=(1, 3),
        ports={},
        shifts=(shift(60, "collapse", room=1, refuge=2), shift(120, "collapse", room=3, refuge=2)),
    ),
    "stairs that line up": with_room(level(UPSTAIRS), 2, **ABOVE_ONE),
    "a blank wall advancing": level(way(1, 2), shifts=(shift(600, "wall", room=2, ground=EAST_WALL_IN),)),
    "a cycle that undoes itself": level(
        *RING, period=1800, cycle=(shift(600, "seal", passages=(12,)), shift(1200, "open", passages=(12,)))
    ),
}

BROKEN = {
    "Room 4 cannot be reached": level(way(1, 2), way(4, 5)),
    "Room 1 has no way to a working port": level(way(1, 2, "secret"), ports={1: False, 2: True}),
    "needs no dice": level(way(1, 2, "locked"), ports={2: True}),
    "No port works": level(way(1, 2), ports={2: False}),
    "no way to the spawn in room 2": level(way(1, 2, "secret"), spawns=(1, 2), ports={}),
    "key to passage 12, in room 2, cannot be reached": level(way(1, 2, "locked", key_room=2)),
    "key to passage 14, in room 2, cannot be reached": level(
        way(1, 2, "locked", key_room=4), way(1, 4, "locked", key_room=2)
    ),
    "key to passage 12 is not in room 1": with_room(level(way(1, 2, "locked", key_room=1)), 1, items=()),
    "leads to a room that is not standing": with_room(PAIR, 2, later=True),
    "At 0:20: Room 2 cannot be reached": level(
        *RING, shifts=(shift(600, "seal", passages=(12,)), shift(1200, "seal", passages=(45,)))
    ),
    "At 0:10: Room 3 cannot be reached": level(
        way(1, 2), way(2, 3), shifts=(shift(600, "collapse", room=2, refuge=1),)
    ),
    "At 0:10: Room 1 has no way": level(
        way(1, 2), ports={2: True}, shifts=(shift(600, "door", passages=(12,), becomes="secret"),)
    ),
    "Room 5 has a port, and must stand": level(
        *RING, ports={1: True, 5: False}, shifts=(shift(600, "collapse", room=5, refuge=2),)
    ),
    "Room 1 has a spawn, and must stand": level(
        *RING, ports={5: True}, shifts=(shift(600, "collapse", room=1, refuge=2),)
    ),
    "Room 4 holds a key, and must stand": level(
        way(1, 2, "locked", key_room=4), way(1, 4), shifts=(shift(600, "collapse", room=4, refuge=1),)
    ),
    "Shift 600 has nothing to work on": level(*RING, shifts=(shift(600, "open", passages=(12,)),)),
    "At 0:10: Passage 12 does not end inside room 2": level(
        way(1, 2), shifts=(shift(600, "wall", room=2, ground=WEST_WALL_IN),)
    ),
    "Room 2 has spread beyond its ground": level(
        way(1, 2), shifts=(shift(600, "wall", room=2, ground=Ground(room(3).cells, room(3).outline)),)
    ),
    "does not leave the level as it found it": level(
        *RING, period=1800, cycle=(shift(600, "seal", passages=(12,)),)
    ),
    "Room 2 overlaps room 1": with_room(PAIR, 2, cells=(*room(2).cells, (4, 0))),
    "Room 2 overlaps passage 12": with_room(PAIR, 2, outline=((5, 0), (11, 0), (11, 5), (5, 5))),
    "Room 1 touches room 2": with_room(PAIR, 2, cells=(*room(2).cells, (5, 0))),
    "Passage 12 touches room 1": level(way(1, 2, cells=((5, 2), (5, 3)), ends=((4, 2), (6, 3)))),
    "Passage 12 touches passage 99": level(
        way(1, 2), way(1, 2, id=99, later=True, cells=((5, 3),), ends=((4, 3), (6, 3)))
    ),
    "does not lead from room 1 to room 2": level(way(1, 2, ends=((4, 2), (6, 4)))),
    "stairs of passage 12 do not line up": with_room(
        level(way(1, 2, "stairs", cells=(), ends=((3, 3), (3, 1)))), 2, **ABOVE_ONE
    ),
    "does not run clockwise": with_room(PAIR, 2, outline=room(2).outline[::-1]),
    "Room 2 has squares outside its wall": with_room(PAIR, 2, outline=EAST_WALL_IN.outline),
    "Room 2 cannot be crossed": with_room(PAIR, 2, props=(Prop("bars", (7, 0), 1, 5),)),
    "Room 1 cannot be crossed": with_room(PAIR, 1, props=(Prop("crate", (4, 2)),)),
    "a prop in a wall": with_room(PAIR, 2, props=(Prop("table", (10, 0), 3, 1),)),
    "needs a clear square": with_room(PAIR, 1, trap_at=(1, 1)),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_level_has_no_fault(name):
    assert level_faults(SOUND[name], 3 * DAY) == []


@pytest.mark.parametrize("fault", BROKEN)
def test_each_kind_of_broken_level_is_caught(fault):
    assert fault in " ".join(level_faults(BROKEN[fault], 3 * DAY))


def test_only_ticks_up_to_the_time_asked_for_are_judged():
    doomed = BROKEN["At 0:20: Room 2 cannot be reached"]
    assert level_faults(doomed, 1199) == []
    assert level_faults(doomed, 1200) != []


def test_a_moment_in_play_is_judged_as_it_stands():
    moment = Moment(PAIR)
    undo = moment.apply(moment.changes(shift(600, "seal", passages=(12,))))
    assert faults(moment)[0] == "Room 2 cannot be reached from a spawn."
    moment.apply(undo)
    assert faults(moment) == []
