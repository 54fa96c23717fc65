"""Playing a game by bots with no allowance made for a refused command or a stuck bot."""

from crawl.bots.playing import next_command
from crawl.gametime import MINUTE, clock
from crawl.play.entries import BOT, RIVAL
from crawl.play.events.fighting import FightJoined
from crawl.play.events.places import Carried, Moved
from crawl.play.log import read_log
from crawl.play.verify import verify

TIMED_MODES = (
    "dungeon-quest",
    "escape",
    "deathmatch",
    "deathmatch-timed",
    "team-deathmatch",
    "capture-the-flag",
    "survival",
    "predator-and-prey",
)
STUCK = 30 * MINUTE
MOST_IN_AN_INSTANT = 300
# Time that a bot has chosen to spend in one place. Walking known rooms, failing at a lock, disarming,
# talking and passing a round are not among them.
CHOSEN_WAITS = ("rest", "search", "aid", "dig", "track")


def audited(game):
    """Play to the end. Raises RefusedError at a refused command, and AssertionError at a stuck bot."""
    state, instant = game.state, 0
    stirred = {walker.side: walker.busy for walker in state.walkers()}
    while not state.progress.over:
        group, before = game.up_next(), state.time
        side, line = group[0].side, next_command(game, group)
        last = [entry.command for entry in game.entries[-8:]]
        assert before - stirred[side] <= STUCK, f"{side} is stuck at {clock(before)}, after {last}"
        helpless_or_waiting = all(actor.waiting or not actor.able for actor in group)
        by = RIVAL if all(actor.role == "rival" for actor in group) else BOT
        events = game.play(line, by=by, unattended=True).events
        if helpless_or_waiting or _is_chosen_wait(line) or any(map(_is_a_find, events)):
            stirred[side] = max(stirred[side], state.time, *(actor.busy for actor in group))
        for name in (name for event in events if isinstance(event, FightJoined) for name in event.reactions):
            stirred[state.actors[name].side] = max(state.time, stirred.get(state.actors[name].side, 0))
        instant = instant + 1 if state.time == before else 0
        assert instant < MOST_IN_AN_INSTANT, f"the clock has stopped at {clock(before)}, after {last}"
    assert not state.living()
    return game


def verifies(game, path):
    game.save_to(path)
    return verify(read_log(path)).replayed == len(game.entries)


def _is_chosen_wait(line):
    words = line.split()
    return any(verb in words for verb in CHOSEN_WAITS) or "wait" in words[:-1]


def _is_a_find(event):
    taken = isinstance(event, Carried) and isinstance(event.source, int)
    return taken or (isinstance(event, Moved) and event.first)
