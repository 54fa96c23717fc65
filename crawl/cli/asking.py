"""The options and subcommands that `roll` and `odds` share, so that the same words work for either."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import click

from crawl.cli.options import Decorator, OwnTables, json_option, tables_option
from crawl.cli.sides import VERSUS, Words, names_a_sheet, number_in
from crawl.content.tables import load_tables

Answer = tuple[list[str], dict[str, Any]]  # lines to print, and the same as JSON

_SMALL = click.IntRange(-99, 99)
_STEPS: dict[str, Any] = {"type": click.IntRange(0, 9), "is_flag": False, "flag_value": 1, "default": 0}

POOL_OPTIONS = [
    click.option("--harder", metavar="[STEPS]", help="One step needs 5+, and two need a 6.", **_STEPS),
    click.option("--easier", metavar="[STEPS]", help="One step needs only 3+.", **_STEPS),
    click.option(
        "--extra", type=_SMALL, default=0, metavar="DICE", help="More dice, as from color commentary."
    ),
    click.option("--shape", help="The sheet's shape: man (the default), middle, beast, or its own name."),
]
TEST_OPTIONS = [
    click.option(
        "--need", "--difficulty", type=click.IntRange(1), default=1, metavar="N", help="Successes needed."
    ),
    *POOL_OPTIONS,
]
ATTACK_OPTIONS = [
    click.option("--with", "weapon", metavar="WEAPON", help="One of the attacker's weapons."),
    click.option("--damage", metavar="DICE", help="Damage with its bonus, such as 2d6+3."),
    click.option("--lp", type=click.IntRange(1), metavar="N", help="The LP that the target has left."),
    *POOL_OPTIONS,
]
EARTHSIDE_OPTIONS = [
    click.option("--modifier", type=_SMALL, default=0, metavar="N", help="Added to the target.")
]
EARTHSIDE_TEST_OPTIONS = [
    click.option(
        "--target", "--difficulty", help="2 to 9, or routine, average, tough, challenging, extreme..."
    ),
    *EARTHSIDE_OPTIONS,
]
EARTHSIDE_ATTACK_OPTIONS = [
    click.option(
        "--with", "weapon", metavar="WEAPON", help="unarmed, one-hand, two-hand, thrown, pistol, rifle."
    ),
    click.option("--skill", help="A skill to use instead of the weapon's, such as a martial art."),
    click.option(
        "--health", "left", type=click.IntRange(1), metavar="N", help="The Health the target has left."
    ),
    *EARTHSIDE_OPTIONS,
]


class Guessing(click.Group):
    """A group whose subcommand may come anywhere among the words, or be left for it to guess."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in ctx.help_option_names:
            flags = ("--json", *ctx.help_option_names)
            loose = [
                (place, word)
                for place, (before, word) in enumerate(pairwise(["", *args]))
                if not word.startswith("--")
                and (before in flags or "=" in before or not before.startswith("--"))
            ]
            named = next((place for place, word in loose if word.lower() in self.commands), None)
            name = self._guess([word for _, word in loose]) if named is None else args.pop(named).lower()
            args.insert(0, name)
        return super().parse_args(ctx, args)

    def _guess(self, words: Words) -> str:
        if "dice" not in self.commands:
            return "test"
        if any(word.lower() in VERSUS for word in words):
            return "contest"
        if not words or number_in(words) is not None or names_a_sheet(words[0]):
            return "test"
        return "dice" if len(words) == 1 or re.match(r"[-+]?(\d|d[\d%])", words[0].lower()) else "test"


def question(group: click.Group, options: Sequence[Decorator] = (), name: str | None = None) -> Decorator:
    """Make a subcommand of a function that takes the tables and words, and gives lines and their JSON."""

    def register(answer: Callable[..., Answer]) -> Callable[..., Any]:
        def run(own: OwnTables, as_json: bool, words: Words, **given: Any) -> None:
            if strange := [word for word in words if word.startswith("--")]:
                known = [
                    each for param in click.get_current_context().command.params for each in param.opts[:1]
                ]
                raise click.NoSuchOption(strange[0], possibilities=known[1:])
            lines, facts = answer(load_tables(own), words, **given)
            click.echo(json.dumps(facts, default=float) if as_json else "\n".join(lines))

        for option in (json_option, tables_option, *reversed(options)):
            run = option(run)
        words = click.argument("words", nargs=-1, required=True)
        # A word such as -1 is part of the roll, not an option.
        settings = {"ignore_unknown_options": True}
        group.command(name or answer.__name__, help=answer.__doc__, context_settings=settings)(words(run))
        return answer

    return register
