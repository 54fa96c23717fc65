"""Have bots play each endless mode over several sittings, resuming from the log each time, and verify it.

python -m tests.benchmarks.endless [--hours 100] [--games 4] [--danger N] [--mode MODE]

A game that ends early, because half of the party has died and the rest have gone home, is reported too.
"""

import argparse
import sys
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from crawl.bots.playing import play_to_the_end
from crawl.cli.table import TextTable
from crawl.content.tables import our_tables
from crawl.gametime import HOUR, clock
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.log import read_log
from crawl.play.verify import verify

SITTINGS = 4
SLOWER_AT_MOST = 1.5  # for the noise in a median of a millisecond or two


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def sitting(game, until):
    """The CPU time of each command: the bot's choice, its play, its line in the log and all that is shown."""
    table, outcomes, times = TextTable(game), play_to_the_end(game, until), []
    with redirect_stdout(StringIO()):
        while True:
            started = time.process_time()
            if (outcome := next(outcomes, None)) is None:
                return times
            table.report([outcome])
            times.append(time.process_time() - started)


def long_game(recipe, hours, log):
    """Prints its figures. Gives how much slower the last sitting was than the first, if it lasted."""
    game = Game.start(generate_level(recipe), our_tables(), Options())
    game.save_to(log)
    sittings = []
    for number in range(1, SITTINGS + 1):
        sittings.append(sitting(game, hours * HOUR * number // SITTINGS))
        before = game.summary()
        game, resuming = timed(lambda: Game.resume(read_log(log)))
        assert game.summary() == before, "the resumed game differs"
    verdict, verifying = timed(lambda: verify(read_log(log)))
    early, late = (median(times or [0]) * 1000 for times in (sittings[0], sittings[-1]))
    print(
        f"{recipe.mode:11}{recipe.seed:11}{clock(game.state.time // 60 * 60):>7}{game.state.level.floors:7}"
        f"{verdict.replayed:9}{log.stat().st_size / 1e6:7.1f}{sum(map(sum, sittings)):7.1f}{resuming:8.2f}"
        f"{verifying:8.1f}{early:9.2f}{late:8.2f}{'  ended early' * game.over}",
        flush=True,
    )
    return None if game.over else late / early


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--hours", type=int, default=100)
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--danger", type=int)
    parser.add_argument("--mode")
    asked, met = parser.parse_args(), True
    print("mode       seed         clock floors commands     MB play s resume s verify s early ms late ms")
    with TemporaryDirectory() as folder:
        for mode in [asked.mode] if asked.mode else ["free-mode", "adventures"]:
            recipes = (
                Recipe(seed=f"endless-{n}", mode=mode, danger=asked.danger) for n in range(asked.games)
            )
            ratios = [long_game(each, asked.hours, Path(folder) / f"{mode}-{each.seed}") for each in recipes]
            lasted = [ratio for ratio in ratios if ratio]
            slower = median(lasted or [float("inf")])
            met &= slower <= SLOWER_AT_MOST
            print(
                f"{len(lasted)} of {len(ratios)} lasted. A late command took {slower:.2f} times an early one."
            )
    return not met


if __name__ == "__main__":
    sys.exit(main())
