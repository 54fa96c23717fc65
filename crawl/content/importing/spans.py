"""Ranges and dice as people write them, and the flaws that real tables have."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from crawl.content.faces import DIGIT_DICE, Span, runs, span_text, ways, winners
from crawl.content.importing.found import Found, Line
from crawl.dice.expressions import is_expression, parse_dice
from crawl.english import listed

_OPEN = 10**9  # the far end of "19+", until the die is known
_END = r"\d{1,6}(?:[.,]0+(?!\d))?"
SPAN = (
    rf"[<>≤≥]?=?{_END}(?:\s*(?:[-\u2010-\u2015−~]+|to|\.\.+)\s*{_END}|\s?\+| or (?:more|higher|less|lower))?"
)
_DIE = re.compile(r"(?<![\w.])\d{0,3}[dw](?:\d{1,6}(?!\w)|%)(?:\s*\+\s*\d{0,3}d\d{1,4})*", re.I)
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def read_span(text: str) -> Span | None:
    """`01–20`, `91-00`, `02--10`, `7.`, `3, 4` or `19+`. It may run backwards."""
    text = text.strip().lower().removesuffix(".").strip("():'")
    if re.fullmatch(r"\d{1,6}(\s*(,|/|or|&)\s*\d{1,6})+", text):
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if len(runs(numbers)) == 1:
            return numbers[0], numbers[-1]
    if not re.fullmatch(SPAN, text):
        return None
    ends = [re.split("[.,]", end)[0] for end in re.findall(_END, text)]
    low, high = int(ends[0]), int(ends[-1])
    if len(ends[-1]) > 1 and not high:
        high = 10 ** len(ends[-1])
        low = low if len(ends) > 1 else high
    if re.search(r"[>≥+]|more|higher", text):
        return low + bool(re.match(r">\d", text)), _OPEN
    if re.search("[<≤]|less|lower", text):
        return -_OPEN, high - bool(re.match(r"<\d", text))
    return low, high


def die_in(text: str) -> str:
    """The die that a heading names: `d100`, `D%`, `Roll 2d6` or `dice: 1d100`."""
    found = _DIE.search(text)
    return re.sub(r"\s", "", found[0].lower()).replace("w", "d").replace("%", "100") if found else ""


def looks_numbered(spans: Sequence[Span]) -> bool:
    """Whether most follow on from the one before, as quantities and prices do not."""
    ordered = sorted(spans)
    steps = [(before[1], after[0]) for before, after in pairwise(ordered)]
    onward = sum(after == before + 1 or (before % 10 == 6 and after == before + 5) for before, after in steps)
    return bool(steps) and 2 * onward > len(steps)


def settle(table: Found) -> None:
    """Find the die and mend the rows, with a warning for each thing done."""
    _note_repeats(table)
    spans = [line.span for line in table.lines if line.span]
    table.die = _stated_die(table)
    if not spans:
        _number_rows(table)
        return
    spans = _mended(table, _from_nought(table, spans))
    table.die = _fitting_die(table, spans)
    totals = list(ways(table.die))
    for line, (low, high) in zip(table.lines, spans, strict=True):
        line.span = (
            min(totals[0], high) if low == -_OPEN else low,
            max(totals[-1], low) if high == _OPEN else high,
        )
    for flaw in flaws(table.die, table.lines):
        table.warn(flaw)


def flaws(die: str, lines: Sequence[Line]) -> list[str]:
    """The overlaps, the rows off the die, and the gaps."""
    spans = [line.span for line in lines if line.span]
    totals, won = list(ways(die)), winners(die, spans)
    found = []
    for index, (low, high) in enumerate(spans):
        mine = totals[bisect_right(totals, low - 1) : bisect_right(totals, high)]
        if not mine:
            found.append(f"{lines[index].named} can never come up on {die}.")
        elif low < totals[0] or high > totals[-1]:
            found.append(f"{lines[index].named} runs past the end of {die}, so only {_all(mine)} counts.")
        if lost := [total for total in mine if won[total] != index]:
            never = ", so this one can never come up" if lost == mine else ""
            found.append(
                f"{lines[index].named} overlaps {lines[won[lost[0]]].named} at {_all(lost)}. "
                f"The first row wins{never}."
            )
    for gap in runs(total for total in totals if total not in won):
        before = won.get(gap[0] - 1)
        after = "" if before is None else f", after {lines[before].named}"
        found.append(f"There is no row for {span_text(gap)} on {die}{after}. That is rolled again.")
    return found


def _all(numbers: list[int]) -> str:
    return listed(map(span_text, runs(numbers)))


def _note_repeats(table: Found) -> None:
    first: dict[tuple[str, ...], Line] = {}
    kept = []
    for line in table.lines:
        twin = first.setdefault(tuple(line.cells), line)
        if twin is not line and line.span and line.span == twin.span:
            table.warn(f"{line.named} repeats {twin.place}, and is left out.")
            continue
        if twin is not line:
            table.warn(f"{line.named} repeats {twin.place}. Both count, so it comes up more often.")
        kept.append(line)
    table.lines = kept


def _number_rows(table: Found) -> None:
    """Eleven bare rows under `2d6` are its results in order. Any other list needs no die."""
    totals = list(ways(table.die)) if table.die else []
    if len(totals) != len(table.lines) or any(line.weight != 1 for line in table.lines):
        table.die = ""
        return
    for line, total in zip(table.lines, totals, strict=True):
        line.span = (total, total)


def _stated_die(table: Found) -> str:
    if not table.die or table.die in DIGIT_DICE:
        return table.die
    if not is_expression(table.die) or not parse_dice(table.die).groups:
        table.warn(f"The die {table.die!r} cannot be read, so it is worked out from the rows.")
        return ""
    return (
        str(parse_dice(table.die)).removeprefix("1") if parse_dice(table.die).groups[0][0] == 1 else table.die
    )


def _from_nought(table: Found, spans: list[Span]) -> list[Span]:
    """A d10 shows 0 for its ten, unless the table counts up from 0."""
    if spans[0] == (100, 100) and spans[1:] and spans[1][0] == 1 and max(spans[1:])[1] == 99:
        spans[0] = (0, 0)
    if len(spans) > 1 and spans[-1][1] == 0 and spans[0][0] == 1 and spans[-2][1] < 10:
        spans[-1] = (spans[-1][0] or 10, 10)
    if spans[0][0] == 0 and table.die == f"d{max(high for _, high in spans) + 1}":
        table.die += "-1"
    return spans


def _mended(table: Found, spans: list[Span]) -> list[Span]:
    """A slip such as 65-687 or 65-6 would otherwise swallow the rest of the table."""
    starts = sorted(low for low, _ in spans)
    ends = {high for _, high in spans}
    top = max(ways(table.die)) if table.die else sorted([0, 0, *(high for _, high in spans)])[-2]
    for index, (low, high) in enumerate(spans):
        following = starts[bisect_right(starts, low) :][:1] if high < low or top < high < _OPEN else []
        if following and (high > following[0] or low - 1 in ends) and high != following[0] - 1:
            spans[index] = (low, following[0] - 1)
        elif high < low:
            spans[index] = (high, low)
        if spans[index] != (low, high):
            table.warn(
                f"{table.lines[index].named} looks like a slip, and is read as {span_text(spans[index])}."
            )
    return spans


def _fitting_die(table: Found, spans: list[Span]) -> str:
    ends = [end for span in spans for end in span if abs(end) != _OPEN]
    low, high = min(ends + [1] * (min(spans)[0] == -_OPEN)), max(ends)
    digits = f"d{'6' * len(str(high))}"
    by_digits = digits in DIGIT_DICE and all(end in ways(digits) for end in ends)
    if table.die in DIGIT_DICE and low < min(ways(table.die)):
        return f"1{table.die}"
    if table.die:
        return table.die
    if by_digits and (low, high) == (min(ways(digits)), max(ways(digits))):
        return digits
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES:
        table.warn(
            f"It names no die. Its rows run from {low} to {high}, so it is rolled on {low}d{high // low}."
        )
        return f"{low}d{high // low}"
    if low > 1:
        table.warn(f"It names no die, and starts at {low}. Each number up to {high} is equally likely.")
    die = f"d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
    return f"1{die}" if die in DIGIT_DICE else die
