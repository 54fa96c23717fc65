"""Options that several commands share, so that they are spelt and read alike."""

from pathlib import Path
from typing import Any

import click

from crawl.errors import SplinterError
from crawl.gametime import parse_time


class GameTime(click.ParamType[int]):
    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return value if isinstance(value, int) else parse_time(value)
        except SplinterError as error:
            self.fail(str(error), param, ctx)


TIME = GameTime()
PATH = click.Path(path_type=Path)

at_option = click.option("--at", type=TIME, help="A moment of the game, such as 90m or 2:30.")
force_option = click.option("--force", is_flag=True, help="Overwrite a file that differs.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
tables_option = click.option(
    "--tables",
    "table_paths",
    type=PATH,
    multiple=True,
    help="A TOML file or folder of your own tables and house rules.",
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
