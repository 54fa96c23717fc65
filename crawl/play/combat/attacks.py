"""Moving and attacking in a fight."""

from crawl.errors import RefusedError
from crawl.level.model import Cell
from crawl.play.actors import Actor
from crawl.play.events.fighting import ActionSpent, Stepped
from crawl.play.harm import blame, hurt, kill
from crawl.play.referee import Referee
from crawl.play.squares import distance, square_name, walkable
from crawl.play.state import Fight
from crawl.play.walking import check_loads
from crawl.rules.strikes import Strike, expected_damage, spare_successes, squares


def pace(referee: Referee, actor: Actor) -> int:
    """The squares in one whole move."""
    yards = referee.bodies.profile(actor).move_yards
    return squares(yards) if yards else 0


def squares_left(referee: Referee, fight: Fight, actor: Actor) -> int:
    """A move comes wholly before the attack or wholly after it."""
    overloaded = actor.walks and referee.bodies.room_for(actor) < 0
    return 0 if overloaded or (fight.attacked and fight.moved) else max(0, pace(referee, actor) - fight.moved)


def ways_to_stand(referee: Referee, actor: Actor) -> dict[Cell, int]:
    return walkable(referee.state, actor, past_foes=referee.bodies.profile(actor).flies)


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
    if steps:
        referee.emit(Stepped(actor.name, fight.room, square, steps))


def close_in(referee: Referee, fight: Fight, actor: Actor, target: Cell, reach: int) -> bool:
    """Move no further than it takes to bring a square within reach. Returns whether it is."""
    if distance(actor.square, target) <= reach:
        return True
    left = squares_left(referee, fight, actor)
    options = [(square, steps) for square, steps in ways_to_stand(referee, actor).items() if steps <= left]
    square, steps = min(options, key=lambda option: (max(reach, distance(option[0], target)), option[1]))
    if steps:
        referee.emit(Stepped(actor.name, fight.room, square, steps))
    return distance(square, target) <= reach


def best_strike(referee: Referee, actor: Actor, target: Actor, moving: int) -> Strike | None:
    """What would hurt the target most, after a move of so many squares, and catch no friend in its blast."""
    gap, ef = distance(actor.square, target.square) - moving, referee.bodies.ef(target)

    def merit(strike: Strike) -> tuple[bool, bool, float]:
        spares_friends = all(actor.is_foe(other) for other in caught_by(referee, actor, strike, target)[1:])
        return (
            squares(strike.yards) >= gap,
            spares_friends,
            expected_damage(strike, ef) * (1 if strike.lethal else 0.8),
        )

    return max(referee.bodies.strikes(actor), key=merit, default=None)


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
    referee.emit(ActionSpent(fight.room, pace(referee, actor) if whole_turn else 0))


def strike_at(referee: Referee, actor: Actor, strike: Strike, target: Actor) -> None:
    """One attack roll, compared with the EF of everyone whom it catches. The helpless are simply killed."""
    if not target.able and not strike.blast_yards:
        referee.tell(f"{actor.title} finishes off {target.title}, who is helpless.")
        kill(referee, target, blame(actor), strike.kind)
        return
    label = f"{strike.name} at {target.title}"
    roll = referee.test(actor, label, strike.pool, referee.bodies.ef(target), attack=True)
    for victim in caught_by(referee, actor, strike, target):
        spare = spare_successes(roll.successes, roll.dice, referee.bodies.ef(victim))
        if spare is not None:
            damage = referee.throw(strike.damage.plus(d6=spare), f"damage to {victim.title}", actor)
            hurt(referee, victim, damage, blame(actor), strike.kind, strike.lethal)
