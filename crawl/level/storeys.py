"""An endless level, which is made a storey at a time. Each storey is first a level by itself."""

from bisect import bisect_left

from msgspec.structs import replace

from crawl.english import counted
from crawl.errors import SplinterError
from crawl.level.model import Level, Shift, Storey
from crawl.level.moment import Moment


def storey_of(level: Level, room: int) -> Storey:
    return level.storeys[bisect_left(level.storeys, room, key=lambda storey: storey.last_room)]


def joined(level: Level, below: Level) -> Level:
    """The level with one more floor, and the stairs down to it."""
    storey = below.storeys[0]
    assert storey.stairs, "only the first storey has no stairs"
    return replace(
        with_shifts(level, below.shifts),
        zones=level.zones + below.zones,
        doors=below.doors | level.doors,
        theme_doors=below.theme_doors | level.theme_doors,
        rooms=level.rooms + below.rooms,
        passages=(*level.passages, storey.stairs, *below.passages),
        horizon=max(level.horizon, below.horizon),
        sects=level.sects + below.sects,
        storeys=(*level.storeys, storey),
    )


def with_shifts(level: Level, shifts: tuple[Shift, ...]) -> Level:
    """The level with these in its timetable. They come late in it, so the rest needs no sorting."""
    if not shifts:
        return level
    cut = bisect_left(level.shifts, shifts[0].time, key=lambda shift: shift.time)
    later = sorted(level.shifts[cut:] + shifts, key=lambda shift: shift.time)
    return replace(level, shifts=level.shifts[:cut] + tuple(later))


def just_one_storey(moment: Moment, room: int) -> Moment:
    """A copy of as much of the moment as a shift in this room could make unsound."""
    if not moment.level.storeys:
        return moment.copy()
    numbers = storey_of(moment.level, room).rooms
    ways = (moment.all_passages[way] for number in numbers for way in moment.touching[number])
    inside = {way.id: way for way in ways if way.a in numbers and way.b in numbers}
    rooms = tuple(moment.all_rooms[number] for number in numbers)
    part = Moment(replace(moment.level, rooms=rooms, passages=tuple(inside.values())))
    part.rooms = {number: moment.rooms[number] for number in numbers if number in moment.rooms}
    part.passages = {number: moment.passages[number] for number in inside if number in moment.passages}
    return part


def on_one_floor(moment: Moment, floor: int) -> Moment:
    """For reading: one floor's rooms, the ways out of them, its shifts and, if endless, its own story."""
    level, part = moment.level, moment.copy()
    if not 1 <= floor <= level.floors:
        raise SplinterError(f"There is no floor {floor}. This level has {counted(level.floors, 'floor')}.")
    numbers = {room.id for room in level.rooms if room.floor == floor}
    part.rooms = {number: room for number, room in moment.rooms.items() if number in numbers}
    part.passages = {number: way for number, way in moment.passages.items() if {way.a, way.b} & numbers}
    shifts, cycle = (
        tuple(shift for shift in each if moment.rooms_touched(shift)[0] in numbers)
        for each in (level.shifts, level.cycle)
    )
    part.level = level = replace(level, shifts=shifts, cycle=cycle)
    if level.storeys:
        storey = storey_of(level, min(numbers))
        sects = tuple(sect for sect in level.sects if sect.rooms[0] in storey.rooms)
        part.level = replace(level, title=storey.title, sects=sects, wanderers=storey.wanderers)
        part.level = replace(part.level, storeys=level.storeys[: level.storeys.index(storey) + 1])
        if storey.stairs:  # these are the first floor's, and its own are in its key
            part.level = replace(part.level, hook="", history="", feuds=())
    return part
