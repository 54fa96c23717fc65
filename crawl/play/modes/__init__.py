"""The game modes. Their numbers are in tables/rules/modes.toml, under the same names."""

from crawl.errors import SplinterError
from crawl.play.modes.adventures import Adventures
from crawl.play.modes.base import Mode
from crawl.play.modes.capture_the_flag import CaptureTheFlag
from crawl.play.modes.deathmatch import LastStanding, LastTeam, Timed
from crawl.play.modes.dungeon_quest import DungeonQuest
from crawl.play.modes.escape import Escape
from crawl.play.modes.free_mode import FreeMode
from crawl.play.modes.predator_and_prey import PredatorAndPrey
from crawl.play.modes.survival import Survival
from crawl.play.state import State

MODES: dict[str, Mode] = {
    "dungeon-quest": DungeonQuest(),
    "escape": Escape(),
    "deathmatch": LastStanding(),
    "deathmatch-timed": Timed(),
    "team-deathmatch": LastTeam(),
    "capture-the-flag": CaptureTheFlag(),
    "survival": Survival(),
    "predator-and-prey": PredatorAndPrey(),
    "free-mode": FreeMode(),
    "adventures": Adventures(),
}


def mode_of(state: State) -> Mode:
    if (mode := MODES.get(state.setup.mode)) is None:
        raise SplinterError(f"This game's mode is {state.setup.mode!r}. A newer splinter may know it.")
    return mode
