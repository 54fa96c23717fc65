"""Time a forecast of default Dungeon Quests with d100 rivals.

python -m tests.benchmarks.forecast [QUESTS]

The aim is 1,000 quests in 60 seconds on two cores, which is 120 ms of one core for each.
It goes by processor time, the workers' start included, so that a busy machine does not fail it.
"""

import os
import sys
import time

from crawl.bots.trials import Trials
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options

AIM_MS = 120
LEVELS = 4  # that the quests are shared among


def main(quests="1000"):
    trials = [Trials(generate_level(Recipe(seed=f"forecast-{n}")), {}, Options()) for n in range(LEVELS)]
    started, before = time.perf_counter(), sum(os.times()[:4])
    played = sum(1 for each in trials for _ in each.tallies(int(quests) // LEVELS, workers=2))
    each = (sum(os.times()[:4]) - before) / played * 1000
    print(f"{played} quests on two workers: {time.perf_counter() - started:.1f} s, {each:.0f} ms of CPU each")
    return each > AIM_MS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
