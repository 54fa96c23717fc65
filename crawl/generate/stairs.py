"""Stairs, which stand on the same square of two floors."""

from crawl.dice.streams import Dice
from crawl.generate.draft import Link, Plot, VetoError, standing
from crawl.generate.plan import Layout
from crawl.level.model import Cell


def add_stairs(above: list[Plot], below: list[Plot], rules: Layout, dice: Dice) -> None:
    """Join a new floor to the last. Flights keep away from each other, and from those that lead up."""
    under = {cell: plot for plot in standing(below) for cell in _landings(plot)}
    flights = [
        Link(plot, under[cell], (cell, cell), (), "stairs")
        for plot in standing(above)
        for cell in _landings(plot)
        if cell in under and all(max(abs(cell[0] - x), abs(cell[1] - y)) > 1 for x, y in plot.ends())
    ]
    if not flights:
        raise VetoError("The stairs found no place.")
    taken = [plot.box for plot in above if any(link.kind == "stairs" for link in plot.links)]
    flights = dice.shuffled(flights)[:200]
    for _ in range(min(8, 2 + len(below) // (2 * rules.rooms_per_stairs))):
        if not flights:
            break
        flight = max(flights, key=lambda link: (min(map(link.a.box.apart, taken), default=0), _aside(link)))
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
    """How far it is from the middles of its rooms, which are wanted for furniture."""
    x, y = flight.ends[0]
    return min(abs(x - plot.box.x) + abs(y - plot.box.y) for plot in (flight.a, flight.b))
