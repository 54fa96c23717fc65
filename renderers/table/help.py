"""The help at the table prompt."""

from collections.abc import Iterator

from crawl.errors import RefusedError, suggest
from crawl.play.commands import COMMANDS
from renderers.table.lines import Line

# These change nothing, so they are not in the log.
LOOKING = {
    "look [ROOM|WHO]": "The room and its secrets, any other room, or someone's numbers and gear.",
    "status": "The party and the standings.",
    "clock": "The time left and the next shifts.",
    "ratings": "The viewers, what each Player has earned and why, and the sponsors' goals.",
    "hook": "What the presenter reads out at the start.",
    "recap": "The last of the story.",
    "sightings": "In an endless mode, all that has been seen.",
    "quests": "In Adventures Unlimited, the quests and the standing with each sect.",
    "help [COMMAND]": "This list, or more on one command.",
    "quit": "Leave. The game is already saved.",
}
GRAMMAR = {
    "as WHO COMMAND": "For some other than those named in the prompt: as Ann,Bob go 4",
    "COMMAND rolled RESULT": "A PC's own successes, faces, pass or fail: unlock 5 rolled pass",
    "COMMAND then COMMAND": "Two in one: search then take",
    "undo [N|all]": "Take back commands, and their dice.",
    "redo [N|all]": "Play them again.",
}


def help_screen(word: str) -> Iterator[Line]:
    topics: dict[str, dict[str, str]] = {"Looking": LOOKING}
    for command in sorted(COMMANDS.values(), key=lambda command: command.kind == "ruling"):
        topics.setdefault(command.topic, {})[command.usage] = command.help
    topics["Any command"] = GRAMMAR
    if not word:
        for topic, usages in topics.items():
            yield Line(f"{topic}: {' · '.join(usages)}")
        yield Line(
            "`help go` explains one command, `help fighting` a group, and `help all` every one.", "dice"
        )
        return
    verb = COMMANDS[word].verb if word in COMMANDS else word
    found = [
        Line(f"{usage}: {text}")
        for topic, usages in topics.items()
        for usage, text in usages.items()
        if word == "all"
        or word in topic.lower().split()
        or verb in usage.removeprefix("COMMAND ").split()[:1]
    ]
    if not found:
        raise RefusedError(f"There is no help on {word!r}. {suggest(word, COMMANDS)}")
    yield from found
