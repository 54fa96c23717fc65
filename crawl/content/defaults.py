"""Completing an entry of the GM's that leaves out some of its numbers."""

from typing import Annotated, Any

import msgspec

from crawl.content.things import Record

Fields = dict[str, Any]

_NEEDED = {
    "treasure": {"gp"},
    "creature": {"lp", "statistics", "attacks"},
    "trap": {"difficulty", "damage"},
}


class Defaults(Record, frozen=True):
    always: Fields
    by_danger: Annotated[tuple[Fields, ...], msgspec.Meta(min_length=1)]


class Hints(msgspec.Struct):
    """What decides the lines that suit an entry, or that a line suits."""

    danger: tuple[int, int] = (0, 5)
    lp: int = 0


def completed(part: str, entry: Fields, defaults: Defaults) -> list[Fields]:
    """The entry itself, or one version of it for each danger. Raises msgspec.ValidationError."""
    entry = defaults.always | entry
    if _NEEDED[part] <= entry.keys():
        return [entry]
    wanted = msgspec.convert(entry, Hints, strict=False)
    lines = [(msgspec.convert(line, Hints, strict=False), line) for line in defaults.by_danger]
    if wanted.lp and "danger" not in entry:
        lines = [min(lines, key=lambda pair: abs(pair[0].lp - wanted.lp))]
    versions = []
    for suits, line in lines:
        low, high = max(suits.danger[0], wanted.danger[0]), min(suits.danger[1], wanted.danger[1])
        if low <= high:
            versions.append(line | entry | {"danger": [low, high]})
    versions = versions or [lines[0][1] | entry]
    return list(map(_armed, versions)) if part == "creature" else versions


def _armed(creature: Fields) -> Fields:
    """A bare `damage` is that of the default attack."""
    if "damage" in creature:
        damage = creature.pop("damage")
        attacks = msgspec.convert(creature.get("attacks", ()), list[Fields])
        creature["attacks"] = [attack | {"damage": damage} for attack in attacks]
    return creature
