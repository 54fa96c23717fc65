"""What one side's bots do, on levels small enough to see why."""

import pytest
from msgspec.structs import replace

from crawl.bots.playing import next_command
from crawl.content.things import Item, Weapon
from crawl.level.model import Port
from crawl.play.events.places import Moved
from tests.bots.watching import HOSTILE, OGRE, bots, played_out, step, steps_until
from tests.level import drawn
from tests.play.table import PIT, RAT, always, arena, gold, level, of_type, play, sheet, shift


def rooms_walked(game, who="Ann"):
    return [event.room for event in of_type(game.history.events(), Moved) if who in event.actors]


def test_they_explore_search_loot_and_go_home():
    game = bots(level({3: {"items": (gold(1, 300),)}, 5: {"items": (gold(2, 50, hidden=True),)}}))
    played_out(game)
    assert rooms_walked(game) == [1, 2, 3, 4, 5, 4, 3, 2, 1]
    assert (game.state.progress.winners, game.state.actors["Ann"].gp) == (("Ann",), 350)


@pytest.mark.parametrize(
    "unseen",
    [
        {"rooms": {4: {"items": (gold(1, 9000),)}}},
        {"rooms": {4: {"creatures": (OGRE,), "trap": PIT}}},
        {"passages": {4: {"kind": "rubble"}}},
        {"shifts": (shift(1, 3 * 3600, "seal", passages=(1,)),)},
        {"length": 9},
    ],
)
def test_what_they_have_not_seen_changes_nothing_that_they_do(unseen):
    def until_room_4(game):
        return steps_until(game, lambda: game.state.actors["Ann"].room == 4)

    assert until_room_4(bots(level(**unseen))) == until_room_4(bots())


def test_a_secret_door_that_they_cannot_find_is_a_wall_to_them():
    beyond = level({3: {"items": (gold(1, 9000),)}}, {2: {"kind": "secret"}})
    blind = {"hazards": {"secret_door_difficulty": 5}}
    dim = sheet("Ann", rolled=replace(sheet("Ann").avatar.rolled, omniscience=1))
    assert played_out(bots(beyond, dim, rules=blind)) == played_out(bots(level(length=2), dim, rules=blind))


def test_they_drop_what_is_worth_least_for_its_weight_to_take_something_better():
    game = bots()
    most = max(
        game.bodies.profile(game.state.actors["Ann"], shape).capacity for shape in ("man", "middle", "beast")
    )
    anvil, crown, boulder = gold(1, 100, most - 1), gold(2, 900, most - 2), gold(3, 800, most)
    game = bots(
        level({2: {"items": (anvil, gold(4, 60, 0.5))}, 3: {"items": (crown,)}, 4: {"items": (boulder,)}})
    )
    played_out(game)
    assert sorted(item.gp for item in game.state.actors["Ann"].items) == [60, 900]
    assert [game.state.in_sight(room) for room in (3, 4)] == [[anvil], [boulder]]


def test_the_unarmed_take_up_a_weapon():
    axe = Item(1, "axe", "weapon", stone=1, weapon=Weapon(use="melee", damage="3d6"))
    game = bots(level({2: {"items": (axe,)}}))
    assert "as Ann take #1" in played_out(game)


def test_they_shift_to_a_shape_that_sees_in_the_dark_before_searching_there():
    lines = played_out(bots(level({2: {"lights": ()}}, length=2)))
    assert lines[1:3] == ["as Ann shape beast", "search"]
    assert not any("shape" in line for line in played_out(bots(level(length=2))))


def test_a_healer_uses_a_harmonic_before_first_aid():
    game = bots(None, "Ann", sheet("Doc", "tzaetzi", harmonics={"healers-craft": 3}))
    play(game, "hurt Ann 20")
    lines = steps_until(game, lambda: game.state.actors["Ann"].lp > 8)
    assert lines[-1] == "as Doc use Healer's Craft on Ann"
    assert game.state.actors["Doc"].tp < game.state.actors["Doc"].tp_max


def test_the_badly_hurt_have_first_aid_and_rest_before_going_on():
    game = bots(temperament="careful", rules={"hazards": {"first_aid_lp": "1"}})
    play(game, "hurt Ann 24")
    lines = steps_until(game, lambda: game.state.actors["Ann"].room == 2)
    assert lines.index("aid Ann") < lines.index("rest")
    assert game.state.actors["Ann"].lp >= 0.55 * game.state.actors["Ann"].lp_max


def test_they_fight_what_they_can_beat_and_flee_what_they_cannot():
    lairs = level({2: {"creatures": (replace(RAT, fearless=True),)}, 3: {"creatures": (OGRE,)}})
    game = bots(lairs, temperament="bloodthirsty", rules=HOSTILE)
    assert "flee 2" in played_out(game)
    assert [game.state.actors[name].status for name in ("rat", "ogre", "Ann")] == ["dead", "inside", "out"]
    assert rooms_walked(game) == [1, 2, 3, 2, 1]


