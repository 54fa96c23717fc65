"""Hiding in plain sight, and looking for whoever is."""

from msgspec.structs import replace

from crawl.play.actors import Actor
from crawl.play.powers.lasting import change
from crawl.play.referee import Referee
from crawl.rules.harmonics.oddities import Hiding


def is_hidden(hider: Actor, watcher: Actor) -> bool:
    hidden = hider.under("hidden")
    if not hidden or watcher.name in hidden.seen_by:
        return False
    return watcher.side != hider.side or watcher.is_foe(hider)


def has_looked(referee: Referee, watcher: Actor, hider: Actor) -> bool:
    """Whether they have looked in vain this turn, and so cannot look again."""
    hidden = hider.under("hidden")
    looked = hidden is not None and hidden.looks.get(watcher.name) == referee.now(watcher)
    return looked and is_hidden(hider, watcher)


def finds(referee: Referee, watcher: Actor, hider: Actor) -> bool:
    """Whether the one can target the other, after this turn's look if that takes one."""
    if is_hidden(hider, watcher) and watcher.able and not has_looked(referee, watcher, hider):
        _look(referee, watcher, hider, margin=1, dice=0)
    return not is_hidden(hider, watcher)


def has_missed(referee: Referee, watcher: Actor, hider: Actor) -> bool:
    """Whether the watcher has failed to notice the other. One who has never looked gets to now."""
    hidden = hider.under("hidden")
    if watcher.unaware or not hidden:
        return watcher.unaware
    return is_hidden(hider, watcher) if watcher.name in hidden.looks else not finds(referee, watcher, hider)


def give_away(referee: Referee, shooter: Actor) -> None:
    """A shot from hiding gives every enemy a fresh look."""
    hidden, fight = shooter.under("hidden"), referee.state.fight_of(shooter)
    if not hidden or not fight:
        return
    rules = referee.bodies.power_behind(hidden).odd
    assert isinstance(rules, Hiding)
    dice = rules.dice_per_attack * fight.deeds.count((shooter.name, "attack"))
    for foe in referee.state.foes(shooter):
        if foe.able and is_hidden(shooter, foe):
            _look(referee, foe, shooter, margin=0, dice=dice)


def _look(referee: Referee, watcher: Actor, hider: Actor, *, margin: int, dice: int) -> None:
    hidden = hider.under("hidden")
    assert hidden
    pool = referee.pool(watcher, "omniscience")[1].plus(dice=dice)
    if referee.test(watcher, f"Omniscience to spot {hider.title}", pool, hidden.amount + margin).passed:
        change(referee, hider, hidden, replace(hidden, seen_by=(*hidden.seen_by, watcher.name)))
        referee.tell(f"{watcher.title} spots {hider.title}.")
    elif margin:
        looks = hidden.looks | {watcher.name: referee.now(watcher)}
        change(referee, hider, hidden, replace(hidden, looks=looks))
