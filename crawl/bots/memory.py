"""What a side's bots remember from one command to the next, beyond what is on their map."""

from collections import Counter
from dataclasses import dataclass, field

from crawl.bots.outlook import Outlook
from crawl.bots.temperaments import Temperament
from crawl.content.things import Item


@dataclass
class Memory:
    nature: Temperament
    spawn: int
    whim: int  # settles which of two equally near rooms comes first
    seen: dict[int, int] = field(default_factory=dict)  # when they were last in each room
    done: set[int] = field(default_factory=set)  # rooms in which they have nothing more to do
    lairs: set[int] = field(default_factory=set)  # rooms where they left creatures that will attack
    fled: dict[int, int] = field(default_factory=dict)  # when they first ran from each room
    tries: Counter[tuple[str, int]] = field(default_factory=Counter)  # of each deed, at a room or a passage
    given_up: dict[int, int] = field(default_factory=dict)  # locks, and until when
    spurned: dict[tuple[int | str, ...], list[Item]] = field(default_factory=dict)  # by room, and by whom
    homeward: bool = False
    found: int = 0  # when they last came into a new room
    stirred: int = 0  # when they last found a new room, met someone or chose to wait
    trail: list[int] = field(default_factory=list)  # the rooms of it that are still ahead
    last_trail: tuple[int, ...] = ()
    cold_trails: int = 0
    to_run: int = 0  # the rooms that the Hare has still to put behind it

    def notice(self, sees: Outlook) -> None:
        room, me = sees.room, sees.group[0]
        if room not in self.seen or sees.fighting or any(me.is_foe(other) for other in sees.strangers):
            self.stirred = sees.time
        self.found = self.found if room in self.seen else sees.time
        self.seen[room] = sees.time
        if any(not other.is_player and other.mood == "hostile" for other in sees.strangers):
            self.lairs.add(room)
        else:
            self.lairs.discard(room)
        self.homeward |= sees.turned_back

    def may_try(self, deed: str, place: int, most: int = 1) -> bool:
        """Count an attempt, unless there have been this many already."""
        if self.tries[deed, place] >= most:
            return False
        self.tries[deed, place] += 1
        return True
