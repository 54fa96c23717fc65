import pytest
from msgspec.structs import replace

from crawl.content.tables import our_tables
from crawl.errors import RefusedError, SplinterError
from crawl.level.file import save_level
from crawl.play.casting import Options
from crawl.play.events.base import Tested as Checked
from crawl.play.events.people import Hurt
from crawl.play.game import Game
from crawl.rules.guests import SYSTEMS
from crawl.rules.guests.visitors import as_guest
from tests.guests.asking import character, facts, refusal, run, system
from tests.play.table import PIT, RAT, gold, level, of_type, play, sheet, shift, snapshot

LOCKED = level(passages={1: {"kind": "locked", "difficulty": 3}})


def start(on, *keys, natives=()):
    guests = [
        as_guest(system(key), character(key, name=name))
        for key, name in zip(keys, ("Kit", "Lee"), strict=False)
    ]
    return Game.start(
        on, our_tables(), Options(sheets=natives, guests=guests, players=len(guests) + len(natives))
    )


@pytest.mark.parametrize(
    ("key", "asks", "failing", "passing"),
    [
        ("splintered", "Intelligence, d20 + 2 against 15", "12", "13"),
        ("fusion", "Security, 8 dice against TN 6", "1 1 1 2 3 4 5 7", "1 1 2 2 3 4 5 7"),
        ("splicers", "Tech, d20, at or under 3 (Demanding)", "4", "3"),
        ("pulp", "Burglary, 4dF + 4 against Great (+4)", "-1", "1 0 -1 0"),
    ],
)
def test_a_lock_is_picked_by_their_own_rules_with_real_dice(key, asks, failing, passing):
    game = start(LOCKED, key)
    play(game, "dice table", "unlock 2")
    assert game.history.paused.asks.text == f"Kit: Check to pick the lock. {asks}."
    with pytest.raises(RefusedError, match="cannot come from"):
        game.play("99 99")
    play(game, failing)
    assert not game.state.opened
    before = snapshot(game)
    (check,) = of_type(play(game, "unlock 2", passing), Checked)
    assert (check.passed, check.typed, game.state.opened) == (True, True, {1})
    assert check.working.startswith(asks)
    play(game, "undo")
    assert snapshot(game) == before


def test_a_step_harder_is_a_difficulty_higher():
    game = start(LOCKED, "splintered")
    (check,) = of_type(play(game, "drop lockpicks", "unlock 2"), Checked)
    assert "against 20" in check.working
    assert "Strength, d20 + 4 against 5" in play(game, "test strength 2 easier")[0].working


def test_traps_and_shifts_harm_them_on_their_own_scale():
    closing = (shift(1, 3600, "collapse", room=2, refuge=1, difficulty=3),)
    game = start(level({2: {"trap": PIT}}, shifts=closing), "fusion")
    assert [hurt.damage for hurt in of_type(play(game, "go 2 rolled fail, fail"), Hurt)] == [3]
    assert [hurt.damage for hurt in of_type(play(game, "wait 1h rolled fail, fail"), Hurt)] == [6]


def test_a_guest_is_out_cold_at_nothing_and_dies_of_the_next_wound():
    game = start(level(), "pulp", "splicers")
    play(game, "hurt Kit 99")
    kit = game.state.actors["Kit"]
    assert (kit.inside, kit.able) == (True, False)
    play(game, "rest")
    assert (kit.lp, kit.able) == (4, True)
    play(game, "hurt Kit 4", "hurt Kit 1")
    assert kit.status == "dead"


def test_luck_is_banked_lent_and_drawn_on_only_as_needed():
    game = start(level(), "splintered", "splintered")
    play(game, "as Kit spend 2 for Lee rolled 15")
    assert of_type(play(game, "as Lee test strength 3 rolled 5"), Checked)[0].passed
    assert game.state.actors["Lee"].boost == 9
    with pytest.raises(RefusedError, match="none of their Luck"):
        game.play("as Kit spend")
    play(game, "undo 2")
    assert (game.state.actors["Kit"].spent, game.state.actors["Lee"].boost) == (0, 0)


def test_karma_is_a_die_for_one_check_and_is_never_shared():
    game = start(level(), "fusion", "fusion")
    with pytest.raises(RefusedError, match="cannot share"):
        game.play("as Kit spend 1 for Lee")
    checks = of_type(play(game, "as Kit spend 2 karma", "as Kit test str", "as Kit test str"), Checked)
    assert [len(check.faces) for check in checks] == [6, 4]


def test_in_a_mixed_party_the_likeliest_tries_and_a_guest_can_resist():
    game = start(LOCKED, "pulp", natives=[sheet("Ann")])
    assert of_type(play(game, "unlock 2"), Checked)[0].actor == "Kit"
    play(game, "dice table", "as Ann test deceit against Kit")
    resisting, lying = of_type(play(game, "+3", "fail"), Checked)
    assert (resisting.successes, lying.needed) == (3, 4)


def test_fights_are_settled_at_the_table():
    game = start(
        level({2: {"creatures": (replace(RAT, temper="hostile"),)}}), "splicers", natives=[sheet("Ann")]
    )
    play(game, "go 2")
    for line in ("fight auto", "attack", "as Ann attack rat"):
        with pytest.raises(RefusedError, match="at the table"):
            game.play(line)
    play(game, "kill creatures by Kit")
    assert game.state.actors["rat"].status == "dead"


def test_what_cannot_be_hosted_is_refused():
    with pytest.raises(SplinterError, match="--rivals bots"):
        Game.start(level(), our_tables(), Options(system="pulp", bots=True))
    with pytest.raises(SplinterError, match="Two PCs are called Kit"):
        start(level(), "pulp", natives=[sheet("Kit")])


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_party_plays_a_level_to_its_end_with_a_log_that_verifies(key, sheets):
    rooms = {
        2: {"trap": PIT},
        3: {"creatures": (RAT,)},
        4: {"items": (gold(1, 9000), gold(2, 500, hidden=True))},
    }
    shifts = (shift(1, 900, "seal", passages=(4,)),)
    save_level(
        level(rooms, {3: {"kind": "locked", "difficulty": 1}}, shifts=shifts),
        sheets / "level.json",
        force=False,
    )
    line = f"run . --log game.jsonl --sheet {key}.toml --party Kit,Bob,Cy --system {key}"
    opening = run(line, "look Kit\nas Kit test might 2\nundo\nquit\n").output
    assert f"Kit, a {system(key).title} character" in opening
    assert "no PC in it is of" in refusal(
        f"run --log game.jsonl --system {next(k for k in SYSTEMS if k != key)}"
    )
    assert run(f"{line} --auto").exit_code == 0
    result = facts("replay game.jsonl")
    assert result["over"]
    assert {"Kit", "Bob", "Cy"} & set(result["winners"])
    assert "Check to notice a trap" in run("replay game.jsonl --events").output
    assert "verifies" in run("replay game.jsonl --verify").output
