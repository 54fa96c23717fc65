"""The architecture moves: tells, shifts, and what they do to whoever is in the way."""

from crawl.dice.expressions import parse_dice
from crawl.level.model import Shift
from crawl.level.moment import Changes
from crawl.level.storeys import just_one_storey
from crawl.play.actors import Actor, names
from crawl.play.events.fighting import FightEnded, Stepped
from crawl.play.events.places import Moved, Shifted, ShiftSensed, ShiftSkipped
from crawl.play.harm import Blame, hurt
from crawl.play.referee import Referee
from crawl.play.squares import nearest_free
from crawl.play.state import State

CLOSING_ROOMS = {"collapse": "by a collapsing room", "wall": "by an advancing wall"}


def sense_tells(referee: Referee) -> list[Shift]:
    """Give each side one chance at the tells around it. Returns the shifts newly noticed."""
    state = referee.state
    noticed = []
    for shift in state.shifts_between(state.time, state.time + state.level.tick):
        watchers = [pc for pc in _witnesses(state, shift) if pc.able]
        if not watchers or state.moment.changes(shift) is None:
            continue
        for side in dict.fromkeys(pc.side for pc in watchers):
            if (shift.id, shift.time) in state.sides[side].tells:
                continue
            watcher = referee.best((pc for pc in watchers if pc.side == side), "omniscience")
            needed = referee.hazards.tell_difficulty
            passed = referee.check(watcher, "omniscience", "to notice a tell", needed, secret=True).passed
            referee.emit(ShiftSensed(watcher.name, shift.id, shift.time, shift.tell if passed else None))
            noticed += [shift] * passed
    return noticed


def make_shift(referee: Referee, shift: Shift) -> list[Actor]:
    """Carry out a shift that is due. Returns those whom a collapse has thrown into the next room."""
    state = referee.state
    if reason := why_not(state, shift):
        referee.emit(ShiftSkipped(shift.id, reason))
        return []
    referee.emit(Shifted(shift.id, names(_witnesses(state, shift))))
    if shift.room is None or shift.kind not in CLOSING_ROOMS:
        return []
    caught = state.present(shift.room)
    if shift.refuge is not None and caught:
        if fight := state.fights.get(shift.room):
            referee.emit(FightEnded(fight.room, fight.turn))
        refuge = state.moment.rooms[shift.refuge]
        way = next(
            (p for p in state.moment.touching[refuge.id] if p in state.moment.touching[shift.room]), None
        )
        square = refuge.label_at if way is None else state.moment.all_passages[way].end_in(refuge.id)
        referee.emit(Moved(names(caught), refuge.id, refuge.name, square, "fall"))
    for actor in caught:
        if actor.square not in state.room_of(actor).cells:
            referee.emit(
                Stepped(actor.name, state.room_of(actor).id, nearest_free(state, actor, actor.square), 0)
            )
        crush(referee, actor, shift, CLOSING_ROOMS[shift.kind])
    return [actor for actor in caught if actor.inside and shift.refuge is not None]


def crush(referee: Referee, actor: Actor, shift: Shift, how: str) -> None:
    successes = (
        referee.check(actor, "celerity", "to get clear", shift.difficulty).successes if actor.able else 0
    )
    if (missing := shift.difficulty - successes) > 0:
        damage = parse_dice(referee.hazards.crush_damage).repeated(missing)
        if actor.guest:
            damage = parse_dice(referee.bodies.visitor(actor).system.crushing(missing).amount)
        hurt(referee, actor, referee.throw(damage, "crushing damage"), Blame("shift", how))


def why_not(state: State, shift: Shift, *, unplanned: bool = False) -> str | None:
    """The timetable is sound as planned, so soundness is checked only once the GM has changed it."""
    changes = state.moment.changes(shift)
    if changes is None:
        return "what it would move is not there"
    return _new_fault(state, shift, changes) if state.rescheduled or unplanned else None


def _new_fault(state: State, shift: Shift, changes: Changes) -> str | None:
    from crawl.level.soundness import faults  # networkx is slow to import, and most games never need it

    trial = just_one_storey(state.moment, state.moment.rooms_touched(shift)[0])
    trial.apply(changes)
    return next(iter(faults(trial)), None)


def _witnesses(state: State, shift: Shift) -> list[Actor]:
    rooms = state.moment.rooms_touched(shift)
    return [actor for room in rooms for actor in state.present(room) if actor.walks]
