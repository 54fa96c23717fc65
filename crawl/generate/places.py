"""The places that a mode needs (spawns, ports and the prize), and the numbers that follow from them."""

from heapq import heappop, heappush
from itertools import count

from crawl.dice.streams import Dice
from crawl.generate.draft import Plot, VetoError, depths_from, links_of, standing
from crawl.generate.spawns import choose_spawns, far_apart, remembered_walks, rings_of
from crawl.generate.venues import Venue

_ROOMS_PER_PORT = 9
_MOST_PORTS = 60


def mark_places(plots: list[Plot], venue: Venue, sides: int, dice: Dice, *, fussy: bool) -> list[Plot]:
    """Choose the places, and return the rooms in walking order, with those that grow later last."""
    rooms = standing(plots)
    rings = rings_of(rooms)
    spawns = choose_spawns(rooms, rings[0] if rings else set(), venue, sides, dice)
    for plot, depth in depths_from(spawns).items():
        plot.depth, plot.spawn = depth, depth == 0
    if venue.gp and len(spawns) < len(rooms):
        prize = _prize(rooms, rings, spawns[0])
        prize.prize = True
        far_off = 3 * prize.depth >= 2 * max(plot.depth for plot in rooms)
        if fussy and not (far_off and any(prize in ring and spawns[0] in ring for ring in rings)):
            raise VetoError("No far room has two ways to it.")
    if venue.ports == "by-spawn":
        beside = [plot for plot in spawns[0].neighbours() if plot.floor == 1 and not plot.prize]
        (dice.pick(beside) if beside and dice.chance(0.3) else spawns[0]).port = True
    elif venue.ports == "hidden":
        _hide_ports(rooms, spawns[0], dice)
    elif venue.ports == "bases":
        if fussy and not any(ring.issuperset(spawns) for ring in rings):
            raise VetoError("The bases have only one way between them.")
        for spawn in spawns:
            spawn.port = True
    return _number(plots, min(spawns, key=lambda plot: plot.floor))


def _prize(rooms: list[Plot], rings: list[set[Plot]], spawn: Plot) -> Plot:
    """A fine room, far off, that has two ways to it: from the spawn itself, if that can be had."""
    far = max(1, *(plot.depth for plot in rooms))
    ringed = {plot for ring in rings for plot in ring}
    twice = {plot for ring in rings if spawn in ring for plot in ring}

    def merit(plot: Plot) -> float:
        grandeur = {"hall": 1.2, "round": 1.1, "chamber": 0.5}.get(plot.size, -0.5)
        return 8 * plot.depth / far + 2.5 * (plot in twice) + 3 * (plot in ringed) + grandeur

    return max((plot for plot in rooms if not plot.spawn), key=merit)


def _hide_ports(rooms: list[Plot], spawn: Plot, dice: Dice) -> None:
    far = max(plot.depth for plot in rooms)
    near = min(max(3, far * 2 // 5), sorted(plot.depth for plot in rooms)[-2])
    distant = [plot for plot in rooms if plot.depth >= near]
    wanted = max(3, min(_MOST_PORTS, len(rooms) // _ROOMS_PER_PORT + 1))
    ports = far_apart(dice.shuffled(distant), spawn, min(wanted, len(distant)), remembered_walks())
    for number, plot in enumerate(dice.shuffled(ports)):
        plot.port = number % 2 == 0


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
