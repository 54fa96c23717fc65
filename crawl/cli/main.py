"""The `splinter` command. A subcommand's module is imported only when it is used."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from crawl.errors import SplinterError, suggest
from crawl.garbage import collect_seldom

COMMANDS = {
    "generate": "Make a stocked level, with its maps and key.",
    "seeds": "List the ready-made level recipes.",
    "show": "Describe a level or one room, at any time.",
    "edit": "Reroll a room, rewrite it, change a door or move a port.",
    "map": "Draw a level or a game, for the GM or the players.",
    "floor": "Print a further floor of an endless level or game.",
    "run": "Play a game on a level, or resume one.",
    "serve": "Prepare and run games in the browser, with a players' view.",
    "replay": "Tell a game again from its log, or verify it.",
    "campaign": "Keep a roster and a league table from game to game.",
    "export": "Export to a virtual tabletop, a graph tool or a notes app.",
    "simulate": "Forecast how a level will play, from many games by bots.",
    "character": "Make, check and print character sheets.",
    "tables": "List, check, import and roll on tables, ours or yours.",
    "roll": "Roll dice or a test.",
    "odds": "Give the exact chances of a test, an attack or a rival.",
}


class Splinter(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(f"There is no command called {cmd_name!r}. {suggest(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f"crawl.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SplinterError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            # Our own files have messages of their own, so this is mostly output sent to a full disk.
            raise click.ClickException(f"{error.filename or 'Stopped'}: {error.strerror}.") from error


@click.group(cls=Splinter, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="splinter-crawl")
def splinter() -> None:
    """Make, print, run and replay dungeons for the Splinter role-playing game.

    Begin with: splinter generate
    """


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    collect_seldom()
    try:
        splinter(prog_name="splinter")
    finally:
        gc.freeze()  # or Python would sweep all that it holds, just before it ends