def test_they_do_not_flee_from_one_lair_into_another():
    game = bots(level({2: {"creatures": (OGRE,)}, 3: {"creatures": (OGRE,)}}), rules=HOSTILE)
    steps_until(game, lambda: game.state.actors["Ann"].room == 2)
    steps_until(game, lambda: game.state.actors["Ann"].room == 1)
    play(game, "heal Ann 99", "place Ann in 3")
    assert steps_until(game, lambda: game.state.actors["Ann"].room != 3)[-1] == "flee 4"


def test_they_find_another_way_home_when_the_walls_move():
    ways = [drawn.way(*ends) for ends in ((1, 2), (2, 3), (3, 6), (5, 6), (4, 5), (1, 4))]
    game = bots(drawn.level(*ways, shifts=(drawn.shift(600, "seal", passages=(12,)),)))
    play(game, "go 2", "go 3", "wait 20m", "turn back")
    played_out(game)
    assert rooms_walked(game)[3:] == [2, 3, 6, 5, 4, 1]  # they learn of the seal only on seeing it
    assert game.state.progress.winners == ("Ann",)


@pytest.mark.parametrize(("temperament", "least", "most"), [("careful", 49, 61), ("greedy", 0, 11)])
def test_they_watch_the_clock(temperament, least, most):
    game = bots(level(length=30), temperament=temperament, limit=2 * 3600)
    played_out(game)
    assert game.state.progress.winners == ("Ann",)
    assert least <= (2 * 3600 - game.state.time) / 60 <= most


def test_the_careful_go_home_with_enough_and_the_greedy_go_on():
    hoard = level({2: {"items": (gold(1, 2000),)}, 4: {"items": (gold(2, 700),)}})
    games = [bots(hoard, temperament=temperament) for temperament in ("careful", "greedy")]
    for game in games:
        played_out(game)
    assert [game.state.actors["Ann"].gp for game in games] == [2000, 2700]


@pytest.mark.parametrize(("temperament", "fate"), [("careful", "inside"), ("bloodthirsty", "dead")])
def test_only_the_bloodthirsty_attack_a_harmless_creature(temperament, fate):
    den = level({2: {"creatures": (replace(RAT, fearless=True, temper="wary"),)}}, length=2)
    game = bots(den, temperament=temperament, rules={"hazards": {"reaction": "9"}})
    played_out(game)
    assert game.state.actors["rat"].status == fate


def test_a_party_shares_its_haul_so_that_all_have_seats():
    coins = level({2: {"items": tuple(gold(number, 100, 0.1) for number in range(1, 7))}}, length=2)
    game = bots(coins, "Ann", "Bob", rivals=5, rules=always("nothing"))
    play(game, "go 2", "as Ann take")
    assert any("give" in line for line in played_out(game))
    assert [(pc.status, pc.gp) for pc in game.state.players[:2]] == [("out", 300)] * 2


def test_mates_who_are_parted_find_each_other():
    game = bots(None, "Ann", "Bob")
    play(game, "go 2", "go 3", "place Bob in 1")
    steps_until(game, lambda: len({pc.room for pc in game.state.pcs()}) == 1)
    assert game.state.time < 5 * 60


def test_half_of_a_team_defends_its_flag_while_the_rest_raid():
    bases = {room: {"port": Port((room * 6 - 5, 3), True)} for room in (1, 9)}
    game = bots(arena("capture-the-flag", (1, 9), bases, length=9), *"ABCDEFGH")
    steps_until(game, lambda: game.state.time >= 3 * 60)
    assert [game.state.actors[name].room for name in "ABCD"] == [4, 4, 1, 1]


def test_the_hare_bolts_when_the_hounds_walk_in():
    game = bots(arena("predator-and-prey", (1, 3), limit=24 * 3600, tick=600), "Hound", "Bun", hare="Bun")
    steps_until(game, lambda: game.state.time >= 1800)
    play(game, "as Hound go 2")
    while game.state.actors["Hound"].room != game.state.actors["Bun"].room:
        play(game, f"as Hound go {game.state.actors['Hound'].room + 1}")
    assert [actor.name for actor in game.up_next()] == ["Bun"]
    assert step(game).startswith("go ")


def test_after_an_undo_they_forget_what_was_undone():
    game = bots()
    lines = [step(game) for _ in range(6)]
    game.play("undo 4")
    assert [step(game) for _ in range(4)] == lines[2:]


def test_sides_do_not_all_go_the_same_way():
    fork = drawn.level(drawn.way(1, 2), drawn.way(1, 4))
    games = (bots(fork, seed=seed) for seed in "abcdefgh")
    assert {next_command(game, game.up_next()) for game in games} == {"sneak 2", "sneak 4"}
