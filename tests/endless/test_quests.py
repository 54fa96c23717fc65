import pytest

from crawl.errors import RefusedError
from crawl.play.events.endless import FightPicked
from crawl.play.events.people import Reacted
from renderers.table.briefing import recap
from tests.endless.deep import METROPOL, SAGES, on_a_quest, row
from tests.play.table import of_type, play, start

SEEN = 10 + 8 + 8  # the zone, the sages and the guards


def status(game):
    return game.state.sides["party"].quests[1][1]


def standing(game):
    return [game.state.sides["party"].standing.get(sect, 0) for sect in (SAGES, METROPOL)]


def carried(game):
    return [item.name for item in game.state.players[0].items]


@pytest.mark.parametrize(
    ("kind", "short", "deed", "points", "after"),
    [
        ("robbery", "search", "take crown", 20, [2, -1]),
        ("assassination", "hurt guard 1 5", "kill guard 1", 30, [3, -2]),
        ("war", "kill guard 1", "kill guard 2", 40, [4, -3]),
        ("peacekeeping", "wait", "talk rolled pass", 25, [2, 2]),
        ("intrigue", "wait", "plant rolled pass", 25, [2, 0]),
    ],
)
def test_a_quest_is_done_by_its_deed_and_paid_once_by_any_of_the_sect(kind, short, deed, points, after):
    game = on_a_quest(kind)
    play(game, "go 3", short)
    assert status(game) == "taken"
    play(game, deed)
    assert status(game) == "done"
    with pytest.raises(RefusedError, match="Nobody here will speak for the Sages"):
        game.play("report")
    play(game, "go 4", "report")
    assert (status(game), standing(game), game.state.points["Ann"]) == ("paid", after, SEEN + points)
    assert carried(game) == ["buckler"]
    with pytest.raises(RefusedError, match="No quest is done"):
        game.play("report")


def test_a_robbery_is_not_paid_without_the_goods():
    game = on_a_quest("robbery")
    play(game, "go 3", "take crown", "drop crown", "go 2")
    with pytest.raises(RefusedError, match="without the crown"):
        game.play("report 1")


@pytest.mark.parametrize(
    ("kind", "blunder", "after"),
    [
        ("peacekeeping", "kill guard 1", [-1, 0]),
        ("intrigue", "kill guards", [-1, 0]),
        ("intrigue", "plant rolled fail", [-1, -2]),
        ("war", "abandon", [-1, 0]),
    ],
)
def test_failure_costs_standing(kind, blunder, after):
    game = on_a_quest(kind)
    play(game, "go 3", blunder)
    assert (status(game), standing(game)) == ("failed", after)


def test_only_the_fight_that_a_quest_calls_for_is_free():
    game = on_a_quest("war")
    assert of_type(play(game, "fight sage"), FightPicked)
    assert standing(game) == [-2, 0]
    assert not of_type(play(game, "undo", "go 3", "fight guard"), FightPicked)
    assert standing(game) == [0, 0]


def test_standing_is_added_to_the_reaction_roll():
    game = on_a_quest("war", rules={"hazards": {"moods": [{"up_to": 99, "mood": "indifferent"}]}})
    roll = of_type(play(game, "favour metropol +3", "go 3"), Reacted)[0].roll
    assert roll.total == sum(roll.faces) + 3


@pytest.mark.parametrize(("change", "mood"), [("+3", "guarding"), ("+4", "friendly"), ("-4", "hostile")])
def test_allies_and_enemies_are_known_on_sight(change, mood):
    game = on_a_quest("war", "guarding")
    play(game, "go 3", "go 2", f"favour metropol {change}", "go 3")
    assert {game.state.actors[name].mood for name in ("guard 1", "guard 2")} == {mood}


def test_enemies_are_offered_nothing():
    game = on_a_quest("war")
    play(game, "undo all", "favour sages -9", "go 2", "talk rolled pass")
    assert standing(game) == [-6, 0]
    assert game.state.actors["sage"].mood != "hostile"
    assert game.state.sides["party"].quests == {}


def test_a_recap_tells_where_a_long_game_stands():
    game = on_a_quest("war")
    play(game, "note Ann owes a favour", "favour metropol -1", *["go 1", "go 2"] * 8)
    told = "\n".join(line.text for line in recap(game))
    for fact in ("floor 1", "port is in room 1", "1 people", "Metropol -1", "Quest 1, under way", "Ann owes"):
        assert fact in told


def test_free_mode_has_no_quests():
    with pytest.raises(RefusedError, match="belong to Adventures Unlimited"):
        start(row()).play("accept")
