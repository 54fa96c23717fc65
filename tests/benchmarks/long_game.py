"""Play one very long game, to see that a late command or undo is as quick as an early one.

python -m tests.benchmarks.long_game FOLDER

It leaves the log there as it stood at 10,000 and at 100,000 events.
"""

import shutil
import sys
import time
from contextlib import redirect_stdout, suppress
from io import StringIO
from itertools import cycle
from pathlib import Path
from statistics import median

import crawl
from crawl.cli.table import TextTable
from crawl.errors import RefusedError
from tests.benchmarks.speed import report

SLOWER_AT_MOST = 1.5  # for the noise in a median of a millisecond


def pace(game):
    """The median CPU time of a command and of its undo, with all that the GM is then shown."""
    table, times = TextTable(game), {"search": [], "undo": []}
    with redirect_stdout(StringIO()):
        for line in [*times] * 100:
            started = time.process_time()
            table.sit([line])
            times[line].append(time.process_time() - started)
    return {line: median(each) for line, each in times.items()}


def main(folder):
    log, events, paces = Path(folder) / "long.jsonl", 0, []
    level = crawl.make_level("long-game", danger=0, shifts="slow", limit=10_000 * 3600)
    with crawl.start_game(level, log, players=4) as game:
        rooms = cycle(room.id for room in level.rooms)
        for goal in (10_000, 100_000):
            while events < goal:
                for line in (f"place party in {next(rooms)}", "heal party 99", "test athletics", "search"):
                    with suppress(RefusedError):  # that room may have fallen
                        events += len(game.play(line).events)
            shutil.copy(log, log.with_stem(str(goal)))
            paces.append(pace(game))
    early, late = paces
    met = [
        report(
            f"`{line}` after 100,000 events against 10,000",
            f"{late[line] * 1000:6.2f} ms {late[line] / early[line]:5.1f} times as long",
            late[line] / early[line] <= SLOWER_AT_MOST,
        )
        for line in early
    ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
