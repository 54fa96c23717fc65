"""A level as a folder of linked Markdown notes, for Obsidian, Logseq, Joplin and their like."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from crawl.content.tables import load_tables
from crawl.english import capital, slug
from crawl.gametime import clock
from crawl.level.model import Room, Shift, Zone
from crawl.level.moment import Moment
from renderers.key import timetable_entry
from renderers.key_rules import rules_pages
from renderers.markdown import bullet, escaped, heading
from renderers.notes import RoomNotes, level_notes, options_line, zone_lines

INDEX = "index.md"

NOTE_MAP_WIDTH = 1600  # pixels
_LONGEST_NAME = 40
# The places where the key's own wording gives the numbers of rooms.
_MENTION = re.compile(r"\b(?:[Rr]ooms? |(?:North|East|South|West|Up|Down) to )\d+(?:(?:, | and |-)\d+)*\b")


def file_stem(text: str) -> str:
    """Plain letters, digits and hyphens, which every system and every link will take."""
    return slug(unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode())[:_LONGEST_NAME].strip(
        "-"
    )


class Notebook:
    """A note for the level, its rules, its shifts, each zone and each room. They lie side by side."""

    def __init__(self, moment: Moment, time: int, coming: Sequence[Shift], floor: int | None) -> None:
        self.moment, self.time = moment, time
        self.notes = RoomNotes(moment, coming)
        self.rooms = {n: room for n, room in sorted(moment.rooms.items()) if floor in (None, room.floor)}
        self.coming = [shift for shift in coming if self.rooms.keys() & set(moment.rooms_touched(shift))]
        in_use = {room.zone for room in self.rooms.values()}
        self.zones = {zone.id: (zone, facts) for zone, facts in zone_lines(moment) if zone.id in in_use}

    def files(self, maps: Sequence[str]) -> dict[str, str]:
        """Each note's text by its file name. `maps` are the names of pictures that will lie beside them."""
        level = self.moment.level
        notes = {
            INDEX: self._index(maps),
            "rules.md": iter(
                [heading(1, "Rules"), *rules_pages(level, load_tables(own=level.tables)), self._home()]
            ),
            "shifts.md": self._shifts(),
            **{self._zone_file(zone): self._zone(zone, facts) for zone, facts in self.zones.values()},
            **{self._room_file(room): self._room(room) for room in self.rooms.values()},
        }
        return {name: "\n\n".join(filter(None, blocks)) + "\n" for name, blocks in notes.items()}

    def _index(self, maps: Sequence[str]) -> Iterator[str]:
        level = self.moment.level
        yield heading(1, level.title)
        yield escaped(options_line(level) + (f" As it stands at {clock(self.time)}." if self.time else ""))
        yield self._linked("\n".join(bullet(*note) for note in level_notes(self.moment)))
        yield "[Rules](rules.md) · [Shift timetable](shifts.md)"
        yield from (f"![The GM's map]({name})" for name in maps)
        for zone, _ in self.zones.values():
            yield f"## {self._zone_link(zone)}"
            yield self._rooms_of(zone)

    def _zone(self, zone: Zone, facts: str) -> Iterator[str]:
        yield heading(1, capital(zone.name))
        yield f"> {escaped(zone.description)}"
        yield escaped(f"{facts} Light: {zone.light}")
        yield self._rooms_of(zone)
        yield self._home()

    def _room(self, room: Room) -> Iterator[str]:
        yield heading(1, self.notes.title(room))
        yield f"> {escaped(room.description)}"
        yield escaped(self.notes.setting(room))
        yield self._linked("\n".join(bullet(*note) for note in self.notes.notes(room)), room.id)
        yield f"{self._zone_link(self.zones[room.zone][0])} · {self._home()}"

    def _shifts(self) -> Iterator[str]:
        yield heading(1, "Shift timetable")
        entries = "\n".join(timetable_entry(self.moment, shift) for shift in self.coming)
        yield self._linked(entries) or "Nothing shifts before the game ends."
        yield self._home()

    def _linked(self, text: str, here: int | None = None) -> str:
        def link(number: re.Match[str]) -> str:
            room = self.rooms.get(int(number[0][:9]))
            return f"[{room.id}]({self._room_file(room)})" if room and room.id != here else number[0]

        return _MENTION.sub(lambda mention: re.sub(r"\d+", link, mention[0]), text)

    def _rooms_of(self, zone: Zone) -> str:
        rooms = (room for room in self.rooms.values() if room.zone == zone.id)
        return "\n".join(f"- [{escaped(self.notes.title(room))}]({self._room_file(room)})" for room in rooms)

    def _home(self) -> str:
        return f"[{escaped(self.moment.level.title)}]({INDEX})"

    def _zone_link(self, zone: Zone) -> str:
        return f"[{escaped(capital(zone.name))}]({self._zone_file(zone)})"

    def _zone_file(self, zone: Zone) -> str:
        return f"{f'zone-{zone.id}-{file_stem(zone.name)}'.rstrip('-')}.md"

    def _room_file(self, room: Room) -> str:
        """Named as it was built, so that a link outlives a change of tech level."""
        number = str(room.id).zfill(len(str(len(self.moment.all_rooms))))
        return f"{f'room-{number}-{file_stem(self.moment.all_rooms[room.id].name)}'.rstrip('-')}.md"
