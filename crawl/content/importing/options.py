"""Reading one `--tables` option into a document in the form of our TOML."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from crawl.content.importing.found import Found, Warn
from crawl.content.importing.places import PLACES, Destination, Request, place_named_by, read_request
from crawl.content.importing.shelf import READERS, Shelf, to_roll
from crawl.content.importing.stock import entries_from
from crawl.content.importing.toml_file import REPLACEABLE, read_own_toml
from crawl.content.importing.wording import Wording
from crawl.content.tables import EVERY_TECH, Document, joined
from crawl.english import listed
from crawl.errors import SplinterError


def read_option(option: str, warn: Warn, *, otherwise: Destination | None = None) -> Document:
    """A table whose place is neither given nor plain goes to `otherwise`, or else is refused."""
    request = read_request(option)
    wording = Wording(Shelf())
    documents = []
    for file in files_in(request.path):
        one = request._replace(path=file)
        if file.suffix.lower() == ".toml":
            documents.append(_placed_toml(one))
            continue
        try:
            placed = list(_placed(one, wording, warn, otherwise))
        except SplinterError as error:
            if file == request.path:
                raise
            warn(f"{file.name} is left out. {error}")
            continue
        documents += [_document(table, destination, wording) for table, destination in placed]
    if linked := wording.text_tables():
        documents.append({"table": linked})
    if not documents:
        raise SplinterError(f"{request.path} holds no table that can be used.")
    pass_on_warnings(wording.used, warn)
    return joined(documents)


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    shown = (
        file for file in path.rglob("*") if not any(part[0] == "." for part in file.relative_to(path).parts)
    )
    found = sorted((file for file in shown if file.suffix.lower() in (".toml", *READERS)), key=Path.as_posix)
    if not found:
        raise SplinterError(f"{path} holds no .toml file, nor any {listed(READERS, 'or')} file.")
    return found


def pass_on_warnings(tables: Iterable[Found], warn: Warn) -> None:
    for table in tables:
        for warning in table.warnings:
            warn(f"{table.label}: {warning}")


def _placed_toml(request: Request) -> Document:
    document = read_own_toml(request.path)
    if request.destination is None:
        return document
    part = PLACES[request.destination.place]
    if part not in REPLACEABLE or part not in document:
        raise SplinterError(
            f"{request.path} has no [[{part}]] entry. It says itself where its tables go: "
            f'use --tables "{request.path}".'
        )
    return joined([document | {part: []}, _limited(part, document[part], request.destination)])


def _placed(
    request: Request, wording: Wording, warn: Warn, otherwise: Destination | None
) -> Iterator[tuple[Found, Destination]]:
    path, title, destination = request
    shelf = wording.shelf
    if destination and destination.place == "words":
        tables = [shelf.titled(path, title)] if title else to_roll(shelf.tables(path))
        yield from ((table, destination) for table in tables)
        return
    chief = [shelf.titled(path, title)] if title else chief_tables(path, shelf)
    named = {table: _place_of(table, len(chief) == 1) for table in chief}
    if destination:
        chosen = {
            table: destination for table in chief if len(chief) == 1 or named[table] == destination.place
        }
    else:
        chosen = {table: Destination(place) for table, place in named.items() if place}
        for table, (place, *_) in chosen.items():
            warn(
                f"{table.label} is added to the {place}, going by its name. "
                f'To say so yourself: --tables "{_typed(place, table)}"'
            )
        if otherwise:
            chosen = {table: chosen.get(table, otherwise) for table in chief}
    if not chosen:
        raise SplinterError(_which(chief, destination))
    if left := [table.title for table in chief if table not in chosen]:
        warn(f"{path.name} has other tables, which are not used: {listed(left)}.")
    yield from chosen.items()


def chief_tables(path: Path, shelf: Shelf) -> list[Found]:
    """A file's tables, less those that are there for another to roll on."""
    tables = to_roll(shelf.tables(path))
    served: set[Found] = set()
    for table in tables if len(tables) > 1 else ():
        wording = Wording(shelf)
        for line in table.lines:
            wording.row(table, line)
        served |= wording.used.keys() - {table}
    return [table for table in tables if table not in served] or tables


def _place_of(table: Found, alone: bool) -> str | None:
    return place_named_by(table.title) or (place_named_by(table.file.stem) if alone else None)


def _typed(place: str, table: Found) -> str:
    return f"{place}={table.file}" + ("" if table.alone else f"#{table.title}")


def _which(tables: list[Found], destination: Destination | None) -> str:
    first = tables[0]
    titles = f" Its tables are {listed(table.title for table in tables)}." if len(tables) > 1 else ""
    if destination:
        option = _typed(destination.place, first)
        return f'Say which table of {first.file} you mean, as in --tables "{option}".{titles}'
    return (
        f'Say where {first.file} goes, as in --tables "{_typed("treasure", first)}".{titles} '
        f"In place of treasure, write {listed(list(PLACES)[1:], 'or')}."
    )


def _document(table: Found, destination: Destination, wording: Wording) -> Document:
    if destination.place == "words":
        wording.name(table)
        return {}
    part, _, name = PLACES[destination.place].partition(".")
    entries = entries_from(table, part, wording)
    if name:
        return {"table": {name: ({} if destination.only else {"adds": True}) | {"rows": entries}}}
    return _limited(part, entries, destination)


def _limited(part: str, entries: list[Document], destination: Destination) -> Document:
    """An entry's own tech levels win over the option's."""
    techs = {"tech": list(destination.tech)} if destination.tech else {}
    replaced = {"replace": {part: list(destination.tech or EVERY_TECH)}} if destination.only else {}
    return replaced | {part: [entry if "tech" in entry else entry | techs for entry in entries]}
