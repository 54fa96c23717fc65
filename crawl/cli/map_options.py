"""The options of every command that draws a map, and the saving of its pages."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from crawl.files import replace_file
from crawl.level.view import View
from renderers.map.options import MAX_DPI, MIN_DPI, MIN_WIDTH, MapOptions, Paper, Style


def map_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --paper, --dpi, --width and --style, and pass them on as one `map_options` argument."""

    @click.option(
        "--paper",
        type=click.Choice(get_args(Paper), case_sensitive=False),
        default=MapOptions.paper,
        show_default=True,
        help="The paper that maps are laid out for.",
    )
    @click.option(
        "--dpi",
        type=click.IntRange(MIN_DPI, MAX_DPI),
        default=MapOptions.dpi,
        show_default=True,
        help="Pixels to the inch.",
    )
    @click.option(
        "--width",
        type=click.IntRange(min=MIN_WIDTH),
        metavar="PIXELS",
        help="Draw each floor as one picture this wide, for a screen.",
    )
    @click.option(
        "--style",
        type=click.Choice(get_args(Style), case_sensitive=False),
        default=MapOptions.style,
        show_default=True,
        help="Ink is black and white, and sparing.",
    )
    @wraps(command)
    def gathered(*args: Any, paper: Paper, dpi: int, width: int | None, style: Style, **rest: Any) -> None:
        command(*args, map_options=MapOptions(paper, dpi, width, style), **rest)

    return gathered


def write_maps(view: View, options: MapOptions, path: Path, floor: int | None = None) -> list[Path]:
    from renderers.map.pages import map_pages  # Pillow is slow to import

    return write_pages(map_pages(view, options, floor), options, path, view.title)


def write_pages(pages: Iterable[bytes], options: MapOptions, path: Path, title: str) -> list[Path]:
    """Save them as one PDF, or the first as `path` (gm.png) and the rest beside it (gm-2.png and so on)."""
    if path.suffix.lower() == ".pdf":
        from renderers.pictures import pictures_pdf  # so is reportlab

        replace_file(path, pictures_pdf(pages, options.dpi, title))
        return [path]
    paths = []
    for number, page in enumerate(pages, 1):
        paths.append(path if number == 1 else path.with_stem(f"{path.stem}-{number}"))
        replace_file(paths[-1], page)
    return paths
