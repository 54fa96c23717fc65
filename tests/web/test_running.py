"""The Run screen's server: one log, however many windows, and buttons that work."""

from concurrent.futures import ThreadPoolExecutor

from crawl import library
from crawl.bots.playing import play_to_the_end
from crawl.content.tables import our_tables
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.log import read_log
from crawl.play.verify import verify
from crawl.web.screen import screen
from crawl.web.tiles import Atlas
from tests.play import table
from tests.web.site import GAME, heard, tiles, told


def commands(site):
    return [entry.command for entry in read_log(site.root / GAME).entries[1:]]


def test_the_same_click_from_many_windows_acts_once(site):
    site.host(table.start())
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda _: site.post("game/play", game=GAME, line="search", revision=1), range(6))
        assert sorted(reply.status for reply in replies) == [200, 409, 409, 409, 409, 409]
    assert commands(site) == ["search"]


def test_a_page_is_stale_even_if_undo_has_put_the_game_back(site):
    site.host(table.start())
    site.play("go 2", "undo")
    assert "moved on" in site.post("game/play", game=GAME, line="go 2", revision=1).error


def test_a_refusal_and_a_look_change_nothing(site):
    site.host(table.start())
    assert "99" in site.post("game/play", game=GAME, line="go 99", revision=1).error
    assert "Hall C" in str(site.post("game/play", game=GAME, line="look 3", revision=1).data["lines"])
    assert commands(site) == []


def test_a_restart_keeps_the_game_its_links_and_an_open_question(site):
    link = site.host(table.start(table.level(passages={2: {"kind": "locked"}})))
    site.play("go 2", "dice table", "force 3")
    gm, before = site.gm, [site.picture(), site.picture(link)]
    assert before[0]["asks"]["dice"] > 0
    site.stop()
    site.start()
    assert site.gm == gm and [site.picture(), site.picture(link)] == before
    site.play("pass", "go 3")
    assert site.picture()["room"]["id"] == 3
    assert verify(read_log(site.root / GAME)).typed_rolls == 1


def test_a_game_moves_between_the_terminal_and_the_browser(site):
    link = site.host(table.start())
    site.play("go 2")
    with site.feed(f"{link}live") as feed:
        heard(feed)
        with library.resume_game(site.root / GAME) as game:
            game.play("go 3")
            assert heard(feed)["room"]["name"] == "Hall C"
            assert "another window" in site.post("game/play", game=GAME, line="go 4", revision=3).error
    site.play("go 4")
    assert commands(site) == ["go 2", "go 3", "go 4"]


def test_a_seat_goes_to_the_highest_scores_and_not_to_a_tie(site):
    level = table.level({1: {"items": (table.gold(1, 100),)}})
    site.host(table.start(level, "Ann", "Bob", "Cy", "Dee", "Eve", "Flo"))
    site.play("as Cy take coin1")
    assert [row["name"] for row in site.picture()["standings"] if row["seat"]] == ["Cy"]


def test_a_rooms_secrets_are_flagged_until_they_are_found(site):
    level = table.level({1: {"items": (table.gold(1, 1200, hidden=True),)}}, {1: {"kind": "secret"}})
    site.host(table.start(level))
    assert site.picture()["room"]["secrets"] == ["Hidden 1,200 GP", "Secret door to 2", "Exit Port"]
    site.play("search rolled pass")
    assert site.picture()["room"]["secrets"] == ["Exit Port"]


def test_a_room_that_half_the_party_enters_is_shown_though_the_turn_passes(site):
    link = site.host(table.start(None, "Ann", "Bob"))
    site.play("as Ann go 2")
    shown = site.picture()
    assert (shown["group"], shown["room"]["id"], shown["arrival"]["room"]["id"]) == (["Bob"], 1, 2)
    assert site.picture(link)["room"]["name"] == "Hall B"
    site.play("search")
    assert site.picture()["arrival"] is None


def test_a_kill_moves_the_ratings_and_says_why(site):
    site.host(table.start(table.level({2: {"creatures": (table.RAT,)}})))
    site.play("go 2")
    [before] = site.picture()["ratings"]["stars"]
    site.play("kill rat by Ann")
    after = site.picture()["ratings"]
    assert after["stars"][0]["points"] > before["points"]
    assert any("rat" in reason["text"] for reason in after["lately"])
    assert site.get("game/ratings", game=GAME).data["stars"][0]["kinds"]["kills"] > 0


def test_a_tile_is_redrawn_only_if_what_is_on_it_changes(site):
    site.host(table.start(table.level(passages={4: {"kind": "locked"}})))
    before = set(tiles(site.picture()))
    site.play("go 2", "go 3", "go 4")
    assert set(tiles(site.picture())) == before
    site.play("open 5")
    assert 0 < len(set(tiles(site.picture())) - before) < len(before)


def test_every_button_is_a_command_that_the_rules_accept():
    game = Game.start(library.make_level("buttons", rooms=10, limit=5400), our_tables(), Options())
    pressed = set()
    for step, _ in enumerate(play_to_the_end(game)):
        if step % 3 or game.over:
            continue
        shown = screen(game, Atlas(""))
        buttons = [*shown["actions"], *(one for way in shown["exits"] for one in way["actions"])]
        for command in [one["command"] for one in buttons + (shown["fight"] or {}).get("offers", [])[:4]]:
            game.play(command)
            game.play("undo")
            pressed.add(command.split()[0])
    assert {"go", "sneak", "search", "wait", "take"} <= pressed


def test_an_endless_game_gains_a_floor_on_both_screens(site):
    level = library.make_level("down", mode="free-mode", rooms=8, danger=0)
    link = site.host(Game.start(level, our_tables(), Options(party=["Ann"], players=1)))
    assert len(site.picture()["floors"]) == 1
    site.play(f"place party in {level.storeys[0].way_on}")
    shown = site.picture()
    assert [floor["floor"] for floor in shown["floors"]] == [1, 2] and "floor 2" in told(shown)
    assert len(site.picture(link)["floors"]) == 1
    site.play("go down")
    floors = site.picture(link)["floors"]
    assert len(floors) == 2 and site.get(f"{link}tile/{floors[1]['tiles'][0][-1]}").status == 200
    site.play("undo 2")
    assert len(site.picture()["floors"]) == 1
