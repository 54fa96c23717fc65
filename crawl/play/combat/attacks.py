"""Moving and attacking in a fight."""

from msgspec.structs import replace

from crawl.errors import RefusedError
from crawl.level.model import Cell
from crawl.play.actors import Actor
from crawl.play.bodies import Bodies
from crawl.play.combat.hits import break_cover, follow_up, roll_to_hit, wound
from crawl.play.events.fighting import ActionSpent, MoveSpent, Stepped
from crawl.play.harm import blame, kill, release
from crawl.play.powers.hiding import is_hidden
from crawl.play.powers.smoke import is_immune, threat
from crawl.play.referee import Referee
from crawl.play.squares import distance, square_name, walk
from crawl.play.state import Fight
from crawl.play.walking import check_loads
from crawl.rules.harmonics.passives import Tail
from crawl.rules.sheet import Shape
from crawl.rules.strikes import Strike, expected_damage, squares

WHOLE_MOVE = 10_000  # squares: more than any shape's
NON_LETHAL_WORTH = 0.8


def pace(referee: Referee, actor: Actor) -> int:
    """The squares in one whole move."""
    yards = referee.bodies.profile(actor).move_yards
    return squares(yards) if yards else 0


def squares_left(referee: Referee, fight: Fight, actor: Actor) -> int:
    """A move comes wholly before the attack or wholly after it, but for a flier who attacks in passing."""
    if actor.walks and referee.bodies.room_for(actor) < 0:
        return 0
    if fight.attacked and fight.moved:
        passives = referee.bodies.profile(actor).passives
        if not any(passive.wings and passive.wings.attacks_in_passing for passive in passives):
            return 0
    return max(0, pace(referee, actor) - fight.moved)


def ways_to_stand(referee: Referee, actor: Actor) -> dict[Cell, int]:
    return dict(walk(referee.state, actor, past_foes=referee.bodies.profile(actor).flies))


def step_to(referee: Referee, fight: Fight, actor: Actor, square: Cell) -> None:
    check_loads(referee, [actor])
    steps, left = ways_to_stand(referee, actor).get(square), squares_left(referee, fight, actor)
    name = square_name(referee.state.room_of(actor), square)
    if steps is None:
        raise RefusedError(f"{name} is taken, or foes bar the way to it.")
    if steps > left:
        raise RefusedError(
            f"{name} is {steps} squares away, and {actor.name} can move {left} more this turn."
        )
    _step(referee, fight, actor, square, steps)


def can_reach(
    referee: Referee, fight: Fight, actor: Actor, target: Cell, reach: int, *, moving: bool = True
) -> bool:
    if distance(actor.square, target) <= reach:
        return True
    left = squares_left(referee, fight, actor)
    return moving and distance(_approach(referee, actor, target, reach, left)[0], target) <= reach


def close_in(
    referee: Referee, fight: Fight, actor: Actor, target: Cell, reach: int, *, running: bool = False
) -> bool:
    """Move no further than it takes to bring a square within reach. Returns whether it is."""
    if distance(actor.square, target) > reach:
        left = squares_left(referee, fight, actor) + running * pace(referee, actor)
        _step(referee, fight, actor, *_approach(referee, actor, target, reach, left))
    return distance(actor.square, target) <= reach


def strike_sets(bodies: Bodies, actor: Actor, shape: Shape | None = None) -> list[list[Strike]]:
    """Each way to spend the attack action: one strike or, with a weapon in the tail, several."""
    strikes = bodies.strikes(actor, shape)
    sets = [[strike] for strike in strikes]
    if tail := tail_of(bodies, actor, shape):
        melee = sorted(
            (one for one in strikes if one.how == "melee"), key=lambda one: -expected_damage(one, 2)
        )
        if light := [one for one in melee if one.hands == 1]:
            others = [one for one in melee if one is not light[0]]
            sets += [flurry(tail, hands, light[0]) for hands in (others[:1], light[1:3])]
    return sets


def tail_of(bodies: Bodies, actor: Actor, shape: Shape | None = None) -> Tail | None:
    return next((passive.tail for passive in bodies.profile(actor, shape).passives if passive.tail), None)


def flurry(tail: Tail, hands: list[Strike], in_tail: Strike) -> list[Strike]:
    weapons = [*hands, *[replace(in_tail, name=f"tail-held {in_tail.name}")] * tail.attacks]
    changes = tail.attack_dice(len(hands))
    return [replace(one, pool=one.pool.plus(dice=dice)) for one, dice in zip(weapons, changes, strict=True)]


