r"""The syntax of text that rolls itself: `{2d6}`, `{red|green}`, `{metal}` and `{3 different metal}`.

A backslash before a brace, a bar or another backslash makes it plain text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from crawl.dice.expressions import is_expression
from crawl.errors import SplinterError

_OPENING = re.compile(r"\\([\\{|}])|(\b[Aa]n? )?\{")
_MARKS = re.compile(r"\\[\\{|}]|[{|}]")
_SEVERAL = re.compile(r"(\S+) (different )?(\S.*)")


class Braces(NamedTuple):
    article: str  # an "a " or "An " just before them, which is corrected to suit whatever they become
    choices: tuple[str, ...]


class Reference(NamedTuple):
    table: str
    times: str = ""  # dice or a number, if several rolls are asked for
    different: bool = False


@lru_cache(maxsize=16_384)
def pieces(text: str) -> tuple[str | Braces, ...]:
    """Plain text and outermost braces, in order."""
    return tuple(_pieces(text))


def _pieces(text: str) -> Iterator[str | Braces]:
    done = 0
    while found := _OPENING.search(text, done):
        yield text[done : found.start()]
        if found[1]:
            yield found[1]
            done = found.end()
        else:
            choices, done = _choices(text, found.end())
            yield Braces(found[2] or "", choices)
    yield text[done:]


def reference(inside: str) -> Reference:
    found = _SEVERAL.fullmatch(inside)
    if found and is_expression(found[1]):
        return Reference(found[3], found[1], bool(found[2]))
    return Reference(inside)


def escaped(text: str) -> str:
    """Text that rolls to exactly itself."""
    return re.sub(r"[\\{}]", r"\\\g<0>", text)


def as_written(text: str) -> str:
    """Text for reading with nothing rolled: dice lose their braces, and the rest keep them."""
    return "".join(piece if isinstance(piece, str) else _unrolled(piece) for piece in pieces(text))


def _unrolled(braces: Braces) -> str:
    inside = "|".join(braces.choices)
    return braces.article + (inside if is_expression(inside) else f"{{{inside}}}")


def _choices(text: str, start: int) -> tuple[tuple[str, ...], int]:
    """What lies between the bars of the braces that open at `start`, and where those braces end."""
    choices, depth = [], 0
    for mark in _MARKS.finditer(text, start):
        if depth or mark[0] not in "|}":
            depth += {"{": 1, "}": -1}.get(mark[0], 0)
            continue
        choices.append(text[start : mark.start()])
        start = mark.end()
        if mark[0] == "}":
            return tuple(choices), start
    raise SplinterError(f"A {{ has no }} to close it, in {text[:200]!r}.")
