"""The timetable: every shift that a level will make, played through once as it is written down."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from crawl.content.entries import ShiftKind
from crawl.content.rolling import Where
from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Difficulty, Record, Share
from crawl.dice.streams import Dice
from crawl.gametime import HOUR, parse_time
from crawl.generate.draft import Plot, links_of
from crawl.generate.dress import Dresser
from crawl.generate.furnish import refurnished
from crawl.generate.risk import Factor
from crawl.generate.teller import Teller
from crawl.generate.upheaval import Upheaval, sketch
from crawl.generate.venues import venue_of
from crawl.generate.walks import inward, shortest_way
from crawl.generate.zones import draw_theme
from crawl.level.model import Level, Rate, Shift, Zone
from crawl.level.moment import Moment

_REVERSIBLE = ("seal", "open", "door")
_DOORLESS = ("open", "secret")
_ROOMS_TRIED = 12  # for each kind of shift, which keeps the work in step with the size of the level
_BETRAYED_BY = 4 * HOUR


class Pace(Record, frozen=True):
    often: Factor
    difficulty: Difficulty
    kinds: dict[ShiftKind, Factor]


class Shifts(RuleSection, frozen=True):
    section: ClassVar[str] = "shifts"
    rest: Annotated[int, Meta(ge=1)]
    commonest: Share
    collapses: Share
    betrayal: Share
    closing: str
    cycle_ticks: Annotated[int, Meta(ge=4, le=1000)]
    rate: dict[Rate, Pace]


class Timetable:
    def __init__(self, level: Level, plots: list[Plot], dresser: Dresser, tables: Tables, dice: Dice) -> None:
        self.level, self.dresser, self.tables, self.dice = level, dresser, tables, dice
        self.rules = tables.rules(Shifts)
        self._haste = venue_of(tables, level.mode).pace
        self.moment = Moment(level)
        self.shifts: list[Shift] = []
        self._words = Teller(tables, level.recipe.seed, "shift words")
        self._plots = {plot.id: plot for plot in plots}
        self._themes = {plot.id: plot.theme for plot in plots}
        self._zones: dict[int, list[int]] = {zone.id: [] for zone in level.zones}
        for plot in plots:
            self._zones[plot.zone].append(plot.id)
        self._sizes = Counter(plot.zone for plot in plots if not plot.later)
        self._strain = {zone.id: dice.fraction() for zone in level.zones}
        self._made: Counter[ShiftKind] = Counter()
        self._resting: dict[tuple[int | None, tuple[int, ...]], int] = {}
        spared = {plot.id for plot in plots if _is_needed(plot)}
        spared.update(room for way in level.passages if way.key_room for room in (way.key_room, way.a, way.b))
        self._upheaval = Upheaval(self.moment, spared, _landmarks(plots), dice)

    def run(self, until: int) -> None:
        """The ordinary shifts, each zone at its own rate."""
        tick = self.level.tick
        betrayal = tick * self.dice.between(HOUR // tick, (_BETRAYED_BY - HOUR) // tick)
        owed = self.dice.chance(self.rules.betrayal)
        for time in range(2 * tick, until + 1, tick):
            if owed and betrayal <= time < _BETRAYED_BY:
                owed = not self._betray(time)
            for zone in self._due():
                if shift := self._choose(zone, time):
                    self._make(shift, time)

    def close(self, start: int) -> None:
        """An arena falls from the edges inward, each room before its refuge."""
        tick, length = self.level.tick, parse_time(self.rules.closing)
        left = self.level.limit - start
        ticks = (min(length, left // 2) if left > 0 else length) // tick
        falls = list(inward(self.moment))
        for number, (room, refuge) in enumerate(falls):
            time = (start // tick + 1 + number * ticks // len(falls)) * tick
            self._make(sketch("collapse", room, refuge=refuge), time)

    def cycle(self) -> tuple[Shift, ...]:
        """Half a period of shifts, then each undone in reverse, back through the same sound ticks."""
        tick, ticks = self.level.tick, self.rules.cycle_ticks
        first = len(self.shifts)
        undoing = []
        self._resting.clear()
        for time in range(tick, (ticks + 1) // 2 * tick, tick):
            for zone in self._due():
                if shift := self._choose(zone, time, reversible=True):
                    undoing.append((self._inverse(shift), ticks * tick - time))
                    self._make(shift, time)
        for shift, time in reversed(undoing):
            self._make(shift, time)
        cycle, self.shifts = self.shifts[first:], self.shifts[:first]
        return tuple(cycle)

    def _due(self) -> Iterator[Zone]:
        """Strain builds unevenly but surely, so that no zone goes a whole game without its share."""
        for zone in self.level.zones:
            rate = self.rules.rate[zone.rate].often * self._haste * self._sizes[zone.id] / 100
            self._strain[zone.id] += rate * 2 * self.dice.fraction()
            while self._strain[zone.id] >= 1:
                self._strain[zone.id] -= 1
                yield zone

    def _choose(self, zone: Zone, time: int, *, reversible: bool = False) -> Shift | None:
        weights = {
            kind: weight
            for kind, weight in self.rules.rate[zone.rate].kinds.items()
            if weight and (kind in _REVERSIBLE if reversible else self._in_season(kind))
        }
        rooms = [self.moment.rooms[room] for room in self._zones[zone.id] if room in self.moment.rooms]
        rooms = self.dice.shuffled(rooms)
        while weights:
            kind = self.dice.weighted(list(weights), weights.values())
            del weights[kind]
            for room in rooms if kind in ("open", "grow") else rooms[:_ROOMS_TRIED]:
                for shift in self._upheaval.offers(kind, room):
                    if not self._rests(shift, time):
                        return shift
        return None

    def _in_season(self, kind: ShiftKind) -> bool:
        if kind == "collapse" and self._made[kind] + 1 > self.rules.collapses * self.level.recipe.rooms:
            return False
        if kind == "tech" and len(self.level.doors) == 1:
            return False
        return self._made[kind] <= self.rules.commonest * (len(self.shifts) + 1)

    def _make(self, shift: Shift, time: int) -> None:
        near = self.moment.all_passages[shift.passages[0]].a if shift.passages else shift.room or 0
        tell, text = self._told(shift, near)
        shift = replace(
            self._turned(near) if shift.kind == "tech" else shift,
            id=len(self.shifts) + 1,
            time=time,
            difficulty=self._pace(near).difficulty,
            tell=tell,
            text=text,
        )
        if changes := self.moment.changes(shift):
            self.moment.apply(changes)
        self.shifts.append(shift)
        self._made[shift.kind] += 1
        for key in ((shift.room, ()), (None, shift.passages)):
            self._resting[key] = time + self.rules.rest * self.level.tick

    def _told(self, shift: Shift, near: int) -> tuple[str, str]:
        """Its tell and its text. A theme's words for a door will not do where none is to be seen."""
        theme, teller = self._themes[near], self._words
        where = Where(self.moment.rooms[near].tech, theme=theme.id)
        # A theme of the GM's own need not have words for every kind.
        words = next(
            each.shifts[shift.kind] for each in (theme, *self.tables.themes) if shift.kind in each.shifts
        )
        was = self.moment.passages[shift.passages[0]].kind if shift.kind == "door" else None
        tell = teller.line("door tell", where) if was in _DOORLESS else ""
        text = teller.line(f"{was} gone", where) if was in _DOORLESS and shift.becomes != "secret" else ""
        if was and shift.becomes in _DOORLESS:
            text = teller.line(f"now {shift.becomes}", where)
        return (
            tell or teller.fresh(words.tell, f"{shift.kind} tell", where),
            text or teller.fresh(words.text, f"{shift.kind} text", where),
        )

    def _turned(self, number: int) -> Shift:
        """The room in another age: a neighbour's if one differs, since styles bleed."""
        room = self.moment.rooms[number]
        beside = [way.beyond(number) for way in self.moment.exits(number)]
        bleeding = [other for other in beside if self.moment.rooms[other].tech != room.tech]
        if bleeding:
            other = self.dice.pick(bleeding)
            tech, theme = self.moment.rooms[other].tech, self._themes[other]
        else:
            tech = self.dice.pick([tech for tech in self.level.doors if tech != room.tech])
            theme = draw_theme(self._words.roller, tech)
        self._themes[number] = theme
        where = Where(tech, room.danger, theme.id)
        busy = bool(room.creatures or room.trap)
        entry, dressing = self.dresser.dress(room.size, where, theme, dark=not room.lights, busy=busy)
        doors = self._plots[number].ends()
        floor = refurnished(replace(room, tech=tech), entry.props, doors, self.tables, self._words.dice)
        return sketch("tech", number, dressing=replace(dressing, props=tuple(floor.props)))

    def _inverse(self, shift: Shift) -> Shift:
        if shift.kind == "open":
            return sketch("seal", None, shift.passages)
        was = self.moment.passages[shift.passages[0]].kind
        return sketch("open" if shift.kind == "seal" else "door", None, shift.passages, becomes=was)

    def _betray(self, time: int) -> bool:
        """Seal the shortest way from the prize to the port. False if another as short is still open."""
        prize = [plot.id for plot in self._plots.values() if plot.prize]
        ports = [plot.id for plot in self._plots.values() if plot.port]
        if not prize or not ports:
            return True
        path = shortest_way(self.moment, prize[0], ports)
        moving = [
            way
            for way in path
            if self._pace(way.a).often and not self._rests(sketch("seal", None, [way.id]), time)
        ]
        ways = [way.id for way in self.dice.shuffled(moving) if self._upheaval.can_close(way)][:4]
        detours = {way: len(shortest_way(self.moment, prize[0], ports, way)) - len(path) for way in ways}
        if not detours:
            return False
        sealed = max(detours, key=lambda way: detours[way])
        self._make(sketch("seal", None, [sealed]), time)
        self._resting[None, (sealed,)] = _BETRAYED_BY + HOUR
        return detours[sealed] > 0 or time >= _BETRAYED_BY - HOUR

    def _pace(self, room: int) -> Pace:
        return self.rules.rate[self.level.zones[self._plots[room].zone - 1].rate]

    def _rests(self, shift: Shift, time: int) -> bool:
        return self._resting.get((shift.room, shift.passages), 0) > time


def _landmarks(plots: list[Plot]) -> set[int]:
    """The rooms that keys and clues name, which must keep their names."""
    locks = [(link.a, link.key_room) for link in links_of(plots) if link.key_room]
    named = [plot for plot in plots if plot.prize or plot.port is not None]
    return {plot.id for plots in (named, *locks) for plot in plots}


def _is_needed(plot: Plot) -> bool:
    """Whether it must not collapse: besides the mode's places, a room that grows or bears one."""
    return plot.spawn or plot.prize or plot.port is not None or any(link.b.later for link in plot.links)
