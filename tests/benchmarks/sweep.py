"""Make levels of many sizes and modes, check every tick, and print their figures.

python -m tests.benchmarks.sweep [SEEDS]
"""

import sys
import time
from collections import Counter
from statistics import mean, median

from crawl.content.tables import our_tables
from crawl.dice.streams import Dice
from crawl.gametime import HOUR
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.level.moment import Moment, shifts_between
from crawl.level.soundness import faults, level_faults
from crawl.rules.modes import Modes
from tests.generate.figures import figures

MODES = our_tables().rules(Modes).mode
SIZES = ((6, 1), (6, 3), (9, 1), (12, 2), (16, 1), (20, 5), (30, 1), (30, 3), (45, 2), (60, 1))
LARGE = ((50, 50), (150, 1), (200, 8), (400, 1))


def recipe_for(number):
    """One in four is a default level, and one in fifty a large one."""
    seed = f"sweep-{number}"
    if number % 4 == 0:
        return Recipe(seed=seed)
    dice = Dice(seed, "sweep")
    rooms, floors = dice.pick(LARGE if number % 50 == 1 else SIZES)
    mode = dice.pick(list(MODES))
    teams = MODES[mode].team_range
    return Recipe(
        seed=seed,
        mode=mode,
        teams=teams and dice.between(*teams),
        rooms=rooms,
        floors=floors,
        tech=dice.pick(((), (), (), (0,), (5,), (1, 3), (2, 4))),
        danger=dice.between(1 if MODES[mode].has_quests else 0, 5),
        shifts=dice.pick((None, None, "slow", "restless", "violent")),
    )


def unsound(level):
    """Besides the usual check, every single shift is followed by a full check of the connections."""
    found = level_faults(level, 8 * HOUR)
    moment = Moment(level)
    for shift in shifts_between(level, 0, 8 * HOUR):
        moment.apply(moment.changes(shift))
        found += faults(moment)
    return found


def sweep(seeds):
    defaults, seconds, vetoes, modes, failures = [], [], [], Counter(), 0
    for recipe in map(recipe_for, range(seeds)):
        started = time.process_time()
        level = generate_level(recipe, vetoes=vetoes)
        if recipe == Recipe(seed=recipe.seed):
            seconds.append(time.process_time() - started)
            defaults.append(figures(level))
        modes[recipe.mode] += 1
        if found := unsound(level):
            failures += 1
            print(f"UNSOUND {recipe}: {found[0]}")
    print(f"{seeds} levels, {failures} unsound: {dict(modes)}")
    print(f"Attempts thrown away: {dict(Counter(vetoes))}")
    print(f"{len(defaults)} default levels, a median of {median(seconds) * 1000:.0f} ms each")
    print(f"{'':28}{'least':>10}{'mean':>10}{'most':>10}")
    for name in defaults[0]:
        values = [found[name] for found in defaults]
        print(f"{name:28}{min(values):10.2f}{mean(values):10.2f}{max(values):10.2f}")
    return failures


if __name__ == "__main__":
    sys.exit(bool(sweep(int(sys.argv[1]) if sys.argv[1:] else 2000)))
