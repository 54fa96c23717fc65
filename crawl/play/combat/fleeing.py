"""Getting out of a fight."""

from crawl.errors import RefusedError
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.combat.attacks import best_strike, close_in, pace, squares_left, strike_at
from crawl.play.events.contest import RivalParted
from crawl.play.events.fighting import GoEnded, RanOff
from crawl.play.events.people import Occupied
from crawl.play.referee import Referee
from crawl.play.routes import is_barred
from crawl.play.squares import distance
from crawl.play.state import Fight
from crawl.play.walking import check_way, cross


def way_to_run(referee: Referee, actor: Actor) -> Passage | None:
    """Back the way they came or, failing that, by the nearest way that is open."""
    room = referee.state.room_of(actor).id
    ways = [way for way in referee.state.visible_exits(actor.side, room) if not is_barred([actor], way, room)]
    return min(
        ways,
        key=lambda way: (way.beyond(room) != actor.came_from, distance(way.end_in(room), actor.square)),
        default=None,
    )


def flee(referee: Referee, fight: Fight, actor: Actor, way: Passage) -> None:
    """A whole turn of running, at twice the pace. A foe in reach who is not outrun gets a parting blow."""
    state = referee.state
    if fight.attacked:
        raise RefusedError(f"Fleeing takes the attack action, which {actor.name} has used.")
    check_way(referee, [actor], way)
    if chasers := [foe for foe in state.foes(actor) if foe.able and distance(foe.square, actor.square) <= 1]:
        chaser = referee.best(chasers, "celerity")
        away = referee.contest(actor, "celerity", "to break away", chaser, "celerity").passed
        if not away and (strike := best_strike(referee, chaser, actor, 0)):
            strike_at(referee, chaser, strike, actor)
    if not actor.able:
        return
    door = way.end_in(fight.room)
    is_away = distance(actor.square, door) <= squares_left(referee, fight, actor) + pace(referee, actor)
    if not is_away:
        close_in(referee, fight, actor, door, 0)
        referee.tell(f"{actor.title} runs for the way out, and has not reached it yet.")
    referee.emit(GoEnded(fight.room, actor.name))
    if is_away and actor.walks:
        referee.emit(Occupied((actor.name,), fight.time))
        cross(referee, [actor], way, fleeing=True)
    elif is_away:
        referee.emit(RivalParted(actor.name) if actor.is_player else RanOff(actor.name))
