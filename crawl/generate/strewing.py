"""Strewing gear: by chance in a ruin, and by the measure in an arena."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from crawl.content.entries import GearEntry
from crawl.content.rolling import Roller
from crawl.dice.expressions import parse_dice
from crawl.generate.draft import Plot, standing, suited
from crawl.generate.venues import Venue
from crawl.level.geometry import spread

_A_MATCH = 0.2  # how far one side's piece may be from another's in strength, as a share
_ROOMS_COMPARED = 12


class Strewer:
    def __init__(self, roller: Roller, venue: Venue, danger: int) -> None:
        self.roller, self.venue, self.danger = roller, venue, danger
        self._entries = cache(lambda where: suited(roller.tables.gear, where))

    def strew(self, plots: list[Plot], players: int) -> Iterator[tuple[Plot, GearEntry]]:
        spawns = [plot for plot in plots if plot.spawn]
        if self.venue.is_arena:
            team = -(-players // len(spawns))
            share = round(self.venue.gear * len(standing(plots)) / len(spawns))
            yield from self._supply(spawns, spawns, team, max(share, team + (team + 1) // 2))
            return
        yield from self._supply(spawns[1:], spawns, 1, 3)  # the quarry of a chase starts with nothing
        far = max(1, *(plot.depth for plot in plots))
        for plot in plots:
            lucky = not plot.spawn and self.roller.dice.chance(self.venue.gear)
            if lucky and (entry := self.roller.draw(self._entries(plot.where(self._grade(plot.depth, far))))):
                yield plot, entry

    def _grade(self, steps: int, far: int) -> int:
        """The best gear lies furthest off."""
        return min(5, max(1, self.danger - 1) + 2 * steps // far)

    def _supply(
        self, sides: list[Plot], spawns: list[Plot], weapons: int, pieces: int
    ) -> Iterator[tuple[Plot, GearEntry]]:
        """Round by round, each side gets a like piece at a like distance: first a weapon for each member."""
        ground = Territories(spawns)
        far = min((max(ground.own[side]) for side in sides), default=0)
        for number in range(pieces if sides else 0):
            armoury = number < weapons
            steps = min(far, 1 + number % 2 if armoury else 1 + (number - weapons + 1) % max(1, far))
            rooms = [ground.take(side, steps) for side in self.roller.dice.shuffled(sides)]
            grade = 1 if armoury else self._grade(steps, max(1, far))
            entries = self._entries(rooms[0].where(grade))
            lethal = [entry for entry in entries if armoury and entry.weapon and entry.weapon.lethal]
            if first := self.roller.draw(lethal or entries):
                yield rooms[0], first
                for room in rooms[1:]:
                    matches = [entry for entry in self._entries(room.where(grade)) if _alike(entry, first)]
                    yield room, self.roller.draw(matches) or first


class Territories:
    """The rooms that each side reaches first, by their distance, and how far each must walk for the gear."""

    def __init__(self, spawns: list[Plot]) -> None:
        self.walks = {spawn: dict(spread([spawn], Plot.open_neighbours)) for spawn in spawns}
        self.own: dict[Plot, dict[int, list[Plot]]] = {spawn: defaultdict(list) for spawn in spawns}
        nearest = dict(spread(spawns, Plot.open_neighbours))
        for spawn, walk in self.walks.items():
            for plot, steps in walk.items():
                if steps == nearest[plot]:
                    self.own[spawn][steps].append(plot)
        self._walked = dict.fromkeys(spawns, 0)
        self._held: Counter[Plot] = Counter()

    def take(self, side: Plot, steps: int) -> Plot:
        """A room this far from the side: not shared, not full, and such as to even out the walking."""

        def cost(plot: Plot) -> float:
            away = [walk.get(plot, 0) for walk in self.walks.values()]
            totals = [before + more for before, more in zip(self._walked.values(), away, strict=True)]
            return 8 * away.count(steps) + 2 * self._held[plot] + max(totals) - min(totals)

        emptiest = sorted(self.own[side][steps], key=self._held.__getitem__)[:_ROOMS_COMPARED]
        room = min(emptiest, key=cost)
        self._held[room] += 1
        for spawn, walk in self.walks.items():
            self._walked[spawn] += walk.get(room, 0)
        return room


def _alike(one: GearEntry, other: GearEntry) -> bool:
    if not (one.weapon and other.weapon):
        return (one.kind, one.armour, one.tool) == (other.kind, other.armour, other.tool)
    mine, theirs = (parse_dice(weapon.damage).mean for weapon in (one.weapon, other.weapon))
    uses = {(arm.use, arm.lethal, arm.high_tech, bool(arm.blast_yards)) for arm in (one.weapon, other.weapon)}
    return len(uses) == 1 and abs(mine - theirs) <= _A_MATCH * theirs
