"""A readable account of a few levels. To accept a change to them: python -m tests.generate.catalogue"""

import hashlib
from pathlib import Path

from crawl.gametime import clock
from crawl.generate.passes import generate_level
from crawl.generate.recipes import ready_made
from crawl.level.file import encode_level
from crawl.level.model import Recipe

CATALOGUE = Path(__file__).with_name("catalogue.txt")
IN_FULL = (
    Recipe(seed="amber-goose"),
    Recipe(seed="über/Maß 7", mode="escape", rooms=12, floors=2, danger=4),
    Recipe(seed="42", mode="deathmatch", rooms=8, players=3, tech=(2, 4)),
)


def fingerprint(level):
    return hashlib.sha256(encode_level(level)).hexdigest()[:16]


def described(level):
    yield f"\n{level.recipe.seed}: {level.title} ({level.mode}, {fingerprint(level)})"
    for zone in level.zones:
        yield f"  zone {zone.id}: {zone.name}, tech {zone.tech}, {zone.rate}"
    for room in level.rooms:
        marks = [word for word in ("later", "spawn", "port") if getattr(room, word)]
        things = [thing.name for thing in (*room.creatures, room.trap, *room.items) if thing]
        ways = [f"{way.b} {way.kind}" for way in level.passages if way.a == room.id and not way.later]
        heading = ", ".join([room.name, room.size, *marks])
        yield f"  {room.id} {heading} [{', '.join(ways)}] {'; '.join(things)}".rstrip()
    for shift in level.shifts:
        if shift.time <= level.limit:
            yield f"  {clock(shift.time)} {shift.kind} {shift.room or f'passage {shift.passages[0]}'}"


def catalogue():
    lines = ["The ready-made seeds"]
    for name, written in ready_made().items():
        level = generate_level(written.recipe(name))
        lines.append(f"  {name}: {level.title} ({fingerprint(level)})")
    lines += [line for recipe in IN_FULL for line in described(generate_level(recipe))]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    CATALOGUE.write_bytes(catalogue().encode())
