"""What the GM needs next, after each command, and the answers to commands that only look."""

from collections import deque
from collections.abc import Iterable, Iterator

from crawl.english import counted, listed
from crawl.errors import RefusedError
from crawl.gametime import clock
from crawl.play.actors import Actor, names
from crawl.play.entries import RIVAL
from crawl.play.events.base import Event
from crawl.play.events.contest import RivalMet
from crawl.play.events.places import Moved
from crawl.play.game import Game
from crawl.play.naming import find_actor, find_actors, matches
from crawl.play.phrasing import split_subject
from crawl.play.views import pc_sides
from crawl.rules.clock import ClockRules, seconds
from crawl.rules.modes import mode_rules
from crawl.show.ratings import ratings_of
from renderers.blocks import item_line
from renderers.table.expedition import progress_screen, quest_hints, quests_screen, sightings_screen
from renderers.table.guests import table_terms
from renderers.table.help import help_screen
from renderers.table.lines import GAP, Line
from renderers.table.ratings import billing_lines, goal_lines, ratings_screen
from renderers.table.scene import actor_screen, company_lines, exits_line, fight_screen, room_screen
from renderers.table.scores import clock_screen, party_screen, standings_screen, time_left
from renderers.table.story import story

RECAP_LINES = 12
_LOOKS = ("look", "l", "exits", "sheet", "examine", "inspect")


def opening(game: Game) -> Iterator[Line]:
    state = game.state
    rules = mode_rules(game.bodies.tables, state.setup.mode)
    yield Line(f"{state.level.title}: {rules.title}, {clock(state.setup.limit)} on the clock", "heading")
    if state.level.hook and not state.time:
        yield Line(state.level.hook, "read")
    yield Line(rules.goal)
    if rivals := [player.name for player in state.players if player.role == "rival"]:
        yield Line(f"Rivals: {listed(rivals)}.")
    yield from billing_lines(ratings_of(game))


def recap(game: Game) -> list[Line]:
    """The last of the story, without what the rivals' bots did out of sight."""
    state, told = game.state, deque[tuple[int, Line]]()
    for entry in reversed(game.history.done):
        sides = pc_sides(state) if entry.by == RIVAL else None
        told.extendleft(reversed(list(story(state, entry.events, dice=False, sides=sides))))
        if len(told) >= RECAP_LINES:
            break
    last = [line._replace(text=f"{clock(time):8} {line.text}") for time, line in deque(told, RECAP_LINES)]
    return [*progress_screen(game), *last]


def new_sights(game: Game, events: Iterable[Event]) -> Iterator[Line]:
    """Each room that was entered for the first time, and each rival who has walked in."""
    state = game.state
    for event in events:
        if isinstance(event, Moved) and (event.first or event.how == "placed") and _has_pc(game, event):
            yield GAP
            yield from room_screen(state, event.room, table_terms(state, game.bodies))
        elif isinstance(event, RivalMet) and state.actors[event.rival] in state.present(event.room):
            yield GAP
            yield from actor_screen(game.state, game.bodies, state.actors[event.rival])


def what_next(game: Game, group: list[Actor] | None = None) -> Iterator[Line]:
    """For those who are up next, unless another group is given."""
    state = game.state
    if state.progress.over:
        yield from (GAP, *standings_screen(state))
        return
    if not group:
        group = game.up_next()
        yield from _elsewhere(game, group)
    room = state.room_of(group[0])
    yield GAP
    if fight := state.fight_of(group[0]):
        yield from fight_screen(state, game.bodies, fight)
    else:
        yield from company_lines(state, group)
        yield from quest_hints(state, group)
        if lying := state.in_sight(room.id):
            yield Line(f"In view: {', '.join(item.name for item in lying)}.")
        if all(pc.waiting for pc in state.pcs()):
            yield Line("`wait` lets the rivals' rolls settle it. Going anywhere gives up the place.", "dice")
    yield exits_line(state, group, table_terms(state, game.bodies))
    who = "" if len(group) == len(state.pcs()) else f"{listed(names(group))} in "
    coming = state.shifts_between(state.time, min(state.setup.limit, state.time + state.level.tick))
    near = [shift for shift in coming if room.id in state.moment.rooms_touched(shift)]
    warning = f" Shift {near[0].id} ({near[0].kind}) comes here at {clock(near[0].time)}." if near else ""
    yield Line(f"{time_left(state)}. {who or 'In '}room {room.id}, {room.name}.{warning}", "heading")


