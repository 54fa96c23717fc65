"""Giving guests their places in the cast."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.errors import SplinterError
from crawl.play.state import Entrant
from crawl.rules.guests import Guest, guest_system
from crawl.rules.guests.sheets import load_character, make_character, system_of
from crawl.rules.guests.visitors import as_guest
from crawl.rules.sheet import Sheet
from crawl.rules.sheet_file import load_legal_sheet


def load_party(paths: Sequence[Path], tables: Tables) -> tuple[list[Sheet], list[Guest]]:
    """Legal sheets of any system: Splinter's own, and the guests."""
    sheets, guests = [], []
    for path in paths:
        if not (system := system_of(path, tables)):
            sheets.append(load_legal_sheet(path, tables))
            continue
        sheet = load_character(path, system)
        if broken := list(system.broken(sheet)):
            raise SplinterError("\n  - ".join([f"{path} breaks the rules:", *broken]))
        guests.append(as_guest(system, replace(sheet, name=" ".join(sheet.name.split()))))
    return sheets, guests


def guest_names(guests: Sequence[Guest], sheets: Sequence[Sheet], party: Sequence[str]) -> list[str]:
    """The party's names with the guests' first. A name that has a guest's sheet is not counted twice."""
    theirs = [guest.name for guest in guests]
    taken = {
        word.casefold() for sheet in sheets for word in (sheet.player.name, *sheet.player.name.split()[:1])
    }
    if twin := next((name for name in theirs if name.casefold() in taken), None):
        raise SplinterError(f"Two PCs are called {twin}. Give each a name of their own.")
    called = {word.casefold() for name in theirs for word in (name, *name.split()[:1])}
    return [*theirs, *(name for name in party if name.casefold() not in called)]


def hosted(
    tables: Tables, seed: str, made_up: Sequence[Entrant], guests: Sequence[Guest], system: str | None
) -> list[Entrant]:
    """PCs made up for Splinter give way to the guests of their names, or to ones made for `system`."""
    own, entrants = {guest.name: guest for guest in guests}, []
    for entrant in made_up:
        guest = own.get(entrant.name)
        if system and not guest:
            rules = guest_system(tables, system)
            guest = as_guest(rules, make_character(rules, f"{seed}/pc/{entrant.name}", entrant.name))
        entrants.append(replace(entrant, sheet=None, guest=guest) if guest else entrant)
    return entrants
