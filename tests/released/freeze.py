"""Make one file of each stored format, in a folder named for this release.

python -m tests.released.freeze

A folder that has been released is never made again, nor edited.
"""

import json
import shutil
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from crawl.rules.guests import SYSTEMS
from crawl.web.links import Links, Seat
from tests.released.promises import promises, splinter_says

RECIPE = """format = 1
pitch = "Small, and as old as this release."
seed = "Zoë's cellar"
mode = "dungeon-quest"
rooms = 8
floors = 2
tech = [1, 2]
danger = 1
players = 4
limit = "3h"
shifts = "violent"
"""
LOOT = "Jade idol, 2d6 x 100 GP, 2 stone\n1d4 café spoons\n"
HOUSE_RULES = '[rules.clock]\nsearch = "5m"\n'
# Each command, and what is typed into it.
STEPS = {
    "tables import treasure=loot.txt house.toml -o tables.toml": "",
    "generate --recipe recipe.toml --tables tables.toml -o level --only level,gm --paper a4 --dpi 30": "",
    "edit level reroll 3": "",
    "edit level rewrite 2 --note 'Mind the step.'": "",
    "edit level retitle The Cellar": "",
    "edit level undo": "",
    "character new --seed released --name Ann -o ann.toml": "",
    **{f"character new --seed released --system {key} -o {key}.toml": "" for key in SYSTEMS},
    "roll --system fusion deck deal Ann Bob --seed released": "",
    "campaign new league --seed released --title Frozen --sheet ann.toml --party Bob": "",
    "run level --log quest.jsonl --sheet ann.toml --party Bob": (
        "search rolled 2\nundo\nredo\ngo 2\nundo\nnote Ann hums.\nclock limit 4h\n"
    ),
    "run --log quest.jsonl --auto": "",
    "campaign add league quest.jsonl": "",
    "campaign rule league Bob --fame 5 --give 'a signed poster'": "",
    "run level --log paused.jsonl --sheet pulp.toml --party Bob --dice table": "as Bob test might\n",
    "generate released --mode adventures --rooms 6 --danger 1 -o endless --only level": "",
    "run endless --log endless.jsonl --party Ann,Bob": "".join(f"place party in {n}\n" for n in range(2, 7)),
    "run --log endless.jsonl --auto --for 1h": "",
}
# What these print depends on the files alone, never on the rules or the generator of the day.
READINGS = [
    "show level --at 2h --json",
    "edit level list --json",
    "campaign show league --json",
    *(f"replay {name}.jsonl --json" for name in ("quest", "paused", "endless")),
]


def freeze(home):
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in (("recipe.toml", RECIPE), ("loot.txt", LOOT), ("house.toml", HOUSE_RULES)):
            Path(name).write_text(text, "utf-8")
        for line, typed in STEPS.items():
            splinter_says(line, typed)
        Links(Path()).token(Seat("quest.jsonl", "party"))
        shutil.copytree(folder, home, ignore=shutil.ignore_patterns("*.lock", "*.png", "*.txt", "house.toml"))
        readings = (f"{json.dumps(line)}: {splinter_says(line).strip()}" for line in READINGS)
        (home / "readings.json").write_text("{\n" + ",\n".join(readings) + "\n}\n", "utf-8")
        (home / "promises.txt").write_text("\n".join(sorted(promises())) + "\n", "utf-8")


if __name__ == "__main__":
    freeze(Path(__file__).parent / version("splinter-crawl"))
