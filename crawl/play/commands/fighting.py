"""Starting a fight, stepping through it, and leaving it."""

import re

from crawl.english import counted
from crawl.errors import RefusedError
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import group_name
from crawl.play.combat import attacks, order
from crawl.play.combat.fleeing import flee, way_to_run
from crawl.play.combat.grudges import provoke
from crawl.play.combat.tactics import play_go
from crawl.play.commands.moving import way_named
from crawl.play.commands.registry import command
from crawl.play.commands.tuning import carry_out
from crawl.play.events.fighting import CreaturesHanded, Provoked
from crawl.play.events.people import Reacted
from crawl.play.naming import find_actor, matches, one_of, split_on
from crawl.play.powers.hiding import finds, has_looked, is_hidden
from crawl.play.powers.lasting import end_go
from crawl.play.powers.reading import read_use
from crawl.play.powers.smoke import is_immune, threat, way_for_smoke
from crawl.play.referee import Referee
from crawl.play.squares import distance, read_square
from crawl.play.state import Fight
from crawl.play.turns import fighters
from crawl.rules.strikes import Strike, squares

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
        referee.chooses = True
        order.carry_on(referee, current, for_everyone=True)
    elif current.manual != (how == "manual"):
        referee.emit(CreaturesHanded(current.room, how == "manual"))


@command(
    "attack [WHO] [with WEAPON]",
    "Close in and attack, with the best weapon unless you name one, or a power. A tail makes it several: "
    "attack rat 1, rat 2 with sword, dagger",
    TOPIC,
    "either",
)
def attack(referee: Referee, words: str) -> None:
    who, weapons = split_on("with", words)
    if weapons and (power := _power_in(referee, weapons)):
        carry_out(referee, read_use(referee, f"{power} on {who}"))
        return
    targets = [_target(referee, part.strip()) for part in who.split(",")]
    if weapons:  # whoever has the weapon is the one who is meant
        referee.actors = [one for one in referee.actors if _has(referee, one, weapons)] or referee.actors
    _check_attack(referee, referee.actor, targets, _named_strikes(referee, referee.actor, weapons))
    if not (current := order.take_up_arms(referee, targets[0])):
        return
    actor, target = referee.actor, targets[0]
    if not target.inside or target.room != actor.room:
        return
    left = attacks.squares_left(referee, current, actor)
    strikes = _named_strikes(referee, actor, weapons) or attacks.best_attack(referee, actor, target, left)
    _check_attack(referee, actor, targets, strikes)
    if not strikes:
        raise RefusedError(f"{actor.name} has nothing to attack with.")
    if current.attacked:
        raise RefusedError(f"{actor.name} has used this turn's attack action.")
    if unseen := next((one for one in targets if not finds(referee, actor, one)), None):
        referee.tell(f"{actor.title} cannot find {unseen.title}, and may do something else.")
    elif attacks.close_in(referee, current, actor, target.square, min(squares(one.yards) for one in strikes)):
        attacks.spend_attack(referee, current, actor)
        for other in targets[1:]:
            provoke(referee, actor, other)
        attacks.attack_with(referee, actor, strikes, targets)
    else:
        gap = distance(actor.square, target.square)
        referee.tell(f"{target.title} is still {gap} squares off, beyond the reach of the {strikes[0].name}.")


@command("move SQUARE|to WHO|away", "Move on the room's squares, such as `move C4`.", TOPIC, "move")
def move(referee: Referee, words: str) -> None:
    state, actor, current = referee.state, referee.actor, fight_on(referee)
    where = words.lower().removeprefix("to ").removeprefix("towards ")
    if not (left := attacks.squares_left(referee, current, actor)):
        why = " A move comes wholly before the attack, or wholly after it." * current.attacked
        raise RefusedError(f"{actor.name} can move no further this turn.{why}")
    if where == "away":
        near = [square for square, steps in attacks.ways_to_stand(referee, actor).items() if steps <= left]
        foes = state.foes(actor)
        furthest = max(
            near, key=lambda square: min((distance(square, foe.square) for foe in foes), default=0)
        )
        attacks.step_to(referee, current, actor, furthest)
    elif square := read_square(state.room_of(actor), where):
        attacks.step_to(referee, current, actor, square)
    elif not where:
        raise RefusedError("Say where, like: move C4, move to ghoul, or move away")
    else:
        attacks.close_in(referee, current, actor, _goal(referee, where).square, 1)


