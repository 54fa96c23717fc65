"""Stairs, which stand on the same square of two floors."""

from crawl.dice.streams import Dice
from crawl.generate.draft import Link, Plot, VetoError, standing
from crawl.generate.plan import Layout
from crawl.level.model import Cell

_MOST_FLIGHTS = 8


def add_stairs(above: list[Plot], below: list[Plot], rules: Layout, dice: Dice) -> None:
    """Join a new floor to the last. Their hearts lie one over the other, so there is always a place."""
    under = {cell: plot for plot in standing(below) for cell in _landings(plot)}
    flights = [
        Link(plot, under[cell], (cell, cell), (), "stairs")
        for plot in standing(above)
        for cell in _landings(plot)
        if cell in under and cell not in plot.ends()
    ]
    if not flights:
        raise VetoError("The stairs found no place.")
    flights = dice.shuffled(flights)[: 25 * _MOST_FLIGHTS]
    # Flights keep away from each other and from those that lead up, so that a floor has to be crossed.
    taken = [plot.box for plot in above if any(link.kind == "stairs" for link in plot.links)]
    for _ in range(min(_MOST_FLIGHTS, 2 + len(standing(below)) // rules.rooms_per_stairs)):
        if flights:
            flight = max(
                flights, key=lambda link: (min(map(link.a.box.apart, taken), default=0), _aside(link))
            )
            flight.join()
            taken.append(flight.a.box)
            flights = [link for link in flights if link.a is not flight.a and link.b is not flight.b]


def _landings(plot: Plot) -> list[Cell]:
    """Squares well inside the room, whatever shape it is given."""
    x, y, rx, ry = plot.box
    if plot.size == "cell":
        return []
    return [
        (x + across, y + down)
        for down in range(1 - ry, ry)
        for across in range(1 - rx, rx)
        if 8 * (across * across * ry * ry + down * down * rx * rx) <= 5 * rx * rx * ry * ry
    ]


def _aside(flight: Link) -> int:
    """How far it is from its rooms' doors, and from their middles, which are wanted for furniture."""
    x, y = flight.ends[0]
    busy = [cell for plot in (flight.a, flight.b) for cell in (plot.box[:2], *plot.ends())]
    return min(abs(x - busy_x) + abs(y - busy_y) for busy_x, busy_y in busy)
