"""`splinter map`: a picture of a level or a game."""

from pathlib import Path

import click

from crawl.cli.map_options import map_options, write_maps
from crawl.cli.options import PATH, at_option, side_option, view_option
from crawl.cli.sources import state_in
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.level.file import load_level
from crawl.level.moment import moment_at
from crawl.level.view import View, gm_view, players_view
from crawl.play.log import is_log
from crawl.play.views import game_view, side_view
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
    for path in write_maps(
        _view(source, view == "gm" and side is None, side, at), map_options, output, floor
    ):
        click.echo(f"Wrote {path}")


def _view(source: Path, gm: bool, side: str | None, at: int | None) -> View:
    if is_log(source):
        state = state_in(source, at)
        return game_view(state) if gm else side_view(state, side)
    if side is not None:
        raise SplinterError(
            f"--side needs a game's log, and {source} is not one. Use --view players for a handout."
        )
    level = load_level(source)
    moment, when = moment_at(level, at or 0), f"at {clock(at)}" if at else ""
    if gm:
        return gm_view(moment, at or 0, f"Seed: {level.recipe.seed}{when and ', ' + when}")
    return players_view(moment, when.capitalize())
