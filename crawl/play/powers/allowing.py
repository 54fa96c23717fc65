"""Whether a use of a power is allowed, and the list of those that are."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crawl.content.things import FEET_IN_A_SQUARE
from crawl.english import counted
from crawl.play.actors import Actor
from crawl.play.bodies import Bodies
from crawl.play.combat.attacks import can_reach
from crawl.play.combat.shapes import why_no_shift
from crawl.play.powers import crafts, dead, grafts, luck, servants, visions
from crawl.play.powers.hiding import has_looked
from crawl.play.powers.paying import Use, uses_of, why_not_ready
from crawl.play.powers.smoke import is_immune, threat
from crawl.play.referee import Referee
from crawl.play.squares import distance
from crawl.play.state import State
from crawl.play.turns import whose_go
from crawl.rules.harmonics.oddities import Craft, Dose, Graft, Immunity, Luck, Servant
from crawl.rules.harmonics.powers import Power
from crawl.rules.strikes import squares

ACROSS_THE_ROOM = 10_000  # yards
CORPSES = ("corpse", "sentient-corpse")


class Offer(NamedTuple):
    """A command that uses a power, and would not be refused."""

    command: str
    use: Use


def legal_uses(state: State, bodies: Bodies, actor: Actor) -> list[Offer]:
    """Each power that the actor could use now, once for each target. In a fight, it must be their go.

    Those that need the table's own words, an item to build or a spirit's name, come with an example.
    """
    if (fight := state.fight_of(actor)) and whose_go(state, fight) is not actor:
        return []
    referee = Referee(state, bodies, unattended=True)
    return [Offer(_command(use), use) for use in open_uses(referee, actor)]


def open_uses(referee: Referee, actor: Actor, wanted: Callable[[Power], bool] = bool) -> Iterator[Use]:
    if actor.inside and actor.room is not None:
        for bare in (each for use in uses_of(referee, actor) for each in _at_each_level(referee, use)):
            if wanted(bare.power) and not why_not_now(referee, bare):
                yield from (use for use in _aimed(referee, bare) if not why_not_at(referee, use))


def why_not(referee: Referee, use: Use) -> str | None:
    return why_not_now(referee, use) or why_not_at(referee, use)


def why_not_now(referee: Referee, use: Use) -> str | None:
    """What stops a use, whoever it is aimed at."""
    user, power, fight = use.user, use.power, referee.state.fight_of(use.user)
    if power.action == "reaction":
        return f"{power.name} answers a hit. {user.name} is offered it whenever one lands."
    if reason := why_not_ready(referee, use, shifting=shifts_first(referee, use)):
        return reason
    if shifts_first(referee, use) and (reason := _why_no_shift(referee, use)):
        return reason
    if user.under("smoke") and (use.is_harmful or power.condition):
        return f"{user.name} is smoke, and cannot attack."
    if not fight:
        return None
    if not power.in_combat or power.action == "search":
        return f"{power.name} cannot be used in a fight."
    if power.action in ("turn", "time") and (fight.attacked or fight.moved):
        return f"{power.name} takes a whole turn, and {user.name} has used some of this one."
    if fight.attacked and (power.action == "attack" or (power.action == "attack-or-move" and fight.moved)):
        return f"{user.name} has used this turn's attack action."
    return None


def why_not_at(referee: Referee, use: Use) -> str | None:
    user, power = use.user, use.power
    if (most := most_targets(use)) and not use.targets:
        return f"Say whom {power.name} is for, like: use {power.name.lower()} on NAME"
    if len(use.targets) > most:
        return f"{power.name} takes at most {counted(most, 'target')}."
    for target in use.targets:
        if reason := _why_not_on(referee, use, target):
            return reason
    if power.area and not most and (use.is_harmful or power.area.catches == "enemies"):
        if not any(one.side != user.side or user.is_foe(one) for one in in_area(referee, use)):
            return f"{power.name} would catch no enemy: it reaches {power.area}."
        if power.recurring and user.under("storm"):
            return f"{user.name}'s storm is blowing already."
    return _why_not_odd(referee, use)


def shifts_first(referee: Referee, use: Use) -> bool:
    """A power that comes with a shift makes that shift."""
    user, power = use.user, use.power
    if referee.bodies.is_borrowed(user, use.source.harmonic):
        return False
    return power.action == "shift" or (power.action == "free" and user.shape not in power.shapes)


def most_targets(use: Use) -> int:
    if use.power.target in ("user", "spirit"):
        return 0
    return 1 + len(use.power.attack.further if use.power.attack else ())


def reach_yards(use: Use) -> int:
    reach = use.power.reach
    return 0 if reach == "touch" else ACROSS_THE_ROOM if reach == "sight" else reach


def in_area(referee: Referee, use: Use) -> list[Actor]:
    """Those whom a use catches, the one aimed at first. Never the user."""
    user, area = use.user, use.power.area
    if not area:
        return list(use.targets)
    caught = [one for one in referee.state.present(user.room) if one is not user and one not in use.targets]
    if area.feet is not None:
        feet = area.feet * (referee.bodies.profile(user).statistics[area.times] if area.times else 1)
        centre = use.targets[0] if area.around == "target" else user
        caught = [one for one in caught if distance(one.square, centre.square) <= feet // FEET_IN_A_SQUARE]
    return [*use.targets, *(one for one in caught if area.catches == "everyone" or user.is_foe(one))]


def threat_of(use: Use) -> Immunity:
    power = use.power
    if power.attack:
        return threat(power.attack.kinds[0])
    return threat(power.recurring.kind) if power.recurring else "everything"


def _why_no_shift(referee: Referee, use: Use) -> str | None:
    user, shape = use.user, use.power.shapes[0]
    profile = referee.bodies.profile(user, shape)
    if user.shape == shape:
        return f"{use.power.name} comes with the shift into {profile.shape_name}, and {user.name} is in it."
    if profile.tp < use.power.tp:
        return f"{use.power.name} costs {use.power.tp} TP, and {profile.shape_name} holds {profile.tp}."
    return why_no_shift(referee, user, shape)


def _why_not_on(referee: Referee, use: Use, target: Actor) -> str | None:
    user, power = use.user, use.power
    if target.room != user.room or target.status not in ("inside", "dead"):
        return f"{target.name} is not in this room."
    if (power.target in CORPSES) == target.inside:
        return (
            f"{power.name} needs a corpse, and {target.name} lives."
            if target.inside
            else f"{target.name} is dead."
        )
    if servants.RAISED in target.marks:
        return f"The corpse of {target.title} has been raised."
    if power.target.startswith("sentient") and not referee.bodies.profile(target).sentient:
        return f"{power.name} works only on a thinking being, and {target.title} is not one."
    if power.heal and target.lp == target.lp_max:
        return f"{target.name} has no wound."
    if target is user:
        return None if power.target == "anyone" else f"{user.name} needs someone else as a target."
    if not power.heal and is_immune(referee, target, threat_of(use)):
        return f"{target.name} is smoke, which {power.name} cannot touch."
    if has_looked(referee, user, target):
        return f"{user.name} has looked for {target.title} in vain this turn."
    if (fight := referee.state.fight_of(user)) and not can_reach(
        referee, fight, user, target.square, squares(reach_yards(use)), moving=power.action == "attack"
    ):
        return f"{target.name} is beyond the reach of {power.name} this turn."
    return None


def _why_not_odd(referee: Referee, use: Use) -> str | None:
    match use.power.odd:
        case Servant() as rules:
            return servants.why_not(referee, use, rules)
        case Craft() as rules:
            return crafts.why_not(referee, use, rules)
        case Graft():
            return grafts.why_not(use)
        case Dose(step="drink"):
            return visions.why_not(use)
        case Luck():
            return luck.why_not(referee, use)
    return dead.why_not(referee, use) if use.power.narrative and use.power.narrative.once else None


def _at_each_level(referee: Referee, use: Use) -> list[Use]:
    levels = range(use.source.level - 1, 0, -1) if use.power.any_lower_level else ()
    return [use, *(use.lowered(referee, level) for level in levels)]


def _aimed(referee: Referee, use: Use) -> list[Use]:
    state, user, power = referee.state, use.user, use.power
    if power.target == "spirit":
        return [use._replace(option=player.name) for player in state.players if player.status == "dead"]
    if isinstance(power.odd, Craft):
        return [use._replace(option=name) for name in crafts.simplest(referee)]
    if power.target == "user":
        return [use]
    here = state.occupants[state.room_of(user).id]
    if power.target in CORPSES:
        targets = [one for one in here if one.status == "dead"]
    else:
        is_kind = power.target == "anyone"
        targets = [
            one for one in here if one.inside and (one.side != user.side or user.is_foe(one)) != is_kind
        ]
    options = grafts.LIMBS if isinstance(power.odd, Graft) else ("",)
    return [use._replace(targets=(target,), option=option) for target in targets for option in options]


def _command(use: Use) -> str:
    on = f" on {use.targets[0].name}" if use.targets else ""
    option = f"level {use.source.level}" if use.power.any_lower_level else use.option
    return f"use {use.power.name.lower()}{on} {option}".strip()
