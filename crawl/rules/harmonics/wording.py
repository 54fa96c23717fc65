"""Putting a Harmonic's numbers into its description, so that the two cannot disagree."""

import re
from typing import TypeVar

import msgspec

from crawl.english import listed
from crawl.errors import SplinterError
from crawl.rules.harmonics.effects import in_words
from crawl.rules.harmonics.passives import Passive
from crawl.rules.harmonics.powers import Power

Part = TypeVar("Part", Passive, Power)

# `{attack.damage}` is that value, and `{armour:die|dice}` is the value and the word that suits it.
_BLANK = re.compile(r"\{([\w.-]+)(?::(\w+)\|(\w+))?\}")


def filled(part: Part, where: str) -> Part:
    def fill(found: re.Match[str]) -> str:
        value: object = part
        for step in found[1].split("."):
            fields = msgspec.structs.asdict(value) if isinstance(value, msgspec.Struct) else value
            if not isinstance(fields, dict) or fields.get(step) is None:
                raise SplinterError(f"{where}: the text names {found[0]}, which has no value there.")
            value = fields[step]
        words = _words(value)
        return f"{words} {found[2] if words.lstrip('−') == '1' else found[3]}" if found[2] else words

    return msgspec.structs.replace(part, text=_BLANK.sub(fill, part.text))


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return listed(each.replace("-", " ").title() if each[0].isalpha() else each for each in value if each)
    return in_words(value) if isinstance(value, str) else str(value)
