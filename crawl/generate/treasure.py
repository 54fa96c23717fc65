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


class Treasurer:
    def __init__(self, roller: Roller, rules: Stocking, ids: Iterator[int]) -> None:
        self.roller, self.rules, self.ids = roller, rules, ids
        self._stone_owed = 0.0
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

    def _priced_for(self, where: Where) -> list[tuple[float, TreasureEntry]]:
        entries = filter(where.allows, self.roller.tables.treasure)
        return [(parse_dice(entry.gp).mean, entry) for entry in entries]

    def _hoard(self, plot: Plot, danger: int, gp: float) -> list[Item]:
        """A few pieces that come to about this much. None is finer than the next danger up would have."""
        where = plot.where(danger)
        priced = self._priced(where._replace(danger=None))
        suited = [(worth, entry) for worth, entry in priced if entry.danger[0] <= danger + 1] or priced
        items: list[Item] = []
        while suited and len(items) < _MOST_PIECES and (left := gp - _worth(items)) > max(0, gp / 5):
            # The GM's own need only be affordable, and one that no room can afford becomes the prize.
            waiting = [(worth, entry) for worth, entry in suited if self.roller.awaits(entry)]
            dear = [entry for worth, entry in waiting if plot.prize and worth > gp / 2]
            cheap = [entry for worth, entry in waiting if worth <= left]
            if entry := self.roller.draw(dear or [*self._fitting(suited, left, items), *cheap]):
                item = self.roller.treasure(entry, next(self.ids), where)
                # The prize's first piece is in plain sight, and so is anything too big to hide.
                shown = (plot.prize and not items) or item.stone > _BULKY
                items.append(replace(item, hidden=not shown and self.roller.dice.chance(self.rules.hidden)))
                self._stone_owed -= item.stone
        return items

    def _fitting(
        self, suited: list[tuple[float, TreasureEntry]], gp: float, taken: list[Item]
    ) -> list[TreasureEntry]:
        """Entries worth a fair part of this sum: heavy ones, while the level's treasure is too light."""
        sources = {item.source for item in taken}
        fresh = [(worth, entry) for worth, entry in suited if entry.id not in sources] or suited
        fitting = [entry for worth, entry in fresh if gp / 4 <= worth <= gp * 1.2]
        heavy = [entry for entry in fitting if entry.stone >= _BULKY / 2] if self._stone_owed > _BULKY else []
        return heavy or fitting or [min(fresh, key=lambda priced: abs(priced[0] - gp))[1]]


def _worth(items: list[Item]) -> int:
    return sum(item.gp for item in items)


def _merit(plot: Plot, far: int) -> float:
    return (0.25 + plot.depth / far) * (2.2 if plot.shut_away else 1.3 if plot.dead_end else 1)
