"""Playing a log's commands again, to show that it says what the dice said."""

from itertools import zip_longest
from typing import NamedTuple

import msgspec

from crawl.errors import SplinterError
from crawl.play.entries import RULES_VERSION, Entry
from crawl.play.events.endless import FloorAdded
from crawl.play.game import Game
from crawl.play.log import Log, damaged


class Verdict(NamedTuple):
    replayed: int
    chain_only: int  # commands made under other rules
    typed_rolls: int


def verify(log: Log) -> Verdict:
    """Raises at the first event that differs or, failing that, the first line whose hash is wrong."""
    path, game = log.path, Game(log.header)
    for entry, line in zip(log.entries, log.lines, strict=True):
        if entry.rules != RULES_VERSION:
            if log.broken is not None and line >= log.broken:
                break
            game.history.add(entry)
            game.entries.append(entry)
        elif difference := _difference(game, entry):
            raise SplinterError(f"{path} fails at line {line}, `{entry.command}`: {difference}")
    if log.broken is not None:
        raise damaged(path, log.broken, "it, or the line before it, is not what was written")
    older = sum(entry.rules != RULES_VERSION for entry in log.entries)
    typed = sum(
        getattr(event, "typed", False) or getattr(getattr(event, "roll", None), "typed", False)
        for event in game.history.events()
    )
    return Verdict(len(log.entries) - older, older, typed)


def _difference(game: Game, logged: Entry) -> str | None:
    # Like the header's level, a later floor is taken as written: a new release may make another.
    game.state.written_floors = {e.floor.floors: e.floor for e in logged.events if isinstance(e, FloorAdded)}
    try:
        if logged.undo:
            again = game.play(logged.command, by=logged.by).entry
        else:
            again = game.attempt(
                logged.command, logged.by, logged.answers, unattended=logged.unattended
            ).entry
    except SplinterError as error:
        return f"played again, it is refused. {error}"
    events = (msgspec.to_builtins(entry.events) for entry in (logged, again))
    for number, (said, given) in enumerate(zip_longest(*events, fillvalue={"type": "nothing"}), 1):
        if said != given:
            fields = (
                ["type"]
                if said["type"] != given["type"]
                else [key for key in said if said[key] != given[key]]
            )
            return (
                f"event {number} ({said['type']}) differs.\n"
                f"  The log has:    {_shown(said, fields)}\n  The rules give: {_shown(given, fields)}"
            )
    if (logged.asks, logged.undo, logged.drew) != (again.asks, again.undo, again.drew):
        return "played again, it has the same events, but asks, undoes or rolls something else."
    return None


def _shown(event: dict[str, object], fields: list[str]) -> str:
    return ", ".join(f"{field} {msgspec.json.encode(event[field]).decode()}" for field in fields)
