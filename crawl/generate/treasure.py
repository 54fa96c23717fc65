"""Treasure: a budget of GP shared out so that reward rises away from the spawn."""

from collections.abc import Iterator
from functools import cache
from math import fsum

from msgspec.structs import replace

from crawl.content.entries import TreasureEntry
from crawl.content.rolling import Roller, Where
from crawl.content.things import Item
from crawl.dice.expressions import parse_dice
from crawl.generate.draft import Plot
from crawl.generate.risk import Stocking

_MOST_PIECES = 5
_BULKY = 4  # stone

Priced = list[tuple[float, TreasureEntry]]


class Treasurer:
    def __init__(self, roller: Roller, rules: Stocking, ids: Iterator[int]) -> None:
        self.roller, self.rules, self.ids = roller, rules, ids
        self._stone_owed = 0.0
        self._placed: set[str] = set()
        self._priced = cache(self._priced_for)

    def share_out(self, plots: list[Plot], danger: dict[Plot, int], scale: float) -> dict[Plot, list[Item]]:
        """What each room holds. Whatever one room falls short by, or goes over, passes to the next."""
        rules, dice = self.rules, self.roller.dice
        per_room = rules.gp_per_room * scale
        rooms = [plot for plot in plots if not (plot.later or plot.spawn or plot.prize)]
        prize = per_room * min(rules.prize, len(rooms) / 2)
        far = max(plot.depth for plot in plots)
        by_merit = sorted(rooms, key=lambda plot: -_merit(plot, far) * (0.3 + dice.fraction()))
        lucky = sorted(by_merit[: max(1, round(len(rooms) * rules.treasure))], key=lambda plot: plot.id)
        merits = [_merit(plot, far) * (0.6 + dice.fraction()) for plot in lucky]
        budget, total = per_room * (len(rooms) + 2) - prize, fsum(merits)  # sum() rounds by version
        hoards: dict[Plot, list[Item]] = {}
        owed = 0.0
        for plot, merit in zip(lucky, merits, strict=True):
            owed += budget * merit / total
            self._stone_owed += rules.stone_per_room * len(rooms) * merit / total
            hoards[plot] = self._hoard(plot, danger[plot], min(owed, 0.75 * prize))
            owed -= _worth(hoards[plot])
        for plot in plots:
            if plot.later:
                hoards[plot] = self._hoard(plot, danger[plot], per_room)
        richest = max(map(_worth, hoards.values()))
        for plot in plots:
            if plot.prize:
                hoards[plot] = self._hoard(plot, danger[plot] + 1, prize + min(prize, max(0, owed)))
                for _ in range(_MOST_PIECES):  # the dice may have been kind elsewhere
                    if _worth(hoards[plot]) <= richest:
                        hoards[plot] += self._hoard(plot, 5, 1.2 * richest - _worth(hoards[plot]))
        return hoards

    def _priced_for(self, where: Where) -> Priced:
        entries = filter(where.allows, self.roller.tables.treasure)
        return [(parse_dice(entry.gp).mean, entry) for entry in entries]

    def _hoard(self, plot: Plot, danger: int, gp: float) -> list[Item]:
        """A few pieces that come to about this much."""
        where = plot.where(danger)
        priced = self._priced(where._replace(danger=None))
        items: list[Item] = []
        while priced and len(items) < _MOST_PIECES and (left := gp - _worth(items)) > max(0, gp / 5):
            # The GM's own need only be affordable, and one that no room can afford becomes the prize.
            waiting = [(worth, entry) for worth, entry in priced if self.roller.awaits(entry)]
            dear = [entry for worth, entry in waiting if plot.prize and worth > gp / 2]
            cheap = [entry for worth, entry in waiting if worth <= left]
            if entry := self.roller.draw(
                dear or [*self._fitting(self._fresh(priced, danger, items), left), *cheap]
            ):
                item = self.roller.treasure(entry, next(self.ids), where)
                # The prize's first piece is in plain sight, and so is anything too big to hide.
                cached = fsum(each.stone for each in items if each.hidden) + item.stone
                shown = (plot.prize and not items) or cached > self.rules.cache_stone
                items.append(replace(item, hidden=not shown and self.roller.dice.chance(self.rules.hidden)))
                self._stone_owed -= item.stone
                self._placed.add(entry.id)
        return items

    def _fresh(self, priced: Priced, danger: int, taken: list[Item]) -> Priced:
        """Those not yet placed, and by choice none finer than the next danger up would have."""
        fresh = [(worth, entry) for worth, entry in priced if entry.id not in self._placed]
        if not fresh:  # a large level goes through its tables more than once
            self._placed -= {entry.id for _, entry in priced} - {item.source for item in taken}
            fresh = [(worth, entry) for worth, entry in priced if entry.id not in self._placed] or priced
        return [(worth, entry) for worth, entry in fresh if entry.danger[0] <= danger + 1] or fresh

    def _fitting(self, fresh: Priced, gp: float) -> list[TreasureEntry]:
        """Entries worth a fair part of this sum: heavy ones, while the level's treasure is too light."""
        fitting = [entry for worth, entry in fresh if gp / 4 <= worth <= gp * 1.2]
        heavy = [entry for entry in fitting if entry.stone >= _BULKY / 2] if self._stone_owed > _BULKY else []
        return heavy or fitting or [min(fresh, key=lambda priced: abs(priced[0] - gp))[1]]


def _worth(items: list[Item]) -> int:
    return sum(item.gp for item in items)


def _merit(plot: Plot, far: int) -> float:
    return (0.25 + plot.depth / far) * (2.2 if plot.shut_away else 1.3 if plot.dead_end else 1)
