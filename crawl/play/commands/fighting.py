"""Starting a fight, stepping through it, and leaving it."""

from crawl.errors import RefusedError
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import group_name
from crawl.play.combat import attacks, order
from crawl.play.combat.fleeing import flee, way_to_run
from crawl.play.combat.tactics import play_go
from crawl.play.commands.moving import way_named
from crawl.play.commands.registry import command
from crawl.play.events.fighting import CreaturesHanded, Provoked
from crawl.play.events.people import Reacted
from crawl.play.naming import find_actor, one_of, split_on
from crawl.play.referee import Referee
from crawl.play.squares import distance, read_square
from crawl.play.state import Fight
from crawl.play.turns import fighters, whose_go
from crawl.rules.strikes import squares

TOPIC = "Fighting"


@command(
    "fight [auto|manual|end]",
    "Take turns, the engine playing the others. `auto` plays it all; `manual` gives you every go.",
    TOPIC,
    "ruling",
)
def fight(referee: Referee, words: str) -> None:
    state, how = referee.state, words.lower()
    current = state.fights.get(state.room_of(referee.actor).id)
    if how in ("end", "over", "stop"):
        if not current:
            raise RefusedError("There is no fight here to end.")
        _make_peace(referee, current)
        return
    if not current:
        _pick_a_fight(referee, "" if how in ("auto", "manual") else words)
        current = order.begin(referee, referee.actors)
    elif how not in ("", "auto", "manual"):
        raise RefusedError("A fight is on. Type `fight auto`, `fight manual` or `fight end`.")
    if how == "auto":
        order.carry_on(referee, current, for_everyone=True)
    elif current.manual != (how == "manual"):
        referee.emit(CreaturesHanded(current.room, how == "manual"))


@command(
    "attack [WHO] [with WEAPON]", "Close in and attack, with the best weapon unless you say.", TOPIC, "either"
)
def attack(referee: Referee, words: str) -> None:
    who, weapon = split_on("with", words)
    target = _target(referee, who)
    if not (current := take_up_arms(referee, target)):
        return
    actor = referee.actor
    if not target.inside or target.room != actor.room:
        return
    if weapon:
        strike = one_of(
            weapon, referee.bodies.strikes(actor), lambda one: one.name, f"{actor.name} has no attack called"
        )
    elif best := attacks.best_strike(referee, actor, target, attacks.squares_left(referee, current, actor)):
        strike = best
    else:
        raise RefusedError(f"{actor.name} has nothing to attack with.")
    if attacks.close_in(referee, current, actor, target.square, squares(strike.yards)):
        attacks.spend_attack(referee, current, actor)
        attacks.strike_at(referee, actor, strike, target)
    else:
        gap = distance(actor.square, target.square)
        referee.tell(f"{target.name} is still {gap} squares off, beyond the reach of the {strike.name}.")


@command("move SQUARE|to WHO|away", "Move on the room's squares, such as `move C4`.", TOPIC, "move")
def move(referee: Referee, words: str) -> None:
    state, actor, current = referee.state, referee.actor, fight_on(referee)
    where = words.lower().removeprefix("to ").removeprefix("towards ")
    if not (left := attacks.squares_left(referee, current, actor)):
        raise RefusedError(f"{actor.name} can move no further this turn.")
    if where == "away":
        near = [square for square, steps in attacks.ways_to_stand(referee, actor).items() if steps <= left]
        foes = state.foes(actor)
        furthest = max(
            near, key=lambda square: min((distance(square, foe.square) for foe in foes), default=0)
        )
        attacks.step_to(referee, current, actor, furthest)
    elif square := read_square(state.room_of(actor), where):
        attacks.step_to(referee, current, actor, square)
    else:
        attacks.close_in(referee, current, actor, _target(referee, where).square, 1)


@command("flee [ROOM]", "Run from the fight: back the way they came, unless you say.", TOPIC, "move", "run")
def run_away(referee: Referee, words: str) -> None:
    way = way_named(referee, words) if words else way_to_run(referee, referee.actor)
    if not way:
        raise RefusedError("There is no open way out of this room.")
    flee(referee, fight_on(referee), referee.actor, way)


@command(
    "end",
    "End this go. An attack ends it too, unless `then` follows: attack then move away",
    TOPIC,
    "move",
    "pass",
)
def end(referee: Referee, words: str) -> None:
    order.end_go(referee, fight_on(referee), referee.actor)


@command("auto", "Let the engine play this one go.", TOPIC, "move")
def auto(referee: Referee, words: str) -> None:
    current = fight_on(referee)
    play_go(referee, current, referee.actor)
    order.end_go(referee, current, referee.actor)


def fight_on(referee: Referee) -> Fight:
    current = referee.state.fight_of(referee.actor)
    assert current, "a move is only let through in a fight"
    return current


def take_up_arms(referee: Referee, target: Actor) -> Fight | None:
    """Make sure of a fight with the target. Returns it if an actor may strike now, as the sole actor."""
    state = referee.state
    order.provoke(referee, referee.actor, target)
    if current := state.fight_of(referee.actor):
        order.enlist(referee, current)
        return current
    if current := state.fights.get(state.room_of(target).id):
        order.enlist(referee, current)
    else:
        current = order.begin(referee, referee.actors)
    order.carry_on(referee, current)
    first = whose_go(state, current) if state.fights.get(current.room) is current else None
    if first is None or first is target or first not in referee.actors:
        referee.tell("Others are quicker, so the attack must wait its turn.")
        return None
    referee.actors = [first]
    return current


def _target(referee: Referee, who: str) -> Actor:
    state, actor = referee.state, referee.actor
    if not who:
        others = state.foes(actor) or [one for one in state.present(actor.room) if one.side != actor.side]
        if not others:
            raise RefusedError("There is nobody here to attack.")
        return min(others, key=lambda one: (not one.able, distance(one.square, actor.square)))
    target = find_actor(state, who, actor)
    if target.room != actor.room:
        raise RefusedError(
            f"{target.name} is not in this room."
            + f" `meet {target.name}` would bring them." * target.tracked
        )
    if target is actor and len(referee.actors) == 1:
        raise RefusedError(f"{actor.name} needs someone else as a target.")
    if target in referee.actors:
        raise RefusedError(f"Say who turns on {target.name}, like: as NAME attack {target.name}")
    return target


def _pick_a_fight(referee: Referee, who: str) -> None:
    if who or not referee.state.foes(referee.actor):
        order.provoke(referee, referee.actor, _target(referee, who))


def _make_peace(referee: Referee, current: Fight) -> None:
    """The GM's word is that it is over, so nobody in it bears a grudge."""
    in_it = fighters(referee.state, current)
    order.conclude(referee, current)
    if grudging := [actor for actor in in_it if actor.grudges]:
        referee.emit(Provoked(dict.fromkeys(names(grudging), ())))
    if wild := [actor for actor in in_it if actor.side == WILD]:
        referee.emit(Reacted(names(wild), group_name(wild), "indifferent"))
