"""Reserved ground, once the timetable has shown how much of it is needed."""

from msgspec.structs import replace

from crawl.level.model import Level, Shift


def without_unused_ground(level: Level) -> Level:
    """Drop what never appears, and number the rooms that grow in the order that they do."""
    first = [room.id for room in level.rooms if not room.later]
    grown = [shift.room for shift in level.shifts if shift.kind == "grow" and shift.room]
    number = {old: new for new, old in enumerate(first + grown, 1)}
    used = {passage for shift in level.shifts + level.cycle for passage in shift.passages}
    rooms = {room.id: room for room in level.rooms}

    def renumbered(shift: Shift) -> Shift:
        return replace(shift, room=number.get(shift.room or 0), refuge=number.get(shift.refuge or 0))

    return replace(
        level,
        rooms=tuple(replace(rooms[old], id=new) for old, new in number.items()),
        passages=tuple(
            replace(way, a=number[way.a], b=number[way.b])
            for way in level.passages
            if not way.later or way.id in used
        ),
        shifts=tuple(map(renumbered, level.shifts)),
    )
