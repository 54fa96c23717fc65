"""Choosing a guest system on the command line. Nothing of one is imported until it is chosen."""

from itertools import pairwise
from pathlib import Path

import click

from crawl.cli.asking import Guessing
from crawl.errors import SplinterError
from crawl.files import read_toml
from crawl.rules.guests import system_id
from crawl.rules.sheet_file import system_named


class Hosting(Guessing):
    """Hands its words to a guest system, if --system or the first sheet among them names one."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = [part for word in args for part in (word.split("=", 1) if word[:9] == "--system=" else [word])]
        if "--system" in args:
            place = args.index("--system")
            if place == len(args) - 1:
                raise SplinterError("--system needs a name after it. --help lists them.")
            named = args[place + 1]
            del args[place : place + 2]
        else:
            loose = (
                word for before, word in pairwise(["", *args]) if before != "--tables" and word[:2] != "--"
            )
            sheet = next((Path(word) for word in loose if word.lower().endswith(".toml")), None)
            named = system_named(read_toml(sheet)) if sheet else ""
        if not (named and (key := system_id(named))):
            return super().parse_args(ctx, args)
        from crawl.cli.guest_rolls import Procedures

        group = Procedures(ctx.info_name or "", key)
        with group.make_context(f"{ctx.info_name} --system {key}", args, ctx.parent) as theirs:
            group.invoke(theirs)
        raise click.exceptions.Exit
