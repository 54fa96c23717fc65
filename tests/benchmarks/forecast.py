"""Time a forecast of default Dungeon Quests, then audit bot games of every mode.

python -m tests.benchmarks.forecast [QUESTS] [GAMES_A_MODE]

The aim is 1,000 quests in 60 seconds on two cores, which is 120 ms of one core for each.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from crawl.bots.trials import Trials
from crawl.content.tables import our_tables
from crawl.errors import SplinterError
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.modes import MODES
from tests.bots.audit import audited, verifies

AIM_MS = 120
LEVELS = 4  # that the timed quests are shared among


def is_quick(quests):
    trials = [Trials(generate_level(Recipe(seed=f"forecast-{n}")), {}, Options()) for n in range(LEVELS)]
    started, before = time.perf_counter(), sum(os.times()[:4])
    played = sum(1 for each in trials for _ in each.tallies(quests // LEVELS, workers=2))
    each = (sum(os.times()[:4]) - before) / played * 1000
    print(
        f"{played} quests on two workers: {time.perf_counter() - started:.1f} s, {each:.0f} ms of CPU each"
    )
    return each <= AIM_MS


def fault_in(mode, number):
    """Each game has a level of its own, and every other one has rivals who walk."""
    level = generate_level(Recipe(seed=f"audit-{number}", mode=mode))
    try:
        game = audited(Game.start(level, our_tables(), Options(bots=number % 2 == 0)))
        with TemporaryDirectory() as folder:
            assert verifies(game, Path(folder) / "game.jsonl")
    except (SplinterError, AssertionError) as error:
        return f"{mode} {number}: {error}"
    return None


def are_sound(games):
    sound = True
    with ProcessPoolExecutor() as pool:
        for mode in MODES:
            faults = list(filter(None, pool.map(partial(fault_in, mode), range(games), chunksize=5)))
            print(f"{mode}: {games} games, {len(faults)} with a fault", *faults, sep="\n  ", flush=True)
            sound &= not faults
    return sound


def main(quests="1000", games="200"):
    return not all([not int(quests) or is_quick(int(quests)), are_sound(int(games))])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
