"""`splinter export`: a level or a game, for other programs."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crawl.cli.map_options import style_option
from crawl.cli.options import PATH, at_option, side_option, view_option
from crawl.cli.sources import Source, read_source, refuse_to_overwrite
from crawl.english import counted, listed
from crawl.errors import SplinterError
from crawl.files import numbered, replace_file
from renderers.annotated import save_markdown
from renderers.export.notebook import INDEX, NOTE_MAP_WIDTH, Notebook, file_stem
from renderers.map.options import MapOptions, Style
from renderers.prints import write_maps

if TYPE_CHECKING:
    from renderers.export.board import Board

SUFFIXES = {"uvtt": ".dd2vtt", "foundry": ".json", "png": ".png", "graphml": ".graphml", "markdown": ""}
_PICTURED = ("uvtt", "foundry", "png")
_SMALLEST_SQUARE = 20  # pixels: Foundry's least
_FREE_UPLOAD_MB = 10  # Roll20's


@click.command("export")
@click.argument("source", type=PATH)
@click.option(
    "--format",
    "kind",
    type=click.Choice(list(SUFFIXES), case_sensitive=False),
    required=True,
    help="Universal VTT, a Foundry scene, a gridless picture, the graph of rooms, or linked notes.",
)
@click.option("-o", "--output", type=PATH, required=True, help="The file to write, or a folder to write in.")
@at_option
@click.option("--floor", type=int, help="Just this floor.  [default: all]")
@click.option(
    "--square",
    type=click.IntRange(min=_SMALLEST_SQUARE),
    metavar="PIXELS",
    help="The size of a square in the picture.  [default: 100, or less for a large floor]",
)
@style_option
@view_option
@side_option
@click.option("--secret-doors", is_flag=True, help="uvtt: make secret doors plain doors, rather than walls.")
@click.option(
    "--separate-image", is_flag=True, help="uvtt: put the picture in a file of its own, for Roll20."
)
def command(
    source: Path,
    kind: str,
    output: Path,
    at: int | None,
    floor: int | None,
    square: int | None,
    style: Style,
    view: str,
    side: str | None,
    secret_doors: bool,
    separate_image: bool,
) -> None:
    """Export a level or a game to a virtual tabletop, a graph tool or a notes app.

    SOURCE is a level, its folder, or a game's log. Pictures have no grid and no GM's marks. A png can
    also be of the players' view, which leaves out the rooms that are hidden from them.
    """
    gm = view == "gm" and side is None
    for flag, given, kinds in (
        ("--square", square, _PICTURED),
        ("A players' view", not gm, ("png",)),
        ("--secret-doors", secret_doors, ("uvtt",)),
        ("--separate-image", separate_image, ("uvtt",)),
    ):
        if given and kind not in kinds:
            raise SplinterError(f"{flag} goes with --format {listed(kinds, 'or')}, not {kind}.")
    if kind == "png" and not _is_folder(output) and output.suffix.lower() != ".png":
        raise SplinterError(f"That format is a PNG picture, so {output} should end in .png.")
    read = read_source(source, at)
    floors = sorted({room.floor for room in read.moment.rooms.values()})
    if floor is not None and floor not in floors:
        raise SplinterError(f"{source} has no floor {floor}. Choose {listed(floors, 'or')}.")
    paths = _paths(output, read.moment.level.title, kind)
    if kind == "markdown":
        _write_notes(read, output, floor, style)
    elif kind == "graphml":
        from renderers.export.graphml import graphml  # networkx is slow to import

        _write(next(paths), graphml(read.moment, read.time, floor))
    else:
        from renderers.export.board import boards  # and so is Pillow

        for board, path in zip(boards(read.view(gm=gm, side=side), floor, square), paths, strict=False):
            _write_board(board, kind, path, style, secret_doors=secret_doors, separate=separate_image)


def _is_folder(output: Path) -> bool:
    return output.is_dir() or not output.suffix


def _paths(output: Path, title: str, kind: str) -> Iterator[Path]:
    """One for each floor. In a folder, a file is named for the level."""
    return numbered(
        output / ((file_stem(title) or "level") + SUFFIXES[kind]) if _is_folder(output) else output
    )


def _write(path: Path, data: bytes, remark: str = "") -> None:
    refuse_to_overwrite(path)
    replace_file(path, data)
    click.echo(f"Wrote {path}{remark}")


def _write_board(
    board: "Board", kind: str, path: Path, style: Style, *, secret_doors: bool, separate: bool
) -> None:
    from renderers.export.foundry import foundry_scene
    from renderers.export.uvtt import universal_vtt

    image, (columns, rows) = board.png(style), (board.window.width, board.window.height)
    size = f": {columns} by {rows} squares of {board.square} pixels"
    # Foundry wants no spaces in a picture's name, and Owlbear reads the grid from it.
    beside = path.with_name(f"{file_stem(path.stem) or 'map'}-{columns}x{rows}.png")
    if kind == "png":
        _write(path, image, size)
    elif kind == "foundry":
        _write(path, foundry_scene(board, beside.name))
    else:
        data = universal_vtt(board, b"" if separate else image, secret_doors=secret_doors)
        _write(path, data, "" if separate else size)
    if kind == "foundry" or separate:
        _write(beside, image, size)
    for notice in _notices(board, kind, len(image), secret_doors=secret_doors):
        click.echo(f"Notice: {notice}", err=True)


def _notices(board: "Board", kind: str, size: int, *, secret_doors: bool) -> Iterator[str]:
    from renderers.export.board import LONGEST_SIDE, USUAL_SQUARE

    if max(board.pixels) > LONGEST_SIDE or size > _FREE_UPLOAD_MB * 1_000_000:
        yield (
            f"some tabletops take no picture over {LONGEST_SIDE:,} pixels a side or {_FREE_UPLOAD_MB} MB. "
            "A smaller --square would suit them."
        )
    if kind != "uvtt":
        return
    if board.square != USUAL_SQUARE:
        yield f"in Foundry, set the scene's grid to {board.square} pixels, or use --format foundry."
    ways = [way.passage for way in board.plan.corridors]
    for special, fate in (
        ("locked", "locked doors are plain doors"),
        ("secret", f"secret doors are {'plain doors' if secret_doors else 'walls, for you to delete'}"),
    ):
        if found := [f"{way.a}–{way.b}" for way in ways if way.kind == special]:
            yield f"in this format {fate}: rooms {listed(found)}."


def _write_notes(read: Source, folder: Path, floor: int | None, style: Style) -> None:
    if folder.is_file() or (folder.suffix.lower() == ".md" and not folder.is_dir()):
        raise SplinterError(f"Notes go in a folder, and {folder} is the name of a file. Try -o notes.")
    options = MapOptions(width=NOTE_MAP_WIDTH, style=style)
    maps = write_maps(read.view(gm=True), options, folder / "map.png", floor)
    notes = Notebook(read.moment, read.time, read.coming(), floor).files([path.name for path in maps])
    for name, text in notes.items():
        save_markdown(folder / name, text)
    click.echo(
        f"Wrote {counted(len(notes), 'note')} and {counted(len(maps), 'map')}. Begin at {folder / INDEX}"
    )
