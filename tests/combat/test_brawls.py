import pytest

from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.play.events.fighting import FightJoined
from crawl.play.events.tuning import Tuned
from crawl.play.game import Game
from crawl.play.log import read_log
from crawl.play.verify import verify
from renderers.table.briefing import what_next
from renderers.table.story import story
from tests.combat.brawl import any_command, brawl
from tests.combat.ring import Ring, ann, bob, ogre
from tests.play.table import of_type, play, snapshot


def test_a_fight_among_all_seven_bloodlines_replays_and_verifies(tmp_path):
    game = brawl("seven", mode="deathmatch")
    game.save_to(tmp_path / "seven.jsonl")
    events = play(game, "kill creatures", "fight auto")
    log = read_log(tmp_path / "seven.jsonl")
    assert len({event.actor for event in of_type(events, Tuned)}) >= 4
    assert len(of_type(events, FightJoined)[0].reactions) == 7 > len(game.state.living())
    assert verify(log).replayed == len(game.entries)
    assert snapshot(Game.resume(log)) == snapshot(game)


@pytest.mark.parametrize("seed", range(6))
def test_any_command_is_played_or_refused_whole_and_can_be_undone(seed):
    game, dice = brawl(str(seed), "dungeon-quest" if seed % 3 else "deathmatch"), Dice(str(seed), "commands")
    for _ in range(70):
        if game.state.progress.over:
            break
        (line, is_legal), before = any_command(game, dice), snapshot(game)
        try:
            outcome = game.play(line, unattended=True)
        except SplinterError as error:
            assert not is_legal, f"{line}: {error}"
            assert snapshot(game) == before, line
            continue
        after = snapshot(game)
        assert all(told.text for _, told in story(game.state, outcome.events))
        assert list(what_next(game))
        assert all(0 <= one.tp <= one.tp_max and one.lp <= one.lp_max for one in game.state.actors.values())
        game.play("undo")
        assert snapshot(game) == before, line
        game.play("redo")
        assert snapshot(game) == after, line


def powers_in_a_go(ring):
    return [event.power for event in ring.do("auto").of(Tuned)]


def test_the_engine_heals_the_badly_hurt_and_keeps_a_blast_off_its_friends():
    ring = Ring(ann("tzaetzi", {"raw-tuning": 4, "healers-craft": 3}), bob())
    assert (powers_in_a_go(ring), ring.ann.tp) == (["Raw Tuning"], 42 - 5)
    ring.until()
    ring.do("hurt Bob 35")
    assert powers_in_a_go(ring) == ["Healer's Craft"]


def test_the_engine_raises_a_storm_only_when_alone_and_takes_the_shape_that_fights_best():
    stormy = ann("aventine", {"storm-crow": 4})
    assert powers_in_a_go(Ring(stormy, foes=[ogre(2)])) == ["Storm Crow"]
    assert powers_in_a_go(Ring(stormy, bob(), foes=[ogre(2)])) == []
    ring = Ring(ann("needlekin", {"arms-like-swords": 3, "skin-like-plate-mail": 3}))
    ring.do("auto")
    assert ring.ann.shape == "beast"
