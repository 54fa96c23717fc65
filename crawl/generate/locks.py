"""Doors, locks and secrets. Each closes a dead end or a passage with a way round, so none can trap anyone."""

from collections.abc import Collection
from itertools import islice
from typing import Annotated, ClassVar

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.content.things import Share
from crawl.dice.streams import Dice
from crawl.generate.draft import CLEAR, NEARBY, Link, Plot, links_of, standing
from crawl.level.geometry import spread
from crawl.level.model import PassageKind


class Doors(RuleSection, frozen=True):
    section: ClassVar[str] = "doors"
    open: Annotated[tuple[Share, ...], Meta(min_length=6, max_length=6)]
    locked_short_cuts: Share
    secret_doors: Share
    rubble: Share
    locked_vaults: Share
    secret_rooms: Share


def lock_level(plots: list[Plot], rules: Doors, barriers: Collection[PassageKind], dice: Dice) -> None:
    """Only a level that has locks has rooms that are shut away."""
    links = [link for link in links_of(plots) if link.kind != "stairs"]
    for link in links:
        link.kind = "open" if dice.chance(rules.open[link.a.tech]) else "door"
    rooms = standing(plots)
    links = [link for link in dice.shuffled(links) if not link.later]

    def quota(kind: PassageKind, share: float) -> int:
        return int(len(rooms) * share + dice.fraction()) * (kind in barriers)

    if "locked" in barriers:
        nooks = (link for link in links if _can_shut_away(link.b) and not link.a.spawn)
        for link in islice(nooks, quota("secret", rules.secret_rooms)):
            link.kind = "secret"
        for link in islice(nooks, quota("locked", rules.locked_vaults)):
            link.kind = "locked"
    # The prize gets the secret back door, and the longest ways round get the locks.
    secrets = quota("secret", rules.secret_doors)
    back_doors = [link for link in links if link.b.prize or link.a.prize]
    secrets -= _close(back_doors[:1] if len(back_doors) > 2 else back_doors, "secret", min(1, secrets))
    short_cuts = sorted(links[: 20 + len(links) // 3], key=lambda link: -(_way_round(link) or 0))
    _close(short_cuts, "locked", quota("locked", rules.locked_short_cuts))
    _close(links, "secret", secrets)
    _close(links, "rubble", quota("rubble", rules.rubble))
    for link in links:
        if link.kind == "locked":
            _leave_key(link, dice)


def _can_shut_away(plot: Plot) -> bool:
    return plot.dead_end and not (plot.spawn or plot.prize) and plot.port is None


def _way_round(link: Link) -> int | None:
    """The steps from one side to the other, by open ways alone."""
    nearby = islice(spread([link.a], lambda plot: plot.open_neighbours(link)), NEARBY)
    return next((steps for plot, steps in nearby if plot is link.b), None)


def _close(links: list[Link], kind: PassageKind, wanted: int) -> int:
    """Close up to this many that have a way round, never two to a room. Returns how many it closed."""
    closed = 0
    for link in links:
        if closed == wanted:
            break
        others = link.a.links + link.b.links
        unmarked = all(other.kind in CLEAR for other in others)
        if unmarked and not link.a.spawn and _way_round(link):
            link.kind = kind
            closed += 1
    return closed


def _leave_key(link: Link, dice: Dice) -> None:
    """A few rooms from the lock, on its near side, and by choice in a dead end that earns the walk."""
    nearby = list(islice(spread([link.a], lambda plot: plot.open_neighbours(link)), 14))

    def weight(plot: Plot, steps: int) -> float:
        poor = steps == 0 or plot.spawn or plot.prize or plot is link.b
        return 0.001 if poor else min(steps, 3) * (3 if plot.dead_end else 1)

    link.key_room = dice.weighted(nearby, (weight(*found) for found in nearby))[0]
    link.difficulty = dice.pick((1, 2, 2, 3))
