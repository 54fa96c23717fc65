"""How a bot plays each mode: its habits, the most pressing first."""

from crawl.bots import contests, leaving, roving
from crawl.bots.bot import Bot, Habit
from crawl.bots.looting import lighten, loot, search
from crawl.bots.meeting import face_foes, fight_on, pick_a_fight
from crawl.bots.memory import Memory
from crawl.bots.mending import patch_up, rest
from crawl.bots.outlook import Outlook
from crawl.bots.travelling import bide, explore, explore_nearby, get_clear, regroup, roam
from crawl.play.bodies import Bodies
from crawl.play.modes.base import HARE, HOUNDS

_WARY: tuple[Habit, ...] = (face_foes, lighten, get_clear)
_ARENA: tuple[Habit, ...] = (*_WARY, loot, regroup, patch_up, contests.seek_a_meeting)
_ROVING: tuple[Habit, ...] = (
    roving.make_peace,
    *_WARY,
    regroup,
    patch_up,
    roving.fill_the_ranks,
    roving.call_it_a_day,
    roving.mend_fully,
    roving.poke_about,
    roving.run_errands,
    roving.see_the_floor,
    roam,
)

PLANS: dict[str, tuple[Habit, ...]] = {
    "dungeon-quest": (
        leaving.take_seats,
        *_WARY,
        pick_a_fight,
        loot,
        leaving.watch_the_clock,
        regroup,
        patch_up,
        leaving.go_home,
        rest,
        search,
        explore_nearby,
        leaving.turn_back,
    ),
    "escape": (
        *_WARY,
        leaving.leave,
        pick_a_fight,
        loot,
        regroup,
        patch_up,
        rest,
        search,
        explore_nearby,
        leaving.comb,
        explore,
        roam,
    ),
    "deathmatch": _ARENA,
    "deathmatch-timed": (*_WARY, loot, contests.seek_a_meeting),
    "team-deathmatch": _ARENA,
    "capture-the-flag": (
        *_WARY,
        contests.seize_flags,
        contests.bring_it_home,
        loot,
        patch_up,
        contests.defend,
        contests.raid,
    ),
    "free-mode": _ROVING,
    "adventures": _ROVING,
    "survival": (*_WARY, loot, regroup, patch_up, contests.hole_up),
    HARE: (lighten, contests.bolt, *_WARY, loot, patch_up, rest, contests.hide_and_run),
    HOUNDS: (*_WARY, loot, regroup, patch_up, rest, contests.follow_the_trail),
}


def decide(sees: Outlook, memory: Memory, bodies: Bodies) -> str:
    """The command for those whose turn it is. Nothing here can see the game but through the outlook."""
    memory.notice(sees)
    bot = Bot(sees, memory, bodies, contests.squad_of(sees))
    command = fight_on(bot) or (_first_habit(bot) if bot.able else "wait")
    if len(bot.squad) < len(sees.group) and not command.startswith("as "):
        return f"as {','.join(actor.name for actor in bot.squad)} {command}"
    return command


def _first_habit(bot: Bot) -> str:
    for habit in PLANS.get(bot.sees.mode) or PLANS[bot.squad[0].side]:
        if command := habit(bot):
            return command
    return bide(bot)
