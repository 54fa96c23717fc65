"""A bot at one decision: what it sees, what it remembers, and the reckonings that every habit shares."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from crawl.bots.memory import Memory
from crawl.bots.outlook import Outlook
from crawl.bots.temperaments import BotRules
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.bodies import Bodies
from crawl.play.routes import TRIES_AT_A_LOCK, is_barred
from crawl.rules.clock import ClockRules, seconds
from crawl.rules.strikes import expected_damage

FAR = 10**9  # seconds
WHIMS = 10_007  # a prime, so that each whim shuffles the rooms: or every side would go the same way


class Path(NamedTuple):
    cost: int  # in seconds, with tolls for danger
    room: int
    first: Passage | None  # the step to take now


class Bot:
    """`squad` is those of the group whom the command is for."""

    def __init__(self, sees: Outlook, memory: Memory, bodies: Bodies, squad: list[Actor]) -> None:
        self.sees, self.memory, self.bodies, self.squad = sees, memory, bodies, squad
        self.nature = memory.nature
        self.rules, self.clock = bodies.tables.rules(BotRules), bodies.tables.rules(ClockRules)
        self.able = [actor for actor in squad if actor.able]
        self.now = max(sees.time, *(actor.busy for actor in squad))
        self.left = sees.limit - self.now
        self._paths: list[Path] = []
        self._further = self._chart()

    def paths(self) -> Iterator[Path]:
        """The best way to each room on its map or just off it, nearest first."""
        yield from self._paths
        for path in self._further:
            self._paths.append(path)
            yield path

    def nearest(self, wanted: Callable[[int], bool], within: int = FAR) -> Path | None:
        for path in self.paths():
            if path.cost > within:
                break
            if wanted(path.room):
                return path
        return None

    def way_home(self) -> Path | None:
        ports = self.sees.known.ports - self.sees.known.dead_ports
        return self.nearest(ports.__contains__) if ports else None

    def has_time_for(self, time: str) -> bool:
        """Whether it can spend this long here, and still get home if it has one to get to."""
        if self.sees.room in self.sees.closing_rooms:
            return False
        spare = self.left - seconds(time)
        if self.sees.mode != "dungeon-quest" or spare > self.sees.limit // 2:
            return spare >= 0
        home = self.way_home()
        return spare >= seconds(self.nature.time_in_hand) + (home.cost if home else 0)

    def guests_knack(self, ability: str) -> float:
        """The best of any guests from other games at a statistic or skill, as a pool's mean would be."""
        visitors = (self.bodies.visitor(actor) for actor in self.able if actor.guest)
        return float(max((one.worth(one.trait_for(ability)) for one in visitors), default=0))

    def odds_against(self, others: list[Actor]) -> float:
        """Lanchester's square law: a band's strength is the damage that it deals, times what it can take."""
        ours = [mate for mate in self.sees.mates if mate.room == self.sees.room and mate.able]
        theirs = [other for other in others if other.able]
        if self.sees.no_fights:
            return 0
        if not ours or not theirs:
            return FAR * bool(ours)
        return self._strength(ours, theirs) / max(1, self._strength(theirs, ours))

    def _strength(self, band: list[Actor], foes: list[Actor]) -> float:
        efs = [self.bodies.ef(foe) for foe in foes]
        ef = round(sum(efs) / len(efs))
        damage = sum(
            max((expected_damage(strike, ef) for strike in self.bodies.strikes(actor)), default=0)
            for actor in band
        )
        return damage * sum(map(stamina, band))

    def _chart(self) -> Iterator[Path]:
        sees, passages = self.sees, self.sees.known.passages
        ways: dict[int, list[Passage]] = {room: [] for room in sees.known.rooms}
        for way in passages.values():
            for end in (way.a, way.b):
                if end in ways:
                    ways[end].append(way)
        old, new = seconds(self.clock.known_room), seconds(self.clock.new_room)
        toll, soon = seconds(self.rules.lair_toll), self.now + 2 * new
        feared = self.memory.lairs | {room for room, due in sees.closing_rooms.items() if due <= soon}
        routed = self.memory.lairs.intersection(self.memory.fled)  # worth twice the detour
        shutting = {way for way, due in sees.closing_ways.items() if due <= soon}
        reached: set[int] = set()
        queue, whim = [(0, 0, sees.room, 0)], self.memory.whim
        while queue:
            cost, _, room, first = heappop(queue)
            if room in reached:
                continue
            reached.add(room)
            yield Path(cost, room, passages.get(first))
            for way in ways.get(room, ()):
                if (beyond := way.b if way.a == room else way.a) in reached:
                    continue
                step = (old if beyond in ways else new) + toll * (beyond in feared or way.id in shutting)
                if beyond in routed:
                    step += toll
                if way.kind in ("locked", "rubble") and is_barred(self.squad, way, room):
                    step += self._work_at(way)
                if step < FAR:
                    heappush(queue, (cost + step, beyond * whim % WHIMS, beyond, first or way.id))

    def _work_at(self, way: Passage) -> int:
        if way.kind == "rubble":
            return seconds(self.clock.dig)
        if self.memory.given_up.get(way.id, 0) > self.now:
            return FAR
        return seconds(self.clock.lock) * TRIES_AT_A_LOCK


Habit = Callable[[Bot], str | None]
"""One thing that a bot may do. It gives a command, or None to leave the choice to the next habit."""


def stamina(actor: Actor) -> int:
    return actor.lp - actor.bruises


def health(actor: Actor) -> float:
    return stamina(actor) / actor.lp_max