def worth(strikes: list[Strike], ef: int) -> float:
    return sum(expected_damage(one, ef) * (1 if one.lethal else NON_LETHAL_WORTH) for one in strikes)


def best_attack(referee: Referee, actor: Actor, target: Actor, moving: int) -> list[Strike]:
    """What would hurt the target most, after a move of so many squares, and catch no friend in its blast."""
    gap, ef = distance(actor.square, target.square) - moving, referee.bodies.ef(target)

    def merit(strikes: list[Strike]) -> tuple[bool, bool, bool, float]:
        first = strikes[0]
        return (
            not is_immune(referee, target, threat(first.kind, first)),
            all(actor.is_foe(other) for other in caught_by(referee, actor, first, target)[1:]),
            all(squares(strike.yards) >= gap for strike in strikes),
            worth(strikes, ef),
        )

    sets = strike_sets(referee.bodies, actor)
    return sets[0] if len(sets) == 1 else max(sets, key=merit, default=[])


def is_in_vain(referee: Referee, actor: Actor, target: Actor) -> bool:
    """Whether the target is proof against all of the actor's weapons."""
    return all(is_immune(referee, target, threat(one.kind, one)) for one in referee.bodies.strikes(actor))


def caught_by(referee: Referee, actor: Actor, strike: Strike, target: Actor) -> list[Actor]:
    """The target, then everyone else in the blast but the attacker."""
    if not strike.blast_yards:
        return [target]
    radius, room = squares(strike.blast_yards), referee.state.present(target.room)
    near = [other for other in room if distance(other.square, target.square) <= radius]
    return [target, *(other for other in near if other is not target and other is not actor)]


def spend_attack(referee: Referee, fight: Fight, actor: Actor, *, whole_turn: bool = False) -> None:
    if fight.attacked:
        raise RefusedError(f"{actor.name} has used this turn's attack action.")
    if whole_turn and fight.moved:
        raise RefusedError(f"That takes a whole turn, and {actor.name} has already moved.")
    referee.emit(ActionSpent(fight.room, WHOLE_MOVE * whole_turn))


def spend_move(referee: Referee, fight: Fight) -> None:
    referee.emit(MoveSpent(fight.room, WHOLE_MOVE))


def attack_with(referee: Referee, actor: Actor, strikes: list[Strike], targets: list[Actor]) -> None:
    """The strikes go to the targets in turn, and the rest to the last. If it has fallen, another will do."""
    for number, strike in enumerate(strikes):
        meant = targets[min(number, len(targets) - 1)]
        for target in [meant, *(foe for foe in referee.state.foes(actor) if not is_hidden(foe, actor))]:
            if (
                actor.able
                and target.inside
                and distance(actor.square, target.square) <= squares(strike.yards)
            ):
                strike_at(referee, actor, strike, target)
                break


def strike_at(referee: Referee, actor: Actor, strike: Strike, target: Actor) -> None:
    """One attack roll, compared with the EF of everyone whom it catches. The helpless are simply killed."""
    if not (target.able or strike.blast_yards or is_immune(referee, target, threat(strike.kind, strike))):
        referee.tell(f"{actor.title} finishes off {target.title}, who is helpless.")
        kill(referee, target, blame(actor, strike.name), strike.kind)
        break_cover(referee, actor, ranged=strike.how == "ranged")
        return
    hits = roll_to_hit(referee, actor, strike, caught_by(referee, actor, strike, target))
    wound(referee, actor, strike, hits)
    follow_up(referee, actor, strike, hits)


def _approach(referee: Referee, actor: Actor, target: Cell, reach: int, left: int) -> tuple[Cell, int]:
    """The nearest square from which the target is in reach or, failing that, the nearest to it."""
    best, best_gap = (actor.square, 0), distance(actor.square, target)
    for square, steps in walk(referee.state, actor, past_foes=referee.bodies.profile(actor).flies):
        if steps > left or best_gap <= reach:
            break
        if (gap := distance(square, target)) < best_gap:
            best, best_gap = (square, steps), gap
    return best


def _step(referee: Referee, fight: Fight, actor: Actor, square: Cell, steps: int) -> None:
    if steps:
        referee.emit(Stepped(actor.name, fight.room, square, steps))
        if actor.conditions:
            release(referee, actor, "user-moves")
