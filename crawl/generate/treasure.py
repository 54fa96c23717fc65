"""Treasure: a budget of GP shared out so that reward rises away from the spawn."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from crawl.content.entries import TreasureEntry
from crawl.content.rolling import Roller, Where
from crawl.content.things import Item
from crawl.dice.expressions import parse_dice
from crawl.generate.draft import Plot
from crawl.generate.risk import Stocking

_MOST_PIECES = 5


class Treasurer:
    def __init__(self, roller: Roller, rules: Stocking, ids: Iterator[int]) -> None:
        self.roller, self.rules, self.ids = roller, rules, ids
        self._stone_owed = 0.0
        self._suited = cache(self._suited_to)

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
        per_merit = (per_room * (len(rooms) + 2) - prize) / sum(merits)
        hoards: dict[Plot, list[Item]] = {}
        owed = 0.0
        for plot, merit in zip(lucky, merits, strict=True):
            owed += merit * per_merit
            self._stone_owed += rules.stone_per_room * merit * per_merit / rules.gp_per_room
            hoards[plot] = self._hoard(plot, danger[plot], min(owed, 0.75 * prize))
            owed -= sum(item.gp for item in hoards[plot])
        richest = max(sum(item.gp for item in hoard) for hoard in hoards.values())
        for plot in plots:
            if plot.later:
                hoards[plot] = self._hoard(plot, danger[plot], per_room)
            elif plot.prize and per_room:
                hoards[plot] = self._hoard(plot, danger[plot] + 1, max(prize, 1.2 * richest), beating=richest)
        return hoards

    def _suited_to(self, where: Where) -> list[tuple[float, TreasureEntry]]:
        """Each with its usual worth. Trinkets from safer places turn up too, and so may a step's finer things."""
        return [
            (parse_dice(entry.gp).mean, entry)
            for entry in self.roller.tables.treasure
            if where._replace(danger=None).allows(entry) and entry.danger[0] <= (where.danger or 0) + 1
        ]

    def _hoard(self, plot: Plot, danger: int, gp: float, beating: int = -1) -> list[Item]:
        where = plot.where(danger)
        suited = self._suited(where)
        items: list[Item] = []
        total = 0
        while suited and (total <= beating or len(items) < _MOST_PIECES) and len(items) < 10 * _MOST_PIECES:
            left = gp - total
            fitting = [entry for worth, entry in suited if left / 4 <= worth <= left * 1.2]
            if items and left < gp / 5 and total > beating:
                break
            fitting = fitting or [min(suited, key=lambda found: abs(found[0] - left))[1]]
            heavy = [entry for entry in fitting if entry.stone >= 2] if self._stone_owed > 4 else []
            taken = [item.source for item in items]
            entry = self.roller.draw(
                [entry for entry in heavy or fitting if entry.id not in taken] or fitting
            )
            if entry is None or gp <= 0:
                break
            item = self.roller.treasure(entry, next(self.ids), where)
            # The prize's best piece is in plain sight, and so is anything too big to hide.
            shown = (plot.prize and not items) or item.stone > 4
            items.append(replace(item, hidden=not shown and self.roller.dice.chance(self.rules.hidden)))
            total += item.gp
            self._stone_owed -= item.stone
        return items


def _merit(plot: Plot, far: int) -> float:
    return (0.25 + plot.depth / far) * (2.2 if plot.shut_away else 1.3 if plot.dead_end else 1)
