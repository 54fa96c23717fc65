"""Questions that pause a command, and reading what the GM types in reply."""

import re
from typing import Literal

from crawl.content.things import Record
from crawl.dice.expressions import Expression
from crawl.dice.pools import Pool
from crawl.errors import RefusedError
from crawl.play.events.base import Roll

PASS = ("pass", "passed", "success", "hit", "yes", "y")
FAIL = ("fail", "failed", "failure", "miss", "no", "n")


class Question(Record, frozen=True):
    kind: Literal["pool", "total", "choice"]
    text: str
    hint: str


class Paused(Exception):
    """The command needs an answer. It is taken back, and played again once it has one."""

    def __init__(self, question: Question) -> None:
        self.question = question


POOL_HINT = "Type the successes, each die's face, pass or fail. Enter rolls it."
TOTAL_HINT = "Type the total. Enter rolls it."
_POOL_FORMS = "A roll is its successes, each die's face, pass or fail; commas part one roll from the next."


def read_successes(answer: str, pool: Pool, needed: int) -> tuple[tuple[int, ...], int]:
    """The faces, if they were given, and the successes."""
    if answer in PASS:
        return (), max(needed, 1)
    if answer in FAIL:
        return (), 0
    numbers = _numbers(answer, _POOL_FORMS)
    if len(numbers) == pool.dice and all(1 <= face <= 6 for face in numbers) and numbers != (1,):
        return numbers, pool.successes(numbers)
    if len(numbers) == 1 and numbers[0] <= pool.dice:
        return (), numbers[0]
    raise RefusedError(f"{answer!r} cannot come from {pool}. {_POOL_FORMS}")


def read_total(answer: str, expression: Expression) -> Roll:
    numbers = (100,) if answer == "00" else _numbers(answer.removeprefix("-"), "Give the total.")
    numbers = (-numbers[0], *numbers[1:]) if answer.startswith("-") else numbers
    if len(numbers) != 1 or not expression.lowest <= numbers[0] <= expression.highest:
        raise RefusedError(f"{expression} gives one total, from {expression.lowest} to {expression.highest}.")
    return Roll(str(expression), numbers[0], typed=True)


def read_choice(answer: str, default: bool) -> bool:
    if answer not in (*PASS, *FAIL, ""):
        raise RefusedError(f"Answer yes or no, not {answer!r}.")
    return answer in PASS if answer else default


def _numbers(answer: str, hint: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]{1,9}([ ,]+[0-9]{1,9})*", answer):
        raise RefusedError(f"A roll is wanted first, and {answer!r} is not one. {hint}")
    return tuple(int(number) for number in re.findall(r"\d+", answer))
