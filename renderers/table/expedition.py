"""The telling of the endless modes, and where a long game has got to."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import groupby

from crawl.english import a, capital, counted, listed
from crawl.gametime import MINUTE, clock, span
from crawl.level.model import Quest
from crawl.level.storeys import storey_of
from crawl.play.actors import Actor
from crawl.play.endless.quests import quests_of
from crawl.play.endless.standing import envoys
from crawl.play.events import endless
from crawl.play.events.base import Noted
from crawl.play.game import Game
from crawl.play.routes import routes
from crawl.play.state import Knowledge, State
from crawl.play.views import pc_sides
from crawl.rules.clock import ClockRules
from crawl.rules.endless import QuestRules, Sight
from renderers.lore import quest_goal
from renderers.table.lines import Line
from renderers.table.narrator import Narrator, telling

PLURALS: dict[Sight, str] = {
    "zone": "zones",
    "people": "peoples",
    "creature": "creatures",
    "device": "devices",
    "shift": "shifts",
}
NOTES_RECALLED = 3


@telling.register
def _floor_added(event: endless.FloorAdded, narrator: Narrator) -> Iterator[Line]:
    number = event.floor.floors
    yield Line(f"Stairs lead down from here, and floor {number} takes shape below.", "heading")
    if event.floor.hook:
        yield Line(event.floor.hook, "read")
    last = "" if event.floor.storeys[0].way_on else " It is the last: no stairs lead on from it."
    yield Line(f"Floor {number} is {event.floor.title}.{last}", secret=True)
    yield Line(f"For its key and maps: splinter floor LOG {number}", "dice", secret=True)


@telling.register
def _sighted(event: endless.Sighted, narrator: Narrator) -> Iterator[Line]:
    yield Line(
        f"First sighting{_whose(event.side, narrator)}: {event.name} ({event.sight}, {event.points:+})."
    )


@telling.register
def _fight_picked(event: endless.FightPicked, narrator: Narrator) -> Iterator[Line]:
    who, whom = narrator.title(event.attacker), narrator.title(event.target)
    yield Line(f"{who} has started a fight with {whom}, and the judges take {-event.points} points.", "alarm")


@telling.register
def _dissociating(event: endless.Dissociating, narrator: Narrator) -> Iterator[Line]:
    yield Line(event.text, "read")
    yield Line(f"Warning: {span(event.left)} to Dissociation. Only a port will save them.", "alarm")


@telling.register
def _quest_moved(event: endless.QuestMoved, narrator: Narrator) -> Iterator[Line]:
    quest = event.quest
    goal = quest_goal(quest) if narrator.gm else f"{quest.goal}."
    called = f"quest {quest.id}" if narrator.gm else f"the {quest.kind}"
    if (whose := _whose(event.side, narrator)) and event.status in ("done", "failed"):
        called = f"{whose.strip()}, {called}"
    if event.status == "offered":
        yield Line(f'An offer from {quest.sect}: "{quest.pitch}"', "read")
        pay = f" It pays {a(quest.reward.name)}." if quest.reward else ""
        yield Line(f"{called}{f', {quest.kind}' * narrator.gm}: {goal}{pay}")
    elif event.status == "taken":
        yield Line(f"{narrator.does(event.actors, 'takes on', 'take on')} {called} for {quest.sect}: {goal}")
    elif event.status == "done":
        yield Line(f"{called} is done, and {quest.sect} will want to hear of it.", "heading")
    elif event.status == "paid":
        told = narrator.does(event.actors, "reports", "report")
        yield Line(f"{told} to {quest.sect} on {called} ({event.points:+}).", "heading")
    elif event.status == "failed":
        yield Line(f"{called}, for {quest.sect}, has failed: {event.why}.", "alarm")


@telling.register
def _standing_moved(event: endless.StandingMoved, narrator: Narrator) -> Iterator[Line]:
    whose, verb = _whose(event.side, narrator), "rises" if event.by > 0 else "falls"
    yield Line(f"Standing{whose} with {event.sect} {verb} to {_signed(event.to)} ({event.regard}).")


def quest_moves(state: State, group: list[Actor]) -> list[tuple[str, str]]:
    """What can be done about quests with those who are here: each command, and the kind of an offer."""
    side, room = group[0].side, state.room_of(group[0]).id
    if not state.level.storeys or not (sects := envoys(state, room)):
        return []
    here, known = storey_of(state.level, room).quests, state.sides[side].quests
    offers = [quest for quest in here if known.get(quest.id) == (quest, "offered") and quest.sect in sects]
    plots = [
        quest
        for quest in here
        if known.get(quest.id) == (quest, "taken") and quest.kind == "intrigue" and room in quest.rooms
    ]
    return [
        *((f"accept {quest.id}", quest.kind) for quest in offers),
        *((f"report {quest.id}", "") for quest in quests_of(state, side, "done") if quest.sect in sects),
        *((f"plant {quest.id}", "") for quest in plots),
    ]


def quest_hints(state: State, group: list[Actor]) -> Iterator[Line]:
    if hints := [f"`{command}`" + f" ({kind})" * bool(kind) for command, kind in quest_moves(state, group)]:
        yield Line(f"With these people they can {listed(hints, 'or')}.", "dice")


def progress_screen(game: Game) -> Iterator[Line]:
    """All that a table needs, to pick the game up after a week away."""
    state = game.state
    if not state.level.storeys:
        return
    inside = span(state.time // MINUTE * MINUTE)
    yield Line(
        f"So far: {inside} inside, and {counted(state.level.floors, 'floor')} found.",
        "heading",
    )
    for side in pc_sides(state):
        known = state.sides[side]
        seen = Counter(sight for sight, _ in known.sighted)
        tally = ", ".join(counted(seen[sight], sight, plural) for sight, plural in PLURALS.items())
        yield from _side_heading(state, side)
        yield from _whereabouts(game, [walker for walker in state.walkers() if walker.side == side])
        yield Line(f"Sighted: {tally}. Fights started: {known.fights_picked}.")
        yield from _dealings(game, side)
    for player in state.players:
        if player.role == "pc" and player.death:
            yield Line(f"{player.name} was killed at {clock(player.death.time)} {player.death.how}.")
    notes = deque((event for event in game.history.events() if isinstance(event, Noted)), NOTES_RECALLED)
    yield from (Line(f"Note, at {clock(note.time)}: {note.text}", secret=True) for note in notes)


def quests_screen(game: Game) -> Iterator[Line]:
    for side in pc_sides(game.state):
        yield from _side_heading(game.state, side)
        yield from list(_dealings(game, side)) or [Line("No sect has had dealings with them.")]


def sightings_screen(state: State) -> Iterator[Line]:
    for side in pc_sides(state):
        yield from _side_heading(state, side)
        yield from list(_sightings(state.sides[side])) or [Line("Sightings count only in the endless modes.")]


def _sightings(known: Knowledge) -> Iterator[Line]:
    order = list(PLURALS)
    by_kind = sorted(known.sighted.items(), key=lambda pair: order.index(pair[0][0]))
    for sight, pairs in groupby(by_kind, key=lambda pair: pair[0][0]):
        seen = [name for _, name in pairs]
        yield Line(f"{capital(PLURALS[sight])} ({len(seen)}): {'; '.join(seen)}.")


def _side_heading(state: State, side: str) -> list[Line]:
    return [Line(side, "heading")] if len(pc_sides(state)) > 1 else []


def _whereabouts(game: Game, group: list[Actor]) -> Iterator[Line]:
    if not group:
        return
    state = game.state
    room, known = state.room_of(group[0]), state.sides[group[0].side]
    storey, ways = storey_of(state.level, room.id), routes(state, group, game.bodies.tables.rules(ClockRules))
    home = next((route for route in ways if route.room in known.ports), None)
    port = (
        f"The nearest port is in room {home.room}, {span(home.seconds)} off" if home else "No port is known"
    )
    if home and not home.seconds:
        port = "A port is here"
    stairs = "This is the last floor"
    if storey.way_on:
        found = "found" if storey.way_on in known.rooms else "not yet found"
        stairs = f"The way on, {found}, is in room {storey.way_on}"
    seen = sum(number in known.rooms for number in storey.rooms)
    yield Line(
        f"They are on floor {room.floor}, {storey.title}, and have seen {counted(seen, 'room')} of it. "
        f"{stairs}. {port}."
    )


def _dealings(game: Game, side: str) -> Iterator[Line]:
    state, rules = game.state, game.bodies.tables.rules(QuestRules)
    known = state.sides[side]
    if ranked := sorted(known.standing.items(), key=lambda pair: -pair[1]):
        regards = (f"{sect} {_signed(standing)} ({rules.regard(standing)})" for sect, standing in ranked)
        yield Line(f"Standing: {', '.join(regards)}.")
    if over := Counter(status for _, status in known.quests.values() if status in ("paid", "failed")):
        yield Line(f"Quests behind them: {over['paid']} paid, {over['failed']} failed.")
    near = {
        storey_of(state.level, state.room_of(one).id).floor for one in state.walkers() if one.side == side
    }
    offers = [q for q in quests_of(state, side, "offered") if storey_of(state.level, q.room).floor in near]
    yield from (_quest_line(quest, "to report") for quest in quests_of(state, side, "done"))
    yield from (_quest_line(quest, "under way") for quest in quests_of(state, side, "taken"))
    yield from (_quest_line(quest, "on offer") for quest in offers)


def _quest_line(quest: Quest, how: str) -> Line:
    return Line(f"Quest {quest.id}, {how}, for {quest.sect} in room {quest.room}: {quest_goal(quest)}")


def _whose(side: str, narrator: Narrator) -> str:
    """Nothing, while one side has the floors to itself."""
    sides = {player.side for player in narrator.state.players if player.walks}
    return f" for {'the party' if side == 'party' else side}" if len(sides) > 1 else ""


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"
