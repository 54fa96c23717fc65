"""Wandering creatures, and things that the GM adds."""

import pytest

from crawl.errors import RefusedError
from crawl.level.model import Wanderer
from crawl.play.events.contest import Wandered
from crawl.play.views import played_room
from crawl.play.wandering import on_face
from renderers.lore import wanderer_rows
from tests.play.table import RAT, level, of_type, play, several, snapshot, start


def rats_in_room_3(count=3, chance=6, **options):
    lair = level({3: {"creatures": (several(RAT, count),)}}, wanderers=(Wanderer(3, several(RAT, 2)),))
    return start(lair, rules={"hazards": {"wanderers_in_six": chance}}, **options)


def rats(game, room):
    return sum(one.count for one in played_room(game.state, game.state.moment.rooms[room]).creatures)


def test_wanderers_are_missing_from_their_lair_until_it_is_empty():
    game = rats_in_room_3()
    assert [(event.count, event.lair) for event in of_type(play(game, "rest"), Wandered)] == [(2, 3)]
    assert (rats(game, 1), rats(game, 3)) == (2, 1)
    assert [event.count for event in of_type(play(game, "wander", "wander"), Wandered)] == [1]
    play(game, "place Ann in 3")
    assert (rats(game, 1), rats(game, 3)) == (3, 0)


def test_from_a_lair_that_was_entered_come_the_very_creatures():
    game = rats_in_room_3()
    play(game, "place Ann in 3", "hurt rat 1 4", "kill rat 2", "kill rat 3", "place Ann in 1")
    before = snapshot(game)
    play(game, "wander 6")
    assert [one.lp for one in game.state.present(1) if one.creature] == [6]
    play(game, "undo")
    assert snapshot(game) == before


@pytest.mark.parametrize(("chance", "least", "most"), [(0, 0, 0), (1, 12, 38)])
def test_a_rest_draws_them_as_often_as_the_rule_says(chance, least, most):
    games = (rats_in_room_3(chance=chance, seed=str(seed)) for seed in range(150))
    assert least <= sum(bool(of_type(play(game, "rest"), Wandered)) for game in games) <= most


@pytest.mark.parametrize("rows", range(1, 7))
def test_each_face_gives_the_row_that_the_key_prints(rows):
    lairs = level(length=6, wanderers=tuple(Wanderer(lair, RAT) for lair in range(1, rows + 1)))
    state = start(lairs).state
    for row, wanderer in zip(wanderer_rows(lairs), lairs.wanderers, strict=True):
        faces = row.partition(":")[0].split("-")
        assert all(on_face(state, face) == wanderer for face in range(int(faces[0]), int(faces[-1]) + 1))


@pytest.mark.parametrize(
    ("words", "name", "gp", "stone"),
    [
        ("jade idol 500 gp 2 stone", "jade idol", 500, 2),
        ("a jade idol, worth 1,500GP, 0.5 st", "jade idol", 1500, 0.5),
        ("map to the vault 50 gp", "map to the vault", 50, 0),
        ("300 gp", "purse of coins", 300, 0),
    ],
)
def test_the_gm_can_add_a_treasure(words, name, gp, stone):
    game = start()
    play(game, f"add {words}", "take")
    added = game.state.actors["Ann"].items[-1]
    assert (added.name, added.gp, added.stone) == (name, gp, stone)


def test_added_gear_has_its_numbers():
    game = start()
    play(game, "add Great Axe to Ann")
    assert game.state.actors["Ann"].items[-1].weapon.hands == 2


@pytest.mark.parametrize("words", ["", "idol -5 gp", "idol 1.5 gp", "idol to Nobody"])
def test_an_unclear_addition_is_refused(words):
    with pytest.raises(RefusedError):
        play(start(), f"add {words}")
