"""What is written on a map, and where."""

from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace

from crawl.content.things import Item
from crawl.gametime import clock
from crawl.level.model import Port, Prop
from crawl.level.moment import Moment
from crawl.level.view import Token, gm_view, rooms_view, seen_view
from crawl.play.views import game_view
from renderers.map.geometry import Box, centre, encloses, grown
from renderers.map.lettering import Words
from renderers.map.options import MapOptions
from renderers.map.pages import lay_out, page_names, page_notes
from tests.maps.overlaps import extent, overlaps
from tests.maps.samples import generated, gm, level, room, three_rooms, way
from tests.play import table


def notes_of(view, floor=1):
    return page_notes(lay_out(view, MapOptions(), floor)[0])


@pytest.mark.parametrize(
    "recipe",
    [{"seed": "amber"}, {"seed": "cedar", "floors": 2, "mode": "escape"}, {"seed": "dusk", "rooms": 130}],
)
def test_no_label_covers_a_label_a_mark_a_prop_or_a_wall(recipe):
    for page in lay_out(gm(generated(**recipe)), MapOptions()):
        assert not overlaps(page)


@pytest.mark.parametrize("seed", ["amber", "birch", "elder", "fir"])
def test_a_zone_name_lies_on_bare_paper_or_bare_floor(seed):
    view = gm(generated(seed))
    (page,) = lay_out(view, MapOptions())
    notes = page_notes(page)
    names = [extent(name) for name in page_names(view, page, notes)]
    assert len(names) >= len(view.zones) - 1
    assert not any(one.meets(other) for one, other in combinations(names, 2))
    for name in names:
        squares = set(Box.around([name[:2], name[2:]]).cells)
        walls = [grown(shape.outline, 0.3) for shape in page.plan.shapes + page.plan.reserved]
        assert squares <= notes.spare or not any(
            encloses(wall, centre(at)) for wall in walls for at in squares
        )


def test_the_legend_lists_only_what_is_on_the_page():
    built = three_rooms()
    assert notes_of(gm(built)).symbols == {"door", "open", "spawn"}
    locked = replace(built.passages[0], kind="locked", key_room=1)
    holder = replace(built.rooms[0], items=(Item(1, "key", "key", opens=1),))
    notes = notes_of(gm(replace(built, rooms=(holder, *built.rooms[1:]), passages=(locked,))))
    assert notes.symbols == {"locked", "key", "spawn"}
    assert [tag.words.text for tag in notes.tags] == ["1–2"]


@pytest.mark.parametrize(
    ("working", "hidden", "symbol"),
    [
        (True, False, "port"),
        (False, False, "dead-port"),
        (True, True, "hidden-port"),
        (False, True, "hidden-dead-port"),
    ],
)
def test_each_kind_of_port_has_its_symbol(working, hidden, symbol):
    view = gm(level([room(1, 0, 0, port=Port((3, 1), working, hidden))]))
    assert [mark[:2] for mark in notes_of(view).marks] == [(symbol, (3.5, 1.5))]


def test_stairs_say_which_way_they_go_and_tell_the_gm_where():
    stairs = way(1, 1, 2, "stairs", (1, 1), (1, 1))
    view = gm(level([room(1, 0, 0), room(2, 0, 0, floor=2)], [stairs]))
    both = [notes_of(view, floor) for floor in (1, 2)]
    assert [(notes.symbols, notes.tags[0].words.text) for notes in both] == [
        ({"down"}, "to 2"),
        ({"up"}, "to 1"),
    ]
    unclimbed = notes_of(seen_view("", "", view.rooms[:1], [stairs]))
    assert (unclimbed.symbols, unclimbed.tags) == ({"stairs"}, [])


def test_all_that_will_move_is_marked():
    view = gm(generated("amber", shifts="violent"))
    standing = {room.id for room in view.rooms}
    ways = {passage.id for passage in view.passages}
    changing = {shift.passages[0] for shift in view.coming if shift.room is None} & ways
    falling = {shift.room for shift in view.coming if shift.kind == "collapse"} & standing
    symbols = [mark.symbol for mark in notes_of(view).marks]
    assert symbols.count("moving") == len(changing) > 0
    assert symbols.count("collapse") == len(falling)
    assert symbols.count("opening") == len(view.reserved_passages) > 0


def test_tokens_on_one_square_stand_side_by_side():
    tokens = [Token(name, 2, (9, 1), dead=name == "cy") for name in ("Ann", "émile", "cy")]
    notes = notes_of(gm_view(Moment(three_rooms()), 0, "", tokens))
    assert [label.words.text for label in notes.initials] == ["An", "Ém", "Cy"]
    assert len({label.at for label in notes.initials}) == 3
    assert {"token", "fallen"} <= notes.symbols


