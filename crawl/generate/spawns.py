"""Where the Players port in: at an entrance, or on even terms in an arena."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import networkx as nx

from crawl.dice.streams import Dice
from crawl.generate.draft import Plot, depths_from, links_of
from crawl.generate.venues import Venue

Walks = Callable[[Plot], dict[Plot, int]]

_MOST_TRIES = 24
_ROOMS_WALKED = 2400  # in comparing sets of spawns, which keeps the work in step with the size of the level


def rings_of(rooms: list[Plot]) -> list[set[Plot]]:
    """Groups of rooms that have two separate ways between any two of them, largest first."""
    index = {plot: number for number, plot in enumerate(rooms)}
    graph: nx.Graph[int] = nx.Graph(
        (index[link.a], index[link.b]) for link in links_of(rooms) if not link.later
    )
    groups: Iterable[Any] = nx.biconnected_components(graph)  # its type stubs are mistaken
    rings = sorted(sorted(numbers) for numbers in groups if len(numbers) > 2)
    return [{rooms[number] for number in ring} for ring in sorted(rings, key=len, reverse=True)]


def choose_spawns(rooms: list[Plot], ring: set[Plot], venue: Venue, sides: int, dice: Dice) -> list[Plot]:
    """In the order that the sides take them. `ring` is the level's largest."""
    if venue.spawns == "players":
        return _even(rooms, sides, dice, centred=0.5)
    if venue.spawns == "teams":
        ringed = [plot for plot in rooms if plot in ring]
        roomy = [plot for plot in ringed if plot.size != "cell"]
        sites = next((each for each in (roomy, ringed) if len(each) >= 2 * sides), rooms)
        return _even(sites, sides, dice, centred=2)
    entrance = _entrance(rooms, ring, dice)
    if venue.spawns == "entrance":
        return [entrance]
    walk = depths_from([entrance])
    return [entrance, max(rooms, key=lambda plot: walk[plot] and walk[plot] + 2.5 * (not plot.dead_end))]


def far_apart(rooms: list[Plot], first: Plot, wanted: int, walks: Walks) -> list[Plot]:
    """So many rooms besides the first, each in turn the longest walk from those before it."""
    gaps = {plot: walks(first)[plot] for plot in rooms}
    chosen: list[Plot] = []
    while len(chosen) < wanted:
        chosen.append(max(rooms, key=lambda plot: (gaps[plot], -len(plot.links))))
        walk = walks(chosen[-1])
        gaps = {plot: min(gap, walk[plot]) for plot, gap in gaps.items()}
    return chosen


def remembered_walks() -> Walks:
    return cache(lambda plot: depths_from([plot]))


def _entrance(rooms: list[Plot], ring: set[Plot], dice: Dice) -> Plot:
    """A room at the head or the foot of the top floor, with a choice of ways on and a walk to the stairs."""
    end = dice.pick((1, 1, -1))
    to_stairs = depths_from(link.a for link in links_of(rooms) if link.kind == "stairs" and link.a.floor == 1)

    def merit(plot: Plot) -> float:
        roomy = plot.size not in ("cell", "gallery")
        ways = 14 * (plot in ring) - 2 * len(plot.neighbours()) + 12 * min(3, to_stairs.get(plot, 0))
        return end * plot.box.y + 10 * roomy + ways + dice.die(4)

    return max((plot for plot in rooms if plot.floor == 1), key=merit)


def _even(sites: list[Plot], sides: int, dice: Dice, *, centred: float) -> list[Plot]:
    """The best of several sets: far apart, each as far from its nearest foe, and none more central."""
    walks = remembered_walks()

    def merit(spawns: list[Plot]) -> float:
        gaps = [min((walks(one)[other] for other in spawns if other is not one), default=0) for one in spawns]
        reach = [sum(walks(one).values()) / len(walks(one)) for one in spawns]
        return 2 * min(gaps) - 1.5 * (max(gaps) - min(gaps)) - 2 * centred * (max(reach) - min(reach))

    sites = dice.shuffled(sites)
    firsts = sites[: max(2, min(_MOST_TRIES, _ROOMS_WALKED // len(sites)))]
    return max(([first, *far_apart(sites, first, sides - 1, walks)] for first in firsts), key=merit)
