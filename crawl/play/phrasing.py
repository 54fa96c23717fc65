"""The ways in which a GM puts a command, beside the one that the help gives."""

import re
from difflib import get_close_matches

from crawl.errors import RefusedError
from crawl.play.commands import COMMANDS
from crawl.play.naming import matches
from crawl.play.state import State

_SAME_AS = {
    r"first aid|bandage|use bandages?(?: on)?": "aid",
    r"pick up|grab": "take",
    r"pick(?: the)? lock(?: to)?": "unlock",
    r"put down": "drop",
    r"sleep|camp": "rest",
    r"retreat|(?:run|flee) away": "flee",
    r"enter": "go",
    r"(back|north|south|east|west|[nsew])$": r"go \1",
}
_POINTERS = {
    "equip wield wear draw": "Whatever is carried is in use. To choose a weapon: attack ghoul with sword",
    "pull push read": "`look lever` finds it in the room's entry, and `test SKILL` settles a doubt.",
    "light torch": "A light that is carried is always lit.",
    "save": "Every command is saved as you type it. `quit` leaves.",
    "map": "In another window, `splinter map LOG -o map.png` draws this game as it stands.",
    "listen peek": "`look 5` tells you what is in room 5, and `test omniscience` whether they notice.",
    "buy sell": "There is no money. Goods change hands like this: barter ring for lantern",
    "revive resurrect": "`undo` takes back a death. `join` gives that friend a rival to play instead.",
}
_NOT_LOGGED = ("look", "status", "undo", "redo", "quit")


def in_our_words(line: str) -> str:
    # As in `Ann searches`. With a capital, it is more likely a part of a name.
    said = re.match(r"(go|search)es\b|([a-z]+)s\b", line)
    if (
        said
        and said[0] not in COMMANDS
        and (stem := said[1] or said[2]) in (*COMMANDS, "put", "grab", "enter")
    ):
        line = stem + line[said.end() :]
    for phrase, verb in _SAME_AS.items():
        line = re.sub(rf"^(?:{phrase})\b", verb, line, flags=re.I)
    return line.replace("\t", " ")


def no_such_command(verb: str) -> RefusedError:
    word = verb.lower()
    hint = next((pointer for words, pointer in _POINTERS.items() if word in words.split()), None)
    if word.isdigit():
        hint = f"No roll is wanted just now. To walk there: go {word}"
    elif not hint and (near := get_close_matches(word, [*COMMANDS, *_NOT_LOGGED], n=1, cutoff=0.7)):
        hint = f"Did you mean `{near[0]}`?"
    return RefusedError(f"There is no command {verb!r}. {hint or '`help` lists them all.'}")


def split_subject(state: State, line: str, other_verbs: tuple[str, ...] = ()) -> tuple[str, str]:
    """Who a line is for, after `as` or by a Player's name alone, and the rest of it.

    A name may hold spaces, so it runs up to the first word that is a command.
    """
    words = line.split()
    marked = bool(words) and words[0].lower() == "as"
    starts = (
        index
        for index in range(2 * marked, len(words))
        if in_our_words(" ".join(words[index : index + 3])).split()[0].lower() in (*COMMANDS, *other_verbs)
    )
    start = next(starts, 0)
    if marked and not start:
        raise RefusedError("After `as` come a name and a command, like: as Ann go 4")
    who = " ".join(words[marked:start]).rstrip(":,")
    if marked or (start and all(_is_a_player(state, name) for name in who.split(","))):
        return who, line.split(None, start)[-1].strip()
    return "", line.strip()


def _is_a_player(state: State, name: str) -> bool:
    return len(name.strip()) > 1 and bool(matches(name, state.players, lambda player: player.name))
