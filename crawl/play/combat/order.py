"""A fight from start to finish: who is in it, whose go it is, and when it is over."""

from collections import deque

from crawl.errors import RefusedError
from crawl.play import clock
from crawl.play.actors import Actor, Condition, names
from crawl.play.combat.grudges import provoke
from crawl.play.combat.tactics import play_compelled, play_go
from crawl.play.events.fighting import FightBegan, FightEnded, FightJoined, TurnBegan
from crawl.play.events.people import Occupied, Surprised
from crawl.play.guests import AT_THE_TABLE
from crawl.play.harm import end_condition
from crawl.play.powers.lasting import end_go
from crawl.play.powers.smiting import storm_blows
from crawl.play.powers.tuning import work_on
from crawl.play.referee import Referee
from crawl.play.squares import nearest_free
from crawl.play.state import Fight, State
from crawl.play.turns import fighters, whose_go


def take_up_arms(referee: Referee, target: Actor) -> Fight | None:
    """Make sure of a fight with the target. Returns it if an actor may strike now, as the sole actor."""
    state = referee.state
    provoke(referee, referee.actor, target)
    if current := state.fight_of(referee.actor):
        enlist(referee, current)
        return current
    declared, referee.declared = referee.declared, deque()  # these are for the attack, not for Reaction
    if current := state.fights.get(state.room_of(target).id):
        enlist(referee, current)
    else:
        current = begin(referee, referee.actors)
    carry_on(referee, current)
    first = whose_go(state, current) if state.fights.get(current.room) is current else None
    if first is None or first is target or first not in referee.actors:
        if declared:
            raise RefusedError(
                "Reaction decides who strikes first. Type `fight`, and give the roll on their go."
            )
        if first and referee.actor.inside:
            referee.tell(f"{first.title} is quicker, so no attack is made yet. Type it again in its turn.")
        return None
    referee.actors, referee.declared = [first], declared
    return current


def begin(referee: Referee, starters: list[Actor]) -> Fight:
    if referee.state.setup.has_guests:
        raise RefusedError(f"Guests fight by their own rules. {AT_THE_TABLE}")
    room = referee.state.room_of(starters[0]).id
    referee.emit(FightBegan(room, max(referee.state.time, *(actor.busy for actor in starters))))
    fight = referee.state.fights[room]
    enlist(referee, fight)
    return fight


def enlist(referee: Referee, fight: Fight) -> None:
    """Everyone in the room who has a foe there rolls Reaction, and finds a square of their own."""
    state = referee.state
    here = state.present(fight.room)
    joining = [actor for actor in here if actor.name not in fight.reactions and state.foes(actor)]
    if not joining:
        return
    taken = {actor.square for actor in here if actor not in joining}
    squares = {}
    for actor in joining:
        squares[actor.name] = nearest_free(state, actor, actor.square, taken)
        taken.add(squares[actor.name])
    rolls = {a.name: referee.throw(referee.bodies.profile(a).reaction, "Reaction", a) for a in joining}
    referee.emit(
        FightJoined(fight.room, dict(sorted(rolls.items(), key=lambda pair: -pair[1].total)), squares)
    )


def carry_on(referee: Referee, fight: Fight, *, for_everyone: bool = False) -> None:
    """Play until it is the go of someone whom the table plays, or the fight is over."""
    state = referee.state
    last_turn = fight.turn + referee.hazards.stalemate_turns
    while state.fights.get(fight.room) is fight:
        actor = whose_go(state, fight)
        if actor and actor.conditions and _goes_on(state, fight):
            storm_blows(referee, actor)
        if not _goes_on(state, fight) or fight.turn > last_turn:
            conclude(referee, fight)
        elif actor is None:
            _next_turn(referee, fight)
        elif actor.free and not for_everyone and _is_for_the_table(state, fight, actor):
            return
        else:
            _play(referee, fight, actor)
            end_go(referee, fight, actor)


def conclude(referee: Referee, fight: Fight) -> None:
    """A turn that has been begun counts in full."""
    begun, in_it = bool(fight.acted or fight.attacked or fight.moved), fighters(referee.state, fight)
    _occupy(referee, fight, fight.time + begun * referee.turn)
    referee.emit(FightEnded(fight.room, fight.turn - (not begun)))
    _alert(referee, in_it)
    for actor in in_it:
        if actor.under("working"):
            work_on(referee, actor, to_the_end=True)
        if (storm := actor.under("storm")) and _is_switched_off(referee, actor, storm):
            end_condition(referee, actor, storm)


def _is_switched_off(referee: Referee, actor: Actor, storm: Condition) -> bool:
    """The engine leaves no storm blowing, to catch friends in the next fight."""
    return "user-chooses" in storm.endings and (referee.chooses or actor.role != "pc")


def _goes_on(state: State, fight: Fight) -> bool:
    return any(one.able and state.foes(one) for one in fighters(state, fight))


def _is_for_the_table(state: State, fight: Fight, actor: Actor) -> bool:
    return actor.role == "pc" or (fight.manual and any(one.role == "pc" for one in fighters(state, fight)))


def _play(referee: Referee, fight: Fight, actor: Actor) -> None:
    if actor.unaware:
        referee.count(actor, _surprised_in(fight))
        referee.tell(f"{actor.title} loses this turn to surprise.")
    elif actor.free:
        play_go(referee, fight, actor)
    elif actor.able:
        play_compelled(referee, fight, actor)


def _surprised_in(fight: Fight) -> str:
    return f"surprised in turn {fight.turn}"


def _alert(referee: Referee, actors: list[Actor]) -> None:
    if unaware := [actor for actor in actors if actor.unaware]:
        referee.emit(Surprised(names(unaware), unaware=False))


def _next_turn(referee: Referee, fight: Fight) -> None:
    state = referee.state
    start = fight.time + referee.turn
    if start + referee.turn > state.setup.limit:
        _occupy(referee, fight, state.setup.limit)
        referee.emit(FightEnded(fight.room, fight.turn))
        return
    _alert(
        referee, [one for one in fighters(state, fight) if (one.name, _surprised_in(fight)) in fight.deeds]
    )
    _occupy(referee, fight, start)
    clock.catch_up(referee, until=start)
    if state.fights.get(fight.room) is fight:
        referee.emit(TurnBegan(fight.room, fight.turn + 1, start))
        enlist(referee, fight)


def _occupy(referee: Referee, fight: Fight, until: int) -> None:
    if walkers := [actor for actor in fighters(referee.state, fight) if actor.walks]:
        referee.emit(Occupied(names(walkers), min(until, referee.state.setup.limit)))
