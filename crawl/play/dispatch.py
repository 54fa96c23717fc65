"""From a typed line to its events: who it is for, what they do, and what follows from it."""

import re

from crawl.english import listed
from crawl.errors import RefusedError, SplinterError
from crawl.play import clock, rivals
from crawl.play.actors import Actor, names
from crawl.play.combat import order
from crawl.play.commands import COMMANDS, Command
from crawl.play.events.base import Tested
from crawl.play.events.people import CommentaryEnded
from crawl.play.harm import release
from crawl.play.modes import mode_of
from crawl.play.naming import find_actors, split_on
from crawl.play.phrasing import in_our_words, no_such_command, split_subject
from crawl.play.powers.lasting import end_go
from crawl.play.referee import Referee
from crawl.play.turns import up_next, whose_go
from crawl.rules.clock import seconds


def perform(referee: Referee, line: str) -> None:
    """Play `[as WHO] COMMAND [rolled RESULTS] [then COMMAND ...]`.

    If a later command is refused, those before it stand: a search that finds nothing to take has happened.
    A go in a fight is taken whole or not at all, so that no move is lost to a slip.
    """
    who, line = split_subject(referee.state, line)
    fighter = None
    while line:
        point = referee.point()
        try:
            fighter, line = _play_next(referee, who, line)
        except SplinterError as refusal:
            # A reply that will not do is asked for again, and a bot makes another plan.
            if not point.events or referee.unattended or referee.point().answers != point.answers:
                raise
            if fighter:
                raise RefusedError(f"{refusal} So nothing on that line has happened.") from refusal
            referee.go_back(point)
            referee.tell(f"That is as far as it goes, without `{line}`. {refusal}", secret=True)
            return


def _play_next(referee: Referee, who: str, line: str) -> tuple[Actor | None, str]:
    """Returns whoever played it as their go in a fight, and what is left to play."""
    command, words, line = _next_command(referee, line)
    if referee.state.progress.over:
        _after_the_end(referee, command, words)
        return None, ""
    _choose_actors(referee, command, who)
    since = len(referee.events)
    _look_away(referee, command)
    command.handler(referee, words)
    if referee.declared:
        raise RefusedError(f"No roll of theirs was left to take {referee.declared[0]!r}.")
    fighter = referee.actor if command.kind != "ruling" and referee.state.fight_of(referee.actor) else None
    if not fighter:
        _use_up_commentary(referee, since)
    if not (fighter and line):
        _follow_through(referee, fighter)
    return fighter, "" if referee.state.progress.over else line


def _next_command(referee: Referee, line: str) -> tuple[Command, str, str]:
    verb, _, words = in_our_words(line).partition(" ")
    if (command := COMMANDS.get(verb.lower())) is None:
        raise no_such_command(verb)
    if command.free_text:
        return command, words.strip(), ""
    words, *rest = re.split(r"(?:^|,?\s+)then\s+", " ".join(words.split()), maxsplit=1, flags=re.I)
    if rest and command.verb == "use" and in_our_words(rest[0]).split()[0].lower() not in COMMANDS:
        words, rest = f"{words} then {rest[0]}", []  # a wish is in the Player's own words
    words, results = split_on("rolled", words)
    referee.declared.extend(filter(None, (result.strip() for result in results.lower().split(","))))
    return command, words, "".join(rest)


def _after_the_end(referee: Referee, command: Command, words: str) -> None:
    if command.verb != "note":
        raise RefusedError("The game is over. `undo` takes back its ending, and `quit` leaves.")
    command.handler(referee, words)


def _choose_actors(referee: Referee, command: Command, who: str) -> None:
    state = referee.state
    usual = up_next(state, seconds(referee.clock.round))
    who = "party" if who.lower() in ("all", "everyone") else who
    actors = find_actors(state, who, usual[0]) if who else usual
    referee.actors, referee.named = sorted(actors, key=lambda actor: not actor.able), bool(who)
    actor = referee.actor
    if away := [one.name for one in actors if one.room is None]:
        raise RefusedError(
            f"{away[0]} is tracked by d100, and is not on the map. `meet {away[0]}` brings them."
        )
    if command.kind == "ruling":
        return
    if any(one.room != actor.room or one.side != actor.side for one in actors):
        raise RefusedError(f"{listed(names(actors))} are not together, so each needs a command of their own.")
    if not actor.able and command.verb not in ("wait", "rest", "port"):
        raise RefusedError(f"{actor.name} is helpless, and can only `wait`.")
    if state.fight_of(actor):
        _check_go(referee, command, actor)
    elif command.kind == "move":
        raise RefusedError(f"`{command.verb}` is for a fight, and {actor.name} is not in one.")
    elif command.kind == "action" and not actor.walks:
        raise RefusedError(f"{actor.name} is not a PC. `place`, `test` and `attack` work for anyone.")
    elif command.kind == "action" and actor.side != usual[0].side and _is_ahead(referee, actor, usual[0]):
        raise RefusedError(f"It is the turn of {listed(names(usual))}. `wait` passes it.")


def _check_go(referee: Referee, command: Command, actor: Actor) -> None:
    fight = referee.state.fight_of(actor)
    assert fight
    if command.kind == "action":
        raise RefusedError(
            "A fight is on. `flee`, finish it (`fight auto`, `kill creatures`), or `fight end`."
        )
    up = whose_go(referee.state, fight)
    if up and up not in referee.actors and command.verb != "commentary":
        raise RefusedError(f"It is {up.name}'s go. `end` passes it.")
    referee.actors = [up if up and up in referee.actors else actor]


def _look_away(referee: Referee, command: Command) -> None:
    """A stare holds only while its user does nothing else."""
    if command.kind != "ruling" and command.verb not in ("end", "wait", "commentary", "stop"):
        for actor in referee.actors:
            release(referee, actor, "user-acts")


def _is_ahead(referee: Referee, actor: Actor, other: Actor) -> bool:
    round_length, now = seconds(referee.clock.round), referee.state.time
    return actor.busy // round_length > max(other.busy, now) // round_length


def _use_up_commentary(referee: Referee, since: int) -> None:
    """Outside a fight, commentary lasts until its Player has rolled for something."""
    for name in dict.fromkeys(
        e.actor for e in referee.events[since:] if isinstance(e, Tested) and not e.secret
    ):
        actor = referee.state.actors.get(name)
        if actor and actor.commentary and not referee.state.fight_of(actor):
            referee.emit(CommentaryEnded(name))


def _follow_through(referee: Referee, fighter: Actor | None) -> None:
    """Play on until the table is needed again."""
    state, mode = referee.state, mode_of(referee.state)
    if fighter and (fight := state.fight_of(fighter)) and fight.attacked:
        end_go(referee, fight, fighter)
    for room in sorted(state.fights):
        if fight := state.fights.get(room):
            order.enlist(referee, fight)
            order.carry_on(referee, fight)
    for rival in state.living():
        if rival.tracked and not any(other.walks for other in state.present(rival.room)):
            rivals.part_from(referee, rival.room)
    mode.settle(referee)
    clock.catch_up(referee, state.setup.limit)
    if state.time >= state.setup.limit and not state.progress.over:
        mode.at_the_limit(referee)
