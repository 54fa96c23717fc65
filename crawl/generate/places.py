"""The places that a mode needs (spawns, ports and the prize), and the numbers that follow from them."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any

import networkx as nx

from crawl.dice.streams import Dice
from crawl.generate.draft import Plot, VetoError, depths_from, links_of, standing
from crawl.rules.modes import ModeRules

_ROOMS_PER_PORT = 9
_MOST_PORTS = 60


def mark_places(plots: list[Plot], mode: ModeRules, players: int, dice: Dice, *, fussy: bool) -> list[Plot]:
    """Choose the places, and return the rooms in walking order, with those that grow later last."""
    rooms = standing(plots)
    if mode.layout == "arena":
        spawns = _far_apart(rooms, [], players, dice)
    else:
        rings = _rings(rooms)
        spawns = [_entrance(rooms, rings, dice)]
    for plot, depth in depths_from(spawns).items():
        plot.depth, plot.spawn = depth, depth == 0
    if mode.layout != "arena":
        prize = _prize(rooms, rings, spawns[0])
        prize.prize = True
        far_off = 3 * prize.depth >= 2 * max(plot.depth for plot in rooms)
        if fussy and not (far_off and any(prize in ring and spawns[0] in ring for ring in rings)):
            raise VetoError("No far room has two ways to it.")
    if mode.layout == "quest":
        beside = [plot for plot in spawns[0].neighbours() if plot.floor == 1 and not plot.prize]
        (dice.pick(beside) if beside and dice.chance(0.3) else spawns[0]).port = True
    elif mode.layout == "escape":
        _hide_ports(rooms, spawns, dice)
    return _number(plots, min(spawns, key=lambda plot: plot.floor))


def _rings(rooms: list[Plot]) -> list[set[Plot]]:
    """Groups of rooms that have two separate ways between any two of them, largest first."""
    index = {plot: number for number, plot in enumerate(rooms)}
    graph: nx.Graph[int] = nx.Graph(
        (index[link.a], index[link.b]) for link in links_of(rooms) if not link.later
    )
    groups: Iterable[Any] = nx.biconnected_components(graph)  # its type stubs are mistaken
    rings = sorted(sorted(numbers) for numbers in groups if len(numbers) > 2)
    return [{rooms[number] for number in ring} for ring in sorted(rings, key=len, reverse=True)]


def _entrance(rooms: list[Plot], rings: list[set[Plot]], dice: Dice) -> Plot:
    """A room at the head or the foot of the top floor, with a choice of ways on and a walk to the stairs."""
    ringed = rings[0] if rings else set()
    end = dice.pick((1, 1, -1))
    to_stairs = depths_from(link.a for link in links_of(rooms) if link.kind == "stairs" and link.a.floor == 1)

    def merit(plot: Plot) -> float:
        roomy = plot.size not in ("cell", "gallery")
        ways = 14 * (plot in ringed) - 2 * len(plot.neighbours()) + 12 * min(3, to_stairs.get(plot, 0))
        return end * plot.box.y + 10 * roomy + ways + dice.die(4)

    return max((plot for plot in rooms if plot.floor == 1), key=merit)


def _prize(rooms: list[Plot], rings: list[set[Plot]], spawn: Plot) -> Plot:
    """A fine room, far off, that has two ways to it: from the spawn itself, if that can be had."""
    far = max(plot.depth for plot in rooms)
    ringed = {plot for ring in rings for plot in ring}
    twice = {plot for ring in rings if spawn in ring for plot in ring}

    def merit(plot: Plot) -> float:
        grandeur = {"hall": 1.2, "round": 1.1, "chamber": 0.5}.get(plot.size, -0.5)
        return 8 * plot.depth / far + 2.5 * (plot in twice) + 3 * (plot in ringed) + grandeur

    return max((plot for plot in rooms if plot is not spawn), key=merit)


def _hide_ports(rooms: list[Plot], spawns: list[Plot], dice: Dice) -> None:
    far = max(plot.depth for plot in rooms)
    near = min(max(3, far * 2 // 5), sorted(plot.depth for plot in rooms)[-2])
    distant = [plot for plot in rooms if plot.depth >= near]
    wanted = max(3, min(_MOST_PORTS, len(rooms) // _ROOMS_PER_PORT + 1))
    ports = dice.shuffled(_far_apart(distant, spawns, min(wanted, len(distant)), dice))
    for number, plot in enumerate(ports):
        plot.port = number % 2 == 0


def _far_apart(rooms: list[Plot], avoid: list[Plot], wanted: int, dice: Dice) -> list[Plot]:
    """Each room in turn is the longest walk from those before it."""
    rooms = dice.shuffled(rooms)
    chosen: list[Plot] = []
    while len(chosen) < wanted:
        walk = depths_from(avoid + chosen or rooms[:1])
        chosen.append(max(rooms, key=lambda plot: (walk[plot], -len(plot.links))))
    return chosen


def _number(plots: list[Plot], start: Plot) -> list[Plot]:
    """Outward from the spawn, a floor at a time, so that each room adjoins one with a lower number."""
    order: list[Plot] = []
    found = count()
    queue = [(start.floor, next(found), start)]
    while queue:
        plot = heappop(queue)[-1]
        if not plot.id:
            order.append(plot)
            plot.id = len(order)
            for beyond in sorted(plot.neighbours(), key=lambda other: (other.box.x, other.box.y)):
                heappush(queue, (beyond.floor, next(found), beyond))
    for plot in sorted((plot for plot in plots if plot.later), key=lambda plot: plot.links[0].a.id):
        order.append(plot)
        plot.id, plot.depth = len(order), plot.links[0].a.depth + 1
    links = links_of(order)
    for link in links:
        if (link.a.depth, link.a.id) > (link.b.depth, link.b.id):
            link.turn_round()
    for number, link in enumerate(sorted(links, key=lambda link: (link.later, link.a.id, link.b.id)), 1):
        link.id = number
    for plot in order:
        plot.links.sort(key=lambda link: link.id)  # so that its first is the way in
    return order
