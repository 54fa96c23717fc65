"""Where the time of `generate --only level,gm` goes, in milliseconds: the median of fresh processes.

python -m tests.benchmarks.stages [ROOMS WIDTH]

A stage's time leaves out that of any other stage within it.
"""

import json
import subprocess
import sys
import time
from collections import Counter
from importlib import import_module
from statistics import median
from tempfile import TemporaryDirectory

from crawl.garbage import collect_seldom

ROUNDS = 7
IMPORTS = {
    "import networkx": ["networkx"],
    "import the rest": ["crawl.cli.main", "crawl.cli.generate", "renderers.map.pages"],
}
STAGES = {
    "read the tables": "tomli:loads",
    "lay out": "crawl.generate.passes:Attempt.lay_out",
    "shape and zone": "crawl.generate.passes:Attempt.zone",
    "stock": "crawl.generate.passes:Attempt.stock",
    "plan the shifts": "crawl.generate.passes:Attempt.schedule",
    "check soundness": "crawl.generate.passes:level_faults",
    "the rest of the level": "crawl.generate.passes:Attempt.level",
    "draw the rock": "renderers.map.floors:draw_rock",
    "draw the walls": "renderers.map.floors:_draw_walls",
    "draw floors and props": "renderers.map.pages:draw_floor",
    "labels and legend": "renderers.map.pages:draw_page",
    "encode the PNG": "renderers.map.canvas:Canvas.png",
}


def one_process(rooms, width):
    collect_seldom()
    spent = Counter()

    def timed(stage, work):
        def run(*arguments, **options):
            started, others = time.perf_counter(), spent.total()
            try:
                return work(*arguments, **options)
            finally:
                spent[stage] += time.perf_counter() - started - (spent.total() - others)

        return run

    for stage, modules in IMPORTS.items():
        list(map(timed(stage, import_module), modules))
    for stage, place in STAGES.items():
        module, _, path = place.partition(":")
        kind, _, name = path.rpartition(".")
        owner = getattr(import_module(module), kind) if kind else import_module(module)
        setattr(owner, name, timed(stage, getattr(owner, name)))
    with TemporaryDirectory() as folder:
        words = [
            "generate",
            "speed-0",
            "--only",
            "level,gm",
            "--rooms",
            rooms,
            "--width",
            width,
            "-o",
            folder,
        ]
        timed("all else", import_module("crawl.cli.main").splinter)(words, standalone_mode=False)
    print(json.dumps(spent))


def main(rooms="30", width="1200"):
    code = f"from tests.benchmarks.stages import one_process; one_process({rooms!r}, {width!r})"
    command = [sys.executable, "-c", code]
    runs = [json.loads(subprocess.check_output(command).splitlines()[-1]) for _ in range(ROUNDS)]
    for stage in (*IMPORTS, *STAGES, "all else"):
        print(f"{stage:24}{median(run[stage] for run in runs) * 1000:6.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
