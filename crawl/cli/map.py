"""`splinter map`: a picture of a level or a game."""

from pathlib import Path

import click

from crawl.cli.map_options import map_options, write_maps
from crawl.cli.options import PATH, at_option, side_option, view_option
from crawl.cli.sources import read_source
from crawl.errors import SplinterError
from renderers.map.options import MapOptions


@click.command("map")
@click.argument("source", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE.png", help="The picture to write.")
@view_option
@side_option
@at_option
@click.option("--floor", type=int, help="Just this floor.  [default: all, a picture each]")
@map_options
def command(
    source: Path,
    output: Path,
    view: str,
    side: str | None,
    at: int | None,
    floor: int | None,
    map_options: MapOptions,
) -> None:
    """Draw a level or a game, for the GM or the players.

    SOURCE is a level, its folder, or a game's log. From a log, the players' map has just what they
    have seen, as they last saw it.
    """
    if output.suffix.lower() != ".png":
        raise SplinterError(f"A map is a PNG picture, so {output} should end in .png.")
    seen = read_source(source, at).view(gm=view == "gm" and side is None, side=side)
    for path in write_maps(seen, map_options, output, floor):
        click.echo(f"Wrote {path}")
