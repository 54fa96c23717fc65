"""A quest from its offer to its reward, and the checking of its goal."""

from msgspec.structs import replace

from crawl.content.things import Item
from crawl.level.model import Quest
from crawl.level.storeys import storey_of
from crawl.play.actors import WILD, Actor
from crawl.play.endless.sightings import crew
from crawl.play.endless.standing import envoys, move_standing, standing_with
from crawl.play.events.endless import QuestMoved
from crawl.play.events.places import Carried
from crawl.play.referee import Referee
from crawl.play.state import QuestStatus, State
from crawl.rules.endless import QuestRules


def quests_of(state: State, side: str, *statuses: QuestStatus) -> list[Quest]:
    return [quest for quest, status in state.sides[side].quests.values() if status in statuses]


def status_of(state: State, side: str, quest: Quest) -> QuestStatus | None:
    known = state.sides[side].quests.get(quest.id)
    return known[1] if known else None


def review(referee: Referee, walker: Actor) -> None:
    """Offer what the people here have to offer, and judge this floor's quests that are under way."""
    state, side, room = referee.state, walker.side, referee.state.room_of(walker).id
    willing, least = envoys(state, room), referee.tables.rules(QuestRules).enemies_at
    for quest in storey_of(state.level, room).quests:
        status = status_of(state, side, quest)
        if status is None and quest.sect in willing and standing_with(state, side, quest.sect) > least:
            if not why_hopeless(state, quest):
                _move(referee, side, quest, "offered")
        elif status == "offered" and why_hopeless(state, quest):
            _move(referee, side, quest, "lapsed")
        elif status == "taken" and _is_met(state, side, quest):
            complete(referee, side, quest)
        elif status == "taken" and (why := why_hopeless(state, quest)):
            fail(referee, side, quest, why)


def take_on(referee: Referee, taker: Actor, quest: Quest) -> None:
    _move(referee, taker.side, quest, "taken")
    if quest.kind == "intrigue" and quest.item:
        _hand_over(referee, replace(quest.item, source=_tag(quest)), taker)


def complete(referee: Referee, side: str, quest: Quest) -> None:
    """Word of the deed reaches its victims at once. Those who asked for it wait to be told."""
    _move(referee, side, quest, "done")
    move_standing(referee, side, quest.against, referee.tables.rules(QuestRules).kind[quest.kind].against)


def fail(referee: Referee, side: str, quest: Quest, why: str) -> None:
    referee.emit(QuestMoved(crew(referee.state, side), side, quest, "failed", why=why))
    move_standing(referee, side, quest.sect, referee.tables.rules(QuestRules).failure)


def pay(referee: Referee, group: list[Actor], quest: Quest) -> None:
    side, errand = group[0].side, referee.tables.rules(QuestRules).kind[quest.kind]
    if quest.kind == "robbery" and (held := bearer(group, quest)):
        referee.emit(Carried((held[1],), held[0].name, envoys(referee.state, group[0].room)[quest.sect].name))
    referee.emit(QuestMoved(crew(referee.state, side), side, quest, "paid", errand.points))
    move_standing(referee, side, quest.sect, errand.standing)
    if quest.reward:
        _hand_over(referee, quest.reward, max(group, key=referee.bodies.room_for))


def bearer(group: list[Actor], quest: Quest) -> tuple[Actor, Item] | None:
    """Whoever has the thing that the quest is about."""
    wanted = quest.item.id if quest.item else None
    held = ((actor, item) for actor in group for item in actor.items)
    return next(((actor, i) for actor, i in held if i.id == wanted or i.source == _tag(quest)), None)


def is_mark(quest: Quest, actor: Actor) -> bool:
    return actor.creature is not None and actor.creature.source in quest.marks


def calls_for(state: State, side: str, target: Actor) -> bool:
    """Whether a quest that is under way excuses a fight with this creature."""
    assert target.room is not None
    return target.side == WILD and any(
        is_mark(quest, target) if quest.marks else target.room in quest.rooms
        for quest in storey_of(state.level, target.room).quests
        if quest.kind in ("robbery", "assassination", "war") and status_of(state, side, quest) == "taken"
    )


def why_hopeless(state: State, quest: Quest) -> str:
    if quest.kind in ("robbery", "war"):
        return ""
    marks = _marks(state, quest)
    if any(mark.status == "dead" for mark in marks):
        if quest.kind == "assassination":
            return ""
        if quest.kind == "peacekeeping":
            return "blood has been spilt"
    return "" if _any_left(state, quest) else "none of them is left"


def _is_met(state: State, side: str, quest: Quest) -> bool:
    """An intrigue is met only by `plant`."""
    ours = [walker for walker in state.walkers() if walker.side == side]
    if quest.kind == "robbery":
        return bearer(ours, quest) is not None
    if quest.kind == "war":
        return not _any_left(state, quest)
    marks = _marks(state, quest)
    if any(mark.status == "dead" for mark in marks):
        return quest.kind == "assassination"
    met = [mark for mark in marks if mark.inside and mark.room in (walker.room for walker in ours)]
    return quest.kind == "peacekeeping" and bool(met) and all(mark.mood == "friendly" for mark in met)


def _marks(state: State, quest: Quest) -> list[Actor]:
    """Living or dead, and wherever on their floor they have strayed to."""
    rooms = storey_of(state.level, quest.room).rooms
    return [one for room in rooms for one in state.occupants.get(room, ()) if is_mark(quest, one)]


def _any_left(state: State, quest: Quest) -> bool:
    asleep = (state.asleep_in(state.moment.all_rooms[room]) for room in quest.rooms)
    return any(asleep) or any(mark.inside and mark.side == WILD for mark in _marks(state, quest))


def _move(referee: Referee, side: str, quest: Quest, status: QuestStatus) -> None:
    referee.emit(QuestMoved(crew(referee.state, side), side, quest, status))


def _hand_over(referee: Referee, item: Item, taker: Actor) -> None:
    referee.emit(Carried((replace(item, id=referee.state.progress.last_item + 1),), None, taker.name))


def _tag(quest: Quest) -> str:
    return f"quest {quest.id}"