def _elsewhere(game: Game, group: list[Actor]) -> Iterator[Line]:
    """What the PCs who are not up next are in the middle of."""
    state, last = game.state, game.history.done[-1].events
    others = [pc for pc in state.pcs() if pc not in group]
    for room, fight in state.fights.items():
        if room == group[0].room or not (in_it := [pc for pc in others if pc.room == room]):
            continue
        yield GAP
        if any(getattr(event, "room", None) == room for event in last):
            yield from fight_screen(state, game.bodies, fight)
        yield Line(
            f"The fight in room {room} waits for the others to have their round. "
            f"To go on with it now, begin with `as {in_it[0].name}`.",
            "dice",
        )
    soon = state.time + seconds(game.bodies.tables.rules(ClockRules).round)
    if busy := [f"{pc.name} until {clock(pc.busy)}" for pc in others if pc.busy > soon]:
        yield Line(f"Busy: {listed(busy)}.", "dice")


def taken_back(game: Game, undo: int) -> str:
    """What the undo or redo that has just been played was of."""
    history, before = game.history, game.entries[-2]
    dropped = [before] if before.asks else []
    count = abs(undo) - len(dropped)
    entries = dropped + (history.undone if undo > 0 else history.done)[-count:] * bool(count)
    commands = [entry.command for entry in entries if entry.by != RIVAL]
    return commands[0] if len(commands) == 1 else counted(len(commands), "command")


def only_looks(game: Game, line: str) -> Iterable[Line] | None:
    """Like look_up, for a whole line as it is typed."""
    who, rest = split_subject(game.state, line, (*_LOOKS, "status", "inventory"))
    verb, _, words = rest.partition(" ")
    if who and not words and verb.lower() in ("look", "l", "exits"):
        return _look_round(game, find_actors(game.state, who, None))
    return look_up(game, verb.lower(), words.strip() or who)


def look_up(game: Game, verb: str, words: str) -> Iterable[Line] | None:
    """The answer to a command that changes nothing, or None if this is not one."""
    state = game.state
    if verb in ("help", "?"):
        return help_screen(words.lower())
    if verb in ("status", "standings", "party", "rivals", "inventory", "score", "scores"):
        return [
            *party_screen(state, game.bodies),
            GAP,
            *standings_screen(state),
            *goal_lines(ratings_of(game)),
            Line(time_left(state) + ".", "heading"),
        ]
    if verb in ("quests", "sects"):
        return quests_screen(game)
    if verb == "sightings":
        return sightings_screen(state)
    if verb in ("ratings", "goals"):
        return ratings_screen(ratings_of(game))
    if verb == "hook":
        return [Line(state.level.hook, "read") if state.level.hook else Line("This level has no hook.")]
    if verb == "recap":
        return recap(game)
    if verb in ("clock", "time") and not words:
        return clock_screen(state)
    if verb in _LOOKS:
        return _look(game, words.removeprefix("at ").removeprefix("room "))
    return None


def _has_pc(game: Game, move: Moved) -> bool:
    return any(pc.name in move.actors for pc in game.state.pcs()) and move.room in game.state.moment.rooms


def _look(game: Game, words: str) -> Iterator[Line]:
    state = game.state
    group = game.up_next()
    if words.isdigit():
        if not (room := next((room for room in state.moment.rooms if str(room) == words), None)):
            raise RefusedError(f"No room {words} stands just now.")
        yield from room_screen(state, room, table_terms(state, game.bodies))
    elif words.lower() not in ("", "around", "round", "about", "room", "here"):
        yield from _look_at(game, words, group)
    else:
        yield from _look_round(game, group) if group else what_next(game)


def _look_round(game: Game, group: list[Actor]) -> Iterator[Line]:
    state = game.state
    if group[0].room is None:
        raise RefusedError(f"{group[0].name} is not on the map.")
    yield from room_screen(state, group[0].room, table_terms(state, game.bodies))
    yield from what_next(game, group)


def _look_at(game: Game, words: str, group: list[Actor]) -> Iterable[Line]:
    """Someone; failing that, something lying here or carried; failing that, the room that mentions it."""
    state = game.state
    try:
        actor = find_actor(state, words, next(iter(group), None), dead_too=True)
    except RefusedError:
        if not group:
            raise
        room = state.room_of(group[0])
        things = [*state.loose[room.id], *(item for one in state.present(room.id) for item in one.items)]
        if found := matches(words, things, lambda item: item.name):
            return [Line(item_line(item)) for item in found]
        entry = room_screen(state, room.id, table_terms(state, game.bodies))
        if mentions := matches(words, entry, lambda line: line.text):
            return mentions
        raise
    return actor_screen(state, game.bodies, actor)
