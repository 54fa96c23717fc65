from msgspec.structs import replace

from crawl.content.things import Item, Weapon
from crawl.gametime import HOUR
from crawl.play.events.endless import Dissociating, FightPicked, Sighted
from tests.endless.deep import SAGE, always_meeting, row
from tests.play.table import PIT, RAT, of_type, play, shift, start

CALM = always_meeting("indifferent")
RIFLE = Item(1, "rifle", "weapon", weapon=Weapon("2d6"))


def points(game):
    return [player["points"] for player in game.summary()["players"]]


def test_each_kind_of_sight_scores_once():
    rooms = {
        2: {"creatures": (RAT,), "items": (replace(RIFLE, id=2, name="club"),)},
        3: {"creatures": (RAT, SAGE), "tech": 3, "items": (RIFLE,)},
        4: {"trap": replace(PIT, damage="1"), "trap_at": (19, 1)},
    }
    doors = [shift(n, n * 600, "door", passages=(4,), becomes=kind) for n, kind in ((1, "open"), (2, "door"))]
    on = row(rooms=rooms, shifts=tuple(doors))
    game = start(replace(on, doors={1: on.doors[1], 3: on.doors[1]}), "Ann", "Bob", rules=CALM)
    play(game, "go 2", "go 3", "go 2", "go 3", "go 4", "wait 30m")
    assert [(e.sight, e.name, e.points) for e in of_type(game.history.events(), Sighted)] == [
        ("zone", "Halls", 10),
        ("creature", "rats", 5),
        ("people", "sages", 8),
        ("device", "rifle", 3),
        ("device", "pit", 3),
        ("shift", "Medieval door changing", 4),
    ]
    assert points(game) == [33, 33]


def test_competing_pcs_score_apart():
    game = start(row(rooms={2: {"creatures": (RAT,)}}), "Ann", "Bob", rules=CALM, compete=True)
    play(game, "as Ann go 2")
    assert points(game) == [15, 10]


def test_starting_a_fight_costs_once_and_answering_one_costs_nothing():
    for mood, cost in (("indifferent", 15), ("hostile", 0)):
        game = start(row(rooms={2: {"creatures": (replace(RAT, count=2),)}}), rules=always_meeting(mood))
        play(game, "go 2", "fight auto")
        assert points(game) == [15 - cost]


def test_robbing_guards_is_starting_a_fight():
    game = start(row(rooms={2: {"creatures": (RAT,), "items": (RIFLE,)}}), rules=always_meeting("guarding"))
    assert len(of_type(play(game, "go 2", "take rifle"), FightPicked)) == 1


def test_each_warning_breaks_a_wait_and_then_the_rig_kills():
    game = start(row(), limit=30 * HOUR)
    play(game, "go 2")
    left = []
    while not game.over:
        left += [event.left // HOUR for event in of_type(play(game, "wait 99h"), Dissociating)]
        assert game.over or game.state.time == (30 - left[-1]) * HOUR
    assert left == [24, 8, 3]
    assert "Dissociation" in game.state.players[0].death.how
    assert game.state.time == 30 * HOUR


def test_a_limit_brought_forward_gives_only_the_worst_warning():
    game = start(row())
    warnings = of_type(play(game, "clock +60h", "clock limit 64h"), Dissociating)
    assert [(event.left, "said twice" in event.text) for event in warnings] == [(4 * HOUR, True)]


def test_one_can_port_out_with_their_score_while_the_rest_go_on():
    game = start(row(rooms={2: {"creatures": (RAT,)}}), "Ann", "Bob", rivals=1, rules=CALM)
    play(game, "as Ann port", "go 2")
    assert (points(game), game.over) == ([10, 15, 0], False)
    play(game, "go port", "port")
    assert game.over
    assert [player.status for player in game.state.players] == ["out"] * 3
