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


def initials(names: Iterable[str]) -> list[str]:
    """Two letters for each, and no two alike while their names allow.

    Uma is `Um`, so Umar is `Ua`. `cave rat 3` is `r3`: in lower case, since R3 is a square.
    """
    taken: list[str] = []
    for name in names:
        *words, last = name.split() or [""]
        packed = "".join(name.split())
        if words and last.isdigit():
            choices = [letter.lower() + last for letter in words[-1]]
        else:
            choices = [(packed[:1] + letter).title() for letter in packed[1:]] or [packed.title()]
        taken.append(next((choice for choice in choices if choice not in taken), choices[0]))
    return taken


def one_line(text: str) -> str:
    """Line breaks and control characters in a GM's text would break a list, or command a terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()
