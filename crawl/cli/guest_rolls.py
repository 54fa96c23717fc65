"""`roll` and `odds` by a guest system's rules: its procedures become the subcommands."""

import inspect
import json
import secrets
from functools import partial
from pathlib import Path
from typing import Any

import click

from crawl.cli.options import OwnTables, json_option, tables_option
from crawl.cli.sides import VERSUS, Words
from crawl.content.tables import load_tables, our_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.guests import guest_system
from crawl.rules.guests.asking import Asked, Option, Procedure, Side
from crawl.rules.guests.sheets import load_character, system_of
from crawl.rules.guests.system import Character, System

USUAL = "check"


class Procedures(click.Group):
    """The first word names a procedure, or else begins a check."""

    def __init__(self, verb: str, key: str) -> None:
        system = guest_system(our_tables(), key)
        opening = f"splinter {verb} --system {key}"
        about = (
            f"{system.title}. {system.rules.explained}\n\n`{USUAL}` may be left out, and so may --system "
            f"where a sheet is named. For any procedure's options: {opening} {USUAL} --help"
        )
        super().__init__(verb, help=about)
        for name, procedure in sorted(system.procedures.items(), key=lambda each: each[0] != USUAL):
            summary, _, examples = inspect.cleandoc(procedure.set_up.__doc__ or "").partition("\n\n")
            shown = "".join(f"\n  {opening} {example}" for example in examples.splitlines())
            command = click.Command(
                name,
                params=[click.Argument(["words"], nargs=-1), *map(_option, procedure.options)],
                callback=partial(_answer, key, procedure),
                help=f"{summary}\n\n\b{shown}",
                short_help=summary,
                context_settings={"ignore_unknown_options": True},  # -1 is a word, not an option
            )
            if verb == "roll":
                seed = click.Option(["--seed"], help="Any text. The same seed rolls the same dice.")
                command.params.append(seed)
            self.add_command(json_option(tables_option(command)))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in ctx.help_option_names:
            options = (param for command in self.commands.values() for param in command.params)
            valued = {one.opts[0] for one in options if isinstance(one, click.Option) and not one.is_flag}
            places = (n for n, word in enumerate(args) if word[:2] != "--" and ["", *args][n] not in valued)
            first = next(places, 0)
            args.insert(0, args.pop(first).lower() if args[first].lower() in self.commands else USUAL)
        return super().parse_args(ctx, args)


def warned_character(path: Path, system: System[Any, Any]) -> Character:
    """A sheet that breaks rules may still be shown and rolled for, with a warning."""
    sheet = load_character(path, system)
    for rule in system.broken(sheet):
        click.echo(f"Warning: {path}: {rule}", err=True)
    return sheet


def _option(option: Option) -> click.Option:
    settings: dict[str, Any] = {"help": option.help, "multiple": option.many}
    if option.default is not None:
        settings |= {"default": option.default, "show_default": option.default != 0}
    if option.takes is None:
        settings["is_flag"] = True
    elif isinstance(option.takes, range):
        settings |= {"type": click.IntRange(option.takes[0], option.takes[-1]), "metavar": "N"}
    elif isinstance(option.takes, tuple):
        settings["type"] = click.Choice(option.takes, case_sensitive=False)
    return click.Option([f"--{option.name}"], **settings)


def _answer(
    key: str, procedure: Procedure, words: Words, as_json: bool, own: OwnTables, **given: Any
) -> None:
    if strange := [word for word in words if word.startswith("--")]:
        known = [f"--{option.name}" for option in procedure.options]
        raise click.NoSuchOption(strange[0], possibilities=known)
    system = guest_system(load_tables(own), key)
    if procedure is system.procedures[USUAL] and len(words) == 2 and ".toml" not in words[0].lower():
        words = words if words[1].lower() in VERSUS else (words[0], VERSUS[0], words[1])
    cut = next((place for place, word in enumerate(words) if word.lower() in VERSUS), len(words))
    if cut == len(words) - 1:
        raise SplinterError("Say what it is against, after `vs`.")
    is_rolled, seed = "seed" in given, given.pop("seed", None)
    trial = procedure.set_up(
        system, Asked(_side(system, words[:cut]), _side(system, words[cut + 1 :])), **given
    )
    report = (
        trial.roll(Dice(secrets.token_hex() if seed is None else seed, "roll")) if is_rolled else trial.odds()
    )
    click.echo(
        json.dumps({"system": key} | report.facts, default=float) if as_json else "\n".join(report.lines)
    )


def _side(system: System[Any, Any], words: Words) -> Side[Character]:
    files = [word for word in words if word.lower().endswith(".toml")]
    for file in files:
        system_of(Path(file), system.tables, system.id)
    sheets = tuple(warned_character(Path(file), system) for file in files)
    return Side(sheets, tuple(word for word in words if word not in files))
