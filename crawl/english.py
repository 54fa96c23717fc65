"""The little grammar that generated sentences need."""

import re
from collections.abc import Iterable
from functools import lru_cache

_VOWEL_SOUND = re.compile(
    r"(?!uni[^nmd]|us[eu]|ut[ei]|ur[ai]|eu|ewe|one\b|once)[aeiou]|hour|hono|heir|8|1[18]\b", re.I
)


def a(noun: str) -> str:
    """The noun with its indefinite article."""
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def capital(text: str) -> str:
    """Unlike str.capitalize, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(things: Iterable[object], last: str = "and") -> str:
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Text as an id or a file name: lower-case words joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold())))
