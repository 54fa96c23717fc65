"""The record of a level's edits, kept in a file beside it.

The level's own file always has the last word: its digest says which edits are in force. The record is
written first, so an edit that is cut short is simply one that can be redone.
"""

import hashlib
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated, Any

import msgspec

from crawl.content.things import Record
from crawl.edit.bench import Issued
from crawl.edit.edits import Edit
from crawl.files import read_stored

EDITS_FORMAT = 1

Document = dict[str, Any]  # a level, as plain JSON


class Splice(Record, frozen=True):
    """One field of the level replaced or, with `at`, a run of the entries in one of its lists."""

    field: str
    old: Any
    new: Any
    at: int | None = None


class Step(Record, frozen=True):
    edit: Edit
    summary: str
    digest: str  # of the level that it leaves
    splices: tuple[Splice, ...]


class Journal(Record, frozen=True, kw_only=True):
    format: int
    digest: str  # of the level before any edit
    steps: tuple[Step, ...] = ()
    done: Annotated[int, msgspec.Meta(ge=0)] = 0  # only a hint, for when edits have come full circle
    issued: Issued = Issued()

    @property
    def digests(self) -> list[str]:
        return [self.digest, *(step.digest for step in self.steps)]

    def place_of(self, level: Document) -> int | None:
        """How many of the steps this level has had, or None if it is some other level."""
        wanted = digest(level)
        places = [place for place, each in enumerate(self.digests) if each == wanted]
        return min(places, key=lambda place: abs(place - self.done), default=None)


def journal_file(level_file: Path) -> Path:
    return level_file.with_name(f"{level_file.stem}.edits")


def read_journal(path: Path) -> Journal:
    return read_stored(path, Journal, EDITS_FORMAT, "Move it away to go on editing, with nothing to undo.")


def digest(level: Document) -> str:
    return hashlib.sha256(msgspec.json.encode(level, order="sorted")).hexdigest()[:16]


def differences(old: Document, new: Document) -> Iterator[Splice]:
    """Later entries come first, so that no splice moves the place of the next."""
    for field in sorted({*old, *new}):
        was, now = old.get(field), new.get(field)
        if was != now and isinstance(was, list) and isinstance(now, list):
            before, after = ([msgspec.json.encode(entry) for entry in each] for each in (was, now))
            for kind, start, end, first, last in SequenceMatcher(None, before, after).get_opcodes()[::-1]:
                if kind != "equal":
                    yield Splice(field, was[start:end], now[first:last], start)
        elif was != now:
            yield Splice(field, was, now)


def spliced(level: Document, splices: Iterable[Splice]) -> Document:
    level = dict(level)
    for field, old, new, at in map(msgspec.structs.astuple, splices):
        level[field] = new if at is None else [*level[field][:at], *new, *level[field][at + len(old) :]]
    return {field: value for field, value in level.items() if value is not None}


def reversed_splices(step: Step) -> list[Splice]:
    return [Splice(each.field, each.new, each.old, each.at) for each in reversed(step.splices)]
