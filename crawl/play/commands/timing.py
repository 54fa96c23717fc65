"""The GM's last word on time: the clock, and the timetable of shifts."""

import re

from msgspec.structs import replace

from crawl.errors import RefusedError
from crawl.gametime import HOUR, parse_time
from crawl.gametime import clock as time_of_day
from crawl.limits import MAX_HOURS
from crawl.play import clock
from crawl.play.arrival import discover
from crawl.play.commands.registry import command
from crawl.play.commands.ruling import TOPIC
from crawl.play.events.base import LimitMoved
from crawl.play.events.places import ShiftMoved
from crawl.play.referee import Referee
from crawl.play.shifting import make_shift, why_not


@command(
    "clock +TIME|-TIME|limit TIME",
    "Run the clock on for everyone, give time back by putting off the limit, or set the limit.",
    TOPIC,
    "ruling",
)
def adjust_clock(referee: Referee, words: str) -> None:
    state = referee.state
    parts = re.fullmatch(r"(\+|-|limit|set|to|) *(?:to +)?([0-9].*)", words.lower())
    if not parts or (not parts[1] and ":" not in parts[2]):
        raise RefusedError("Type it like: clock +10m, clock -5m, clock 2:30 or clock limit 6h")
    time = parse_time(parts[2])
    if parts[1] == "limit":
        _move_limit(referee, time)
        return
    change = {"+": time, "-": -time}.get(parts[1], time - state.time)
    if change < 0:
        # What has happened stays happened, so the time is given back at the far end.
        _move_limit(referee, state.setup.limit - change)
    elif state.fights:
        raise RefusedError("The clock cannot be run on in the middle of a fight.")
    else:
        clock.run_until(referee, min(state.time + change, state.setup.limit))


@command(
    "shift force|cancel|delay ID [TIME]",
    "Change the timetable. A shift that would doom someone is skipped.",
    TOPIC,
    "ruling",
)
def shift(referee: Referee, words: str) -> None:
    state = referee.state
    parts = re.fullmatch(r"(force|cancel|delay) +#?([0-9]{1,9})(?: +(?:by +)?(.+))?", words.lower())
    if not parts:
        raise RefusedError(
            "Type it like: shift delay 12 30m. `clock` lists the next shifts; `shape` is for Avatars."
        )
    planned = next((shift for shift in state.level.shifts if shift.id == int(parts[2])), None)
    if not planned:
        raise RefusedError(f"The timetable has no shift {parts[2]}. `clock` lists the next ones.")
    due = state.rescheduled.get(planned.id, planned.time)
    if due is not None and due <= state.time:
        raise RefusedError(f"Shift {planned.id} is past: it was due at {time_of_day(due)}.")
    if parts[1] == "force":
        if reason := why_not(state, planned, unplanned=True):
            raise RefusedError(f"Shift {planned.id} cannot happen now: {reason.rstrip('.')}.")
        referee.emit(ShiftMoved(planned.id, state.time))
        for fallen in make_shift(referee, replace(planned, time=state.time)):
            discover(referee, fallen)
    else:
        delay = parse_time(parts[3]) if parts[3] else state.level.tick
        later = max(due or planned.time, state.time) + max(1, delay)
        referee.emit(ShiftMoved(planned.id, later if parts[1] == "delay" else None))


def _move_limit(referee: Referee, limit: int) -> None:
    earliest = max([referee.state.time, *(one.busy for one in referee.state.walkers() if not one.idle)])
    if not earliest <= limit <= MAX_HOURS * HOUR:
        raise RefusedError(f"The limit must be from {time_of_day(earliest)} to {MAX_HOURS:,} hours.")
    referee.emit(LimitMoved(limit))