def test_a_long_number_in_a_full_room_is_narrowed_to_its_square():
    crates = tuple(Prop("crate", cell) for cell in room(123, 0, 0).cells if cell != (2, 2))
    (number,) = notes_of(gm(level([room(123, 0, 0, props=crates)]))).numbers
    assert number.at == (2.5, 2.5)
    assert number.words.width <= 1


@pytest.mark.parametrize("text", ["", "Short", "Wide " * 40, "W" * 100_000, "two\nlines"])
def test_any_text_is_fitted_to_one_line(text):
    words = Words(text, 22).fitted(300, 10)
    assert words.width <= 300
    assert words.size >= 10
    assert words.text[:3] == text[:3]
    assert words.text[-2:] == text.strip()[-2:]
    assert "\n" not in words.text


def test_a_key_is_marked_where_it_lies_now():
    built = three_rooms()
    first, second, third = built.rooms
    lock, key = replace(built.passages[0], kind="locked", key_room=1), Item(1, "key", "key", opens=1)
    dropped = replace(built, rooms=(first, second, replace(third, items=(key,))), passages=(lock,))
    (mark,) = [mark for mark in notes_of(gm(dropped)).marks if mark.symbol == "key"]
    assert encloses(third.outline, mark.at)
    assert "key" not in notes_of(gm(replace(built, passages=(lock,)))).symbols


@pytest.mark.parametrize(("seen", "symbol"), [(1, "down"), (2, "up")])
def test_unclimbed_stairs_say_up_or_down_and_no_more(seen, symbol):
    built = level([room(1, 0, 0), room(2, 0, 0, floor=2)], [way(1, 1, 2, "stairs", (1, 1), (1, 1))])
    notes = notes_of(rooms_view(Moment(built), [seen], ""), seen)
    assert (notes.symbols, notes.tags) == ({symbol}, [])


def test_a_room_that_will_grow_has_its_number():
    view = gm(generated("amber", shifts="violent"))
    numbers = {str(each.id) for each in view.reserved_rooms}
    assert numbers
    assert numbers <= {tag.words.text for tag in notes_of(view).tags}


@pytest.mark.parametrize("seed", ["amber", "birch"])
def test_every_lair_is_marked_for_the_gm_and_the_hostile_ones_apart(seed):
    view = gm(generated(seed))
    marks = notes_of(view).marks
    for each in view.rooms:
        tempers = {creature.temper for creature in each.creatures}
        inside = {mark.symbol for mark in marks if encloses(grown(each.outline, 0.4), mark.at)}
        wanted = {"hostile" if "hostile" in tempers else "creatures"} if tempers else set()
        assert inside & {"hostile", "creatures"} == wanted


def test_a_room_that_will_grow_has_its_time():
    view = gm(generated("amber", shifts="violent"))
    tags = notes_of(view).tags
    for each in view.reserved_rooms:
        first = next(shift.time for shift in view.coming if shift.room == each.id)
        assert [tag.words.text for tag in tags if encloses(each.outline, tag.at)] == [
            clock(first),
            str(each.id),
        ]


def test_symbols_pinned_to_a_full_rooms_wall_keep_apart():
    crates = tuple(Prop("crate", cell) for cell in room(1, 0, 0).cells if cell != (2, 2))
    built = three_rooms()
    keys = tuple(Item(number, "key", "key", opens=number) for number in (1, 2))
    full = replace(built.rooms[0], props=crates, items=keys, spawn=None)
    one, other = (mark.at for mark in notes_of(gm(replace(built, rooms=(full, *built.rooms[1:])))).marks)
    door = (5.5, 2.5)
    assert min(dist(one, other), dist(one, door), dist(other, door)) > 2


def test_a_games_map_follows_a_carried_key_and_forgets_a_cancelled_shift():
    built = table.level(
        rooms={1: {"items": (Item(1, "iron key", "key", opens=3),)}},
        passages={3: {"kind": "locked", "key_room": 1}},
        shifts=(table.shift(1, 3600, "seal", passages=(4,)),),
    )
    game = table.start(built, "Ann")
    assert "moving" in notes_of(game_view(game.state)).symbols
    table.play(game, "take iron key", "go 2", "shift cancel 1")
    notes = notes_of(game_view(game.state))
    (key,) = [mark for mark in notes.marks if mark.symbol == "key"]
    assert encloses(built.rooms[1].outline, key.at)
    assert "moving" not in notes.symbols
