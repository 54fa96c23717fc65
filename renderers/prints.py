"""A level's maps, key and packet, as files in its folder. Pillow and reportlab are imported only if used."""

from collections.abc import Collection, Iterable
from itertools import islice, takewhile
from pathlib import Path

import msgspec

from crawl.content.tables import load_tables
from crawl.content.things import Record
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.files import numbered, read_stored, replace_file
from crawl.level.model import Level
from crawl.level.moment import Moment
from crawl.level.view import View, level_view, players_view
from crawl.rules.guests import HOST
from renderers.annotated import save_markdown
from renderers.map.options import MapOptions
from renderers.terms import terms_for

PRINTS = {"gm": "gm.png", "players": "players.png", "key": "key.md", "packet": "packet.pdf"}
PRINTS_FORMAT = 1
_RECORD = ".prints.json"


class Printed(Record, frozen=True):
    """How a folder's maps were last laid out."""

    format: int
    options: MapOptions
    system: str = HOST  # in whose terms the key and the packet are


_USUAL = Printed(PRINTS_FORMAT, MapOptions())


def write_prints(
    level: Level, folder: Path, parts: Collection[str], options: MapOptions, system: str | None = None
) -> list[Path]:
    """Maps go first, since one that is too large is refused, and then nothing should have been written.

    With no `system`, the key and the packet stay in the terms that they have.
    """
    system = system or _printed(folder).system
    terms = terms_for(load_tables(own=level.tables), system)
    maps = _write_set(level_view(level), options, folder / PRINTS["gm"]) if "gm" in parts else []
    gm_pages = [path.read_bytes() for path in maps]
    if "players" in parts:
        maps += _write_set(players_view(Moment(level), ""), options, folder / PRINTS["players"])
    if parts:
        laid_out = options if maps or "packet" in parts else printed_options(folder)
        if (record := Printed(PRINTS_FORMAT, laid_out, system)) == _USUAL:
            _remove(folder / _RECORD)
        else:
            replace_file(folder / _RECORD, msgspec.json.encode(record) + b"\n")
    if "key" in parts:
        from renderers.key import level_key

        save_markdown(folder / PRINTS["key"], level_key(level, terms))
    if "packet" in parts:
        from renderers.packet.binding import level_packet

        replace_file(folder / PRINTS["packet"], level_packet(level, options, gm_pages, terms))
    return [folder / PRINTS[part] for part in ("key", "packet") if part in parts] + maps


def named_prints(paths: list[Path]) -> str:
    names = [path.name for path in paths]
    return listed([*names[:4], f"{len(names) - 4} more maps"] if len(names) > 7 else names)


def printed_parts(folder: Path) -> list[str]:
    return [part for part, name in PRINTS.items() if (folder / name).is_file()]


def printed_options(folder: Path) -> MapOptions:
    """The paper, resolution and style that the folder's prints have."""
    return _printed(folder).options


def _printed(folder: Path) -> Printed:
    record, advice = folder / _RECORD, "Delete it, and give the map options again."
    return read_stored(record, Printed, PRINTS_FORMAT, advice) if record.is_file() else _USUAL


def write_maps(view: View, options: MapOptions, path: Path, floor: int | None = None) -> list[Path]:
    from renderers.map.pages import map_pages

    return write_pages(map_pages(view, options, floor), options, path, view.title)


def write_pages(pages: Iterable[bytes], options: MapOptions, path: Path, title: str) -> list[Path]:
    """Save them as one PDF, or the first as `path` (gm.png) and the rest beside it (gm-2.png and so on)."""
    if path.suffix.lower() == ".pdf":
        from renderers.pictures import pictures_pdf

        replace_file(path, pictures_pdf(pages, options.dpi, title))
        return [path]
    paths = []
    for page, file in zip(pages, numbered(path), strict=False):
        replace_file(file, page)
        paths.append(file)
    return paths


def _write_set(view: View, options: MapOptions, path: Path) -> list[Path]:
    """Pages left over from a longer set would pass for part of this one."""
    paths = write_maps(view, options, path)
    for stale in reversed([*takewhile(Path.is_file, islice(numbered(path), len(paths), None))]):
        _remove(stale)
    return paths


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SplinterError(f"Cannot remove {path}, which is out of date: {error.strerror}.") from error
