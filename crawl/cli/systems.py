"""The options that name a game system."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from crawl.english import listed
from crawl.rules.guests import HOST, SYSTEMS, system_id

F = TypeVar("F", bound=Callable[..., Any])


def system_option(purpose: str, *other_names: str, **settings: Any) -> Callable[[F], F]:
    """Its value is a system's id, Splinter's own included, or None if it is left out."""

    def checked(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
        return None if text is None else system_id(text) or HOST

    words = f"{purpose}: {listed(SYSTEMS, 'or')}."
    return click.option(
        "--system", *other_names, "system", metavar="SYSTEM", callback=checked, help=words, **settings
    )


terms_option = system_option("Give locks, traps and shifts in another game's terms", "--rules")
