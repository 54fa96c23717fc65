"""A fight from start to finish: who is in it, whose go it is, and when it is over."""

from crawl.play import clock
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import group_name
from crawl.play.combat.tactics import play_go
from crawl.play.events.fighting import FightBegan, FightEnded, FightJoined, GoEnded, Provoked, TurnBegan
from crawl.play.events.people import CommentaryEnded, Occupied, Reacted, Surprised
from crawl.play.referee import Referee
from crawl.play.squares import nearest_free
from crawl.play.state import Fight
from crawl.play.turns import fighters, whose_go
from crawl.rules.clock import seconds


def provoke(referee: Referee, attacker: Actor, target: Actor) -> None:
    """An attack sets one band against another or, within a band, just the two."""
    if attacker.is_foe(target):
        return
    here = referee.state.present(attacker.room)
    ours, theirs = [attacker], [target]
    if attacker.side != target.side:
        ours, theirs = ([actor for actor in here if actor.side == one.side] for one in (attacker, target))
    if target.side == WILD and attacker.side != WILD:
        referee.emit(Reacted(names(theirs), group_name(theirs), "hostile"))
    else:
        referee.emit(Provoked({actor.name: actor.grudges + names(ours) for actor in theirs}))


def begin(referee: Referee, starters: list[Actor]) -> Fight:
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


def end_go(referee: Referee, fight: Fight, actor: Actor) -> None:
    if actor.name not in fight.acted and referee.state.fights.get(fight.room) is fight:
        referee.emit(GoEnded(fight.room, actor.name))
    if actor.commentary:
        referee.emit(CommentaryEnded(actor.name))


def carry_on(referee: Referee, fight: Fight, *, for_everyone: bool = False) -> None:
    """Play until it is the go of someone whom the table plays, or the fight is over."""
    state = referee.state
    last_turn = fight.turn + referee.hazards.stalemate_turns
    while state.fights.get(fight.room) is fight:
        in_it = fighters(state, fight)
        actor = whose_go(state, fight)
        if not any(one.able and state.foes(one) for one in in_it) or fight.turn > last_turn:
            conclude(referee, fight)
        elif actor is None:
            _next_turn(referee, fight)
        elif not actor.able or actor.unaware:
            if actor.unaware:
                referee.emit(Surprised((actor.name,), unaware=False))
            end_go(referee, fight, actor)
        elif for_everyone or not (
            actor.role == "pc" or (fight.manual and any(a.role == "pc" for a in in_it))
        ):
            play_go(referee, fight, actor)
            end_go(referee, fight, actor)
        else:
            return


def conclude(referee: Referee, fight: Fight) -> None:
    """A turn that has been begun counts in full."""
    begun = bool(fight.acted or fight.attacked or fight.moved)
    _occupy(referee, fight, fight.time + begun * seconds(referee.clock.combat_turn))
    referee.emit(FightEnded(fight.room, fight.turn - (not begun)))


def _next_turn(referee: Referee, fight: Fight) -> None:
    state = referee.state
    start = fight.time + seconds(referee.clock.combat_turn)
    if start + seconds(referee.clock.combat_turn) > state.setup.limit:
        _occupy(referee, fight, state.setup.limit)
        referee.emit(FightEnded(fight.room, fight.turn))
        return
    _occupy(referee, fight, start)
    clock.catch_up(referee, until=start)
    if state.fights.get(fight.room) is fight:
        referee.emit(TurnBegan(fight.room, fight.turn + 1, start))
        enlist(referee, fight)


def _occupy(referee: Referee, fight: Fight, until: int) -> None:
    if walkers := [actor for actor in fighters(referee.state, fight) if actor.walks]:
        referee.emit(Occupied(names(walkers), min(until, referee.state.setup.limit)))
