"""The list of table commands, from which the help and the completion are made too."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from crawl.play.referee import Referee

Handler = Callable[[Referee, str], None]
# An action waits for a fight to end, a move needs one's go in a fight, and a ruling can come at any time.
Kind = Literal["action", "move", "either", "ruling"]


class Command(NamedTuple):
    verb: str
    usage: str
    help: str
    topic: str
    kind: Kind
    handler: Handler
    free_text: bool  # the rest of the line is not searched for `then` or `rolled`


COMMANDS: dict[str, Command] = {}


def command(
    usage: str, help_text: str, topic: str, kind: Kind, *aliases: str, free_text: bool = False
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        verb = usage.split()[0]
        for name in (verb, *aliases):
            COMMANDS[name] = Command(verb, usage, help_text, topic, kind, handler, free_text)
        return handler

    return register
