"""The game modes. Their numbers are in tables/rules/modes.toml, under the same names."""

from crawl.play.modes.base import Mode
from crawl.play.modes.deathmatch import LastStanding, Timed
from crawl.play.modes.dungeon_quest import DungeonQuest
from crawl.play.modes.escape import Escape
from crawl.play.state import State

MODES: dict[str, Mode] = {
    "dungeon-quest": DungeonQuest(),
    "escape": Escape(),
    "deathmatch": LastStanding(),
    "deathmatch-timed": Timed(),
}


def mode_of(state: State) -> Mode:
    return MODES[state.setup.mode]
