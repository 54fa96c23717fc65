"""Risk: how dangerous each room is, and which have a creature or a trap."""

from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.content.things import Share
from crawl.dice.streams import Dice
from crawl.generate.draft import Plot, standing
from crawl.generate.venues import Venue

Factor = Annotated[float, Meta(ge=0, le=100)]


class Stocking(RuleSection, frozen=True):
    section: ClassVar[str] = "stocking"
    quiet: Share
    trapped: Share
    both: Share
    senses: Share
    hall_props: Annotated[tuple[tuple[str, ...], ...], Meta(min_length=6, max_length=6)]
    gp_per_room: Annotated[int, Meta(ge=0, le=1_000_000)]
    gp_by_danger: Annotated[tuple[Factor, ...], Meta(min_length=6, max_length=6)]
    treasure: Share
    hidden: Share
    cache_stone: Factor
    prize: Factor
    stone_per_room: Factor


class Risk(NamedTuple):
    danger: int
    creature: bool = False
    trap: bool = False


def assess(plots: list[Plot], danger: int, rules: Stocking, venue: Venue, dice: Dice) -> dict[Plot, Risk]:
    """Danger runs from a step below the level's, by the spawn, to a step or two above it at the far end."""
    if not danger:
        return dict.fromkeys(plots, Risk(0))
    far = max(1, *(plot.depth for plot in plots))
    # Where sides compete, a lair beside one spawn would be a handicap that the others do not have.
    exposed = [plot for plot in plots if plot.depth > venue.clearing]
    exposed.sort(key=lambda plot: -(dice.fraction() + 0.35 * plot.depth / far + 2 * plot.prize))
    share = (1 - rules.quiet) * venue.threats
    first = standing(exposed)[: int(len(standing(plots)) * share)]
    threatened = dice.shuffled(first + [plot for plot in exposed if plot.later and dice.chance(share)])
    traps, both = (
        round(len(threatened) * part / max(0.01, 1 - rules.quiet)) for part in (rules.trapped, rules.both)
    )
    # A small room suits a trap better than it suits a fight.
    threatened.sort(key=lambda plot: 9 if plot.prize else (plot.size != "cell") / 2 + dice.fraction())
    threats = {plot: (rank >= traps, rank < traps + both) for rank, plot in enumerate(threatened)}
    risks = {}
    for plot in plots:
        rise = 0 if venue.is_arena else 1.2 * plot.prize + 2 * plot.depth / far
        step = round(danger - 1.1 + rise + 0.8 * (dice.fraction() - 0.5))
        risks[plot] = Risk(max(1, min(5, step)), *threats.get(plot, ()))
    return risks
