"""Where a table goes, as the GM types it: `only creatures tech 1,2=beasts.csv`."""

import re
from pathlib import Path
from typing import NamedTuple

from crawl.content.importing.amounts import read_techs
from crawl.english import slug
from crawl.errors import SplinterError, suggest

# What each place is called, and the part or text table that it stands for.
PLACES = {
    "treasure": "treasure",
    "creatures": "creature",
    "traps": "trap",
    "rooms": "room",
    "dressing": "dressing",
    "names": "table.avatar-name",
    "player names": "table.player-name",
    "titles": "table.level-title",
    "words": "table",
}
_OTHER_WORDS = {
    "treasure": "treasures loot hoard hoards trinket trinkets",
    "creatures": "creature monster monsters beast beasts bestiary encounter encounters",
    "traps": "trap",
    "rooms": "room",
    "dressing": "dressings",
    "names": "name",
}
_CALLED = {place: place for place in PLACES} | {"room dressing": "dressing", "avatar names": "names"}
_CALLED |= {word: place for place, words in _OTHER_WORDS.items() for word in words.split()}
_FORM = re.compile(r"(?:(only|replace)|add)?\s*(.*?)\s*(?:\btech(?: levels?)?\s*(.*?))?\s*\b(only)?")


class Destination(NamedTuple):
    place: str
    tech: tuple[int, ...] = ()
    only: bool = False  # it replaces ours


class Request(NamedTuple):
    path: Path
    title: str = ""  # one table of the file
    destination: Destination | None = None


def read_request(option: str) -> Request:
    """A file that exists is taken as it is, whatever signs its name holds."""
    words, sign, name = option.partition("=")
    if not sign or _exists(option) or re.search(r"[/\\]", words):
        words, name = "", option
    name, title = name.strip(), ""
    if "#" in name and not _exists(name):
        cuts = [found.start() for found in re.finditer("#", name)]
        cut = next((cut for cut in cuts if _exists(name[:cut])), cuts[-1])
        name, title = name[:cut], name[cut + 1 :]
    if not name:
        raise SplinterError(f'{option!r} names no file. Write it like "treasure=loot.txt".')
    # No shell looks for a ~ in the middle of an option.
    path = Path.home() / name[2:] if name[:2] in ("~/", "~\\") else Path(name)
    return Request(path, title, _destination(words) if words.strip() else None)


def place_named_by(title: str) -> str | None:
    """The one place that a file's name or a heading makes plain. `Treasure rooms` names two."""
    words = slug(title).split("-")
    if "dressing" in words:
        return "dressing"
    places = {_CALLED[word] for word in words if word in _CALLED} - {"words", "titles"}
    # The names of taverns or of swords are not an Avatar's.
    if places == {"names"} and set(words) - {"name", "names", "avatar", "my", "our", "npc", "character"}:
        return None
    return places.pop() if len(places) == 1 else None


def _exists(name: str) -> bool:
    try:
        return Path(name).exists()
    except OSError:
        return False


def _destination(words: str) -> Destination:
    found = _FORM.fullmatch(" ".join(words.lower().split()))
    called = found[2].replace("-", " ") if found else words
    if not found or called not in _CALLED:
        raise SplinterError(f"A table cannot go to {called!r}. {suggest(called, PLACES)}")
    try:
        tech = () if found[3] is None else tuple(read_techs(found[3]))
    except ValueError as error:
        raise SplinterError(
            f"{found[3]!r} is not a list of tech levels from 0 to 5. Write it like tech 1,2."
        ) from error
    if tech and PLACES[_CALLED[called]].startswith("table"):
        raise SplinterError(f"{_CALLED[called].capitalize()} belong to no tech level. Leave out `tech`.")
    return Destination(_CALLED[called], tech, bool(found[1] or found[4]))
