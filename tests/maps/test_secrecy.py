"""A players' map depends on nothing hidden."""

import pytest
from msgspec.structs import replace

from crawl.level.model import Port, Shift
from crawl.level.moment import Moment
from crawl.level.view import players_view, seen_view
from renderers.map.options import MapOptions
from renderers.map.pages import lay_out, page_notes
from tests.maps.samples import SMALL, generated, gm, pixels, room, three_rooms, way


def handout(level):
    return players_view(Moment(level), "Players' map")


def with_secret_room(level, **rest):
    vault = room(4, -7, 0, tech=5, port=Port((-6, 1), working=True), **rest)
    door = way(3, 1, 4, "secret", (0, 2), (-1, 2), (-2, 2), (-3, 2))
    return replace(level, rooms=(*level.rooms, vault), passages=(*level.passages, door))


@pytest.mark.parametrize("options", [SMALL, MapOptions(dpi=60, style="ink")])
def test_adding_a_secret_room_changes_no_pixel(options):
    plain, secret = three_rooms(), with_secret_room(three_rooms())
    assert pixels(handout(secret), options) == pixels(handout(plain), options)
    assert pixels(gm(secret), options) != pixels(gm(plain), options)


def test_a_secret_floor_adds_no_page_and_no_heading():
    plain = three_rooms()
    secret = with_secret_room(plain)
    stairs = way(4, 4, 5, "stairs", (-5, 2), (-5, 2))
    secret = replace(
        secret, rooms=(*secret.rooms, room(5, -7, 0, floor=2)), passages=(*secret.passages, stairs)
    )
    assert pixels(handout(secret)) == pixels(handout(plain))


def test_seed_numbers_zones_traps_and_shifts_change_no_pixel():
    level = generated("amber")
    top = max(room.id for room in level.rooms) + 1
    bare = replace(
        level,
        recipe=replace(level.recipe, seed="another"),
        rooms=tuple(replace(room, id=top - room.id, zone=0, trap=None, items=()) for room in level.rooms),
        passages=tuple(
            replace(way, a=top - way.a, b=top - way.b, key_room=None)
            for way in reversed(level.passages)
            if way.kind != "secret"
        ),
        zones=(),
        shifts=(Shift(id=1, time=600, kind="collapse", difficulty=1, tell="", text="", room=2),),
    )
    assert pixels(handout(bare)) == pixels(handout(level))


def test_a_handout_has_no_numbers_and_no_secret_symbols():
    (page,) = lay_out(handout(generated("amber")), MapOptions())
    notes = page_notes(page)
    assert not notes.numbers + notes.tags
    assert {"spawn", "door"} <= notes.symbols <= {"open", "door", "rubble", "spawn", "port"}


def test_an_unexplored_door_looks_the_same_wherever_it_leads():
    start = replace(three_rooms().rooms[0], spawn=None)
    east = way(1, 1, 2, "door", (4, 2), (5, 2), (6, 2), (7, 2), (8, 2))
    north = way(9, 1, 6, "door", (4, 2), (5, 2), (5, 1), (5, 0), (5, -1), (5, -2))
    drawn = [pixels(seen_view("", "", [start], ways)) for ways in ([east], [north], [])]
    assert drawn[0] == drawn[1] != drawn[2]
