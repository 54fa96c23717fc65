"""Getting out of a fight."""

from crawl.errors import RefusedError
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.combat.attacks import best_attack, close_in, pace, squares_left, strike_at
from crawl.play.events.contest import RivalParted
from crawl.play.events.fighting import RanOff
from crawl.play.events.people import Occupied
from crawl.play.powers.hiding import is_hidden
from crawl.play.powers.lasting import end_go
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
    if not squares_left(referee, fight, actor) and not fight.moved:
        raise RefusedError(f"{actor.name} cannot move.")
    if chasers := [foe for foe in state.foes(actor) if _can_chase(foe, actor)]:
        chaser = referee.best(chasers, "celerity")
        away = referee.contest(actor, "celerity", "to break away", chaser, "celerity").passed
        if not away and (strikes := best_attack(referee, chaser, actor, 0)):
            strike_at(referee, chaser, strikes[0], actor)
    door = way.end_in(fight.room)
    is_away = distance(actor.square, door) <= squares_left(referee, fight, actor) + pace(referee, actor)
    if actor.able and not is_away:
        close_in(referee, fight, actor, door, 0, running=True)
        referee.tell(f"{actor.title} runs for the way out, and has not reached it yet.")
    end_go(referee, fight, actor)
    if not (is_away and actor.able):
        return
    if actor.walks:
        referee.emit(Occupied((actor.name,), fight.time))
        cross(referee, [actor], way, fleeing=True)
    else:
        referee.emit(RivalParted(actor.name) if actor.is_player else RanOff(actor.name))


def _can_chase(foe: Actor, runner: Actor) -> bool:
    is_near = distance(foe.square, runner.square) <= 1
    return is_near and foe.free and not foe.under("smoke") and not is_hidden(runner, foe)
