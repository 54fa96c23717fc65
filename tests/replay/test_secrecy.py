"""A players' replay is the same, byte for byte, whatever they have not seen."""

import re

import pytest
from msgspec.structs import replace

from crawl.level.model import Port
from crawl.play.views import pc_sides
from renderers.replay.film import shoot
from renderers.replay.gif import replay_gif
from tests.play import table
from tests.replay.games import bots_game, data_of, history_of, page_of, short_game


def with_other_secrets(level):
    """A new seed, notes, a hidden port, a trap, another unseen room, and a secret room off the spawn."""
    changes = {
        1: {"note": "The butler did it."},
        2: {"port": Port((7, 3), working=False, hidden=True)},
        4: {"name": "Vault", "tech": 4, "trap": table.PIT, "trap_at": (19, 1)},
    }
    rooms = [replace(room, **changes.get(room.id, {})) for room in level.rooms]
    secret = table.passage(0, id=9, a=1, b=9, kind="secret", ends=((0, 2), (-2, 2)))
    return replace(
        level,
        recipe=replace(level.recipe, seed="another"),
        rooms=(*rooms, table.room(0, id=9)),
        passages=(*level.passages, secret),
    )


def test_what_is_unseen_changes_no_byte_of_the_page():
    game = short_game()
    other = with_other_secrets(game.header.level)
    assert page_of(game, gm=False) == page_of(game, other, gm=False)
    assert page_of(game, gm=True) != page_of(game, other, gm=True)


def test_what_is_unseen_changes_no_byte_of_the_gif():
    game = short_game()
    levels = game.header.level, with_other_secrets(game.header.level)
    sides = pc_sides(game.state)
    assert len({replay_gif(history_of(game, level), None, sides) for level in levels}) == 1
    assert len({replay_gif(history_of(game, level), None, None) for level in levels}) == 2


def test_an_unseen_shift_and_a_gms_note_add_no_beat():
    def page(*shifts, lines=()):
        game = table.start(table.level(shifts=shifts))
        table.play(game, "go 2", *lines, "wait 30m", "go 1")
        return page_of(game, gm=False)

    assert page() == page(table.shift(1, 600, "seal", passages=(4,)), lines=["note Hush."])


def test_rivals_hauls_are_unknown_until_the_end():
    gm, players = (
        view["beats"][-1]["standings"] for view in data_of(page_of(short_game(), gm=True))["views"]
    )
    assert all(score for who, _, score in gm if who > 1)
    assert [score for *_, score in players] == [300, 0, None, None]


def test_a_whole_games_page_has_no_seed_room_number_or_unseen_room():
    game = bots_game("zanzibar-quince", rooms=14, limit=3600)
    page = page_of(game, gm=False)
    (view,) = data_of(page)["views"]
    text = " ".join(line[1] for beat in view["beats"] for line in beat["lines"])
    seen = {room for side in pc_sides(game.state) for room in game.state.sides[side].rooms}
    unseen = [room.name for room in game.state.level.rooms if room.id not in seen]
    assert unseen and not any(name in text for name in unseen)
    assert "zanzibar" not in page and not re.search(r"[Rr]ooms? \d|Unseen", text)
    assert not any("aside" in line[2] for beat in view["beats"] for line in beat["lines"])


@pytest.mark.parametrize("seed", range(2))
def test_a_side_sees_others_only_in_its_own_room(seed):
    history = history_of(bots_game(seed, mode="deathmatch"))
    ours = history.state.players[0]
    film = shoot(history, None, [ours.side], 1000)
    for beat in film.beats:
        here = {figure.at for figure in beat.scene.figures if figure.who == 0}
        assert {figure.at for figure in beat.scene.figures} == here
        assert all(leg.who == (0,) for leg in beat.legs)
    assert any(beat.legs for beat in film.beats)
