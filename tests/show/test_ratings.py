"""The ratings, against sums done by hand and against what the audience is said to want."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from crawl.content.tables import Tables, our_tables
from crawl.errors import SplinterError
from crawl.level.model import Recipe
from crawl.play.billing import Billing, Goal, Star
from crawl.play.game import Game
from crawl.play.history import History
from crawl.play.log import read_log
from crawl.rules.hazards import HazardRules
from crawl.show import ratings as module
from crawl.show.moments import curve, highlights, latest, peak, report
from crawl.show.ratings import Ratings, ratings_at, ratings_of
from crawl.show.rules import RatingRules, tables_for_tier
from renderers.table.ratings import audience, news
from tests.play.table import PIT, RAT, always, arena, gold, level, play, sheet, shift, start
from tests.replay.games import bots_game

PLAIN = {"ratings": {"mode": {"dungeon-quest": 100}}}
TAME = replace(RAT, lp=30, temper="friendly")


def game_on(on=None, *pcs, rules=None, **options):
    return start(on, *pcs, rules=PLAIN | (rules or {}), **options)


def points(game, name="Ann"):
    return next(rated.points for rated in ratings_of(game).table() if rated.name == name)


def earned(game, *lines, name="Ann"):
    before = points(game, name)
    play(game, *lines)
    return points(game, name) - before


def test_a_short_game_adds_up():
    game = game_on(level({2: {"items": (gold(1, 2000),)}, 3: {"creatures": (TAME,)}}))
    assert points(game) == 0
    assert earned(game, "go 2") == 700 + 20
    assert earned(game, "take") == 30 * 2
    assert earned(game, "commentary good Watch this") == 40 * 2
    assert earned(game, "go 3", "kill rat by Ann") == 20 + 50
    assert earned(game, "hurt Ann 21") == 75 + 120  # of 28 LP, which leaves a quarter
    assert earned(game, "go 2", "go 1", "port") == 250
    (ann,) = report(ratings_of(game))["players"]
    assert (ann["points"], ann["fame"]) == (1375, 13)
    assert list(ann["kinds"].values()) == [740, 75, 50, 120, 60, 0, 80, 250]


def test_an_early_loss_in_a_major_event_outpays_a_rout_in_a_minor_one():
    rooms = {
        n: {"items": (gold(n, 700, 0.1),), "creatures": (replace(TAME, name=f"beast{n}"),)}
        for n in range(2, 31)
    }
    rout = game_on(level(rooms, length=30), rivals=7, rules=always("killed"))
    for number in rooms:
        play(rout, f"go {number}", f"kill beast{number} by Ann", "take")
    play(rout, "go 1", "port")
    loss = game_on(billing=Billing(tier="national"))
    play(loss, "go 2", "kill Ann")
    assert rout.state.progress.winners == ("Ann",) and loss.state.time == 60
    assert points(rout) == 700 + 29 * (20 + 50 + 21) + 250
    assert points(loss) == 10 * (700 + 20 + 150) > 2 * points(rout)


def test_an_underdog_gains_more_by_losing_than_the_favourite_by_winning():
    stars = {"Ann": Star(fame=5), "Bob": Star(fame=100), "Cy": Star(fame=100)}
    game = game_on(None, "Ann", "Bob", "Cy", billing=Billing(stars=stars))
    play(game, "go 2", "kill Ann", "kill Cy", "go 1", "port")
    assert game.state.progress.winners == ("Bob",)
    assert [points(game, name) for name in stars] == [870 + 870 // 4, 720 + 250, 870]


def test_with_no_fame_to_go_by_an_amateur_is_the_underdog():
    ann = sheet("Ann")
    game = game_on(None, replace(ann, player=replace(ann.player, origin="amateur")), "Bob")
    assert {one.name: one.underdog for one in ratings_of(game).table()} == {"Ann": True, "Bob": False}


def test_idling_through_a_world_final_earns_nothing_and_loses_the_audience():
    game = game_on(billing=Billing(tier="world"))
    opening = ratings_of(game).viewers
    assert earned(game, *["rest"] * 7) == 0
    assert ratings_of(game).viewers == pytest.approx(6e9 / 10, rel=0.001) and opening > 3 * 6e9 / 10


def test_waiting_for_the_toxin_is_no_show():
    game = game_on()
    play(game, "go 2")
    assert earned(game, "wait 8h") == 0 and game.state.actors["Ann"].status == "dead"


TRICKS = {
    "pacing": ("go 3", "go 2"),
    "dropping and taking": ("take coin1", "as Ann drop coin1"),
    "handing round": ("as Ann take coin1", "as Ann give coin1 to Bob", "as Bob drop coin1"),
    "bleeding": ("hurt Ann 25", "heal Ann 25"),
    "patching up": ("hurt Bob 1", "as Ann aid Bob rolled 1", "heal Bob 9"),
    "talking": ("as Ann commentary great Line {round}", "as Ann test might", "clock +20m"),
}


@pytest.mark.parametrize("trick", TRICKS)
def test_repeating_a_trick_earns_next_to_nothing(trick):
    game = game_on(level({2: {"items": (gold(1, 3000),)}}, limit=24 * 3600), "Ann", "Bob")
    play(game, "control Ann player", "go 2")
    rounds = [earned(game, *(line.format(round=n) for line in TRICKS[trick])) for n in range(20)]
    assert rounds[0] > 0 and sum(rounds) <= 2.5 * rounds[0] and sum(rounds[10:]) == 0


def test_the_same_catchphrase_in_a_new_room_is_a_repeat():
    game = game_on()
    said = []
    for room, words in enumerate(["Watch this!", "watch this", "Something new"], 2):
        play(game, f"go {room}", "control Ann player")
        said.append(earned(game, f"commentary decent {words}", "test might"))
    assert said == [40, 10, 40]


def test_the_audience_likes_cooperation_best_and_a_free_for_all_least():
    games = [game_on(None, "Ann", "Bob", **how) for how in ({}, {"teams": 2}, {"compete": True})]
    assert [ratings_of(game).popularity for game in games] == [100, 85, 70]


def test_a_fight_won_together_is_cooperation_and_killing_a_friend_earns_nothing():
    foe = replace(TAME, temper="hostile", attacks=(replace(RAT.attacks[0], damage="1"),))
    game = game_on(level({2: {"creatures": (foe,)}}), "Ann", "Bob")
    play(game, "go 2", "mood hostile", "fight", "kill creatures")
    for rated in ratings_of(game).table():
        assert (rated.kinds["cooperation"], rated.kinds["kills"]) == (50, 25)
    assert earned(game, "kill Bob by Ann") == 0


def test_killing_an_enemy_pays():
    game = game_on(arena("deathmatch", (1, 3, 5)), "Ann", "Bob", "Cy")
    assert earned(game, "kill Bob by Ann") == (700 + 200) * 70 // 100


def test_getting_clear_of_a_trap_or_a_wall_is_a_narrow_escape():
    on = level({2: {"trap": PIT}}, shifts=(shift(1, 600, "collapse", room=2, refuge=1, passages=(1, 2)),))
    game = game_on(on)
    for line in ("dice table", "go 2", "clock +10m"):
        game.play(line)
        while paused := game.history.paused:
            game.play("fail" if "notice" in paused.asks.text else "pass")
    texts = [moment.text for moment in latest(ratings_of(game), 9) if moment.deed == "dodge"]
    assert texts == ["Ann got clear of a trap", "Ann got clear of the closing walls"]


def test_rivals_who_go_by_d100_are_rated():
    game = game_on(None, rivals=1, rules=always("killed"))
    play(game, "go 2")
    rival = next(one for one in ratings_of(game).table() if one.name != "Ann")
    assert rival.points == 700 + 35 + 150 * 60 // 100


def test_a_studio_promotes_its_kind_of_deed_and_house_rules_count():
    billing = Billing(stars={"Ann": Star(likes="screen time")})
    game = start(rules={"ratings": PLAIN["ratings"] | {"deed": {"room": {"points": 100}}}}, billing=billing)
    assert earned(game, "go 2") == (700 + 100) * 125 // 100


def test_the_table_hears_of_a_notable_change_and_of_a_goal_once():
    goal = Goal(sponsor="Acme", text="Walk into 2 rooms", deed="room", count=2, fame=5, gift="a hat")
    game = game_on(level({3: {"items": (gold(1, 6000),)}}), billing=Billing(stars={"Ann": Star(goal=goal)}))

    def told(line):
        before = ratings_of(game).reading()
        game.play(line)
        return [line.text for line in news(ratings_of(game), before, game.state)]

    assert told("go 2") == []
    assert told("go 3") == ["Ann has met the goal from Acme: Walk into 2 rooms, for 5 Fame and a hat."]
    (up,) = told("take")
    assert up.startswith("Viewers up") and up.endswith("Ann took a coin1 (6,000 GP).")
    assert told("go 4") == []
    assert told("wait 2h")[0].startswith("Viewers down")


def test_live_ratings_through_undo_and_redo_equal_those_of_the_log(tmp_path):
    played, dice = bots_game("zanzibar-quince", rooms=14, limit=3600), random.Random(1)
    game = Game(played.header)
    for entry in played.entries:
        game.attempt(entry.command, entry.by, entry.answers, unattended=True)
        ratings_of(game)
        if (steps := min(dice.randrange(4), len(game.history.done) - 1)) and not game.over:
            game.play(f"undo {steps}")
            assert report(ratings_of(game)) == report(Ratings(game.header).follow(game.history.done))
            game.play(f"redo {steps}")
    game.save_to(tmp_path / "g.jsonl")
    fresh = ratings_at(History.of(read_log(tmp_path / "g.jsonl")), None)
    assert len(fresh.awards) > 20 and report(ratings_of(game)) == report(fresh)


def test_another_command_after_an_undo_replaces_what_was_earned():
    game = game_on(level({2: {"items": (gold(1, 2000),)}}))
    play(game, "go 2", "take")
    assert points(game) == 780
    play(game, "undo", "go 3")
    assert points(game) == 740


def test_a_late_command_costs_only_its_own_events(monkeypatch):
    game = game_on()
    play(game, *["go 2", "go 1"] * 30)
    ratings_of(game)
    seen, deeds = [], module.deeds
    monkeypatch.setattr(module, "deeds", lambda event, cameras: seen.append(event) or deeds(event, cameras))
    play(game, "undo")
    events = play(game, "go 3")
    ratings_of(game)
    assert seen == events


def test_ratings_at_a_time_are_as_they_were_then():
    game = game_on()
    play(game, "go 2", "wait 30m")
    then = report(ratings_of(game))
    play(game, "wait 10m", "go 3")
    assert report(ratings_at(game.history, 31 * 60)) == then != report(ratings_of(game))


def test_the_curve_keeps_its_peak_and_the_highlights_are_in_order():
    ratings = ratings_of(bots_game("zanzibar-quince", rooms=14, limit=3600))
    assert max(viewers for _, viewers in curve(ratings, 5)) == peak(ratings)[1]
    times = [moment.time for moment in highlights(ratings)]
    assert 1 < len(times) <= 10 and times == sorted(times)


def test_the_players_ratings_are_the_same_whatever_the_rivals_do_unseen():
    def reports(result):
        game = game_on(None, rivals=2, rules=always(result))
        play(game, "go 2", "go 3")
        return [msgspec.json.encode(report(ratings_of(game, sides))) for sides in (["party"], None)]

    (ours, whole), (ours_again, other_whole) = reports("treasure"), reports("nothing")
    assert ours == ours_again and whole != other_whole


def test_a_bigger_event_needs_a_deadlier_level_and_has_harsher_rules():
    rules = our_tables().rules(RatingRules)
    dangers = [rules.tier[name].danger for name in rules.tiers]
    assert dangers == sorted(set(dangers))
    with pytest.raises(SplinterError, match=r"danger 2, and a National Cup needs at least 4.*--danger 4"):
        tables_for_tier(our_tables(), "National", level(recipe=Recipe(seed="s", danger=2)))
    own = Tables({"rules": {"hazards": {"reaction": "2d6+1"}}})
    hazards = tables_for_tier(own, "world final", level(recipe=Recipe(seed="s", danger=5))).rules(HazardRules)
    assert (hazards.crush_damage, hazards.reaction) == ("4d6", "2d6+1")


def test_an_audience_is_read_as_it_would_be_said():
    counts = (412, 817_600, 999_900, 1_384_000, 45_000_000, 5_200_000_000)
    assert [*map(audience, counts)] == [
        "412", "818,000", "1.00 million", "1.38 million", "45.0 million", "5.20 billion",
    ]  # fmt: skip
