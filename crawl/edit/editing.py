"""Editing a level's file: all that a front end needs. A `path` is the file or its folder.

Bad input raises SplinterError, and an edit that would make the level unsound RefusedError. Either way
nothing has changed.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from crawl.content.tables import convert
from crawl.edit.applying import apply_edit
from crawl.edit.edits import Edit
from crawl.edit.journal import (
    EDITS_FORMAT,
    Document,
    Journal,
    Step,
    differences,
    digest,
    journal_file,
    read_journal,
    reversed_splices,
    spliced,
)
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.files import replace_file, sole_writer
from crawl.level.file import encode_level, level_file, load_level
from crawl.level.model import Level

_PATIENCE = 30  # seconds to wait for another window's edit


class Edited(NamedTuple):
    level: Level
    lines: list[str]  # for the GM: what was done, and then what else had to change


class Listed(NamedTuple):
    summary: str
    edit: Edit
    undone: bool


def edit_level(path: Path, edit: Edit | Mapping[str, object]) -> Edited:
    """Make one edit, given as one of the classes in `edits` or as its JSON, and save the level."""
    asked: Edit = convert(msgspec.to_builtins(edit), Edit, "The edit")  # type: ignore[arg-type]
    with _opened(path) as desk:
        level, summary, notes, issued = apply_edit(desk.level, asked, desk.journal.issued)
        document = _document(level)
        step = Step(asked, summary, digest(document), tuple(differences(desk.document, document)))
        steps = (*desk.journal.steps[: desk.done], step)
        lines = [summary, *notes, *desk.set_aside()]
        desk.save(replace(desk.journal, steps=steps, done=len(steps), issued=issued), level)
        return Edited(level, lines)


def undo_edits(path: Path, edits: int | None = 1) -> Edited:
    """Take back so many edits, or all of them for None."""
    with _opened(path) as desk:
        return desk.travel(desk.done - desk.checked(edits, desk.done, "undo"))


def redo_edits(path: Path, edits: int | None = 1) -> Edited:
    """Make undone edits again, with the same results."""
    with _opened(path) as desk:
        return desk.travel(desk.done + desk.checked(edits, len(desk.journal.steps) - desk.done, "redo"))


def list_edits(path: Path) -> list[Listed]:
    """Oldest first. A new edit replaces those that are undone."""
    desk = _Desk(level_file(path))
    return [Listed(step.summary, step.edit, at >= desk.done) for at, step in enumerate(desk.journal.steps)]


class _Desk:
    def __init__(self, file: Path) -> None:
        self.file, self.record = file, journal_file(file.resolve())
        self.level = load_level(file)
        self.document = _document(self.level)
        fresh = Journal(format=EDITS_FORMAT, digest=digest(self.document))
        found = read_journal(self.record) if self.record.exists() else fresh
        place = found.place_of(self.document)
        self.foreign = place is None
        self.journal, self.done = (fresh, 0) if place is None else (found, place)

    def checked(self, wanted: int | None, there: int, verb: str) -> int:
        if self.foreign:
            raise SplinterError(
                f"{self.file} was changed or replaced since its last edit: nothing to {verb}."
            )
        if not there:
            raise SplinterError(f"There is no edit to {verb}.")
        if wanted is not None and not 1 <= wanted <= there:
            raise SplinterError(f"Cannot {verb} {wanted}: the record has {counted(there, 'edit')} to {verb}.")
        return wanted or there

    def travel(self, place: int) -> Edited:
        back, steps, document = place < self.done, self.journal.steps, self.document
        passed = steps[place : self.done][::-1] if back else steps[self.done : place]
        damaged = SplinterError(f"{self.record} is damaged, so the level has been left as it is.")
        try:
            for step in passed:
                document = spliced(document, reversed_splices(step) if back else step.splices)
        except (KeyError, TypeError) as error:
            raise damaged from error
        if digest(document) != self.journal.digests[place]:
            raise damaged
        level = convert(document, Level, self.record)
        self.save(replace(self.journal, done=place), level)
        return Edited(level, [f"{'Undone' if back else 'Redone'}: {step.summary}" for step in passed])

    def set_aside(self) -> Iterator[str]:
        """The record of a level that has since been changed in some other way is kept, but not used."""
        if self.foreign:
            names = (self.record.with_name(f"{self.record.name}.old-{number}") for number in count(1))
            replace_file(kept := next(name for name in names if not name.exists()), self.record.read_bytes())
            yield f"The level was changed or replaced since its last edit. That record is now {kept.name}."

    def save(self, journal: Journal, level: Level) -> None:
        replace_file(self.record, msgspec.json.encode(journal) + b"\n")
        replace_file(self.file.resolve(), encode_level(level))


@contextmanager
def _opened(path: Path) -> Iterator[_Desk]:
    file = level_file(path)
    if not file.is_file():
        load_level(file)  # for its message, before a lock leaves a folder behind
    with sole_writer(file, "is being edited in another window. Try again in a moment.", _PATIENCE):
        yield _Desk(file)


def _document(level: Level) -> Document:
    return msgspec.json.decode(encode_level(level), type=Document)
