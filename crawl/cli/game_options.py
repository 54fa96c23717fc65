"""The options that set up a game, whether it is to be played or forecast."""

from collections.abc import Callable
from typing import Any

import click

from crawl.cli.options import (
    HEADCOUNT,
    TIME,
    OwnTables,
    house_rules_option,
    party_option,
    rivals_option,
    sheet_option,
)
from crawl.english import listed
from crawl.level.model import Level

_STOCKED = {
    "treasure": "treasure",
    "creature": "creatures",
    "trap": "traps",
    "room": "rooms",
    "dressing": "dressing",
}
_OPTIONS = [
    click.option("--mode", help="Another mode that the level can host.  [default: the level's]"),
    party_option("The PCs' names. Any with no sheet has a character made up.  [default: four]"),
    sheet_option,
    click.option(
        "--players", type=HEADCOUNT, help="How many play; rivals fill the places.  [default: the level's]"
    ),
    click.option("--teams", type=int, help="How many teams, filled with PCs first."),
    click.option(
        "--hare", metavar="NAME", help="In Predator and Prey: a PC, or `rival`.  [default: a lone PC]"
    ),
    rivals_option,
    click.option("--limit", type=TIME, help="The time limit.  [default: the level's]"),
    click.option("--seed", help="Of the dice and the made-up Players.  [default: the level's]"),
    house_rules_option,
]


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def warn_if_too_late(own: OwnTables, level: Level) -> None:
    late = [
        called
        for part, called in _STOCKED.items()
        if any(
            entry not in level.tables.get(part, ()) for document in own for entry in document.get(part, ())
        )
    ]
    if late:
        click.echo(
            f"Warning: this level is already stocked, so your {listed(late)} will not be in its rooms. "
            "Give them to `splinter generate`.",
            err=True,
        )
