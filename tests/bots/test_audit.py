"""A slice of the audit in tests/benchmarks/balance.py."""

import pytest

from crawl.content.tables import our_tables
from crawl.errors import RefusedError
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from tests.bots import audit
from tests.bots.audit import TIMED_MODES, audited, verifies
from tests.bots.watching import bots


@pytest.mark.parametrize("mode", TIMED_MODES)
def test_bots_play_every_mode_to_its_end_and_the_log_verifies(mode, tmp_path):
    level = generate_level(Recipe(seed="audit", mode=mode, rooms=12))
    game = audited(Game.start(level, our_tables(), Options(bots=True)))
    assert {player.status for player in game.state.players} <= {"out", "dead"}
    assert verifies(game, tmp_path / "game.jsonl")


def test_the_audit_catches_a_bot_that_paces_and_one_that_is_refused(monkeypatch):
    monkeypatch.setattr(audit, "next_command", lambda game, group: f"go {3 - group[0].room}")
    with pytest.raises(AssertionError, match="stuck at 0:31"):
        audited(bots())
    monkeypatch.setattr(audit, "next_command", lambda game, group: "go 99")
    with pytest.raises(RefusedError):
        audited(bots())
