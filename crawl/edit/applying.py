"""One edit, from a level to a sound level, with no file in sight."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from crawl.content.tables import load_tables
from crawl.edit import doors, edits, rooms
from crawl.edit.bench import Bench, Issued, between
from crawl.edit.endless import as_endless, way_on_faults
from crawl.edit.mending import Mender
from crawl.english import listed
from crawl.errors import RefusedError, SplinterError
from crawl.gametime import clock
from crawl.generate.depths import as_plain_level
from crawl.level.model import Level
from crawl.level.moment import shifts_between
from crawl.level.soundness import level_faults

_MAKERS: dict[type, Callable[[Bench, Any], str]] = {
    edits.Reroll: rooms.reroll,
    edits.Clear: rooms.clear,
    edits.Rewrite: rooms.rewrite,
    edits.Retitle: rooms.retitle,
    edits.MovePort: rooms.move_port,
    edits.AddDoor: doors.add_door,
    edits.ChangeDoor: doors.change_door,
    edits.RemoveDoor: doors.remove_door,
    edits.CancelShift: doors.cancel_shift,
}
_ATTEMPTS = 6  # where the dice place furniture or a key, and may place it badly
_FAULTS_TOLD = 2


class Applied(NamedTuple):
    level: Level
    summary: str
    notes: tuple[str, ...]  # what else had to change
    issued: Issued


def apply_edit(level: Level, edit: edits.Edit, issued: Issued) -> Applied:
    """Raises RefusedError if the level would be unsound, and SplinterError if the edit makes no sense."""
    tables = load_tables(own=level.tables)
    whole, level = level, as_plain_level(level) if level.storeys else level
    for attempt in range(_ATTEMPTS if _is_chancy(edit) else 1):
        bench = Bench(level, tables, issued, attempt)
        summary = _MAKERS[type(edit)](bench, edit)
        faults = _faults(bench.level) if _ground(bench.level) != _ground(level) else []
        if not faults:
            Mender(bench, level).mend()
            if bench.level == level:
                raise SplinterError("That is how it is already, so nothing has changed.")
            edited = as_endless(bench, whole) if whole.storeys else bench.level
            return Applied(edited, summary, tuple(bench.notes), replace(bench.issued, edits=issued.edits + 1))
    if already := _faults(level):
        raise RefusedError(f"The level is unsound even without that edit. {_explained(already, level)}")
    raise RefusedError(
        f"That would make the level unsound, so nothing has changed. {_explained(faults, bench.level)}"
    )


def _is_chancy(edit: edits.Edit) -> bool:
    if isinstance(edit, edits.ChangeDoor):
        return edit.kind == "locked" and edit.key_room is None
    return isinstance(edit, edits.Reroll | edits.AddDoor)


def _ground(level: Level) -> object:
    """All that an edit can change and that soundness depends on."""
    return level.passages, level.shifts, level.cycle, [(room.props, room.marks) for room in level.rooms]


def _faults(level: Level) -> list[str]:
    return level_faults(level, level.horizon + level.period) or way_on_faults(level)


def _explained(faults: list[str], level: Level) -> str:
    """In the GM's terms: a map numbers its rooms and shifts, but not its passages."""
    ways = {str(way.id): way for way in level.passages}
    when = re.match(r"At ([\d:]+): ", faults[0])
    told = " ".join(fault.removeprefix(when[0] if when else "") for fault in faults[:_FAULTS_TOLD])
    told = re.sub(
        r"(?i)\b(p)assage (\d+)", lambda it: f"{'tT'[it[1] == 'P']}he way {between(ways[it[2]])}", told
    )
    if not when:
        return told
    shifts = shifts_between(level, 0, level.horizon + level.period)
    due = [shift for shift in shifts if clock(shift.time) == when[1]]
    closing = [shift for shift in due if shift.kind in ("seal", "collapse", "wall") or shift.becomes] or due
    causes = (
        f"shift {shift.id} "
        + (
            f"({shift.kind}, room {shift.room})"
            if shift.room
            else f"({shift.kind}, {between(ways[str(shift.passages[0])])})"
        )
        for shift in closing
    )
    return f"At {when[1]}, after {listed(causes)}: {told} If the shift is cancelled first, it may be allowed."
