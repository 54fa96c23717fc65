"""Game time, which is whole seconds, as people type and read it."""

import re

from crawl.errors import SplinterError
from crawl.limits import MAX_HOURS

MINUTE = 60
HOUR = 3600

_CLOCK = re.compile(r"(\d{1,9}):([0-5]\d)(?::([0-5]\d))?")
_NUMBER = r"(\d{1,9}(?:\.\d{1,9})?)"
_UNITS = re.compile(
    rf"(?:{_NUMBER}h(?:ours?|rs?)?)?(?:{_NUMBER}m(?:in(?:ute)?s?)?)?(?:{_NUMBER}s(?:ec(?:ond)?s?)?)?"
)


def parse_time(text: str) -> int:
    """Seconds in `8h`, `90m`, `2h30m`, `45s`, `10 minutes` or `2:30` (hours and minutes)."""
    packed = re.sub(r"(?<=\d)\s+(?=[a-z])|(?<=[a-z])\s+(?=\d)", "", text.strip().lower())
    if packed == "0":
        return 0
    found = _CLOCK.fullmatch(packed) or _UNITS.fullmatch(packed)
    if not packed or not found:
        raise SplinterError(f"{text!r} is not a time. Write it like 8h, 90m, 2h30m, 45s or 2:30.")
    hours, minutes, seconds = (float(part or 0) for part in found.groups())
    total = round(hours * HOUR + minutes * MINUTE + seconds)
    if total > MAX_HOURS * HOUR:
        raise SplinterError(f"{text} is over the limit of {MAX_HOURS:,} game hours.")
    return total


def clock(seconds: int) -> str:
    """A moment: `2:30`, or `2:30:10` if it falls inside a minute."""
    hours, rest = divmod(seconds, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    return f"{hours}:{minutes:02}" + (f":{rest:02}" if rest else "")


def span(seconds: int) -> str:
    """A length of time, in the form that parse_time reads: `2h30m`."""
    hours, rest = divmod(seconds, HOUR)
    parts = zip((hours, *divmod(rest, MINUTE)), "hms", strict=True)
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0m"
