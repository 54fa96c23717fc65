"""`splinter map`: a picture of a level or a game."""

import re
from pathlib import Path

import click
from click.core import ParameterSource

from crawl.cli.map_options import map_options
from crawl.cli.options import PATH, at_option, side_option, view_option
from crawl.cli.sources import Source, read_source
from crawl.errors import SplinterError
from crawl.level.moment import Moment
from crawl.level.view import View, only_rooms, rooms_view
from renderers.map.options import MapOptions
from renderers.prints import write_pages


def _numbers(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[int]:
    numbers: list[int] = []
    for part in " ".join(texts).replace(",", " ").split():
        run = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not run or int(run[1]) > int(run[2] or run[1]):
            raise click.BadParameter(f"{part!r} is not a room's number. Write them like 4,7,10-12.")
        numbers += range(int(run[1]), int(run[2] or run[1]) + 1)
    return numbers


@click.command("map")
@click.argument("source", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help="The .png or .pdf to write.")
@view_option
@side_option
@at_option
@click.option("--floor", type=int, help="Just this floor.  [default: all, a picture each]")
@click.option(
    "--battle", is_flag=True, help="Sheets at an inch a square, in the players' view unless you say."
)
@click.option(
    "--room",
    "rooms",
    multiple=True,
    callback=_numbers,
    metavar="4,7",
    help="With --battle, just these rooms.",
)
@click.option("--shifts", is_flag=True, help="The level hour by hour, with its changes picked out.")
@map_options
def command(
    source: Path,
    output: Path,
    view: str,
    side: str | None,
    at: int | None,
    floor: int | None,
    battle: bool,
    rooms: list[int],
    shifts: bool,
    map_options: MapOptions,
) -> None:
    """Draw a level or a game, for the GM or the players.

    SOURCE is a level, its folder, or a game's log. From a log, the players' map has just what they
    have seen, as they last saw it.
    """
    said = click.get_current_context().get_parameter_source("view") != ParameterSource.DEFAULT
    gm = view == "gm" and side is None and (said or not battle)
    refusals = {
        f"A map is a picture or a PDF, so {output} should end in .png or .pdf.": (
            output.suffix.lower() not in (".png", ".pdf")
        ),
        "Choose either --battle or --shifts.": battle and shifts,
        "--room chooses rooms for battle sheets. Add --battle.": rooms and not battle,
        "Battle sheets are an inch a square, so leave out --width, or use --dpi.": battle
        and map_options.width,
        "The shift sheet is for the GM alone, so it has no players' view.": shifts and not gm,
    }
    for refusal in filter(refusals.get, refusals):
        raise SplinterError(refusal)
    found = read_source(source, at)
    # These are imported late because Pillow is slow to import.
    from renderers.map.battle import battle_pages
    from renderers.map.pages import map_pages
    from renderers.map.shifts import shift_pages

    if shifts:
        pages = shift_pages(found.moment, found.time, found.coming(), map_options, floor)
    else:
        pages = (battle_pages if battle else map_pages)(_view(found, gm, side, rooms), map_options, floor)
    for path in write_pages(pages, map_options, output, found.moment.level.title):
        click.echo(f"Wrote {path}")


def _view(source: Source, gm: bool, side: str | None, rooms: list[int]) -> View:
    """From a level, the players' view can show any room that the GM names, even a secret one."""
    moment = source.moment
    if rooms and not (gm or side or source.game):
        return _cut(rooms_view(moment, moment.rooms.keys() & rooms, ""), moment, rooms)
    return _cut(source.view(gm=gm, side=side), moment, rooms)


def _cut(view: View, moment: Moment, numbers: list[int]) -> View:
    """The numbers are the GM's. A players' view has others, so its rooms are known by where they are."""
    shown = {(room.floor, room.label_at): room.id for room in view.rooms}
    chosen = set()
    for number in numbers:
        if (room := moment.rooms.get(number)) is None:
            raise SplinterError(f"No room {number} stands at that time. See the GM's map, or try --at.")
        if (room.floor, room.label_at) not in shown:
            raise SplinterError(f"The players have not seen room {number}. Print it from the level instead.")
        chosen.add(shown[room.floor, room.label_at])
    return only_rooms(view, chosen) if chosen else view
