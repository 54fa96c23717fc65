"""`splinter floor`: the key, maps and packet of one floor of an endless level."""

from pathlib import Path

import click
from msgspec.structs import replace

from crawl.cli.map_options import map_options
from crawl.cli.options import PATH, parts_option
from crawl.cli.printing import notice_tear
from crawl.cli.systems import terms_option
from crawl.content.tables import load_tables
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.generate.depths import floor_ahead, last_floor
from crawl.level.file import LEVEL_FILE, load_level
from crawl.level.model import Level
from crawl.play.events.endless import FloorAdded
from crawl.play.history import History
from crawl.play.log import is_log, read_log
from renderers.map.options import MapOptions
from renderers.prints import PRINTS, named_prints, write_prints


@click.command("floor")
@click.argument("source", type=PATH)
@click.argument("number", type=int)
@click.option(
    "-o", "--output", type=PATH, metavar="DIR", help="The folder to write.  [default: floor-NUMBER]"
)
@parts_option(tuple(PRINTS), "The files to write.  [default: all]")
@terms_option
@map_options
def command(
    source: Path,
    number: int,
    output: Path | None,
    only: list[str],
    system: str | None,
    map_options: MapOptions,
) -> None:
    """Print a floor of an endless level, even one that nobody has reached yet.

    SOURCE is a Free-Mode or Adventures Unlimited level, or the log of a game on one. The floor is printed
    as it begins. For the floor as play has left it, use: splinter map LOG --floor NUMBER
    """
    level, made = _floors(source)
    if not level.storeys:
        raise SplinterError(
            f"{source} is not endless, so all its floors were printed with it. "
            "For one floor's map, use `splinter map` with --floor."
        )
    if not 1 <= number <= last_floor(level.recipe):
        raise SplinterError(f"The floors of {source} run from 1 to {last_floor(level.recipe)}, not {number}.")
    folder = output or Path(f"floor-{number}")
    if (folder / LEVEL_FILE).exists():
        raise SplinterError(f"{folder} has a level's own maps and key in it. Choose another folder with -o.")
    floor = next((each for each in made if number <= each.floors), None)
    when = f"It was reached at {clock(floor.storeys[0].start)}." if floor else ""
    if floor is None:
        floor = floor_ahead(level, load_tables(own=level.tables), number)
        when = "Nobody has reached it yet, so its times count from when somebody does."
    written = write_prints(
        replace(floor, tables=level.tables, limit=level.limit), folder, only or PRINTS, map_options, system
    )
    click.echo(f"Floor {number}: {floor.title}. {when * bool(floor.storeys[0].stairs)}".strip())
    click.echo(f"Wrote {named_prints(written)} in {folder}")


def _floors(source: Path) -> tuple[Level, list[Level]]:
    """The level as far as it has been made, and each storey of it by itself."""
    if not is_log(source):
        return (level := load_level(source)), [level]
    log = notice_tear(read_log(source))
    history = History.of(log)
    added = [event.floor for event in history.events() if isinstance(event, FloorAdded)]
    return replace(history.state.level, limit=history.state.setup.limit), [log.header.level, *added]
