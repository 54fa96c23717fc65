"""The table prompt, with history and completion."""

from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from crawl.play.actors import names
from crawl.play.commands import COMMANDS
from crawl.play.entries import GM
from crawl.play.game import Game
from renderers.table.help import GRAMMAR, LOOKING

_OTHER_VERBS = [usage.split()[0] for usage in (*LOOKING, *GRAMMAR) if usage[0].islower()]


class TableCompleter(Completer):
    def __init__(self, game: Game) -> None:
        self.game = game

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.lower().replace(",", " ").split(" ")
        verb = next((each for each in reversed(before) if each in (*COMMANDS, *_OTHER_VERBS, "then")), None)
        if verb in (None, "then", "help") or (verb == "as" and before[-1] != "as"):
            choices = dict.fromkeys(_OTHER_VERBS, "") | {each.verb: each.help for each in COMMANDS.values()}
        else:
            choices = self._things(COMMANDS[verb].usage if verb in COMMANDS else "WHO")
        for choice, meaning in choices.items():
            if choice.lower().startswith(word):
                yield Completion(choice, -len(word), display_meta=meaning)

    def _things(self, usage: str) -> dict[str, str]:
        """What the usage line asks for, out of what is to hand."""
        state, group = self.game.state, self.game.up_next()
        words = usage.replace("[", " ").replace("]", " ").replace("|", " ").split()[1:]
        things = {word: "" for word in words if word.islower()}
        if not group:
            return things
        room = state.room_of(group[0]).id
        if "ROOM" in usage:
            things |= {
                str(way.beyond(room)): state.moment.rooms[way.beyond(room)].name for way in state.exits(room)
            }
        if "WHO" in usage or "RIVAL" in usage:
            things |= dict.fromkeys(names([*state.present(room), *state.living()]), "")
        if "ITEM" in usage or "WEAPON" in usage:
            carried = [item for actor in group for item in actor.items]
            things |= {
                item.name: "" for item in (state.in_sight(room) if usage.startswith("take") else carried)
            }
        return things


def typed_lines(game: Game) -> Iterator[str]:
    """What the GM types, until Ctrl-D or Ctrl-C. The history begins with the commands already in the log."""
    history = InMemoryHistory([entry.command for entry in game.entries[1:] if entry.by == GM])
    session: PromptSession[str] = PromptSession(
        history=history, completer=TableCompleter(game), complete_while_typing=False
    )
    while True:
        try:
            yield session.prompt(_label(game))
        except KeyboardInterrupt:
            if not game.history.paused:
                return
            yield "undo"  # at a question, Ctrl-C drops only the command that asked it
        except EOFError:
            return


def _label(game: Game) -> str:
    group = game.up_next()
    if game.history.paused:
        return "? "
    return "party> " if len(group) == len(game.state.pcs()) > 1 else ", ".join(names(group)) + "> "
