"""Using a power: its action, its cost and its test."""

from msgspec.structs import replace

from crawl.gametime import span
from crawl.play import clock
from crawl.play.actors import Actor
from crawl.play.combat.attacks import close_in, spend_attack, spend_move
from crawl.play.combat.hits import break_cover
from crawl.play.combat.shapes import shift_shape
from crawl.play.events.people import Occupied
from crawl.play.harm import end_condition, gain_condition
from crawl.play.powers import crafts, dead, grafts, visions
from crawl.play.powers.allowing import in_area, reach_yards, shifts_first, why_not_at
from crawl.play.powers.effects import take_effect
from crawl.play.powers.hiding import finds
from crawl.play.powers.paying import Timer, Use, left_by, pay, pool_for, why_not_ready
from crawl.play.powers.smiting import smite
from crawl.play.powers.smoke import is_immune
from crawl.play.referee import Referee
from crawl.play.state import Fight
from crawl.rules.harmonics.oddities import Craft, Dose, Graft
from crawl.rules.strikes import squares


def tune(referee: Referee, use: Use) -> None:
    """Carry out a use that is allowed."""
    user, fight = use.user, referee.state.fight_of(use.user)
    if unseen := next((target for target in use.targets if not finds(referee, user, target)), None):
        referee.tell(f"{user.title} cannot find {unseen.title}.")
        return
    if isinstance(use.power.odd, Craft):
        use = crafts.priced(referee, use)
        if not crafts.has_materials(referee, use):
            return
    if shifts_first(referee, use):
        shift_shape(referee, user, use.power.shapes[0])
    if fight and use.power.action == "time":
        _set_to_work(referee, fight, use)
    elif fight:
        _spend_action(referee, fight, use)
        if user.able:
            _resolve(referee, use)
    elif _spend_time(referee, use):
        _resolve_if_still_open(referee, use)


def work_on(referee: Referee, actor: Actor, *, to_the_end: bool = False) -> None:
    """A go at a power that takes several turns. If the fight is over, the rest of them follow at once."""
    work = actor.under("working")
    assert work and work.source
    if not to_the_end and referee.now(actor) + referee.turn < work.until:
        referee.tell(f"{actor.title} is still {work.name}.")
        return
    end_condition(referee, actor, work)
    if to_the_end:
        referee.emit(Occupied((actor.name,), min(max(work.until, actor.busy), referee.state.setup.limit)))
    power = referee.bodies.power(work.source)
    use = Use(actor, work.source, power, option=work.target)
    if power.target != "spirit":
        use = use._replace(targets=(referee.state.actors[work.target],), option="")
    _resolve_if_still_open(referee, use)


def _spend_action(referee: Referee, fight: Fight, use: Use) -> None:
    user, action = use.user, use.power.action
    if action == "attack-or-move" and not fight.moved:
        spend_move(referee, fight)
    elif action in ("attack", "attack-or-move", "turn"):
        if use.targets and action == "attack":
            close_in(referee, fight, user, use.targets[0].square, squares(reach_yards(use)))
        spend_attack(referee, fight, user, whole_turn=action == "turn")


def _set_to_work(referee: Referee, fight: Fight, use: Use) -> None:
    spend_attack(referee, fight, use.user, whole_turn=True)
    timer = Timer(fight.time + use.power.seconds, use.user.name, f"for {span(use.power.seconds)}")
    work = left_by(use, "working", f"busy with {use.power.name}", timer)
    target = use.targets[0].name if use.targets else use.option
    gain_condition(referee, use.user, replace(work, target=target), timer.words)


def _spend_time(referee: Referee, use: Use) -> bool:
    """Companions wait for the user. A rival who is the target stays for it."""
    length = use.power.seconds if use.power.action == "time" else referee.turn
    group = referee.actors if use.user in referee.actors else [use.user]
    if isinstance(use.power.odd, Graft):
        grafts.hold_timers(referee, use.user, clock.start_of(referee, group), length)
    return clock.spend(referee, group, length, company=length == referee.turn)


def _resolve_if_still_open(referee: Referee, use: Use) -> None:
    """Much can change while the time passes."""
    priced = isinstance(use.power.odd, Craft)
    if reason := why_not_ready(referee, use) or (None if priced else why_not_at(referee, use)):
        referee.tell(f"{use.power.name} comes to nothing. {reason}")
    else:
        _resolve(referee, use)


def _resolve(referee: Referee, use: Use) -> None:
    power = use.power
    pay(referee, use)
    if power.odd == Dose(step="drink"):
        visions.drink(referee, use)
    if use.is_harmful:
        smite(referee, use)
        return
    bearers = in_area(referee, use) or [use.user]
    if not power.heal:
        bearers = [one for one in bearers if one is use.user or not _is_proof(referee, use, one)]
    for group in [[one] for one in bearers] if power.test and power.test.each else [bearers]:
        successes, net = _test(referee, use, group)
        if successes:
            take_effect(referee, use, group, successes, net)
        elif isinstance(power.odd, Graft):
            grafts.ruin(referee, use)
    if power.narrative and power.narrative.once:
        dead.remember(referee, use)
    if power.condition or power.bonus:
        break_cover(referee, use.user)


def _is_proof(referee: Referee, use: Use, bearer: Actor) -> bool:
    return use.user.is_foe(bearer) and is_immune(referee, bearer, "everything")


def _test(referee: Referee, use: Use, group: list[Actor]) -> tuple[int, int]:
    """The successes of a test that is passed, and those less the opponent's. A failure has none."""
    test = use.power.test
    if not test:
        return 1, 1
    resisted, needed = 0, test.needs
    if use.power.target == "spirit":
        resisted = dead.spirit_resists(referee, use)
    elif test.against == "conviction":
        resisted = referee.check(group[0], "conviction", "to resist", None).successes
    elif test.against == "conviction-score":
        needed = max(1, referee.bodies.profile(group[0]).statistics.conviction)
    on = f" on {group[0].title}" if test.each or use.targets else ""
    roll = referee.test(use.user, use.power.name + on, pool_for(referee, use), resisted + needed)
    return (roll.successes, roll.successes - resisted) if roll.passed else (0, 0)