@command("flee [ROOM]", "Run from the fight: back the way they came, unless you say.", TOPIC, "move", "run")
def run_away(referee: Referee, words: str) -> None:
    way = (
        way_for_smoke(referee, words) or way_named(referee, words)
        if words
        else way_to_run(referee, referee.actor)
    )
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
    end_go(referee, fight_on(referee), referee.actor)


@command("auto", "Let the engine play this one go.", TOPIC, "move")
def auto(referee: Referee, words: str) -> None:
    current = fight_on(referee)
    play_go(referee, current, referee.actor)
    end_go(referee, current, referee.actor)


def fight_on(referee: Referee) -> Fight:
    current = referee.state.fight_of(referee.actor)
    assert current, "a move is only let through in a fight"
    return current


def _has(referee: Referee, actor: Actor, weapons: str) -> bool:
    return bool(matches(weapons.split(",")[0], referee.bodies.strikes(actor), lambda one: one.name))


def _power_in(referee: Referee, words: str) -> str:
    """The words, if they name a power rather than a weapon. `fangs and venom` is the venom."""
    last = re.split(r",| and ", words)[-1].strip()
    if any(_has(referee, actor, last) for actor in referee.actors):
        return ""
    powers = [power.name for actor in referee.actors for power in referee.bodies.powers(actor).values()]
    return last if matches(last.partition(" ")[0], powers, str) else ""


def _named_strikes(referee: Referee, actor: Actor, weapons: str) -> list[Strike]:
    """Of several weapons, the last is in the tail."""
    if not weapons:
        return []
    left, chosen = list(referee.bodies.strikes(actor)), []
    for name in weapons.split(","):
        chosen.append(one_of(name.strip(), left, lambda one: one.name, f"{actor.name} has no attack called"))
        left.remove(chosen[-1])
    *hands, last = chosen
    if not hands:
        return chosen
    if not (tail := attacks.tail_of(referee.bodies, actor)):
        raise RefusedError(f"{actor.name} attacks with one weapon a turn.")
    if any(one.how != "melee" for one in chosen) or last.hands != 1 or sum(one.hands for one in hands) > 2:
        raise RefusedError(
            "Name melee weapons for no more than two hands, and last a one-handed one for the tail."
        )
    return attacks.flurry(tail, hands, last)


def _check_attack(referee: Referee, actor: Actor, targets: list[Actor], strikes: list[Strike]) -> None:
    if actor.under("smoke"):
        raise RefusedError(f"{actor.name} is smoke, and cannot attack.")
    if strikes and len(targets) > len(strikes):
        raise RefusedError(f"{actor.name} has only {counted(len(strikes), 'attack')}.")
    for target, strike in zip(targets, strikes, strict=False):
        if has_looked(referee, actor, target):
            raise RefusedError(f"{actor.name} has looked for {target.title} in vain this turn.")
        if is_immune(referee, target, threat(strike.kind, strike)):
            raise RefusedError(f"{target.name} is smoke, which the {strike.name} cannot hurt.")


def _target(referee: Referee, who: str) -> Actor:
    state, actor = referee.state, referee.actor
    if not who:
        others = state.foes(actor) or [one for one in state.present(actor.room) if one.side != actor.side]
        if not others:
            raise RefusedError("There is nobody here to attack.")
        return min(
            others, key=lambda one: (is_hidden(one, actor), not one.able, distance(one.square, actor.square))
        )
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


def _goal(referee: Referee, who: str) -> Actor:
    """A corpse can be walked to as well."""
    goal = find_actor(referee.state, who, referee.actor, dead_too=True)
    return goal if goal.status == "dead" and goal.room == referee.actor.room else _target(referee, who)


def _pick_a_fight(referee: Referee, who: str) -> None:
    if who or not referee.state.foes(referee.actor):
        provoke(referee, referee.actor, _target(referee, who))


def _make_peace(referee: Referee, current: Fight) -> None:
    """The GM's word is that it is over, so nobody in it bears a grudge."""
    in_it = fighters(referee.state, current)
    order.conclude(referee, current)
    if grudging := [actor for actor in in_it if actor.grudges]:
        referee.emit(Provoked(dict.fromkeys(names(grudging), ())))
    if wild := [actor for actor in in_it if actor.side == WILD and actor.inside]:
        referee.emit(Reacted(names(wild), group_name(wild), "indifferent"))
