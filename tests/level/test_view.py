from msgspec.structs import replace

from crawl.content.things import Item
from crawl.level.model import Port, Shift
from crawl.level.moment import Moment
from crawl.level.view import Token, gm_view, players_view, seen_view, without_secrets
from tests.maps.samples import level, room, three_rooms, way


def handout(level):
    return players_view(Moment(level), "")


def with_kind(level, passage, kind):
    passages = [replace(way, kind=kind, key_room=1) if way.id == passage else way for way in level.passages]
    return replace(level, passages=tuple(passages))


def test_a_handout_leaves_out_what_lies_only_behind_a_secret_door():
    view = handout(with_kind(three_rooms(), 2, "secret"))
    assert [room.name for room in view.rooms] == ["Room 1", "Room 2"]
    assert [passage.kind for passage in view.passages] == ["door"]


def test_a_handout_shows_a_lock_as_a_plain_door():
    assert handout(with_kind(three_rooms(), 1, "locked")) == handout(three_rooms())


def test_a_handout_shows_the_spawn_only_if_everyone_shares_it():
    assert [room.spawn for room in handout(three_rooms()).rooms] == [(1, 1), None, None]
    arena = level([room(1, 0, 0, spawn=(1, 1)), room(2, 8, 0, spawn=(9, 1))])
    assert [room.spawn for room in handout(arena).rooms] == [None, None]


def test_a_visitor_sees_no_notes_loot_or_hidden_port():
    secrets = {"note": "Mimic.", "trap_at": (3, 3), "items": (Item(1, "crown", "treasure"),), "danger": 4}
    stocked = room(1, 0, 0, port=Port((1, 1), working=False, hidden=True), **secrets)
    assert without_secrets(stocked) == without_secrets(room(1, 0, 0))
    assert without_secrets(stocked, port_found=True).port == Port((1, 1), working=True)


def test_seen_rooms_are_renumbered_without_gaps_and_tokens_follow():
    tokens = [Token("Ann", 7, (9, 1)), Token("Far off", 9, (40, 1))]
    view = seen_view("", "", [room(7, 8, 0), room(30, 0, 0)], [], tokens)
    assert [(room.id, room.name) for room in view.rooms] == [(1, "Room 30"), (2, "Room 7")]
    assert view.tokens == (Token("Ann", 2, (9, 1)),)


def test_a_passage_to_an_unseen_room_keeps_only_its_first_square():
    start, beyond, _ = three_rooms().rooms
    door, onward = three_rooms().passages
    assert seen_view("", "", [start], [door, onward]).passages == (
        way(1, 1, 0, "door", (4, 2), (5, 2), (5, 2)),
    )
    assert seen_view("", "", [beyond], [door]).passages == (way(1, 0, 1, "door", (7, 2), (7, 2), (8, 2)),)


def test_the_gm_sees_reserved_ground_until_its_shift_is_past():
    first, second, third = three_rooms().rooms
    door, onward = three_rooms().passages
    grow = Shift(id=1, time=600, kind="grow", difficulty=1, tell="", text="", room=3, passages=(2,))
    rooms, passages = [first, second, replace(third, later=True)], [door, replace(onward, later=True)]
    moment = Moment(level(rooms, passages, shifts=(grow,)))
    before = gm_view(moment, 0, "")
    assert (before.coming, before.reserved_rooms, before.reserved_passages) == (
        (grow,),
        (rooms[2],),
        (passages[1],),
    )
    assert gm_view(moment, 600, "").reserved_rooms == ()
