"""What goes wrong when the input is at fault, in words meant for the GM."""

from collections.abc import Iterable
from difflib import get_close_matches


class SplinterError(Exception):
    """Bad input. The message names the cause and, where it can, what would work."""


class RefusedError(SplinterError):
    """A table command that the rules do not allow. The game is as it was."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest of the choices, or else lists them."""
    known = list(choices)
    by_lower = {choice.lower(): choice for choice in known}
    if near := get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7):
        return f"Did you mean {by_lower[near[0]]}?"
    more = ", ..." if len(known) > 16 else "."
    return f"Choose from: {', '.join(known[:16])}{more}" if known else "There is none to choose from."
