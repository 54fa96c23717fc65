"""`splinter show`: a level or one room, as text or JSON."""

from pathlib import Path

import click

from crawl.cli.options import PATH, at_option, json_option
from crawl.cli.printing import print_json
from crawl.cli.sources import read_source
from crawl.cli.systems import terms_option
from crawl.content.tables import load_tables
from crawl.level.storeys import on_one_floor
from renderers.level_json import add_checks, level_json
from renderers.level_text import describe_level, describe_room, standing_room
from renderers.notes import source_notes
from renderers.terms import terms_for


@click.command("show")
@click.argument("source", type=PATH)
@at_option
@click.option("--room", type=int, help="Just this room, in full.")
@click.option("--floor", type=int, help="Just this floor.")
@click.option("--sources", is_flag=True, help="Add the table and roll that each thing came from.")
@terms_option
@json_option
def command(
    source: Path,
    at: int | None,
    room: int | None,
    floor: int | None,
    sources: bool,
    system: str | None,
    as_json: bool,
) -> None:
    """Describe a level or one room, at any time.

    SOURCE is a level, its folder, or a game's log. A log shows the level as play has left it.
    """
    _, moment, time, _ = read_source(source, at)
    if floor is not None and room is None:
        moment = on_one_floor(moment, floor)
    terms = terms_for(load_tables(own=moment.level.tables), system)
    if not as_json:
        click.echo(
            describe_level(moment, time, terms) if room is None else describe_room(moment, room, time, terms)
        )
        if sources:
            rooms = [moment.rooms[number] for number in sorted(moment.rooms) if room in (None, number)]
            for note in source_notes(moment.level, rooms):
                click.echo(f"\n{note.label}:" + note.text.replace("\n", "\n  "))
        return
    document = level_json(moment, time)
    if system:
        add_checks(document, moment, terms)
    if room is not None:
        standing_room(moment, room, time)
        document["rooms"] = [each for each in document["rooms"] if each["id"] == room]
        document["passages"] = [each for each in document["passages"] if room in (each["a"], each["b"])]
    print_json(document)
