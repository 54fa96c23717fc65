"""What a system's procedures are asked: the words and options after `roll` or `odds`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from crawl.errors import SplinterError
from crawl.rules.guests.trials import Trial
from crawl.rules.names import find_word

S = TypeVar("S")

LARGEST = 99
DEAREST = 10**9  # of any price


class Option(NamedTuple):
    """`--name`. It takes one of a range of numbers, one of some words, any text (`str`) or nothing."""

    name: str
    help: str
    takes: range | tuple[str, ...] | type[str] | None = None
    default: int | str | None = None
    many: bool = False


class Procedure(NamedTuple):
    set_up: Callable[..., Trial]  # its docstring is the help, and the indented lines there are examples
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Side(Generic[S]):
    """What stands on one side of `vs`."""

    sheets: tuple[S, ...] = ()
    words: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sheets or self.words)

    @property
    def sheet(self) -> S | None:
        if len(self.sheets) > 1:
            raise SplinterError("This takes one sheet on a side.")
        return self.sheets[0] if self.sheets else None

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def number(self, what: str, low: int = 1, high: int = LARGEST) -> int:
        """All that is on this side, which must be one number."""
        if self.sheets:
            raise SplinterError(f"Give {what} as a number, not a sheet.")
        return whole(self.text, what, low, high)


@dataclass(frozen=True)
class Asked(Generic[S]):
    ours: Side[S]
    theirs: Side[S]  # after `vs`

    @property
    def alone(self) -> Side[S]:
        if self.theirs:
            raise SplinterError("This is not rolled against anything. Leave out `vs` and what follows it.")
        return self.ours


def counting(name: str, help_text: str, most: int = LARGEST) -> Option:
    """An option that counts something, and is 0 unless given."""
    return Option(name, help_text, range(most + 1), 0)


DIFFICULTY = Option("difficulty", "A Splinter difficulty, in place of `vs`.", range(1, 6))


def whole(text: str, what: str, low: int = 1, high: int = LARGEST) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", bare := text.replace(",", "")) or not low <= int(bare) <= high:
        raise SplinterError(
            f"Give {what} as a number from {low:,} to {high:,}{f', not {text!r}' if text else ''}."
        )
    return int(bare)


def one_of(text: str, names: Iterable[str], noun: str) -> str:
    """The name, from its first few letters in any case."""
    if not text:
        raise SplinterError(f"Say which {noun}: {', '.join(dict.fromkeys(names))}.")
    return find_word(text, names, noun)
