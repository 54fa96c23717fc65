"""How much of a GM's twentieth level they have met before: `python -m tests.benchmarks.surprise [RUNS]`."""

import re
import sys
from collections import Counter, defaultdict

from crawl.content.tables import our_tables
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe

LEVELS = 20


def wordings(level):
    """By kind. Names and numbers are blanked, so that an old line about a new room is still an old line."""
    rooms = [room for room in level.rooms if not room.later]
    names = [room.name for room in rooms] + [zone.name.removeprefix("The ") for zone in level.zones]
    names += [item.name for room in rooms for item in room.items] + [room.cache for room in rooms]
    names += [
        name for sets in level.theme_doors.values() for doors in sets for name in (doors.locked, doors.secret)
    ]
    blanks = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))

    def blanked(text):
        return re.sub(rf"{blanks}|north|south|east|west|[\d:,]+", "", text)

    return {
        "rooms": [room.source for room in rooms],
        "creatures": [creature.source for room in rooms for creature in room.creatures],
        "set pieces": [room.set_piece.source for room in rooms if room.set_piece],
        "titles": [level.title],
        "hooks": [level.hook[:40]],
        "histories": [blanked(level.history)],
        "sects' aims": [blanked(sect.aim) for sect in level.sects],
        "feuds": list(level.feuds),
        "clue wordings": [blanked(room.clue.text.split('"')[1]) for room in rooms if room.clue],
    }


def main(runs):
    """Any level of a run may stand as its last, since they are made independently."""
    met, total = Counter(), Counter()
    for run in range(runs):
        levels = [wordings(generate_level(Recipe(seed=f"{run}-{n}"), our_tables())) for n in range(LEVELS)]
        holders = defaultdict(set)
        for number, level in enumerate(levels):
            for kind, things in level.items():
                for thing in things:
                    holders[kind, thing].add(number)
        for level in levels:
            for kind, things in level.items():
                total[kind] += len(things)
                met[kind] += sum(len(holders[kind, thing]) > 1 for thing in things)
    for kind in total:
        print(
            f"{kind:15} {met[kind] / total[kind]:4.0%} of {total[kind]:,} were met in the other {LEVELS - 1}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
