"""Time our commands and a peer's in turn, and print the ratios of the medians. For Linux.

python -m tests.benchmarks.speed PEER_PYTHON [ROUNDS] [quick]

PEER_PYTHON is the Python of a venv that has dungeongen 0.1.14, which needs libegl1 and libgl1. D is the time
of its whole process to make 30 rooms and a 1200 px PNG. `quick` leaves out the tests of growth.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

SPLINTER = [str(Path(sys.executable).with_name("splinter"))]
ROOT = Path(__file__).parents[2]
PEER = """
import sys
from dungeongen.layout import DungeonGenerator, GenerationParams
from dungeongen.webview.adapter import convert_dungeon
plan = DungeonGenerator(GenerationParams(room_count=(30, 30))).generate(seed=int(sys.argv[1]))
convert_dungeon(plan).render_to_png("peer.png", 1200, 1200)
"""
IN_PROCESS = """
import statistics, sys, timeit, crawl
crawl.make_level("warm")
print(statistics.median(
    timeit.timeit(lambda: crawl.make_level(f"speed-{sys.argv[1]}-{n}"), number=1) for n in range(11)
))
"""
# The words after `splinter`, then the targets in D and in MB.
COMMANDS = [
    ("generate {seed} --only level,gm --width 1200", 0.30, 100),
    ("generate {seed} --only level,gm --width 3900 --rooms 300", 0.70, 200),
    ("generate {seed}", 1.0, 300),
    ("--help", 0.05, None),
    ("replay {sample}", 0.15, None),
]
LEVEL_TARGET = 0.015
GROWTH_TARGET = 12


class Cost(NamedTuple):
    seconds: float
    mb: float
    printed: str = ""


def cost(command):
    """Of a whole process, in an empty folder. This one stays small, since a child starts at its size."""
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as child:
            printed = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
    assert status == 0, printed
    return Cost(seconds, usage.ru_maxrss / 1000, printed)


def ours(words, number):
    fill = {"seed": f"speed-{number}", "sample": ROOT / "seeds" / "sample-quest.jsonl"}
    return cost(SPLINTER + [word.format(**fill) for word in words.split()])


def middle(costs):
    return Cost(median(one.seconds for one in costs), median(one.mb for one in costs))


def report(label, figures, met):
    print(f"{label:58}{figures}{'' if met else '  MISSED'}", flush=True)
    return met


def against_the_peer(peer, rounds):
    rows = [
        (
            cost([peer, "-c", PEER, str(number)]),
            float(cost([sys.executable, "-c", IN_PROCESS, str(number)]).printed),
            *(ours(words, number) for words, *_ in COMMANDS),
        )
        for number in range(rounds)
    ]
    peers, levels, *columns = zip(*rows, strict=True)
    d, peer_mb, _ = middle(peers)
    print(f"D is {d:.2f} s, with {peer_mb:.0f} MB. Medians of {rounds} rounds:")
    for (words, most, most_mb), costs in zip(COMMANDS, columns, strict=True):
        seconds, mb, _ = middle(costs)
        figures = f"{seconds:6.2f} s {seconds / d:6.3f} D (target {most}) {mb:5.0f} MB"
        yield report(words, figures, seconds / d <= most and mb <= (most_mb or mb))
    figures = f"{median(levels):6.3f} s {median(levels) / d:6.3f} D (target {LEVEL_TARGET})"
    yield report("a level, in a running process", figures, median(levels) / d <= LEVEL_TARGET)


def growth(label, small, large):
    slower, bigger = large.seconds / small.seconds, large.mb / small.mb
    figures = f"{large.seconds:6.2f} s {slower:6.1f} times as long, {bigger:.1f} times the memory"
    return report(label, figures, max(slower, bigger) <= GROWTH_TARGET)


def tenfold():
    words = "generate {seed} --only level --rooms "
    sizes = (middle([ours(words + rooms, number) for number in range(3)]) for rooms in ("300", "3000"))
    yield growth("3,000 rooms against 300", *sizes)
    with TemporaryDirectory() as folder:
        made = subprocess.run([sys.executable, "-m", "tests.benchmarks.long_game", folder], cwd=ROOT)
        yield not made.returncode
        logs = (Path(folder) / f"{events}.jsonl" for events in (10_000, 100_000))
        replays = (middle([cost([*SPLINTER, "replay", log]) for _ in range(3)]) for log in logs)
        yield growth("replay of 100,000 events against 10,000", *replays)


def main(peer, rounds="7", quick=None):
    return not all([*against_the_peer(peer, int(rounds)), *([] if quick else tenfold())])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
