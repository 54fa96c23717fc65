"""Fitting a floor beneath the last: its squares moved under the stairs, and its numbers run on."""

from typing import NamedTuple

from msgspec.structs import replace

from crawl.level.model import Cell, Ground, Level, Passage, Point, Prop, Room, Shift


class Fit(NamedTuple):
    """What is added to each of a floor's numbers."""

    east: int
    south: int
    floors: int
    rooms: int
    passages: int
    items: int
    shifts: int

    def level(self, level: Level) -> Level:
        """Lore is not carried over: it names rooms by number, so it is written afterwards."""
        return replace(
            level,
            rooms=tuple(map(self._room, level.rooms)),
            passages=tuple(map(self._passage, level.passages)),
            shifts=tuple(map(self._shift, level.shifts)),
            cycle=tuple(map(self._shift, level.cycle)),
        )

    def _cell(self, cell: Cell) -> Cell:
        return cell[0] + self.east, cell[1] + self.south

    def _cells(self, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(map(self._cell, cells))

    def _point(self, point: Point) -> Point:
        # Rounded, so that a sum's last digit does not swell the log.
        return round(point[0] + self.east, 6), round(point[1] + self.south, 6)

    def _props(self, props: tuple[Prop, ...]) -> tuple[Prop, ...]:
        return tuple(replace(prop, at=self._cell(prop.at)) for prop in props)

    def _room(self, room: Room) -> Room:
        return replace(
            room,
            id=room.id + self.rooms,
            floor=room.floor + self.floors,
            cells=self._cells(room.cells),
            outline=tuple(map(self._point, room.outline)),
            label_at=self._cell(room.label_at),
            props=self._props(room.props),
            lights=tuple(replace(light, at=self._point(light.at)) for light in room.lights),
            spawn=room.spawn and self._cell(room.spawn),
            way_on=room.way_on and self._cell(room.way_on),
            port=room.port and replace(room.port, at=self._cell(room.port.at)),
            trap_at=room.trap_at and self._cell(room.trap_at),
            items=tuple(
                replace(item, id=item.id + self.items, opens=item.opens and item.opens + self.passages)
                for item in room.items
            ),
        )

    def _passage(self, way: Passage) -> Passage:
        return replace(
            way,
            id=way.id + self.passages,
            a=way.a + self.rooms,
            b=way.b + self.rooms,
            ends=(self._cell(way.ends[0]), self._cell(way.ends[1])),
            cells=self._cells(way.cells),
            key_room=way.key_room and way.key_room + self.rooms,
        )

    def _shift(self, shift: Shift) -> Shift:
        ground, dressing = shift.ground, shift.dressing
        return replace(
            shift,
            id=shift.id + self.shifts,
            room=shift.room and shift.room + self.rooms,
            passages=tuple(way + self.passages for way in shift.passages),
            refuge=shift.refuge and shift.refuge + self.rooms,
            ground=ground and Ground(self._cells(ground.cells), tuple(map(self._point, ground.outline))),
            dressing=dressing and replace(dressing, props=self._props(dressing.props)),
        )


def with_zones_after(level: Level, zones: int) -> Level:
    """Done last, as the lore finds a zone by its place in the list."""
    return replace(
        level,
        zones=tuple(replace(zone, id=zone.id + zones) for zone in level.zones),
        rooms=tuple(
            replace(
                room,
                zone=room.zone + zones,
                bleed=room.bleed and replace(room.bleed, zone=room.bleed.zone + zones),
            )
            for room in level.rooms
        ),
    )
