"""The options of every command that draws a map."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

from renderers.map.options import MAX_DPI, MIN_DPI, MIN_WIDTH, MapOptions, Paper, Style


class StyleChoice(click.Choice[str]):
    """Either spelling of colour will do."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).lower().replace("color", "colour")


style_option = click.option(
    "--style",
    type=StyleChoice(get_args(Style)),
    default=MapOptions.style,
    show_default=True,
    help="Ink is black and white, and sparing.",
)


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
    @style_option
    @wraps(command)
    def gathered(*args: Any, paper: Paper, dpi: int, width: int | None, style: Style, **rest: Any) -> None:
        command(*args, map_options=MapOptions(paper, dpi, width, style), **rest)

    return gathered
