"""`splinter edit`: the GM's last word on a level."""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, get_args

import click
import msgspec
from click.core import ParameterSource

from crawl.cli.map_options import map_options
from crawl.cli.options import PATH, json_option, parts_option, typed
from crawl.edit import edits
from crawl.edit.editing import Edited, edit_level, list_edits, redo_edits, undo_edits
from crawl.errors import suggest
from crawl.level.file import level_file, load_level
from renderers.map.options import MapOptions
from renderers.prints import PRINTS, named_prints, printed_options, printed_parts, write_prints

Command = Callable[..., None]

_KIND = click.Choice(get_args(edits.DoorKind), case_sensitive=False)
_room = click.argument("room", type=int)
_rooms = click.argument("rooms", type=int, nargs=2, metavar="ROOM ROOM")
_steps = click.argument("steps", default="1", metavar="[N|all]")


class Edits(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] in self.commands and not Path(args[0]).exists():
            if not {"-h", "--help"} & set(args):
                ctx.fail(f"Name the level first, as in: splinter edit LEVEL {args[0]} ...")
            args = ["LEVEL", *args]
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and not cmd_name.startswith("-"):
            ctx.fail(f"There is no edit called {cmd_name!r}. {suggest(cmd_name, self.commands)}")
        return self.commands.get(cmd_name)


@click.group("edit", cls=Edits, subcommand_metavar="EDIT ...")
@click.argument("level", type=PATH)
@click.pass_context
def command(context: click.Context, level: Path) -> None:
    """Change one thing in a level, and leave the rest as it was.

    Keys, clues and sects are kept true. An edit that would make the level unsound, now or after a
    later shift, is refused.

    \b
    splinter edit my-level reroll 12 treasure
    splinter edit my-level add-door 4 9 secret
    splinter edit my-level undo
    splinter edit my-level remake
    """
    context.obj = level


def _lock_options(function: Command) -> Command:
    key = click.option("--key", "key_room", type=int, metavar="ROOM", help="Where a lock's key lies.")
    difficulty = click.option("--difficulty", type=click.IntRange(1, 5), help="Of picking or forcing a lock.")
    return key(difficulty(function))


@command.command()
@_room
@click.argument("part", type=click.Choice(get_args(edits.Part), case_sensitive=False), default="room")
def reroll(**fields: Any) -> None:
    """Roll a room again, or only one part of it.

    A part that the room lacks is added.
    """
    _make(edits.Reroll(**fields))


@command.command()
@_room
@click.argument("part", type=click.Choice(get_args(edits.Stock), case_sensitive=False))
def clear(**fields: Any) -> None:
    """Take a room's treasure, creature or trap away."""
    _make(edits.Clear(**fields))


@command.command()
@_room
@click.option("--name", help="What the room is called.")
@click.option("--description", help="What you read out.")
@click.option("--note", help='What only you read. "" removes it.')
def rewrite(**fields: Any) -> None:
    """Give a room your own name, description or note."""
    _make(edits.Rewrite(**fields))


@command.command()
@click.argument("words", nargs=-1, required=True, metavar="TITLE")
def retitle(words: tuple[str, ...]) -> None:
    """Give the level your own title."""
    _make(edits.Retitle(" ".join(words)))


@command.command("add-door")
@_rooms
@click.argument("kind", type=_KIND, default="door")
@_lock_options
def add_door(**fields: Any) -> None:
    """Join two rooms with a passage, or with stairs."""
    _make(edits.AddDoor(**fields))


@command.command("change-door")
@_rooms
@click.argument("kind", type=_KIND, required=False)
@_lock_options
def change_door(**fields: Any) -> None:
    """Change the kind of a door, or a lock's key and difficulty."""
    _make(edits.ChangeDoor(**fields))


@command.command("remove-door")
@_rooms
def remove_door(**fields: Any) -> None:
    """Wall up the way between two rooms."""
    _make(edits.RemoveDoor(**fields))


@command.command("move-port")
@click.argument("to", type=int, metavar="ROOM")
@click.option("--from", "room", type=int, metavar="ROOM", help="Which port, if there are several.")
def move_port(**fields: Any) -> None:
    """Move an Exit Port to this room."""
    _make(edits.MovePort(**fields))


@command.command("cancel-shift")
@click.argument("shift", type=int)
def cancel_shift(**fields: Any) -> None:
    """Take a shift out of the timetable."""
    _make(edits.CancelShift(**fields))


@command.command()
@_steps
@click.pass_obj
def undo(level: Path, steps: str) -> None:
    """Take back the last edit, or N of them, or all."""
    _tell(undo_edits(level, _distance(steps)), level)


@command.command()
@_steps
@click.pass_obj
def redo(level: Path, steps: str) -> None:
    """Make undone edits again, with the same results."""
    _tell(redo_edits(level, _distance(steps)), level)


@command.command("list")
@json_option
@click.pass_obj
def list_them(level: Path, as_json: bool) -> None:
    """List the edits, oldest first."""
    listing = list_edits(level)
    if as_json:
        click.echo(msgspec.json.encode([each._asdict() for each in listing]).decode())
        return
    for number, each in enumerate(listing, 1):
        click.echo(f"{number:>3}. {'(undone) ' * each.undone}{each.summary}")
    if not listing:
        click.echo("This level has no edits.")


@command.command()
@parts_option(tuple(PRINTS), "The files to write.  [default: those that are there]")
@map_options
@click.pass_context
def remake(context: click.Context, only: list[str], map_options: MapOptions) -> None:
    """Make the maps, key and packet again.

    They keep the paper, resolution and style that they had, unless you give others.
    """
    level, folder = load_level(context.obj), level_file(context.obj).parent
    given = {
        name: value
        for name, value in asdict(map_options).items()
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    if given.keys() & {"paper", "dpi"}:
        given.setdefault("width", None)
    options = replace(printed_options(folder), **given)
    written = write_prints(level, folder, only or printed_parts(folder) or PRINTS, options)
    click.echo(f"Wrote {named_prints(written)} in {folder}")


def _distance(steps: str) -> int | None:
    if steps.lower() != "all" and not re.fullmatch(r"[0-9]{1,9}", steps):
        raise click.BadParameter(f"{steps!r} is not a number of edits. Give a number, or all.")
    return int(steps) if steps.isdigit() else None


def _make(edit: edits.Edit) -> None:
    level: Path = click.get_current_context().obj
    _tell(edit_level(level, edit), level)


def _tell(edited: Edited, level: Path) -> None:
    click.echo("\n".join(edited.lines))
    if printed_parts(level_file(level).parent):
        click.echo(f"To bring the maps and key up to date: splinter edit {typed(level)} remake", err=True)
