"""Options that several commands share, so that they are spelt and read alike."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from crawl.errors import SplinterError, suggest
from crawl.gametime import parse_time

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
OwnTables = tuple[dict[str, Any], ...]  # what each `--tables` holds


class GameTime(click.ParamType[int]):
    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return value if isinstance(value, int) else parse_time(value)
        except SplinterError as error:
            self.fail(str(error), param, ctx)


class Headcount(click.ParamType[int]):
    name = "integer"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return int(value)
        except ValueError:
            self.fail(
                f"{value!r} is not a number. When you play, the PCs' names go after --party.", param, ctx
            )


def _own_tables(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> OwnTables:
    """Each file is read and checked here, and `load_tables` takes the result."""
    if not given:
        return ()
    from crawl.cli.own_tables import read_options  # the importers are slow to import

    return read_options(given)


def names_in(texts: Iterable[str]) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def party_option(text: str) -> Decorator:
    """`--party`, as a list of names. It may be repeated, as `--sheet` is."""
    return click.option(
        "--party",
        metavar="A,B,...",
        multiple=True,
        callback=lambda _context, _option, given: names_in(given),
        help=text,
    )


def parts_option(known: tuple[str, ...], text: str) -> Decorator:
    """`--only`, as a list that is empty if it was left out."""

    def split(_context: click.Context, _option: click.Parameter, given: str | None) -> list[str]:
        parts = [] if given is None else given.lower().replace(",", " ").split() or [given]
        for part in parts:
            if part not in known:
                raise click.BadParameter(f"There is no file called {part!r}. {suggest(part, known)}")
        return parts

    return click.option("--only", callback=split, help=text)


def typed(path: Path) -> str:
    """A path for a command that the GM is to type. Double quotes work in every shell, on Windows too."""
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


HEADCOUNT = Headcount()
TIME = GameTime()
PATH = click.Path(path_type=Path)

at_option = click.option("--at", type=TIME, help="A moment of the game, such as 90m or 2:30.")
force_option = click.option("--force", is_flag=True, help="Overwrite a file that differs.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
tables_option = click.option(
    "--tables",
    "own",
    metavar="[WHERE=]FILE",
    multiple=True,
    callback=_own_tables,
    help='Your own tables or house rules, such as mine.toml, "treasure=loot.txt" or '
    '"only creatures tech 1,2=beasts.csv".',
)

house_rules_option = click.option(
    "--tables",
    "own",
    metavar="FILE",
    multiple=True,
    callback=_own_tables,
    help="House rules or names, on top of those that the level was made with.",
)
sheet_option = click.option(
    "--sheet", "sheet_paths", type=PATH, multiple=True, metavar="FILE", help="A PC's own sheet."
)
rivals_option = click.option(
    "--rivals",
    type=click.Choice(["table", "bots"], case_sensitive=False),
    help="Rivals go by the d100 table, or are bots that walk the map.  [default: table]",
)
side_option = click.option("--side", help="The players' view of one PC or team, where they compete.")
view_option = click.option(
    "--view",
    type=click.Choice(["gm", "players"], case_sensitive=False),
    default="gm",
    show_default=True,
    help="The players' view holds no secret.",
)
