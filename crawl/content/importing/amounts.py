"""The numbers in a GM's row: sums of gold, weights, dice and the like."""

import re
from decimal import Decimal
from unicodedata import normalize

from crawl.content.importing.found import Found, Line
from crawl.content.importing.spans import read_span
from crawl.content.things import TECH_NAMES
from crawl.dice.expressions import parse_dice
from crawl.errors import SplinterError

_SUM = r"(?<![\w.,])(?:\d*d\d+(?:\s?[-+]\s?\d+)?(?:\s?[x×*]\s?\d[\d,]*)?|\d+(?:[.,'’]\d+| \d{3}(?!\d))*)"
GP = rf"(?:(?:worth|valued at|value:?) (?:about )?)?(?:dice: ?)?({_SUM}) ?(?:gp|g\.p\.|gold pieces?)(?!\w)"
# "2 stone idols" are not a weight.
STONE = (
    r"(?:(?:weighs|weighing|weight:?) )?(?<![\w.,/])((?:\d+(?:[.,/]\d+)?|½) ?(?:stone|st|lbs?|kg))\b(?!\s*\w)"
)
_STONE_IN = {
    "": 1,
    "stone": 1,
    "stones": 1,
    "st": 1,
    "lb": 1 / 14,
    "lbs": 1 / 14,
    "pounds": 1 / 14,
    "kg": 1 / 6.35,
}
_BOUNDS = {"lp": (1, 100_000), "armour": (0, 20), "difficulty": (1, 5)}


def read_amount(field: str, cell: str, heading: str, table: Found, line: Line) -> object:
    """The value for an entry, or None with a warning."""
    text = normalize("NFKC", cell).lower().replace("\u2044", "/").strip()
    if re.fullmatch(r"\d(\.\d+)?e[-+]\d\d?", text):  # as a spreadsheet writes a narrow cell
        text = f"{Decimal(text).normalize():f}"
    if field in ("lp", "damage"):  # a stat block has `37 (5d10+10)` and `2d6+3 piercing`
        text = re.sub(r"(?<=\d)\s*\([^()]*\)", "", text)
    if field == "damage":
        text = re.sub(r"(?<=\d)(\s+[a-z]{3,})+\.?$", "", text)
    try:
        if field == "stone":
            return _stone(text, heading.lower())
        if field == "tech":
            return read_techs(text)
        if field == "danger":
            return [_within(end, 0, 5) for end in sorted(read_span(text) or [-1])]
        if field in _BOUNDS:
            return _within(_number(re.sub(r"\s*[lh]p$", "", text)), *_BOUNDS[field])
        text = re.sub(r"^dice:\s*|^gp\s*|\s*(gp|gold( pieces)?|damage)\.?$", "", text)
        if "d" in text:
            return str(parse_dice(text.replace(",", "")))
        if field == "count" and (span := read_span(text)) and 0 < span[1] - span[0] < 100:
            return f"1d{span[1] - span[0] + 1}{span[0] - 1:+}"
        number = _number(text)
        if number != round(number) or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
            table.warn(f"{line.named} has {cell!r} for `{field}`, which is read as {round(number):,}.")
        return str(_within(round(number), 0, 999_999_999))
    except (ValueError, ZeroDivisionError, SplinterError):
        table.warn(f"{line.named} has {cell!r} for `{field}`, which cannot be read. The default is used.")
        return None


def read_techs(text: str) -> list[int]:
    """`1,2`, `3-5` or `medieval and steam`. Raises ValueError."""
    for number, name in enumerate(TECH_NAMES):
        text = text.lower().replace(name.lower(), str(number))
    spans = [read_span(word) for word in re.split(r"\s*(?:[,;/&]|and|(?<=\d) (?=\d))\s*", text.strip())]
    if not all(span and 0 <= span[0] <= span[1] <= 5 for span in spans):
        raise ValueError(text)
    return sorted({tech for span in spans if span for tech in range(span[0], span[1] + 1)})


def _within(number: float, low: int, high: int) -> int:
    if not low <= number <= high or number != int(number):
        raise ValueError(number)
    return int(number)


def _number(text: str) -> float:
    """Digits in threes are thousands, whatever parts them; any other comma is a decimal point."""
    if grouped := re.fullmatch(r"([1-9]\d{0,2}(?:[,.'’ \u202f]\d{3}){1,3})(?:[.,](\d\d?))?", text):
        text = re.sub(r"\D", "", grouped[1]) + f".{grouped[2] or 0}"
    if not re.fullmatch(r"\+?\d{0,12}[.,]?\d{1,12}", text):
        raise ValueError(text)
    return float(text.replace(",", "."))


def _stone(text: str, heading: str) -> float:
    found = re.fullmatch(r"([\d.,]+)(?:/(\d+))?\s*([a-z]*)\.?", text)
    unit = (found and found[3]) or next(iter(re.findall(r"\b(?:lbs?|kg)\b", heading)), "")
    if not found or unit not in _STONE_IN:
        raise ValueError(text)
    # A weight is seldom in thousands, so 1.250 is one and a quarter.
    amount = float(found[1]) if re.fullmatch(r"\d+\.\d+", found[1]) else _number(found[1])
    stone = round(amount / int(found[2] or 1) * _STONE_IN[unit], 2)
    if stone > 1_000_000:
        raise ValueError(text)
    return stone
