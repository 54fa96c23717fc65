"""Finding a rule by its name, however the GM spells it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar, get_args

import msgspec

from crawl.content.things import Record, Statistic
from crawl.english import listed, slug
from crawl.errors import SplinterError, suggest

Word = TypeVar("Word", bound=str)
Count = Annotated[int, msgspec.Meta(ge=0, le=100)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=100)]

STATISTICS: tuple[Statistic, ...] = get_args(Statistic)
SHORT_STATISTICS = dict(zip(STATISTICS, ("V", "M", "C", "O", "B", "Cv"), strict=True))


class Named(Record, frozen=True, kw_only=True):
    name: str
    aliases: tuple[str, ...] = ()


STATISTIC_NAMES: dict[str, Named] = {
    statistic: Named(name=statistic.title(), aliases=(short,))
    for statistic, short in SHORT_STATISTICS.items()
}


def squeezed(text: str) -> str:
    """Only the letters and digits, so that Cut-Throat, cut throat and Cutthroat are all one."""
    return slug(text).replace("-", "")


def exact_id(text: str, choices: Mapping[str, Named]) -> str | None:
    """The id of the choice with this id, name or alias."""
    if text in choices:
        return text
    wanted = squeezed(text)
    return next((key for key, choice in choices.items() if wanted in _spellings(key, choice)), None)


def find_id(text: str, choices: Mapping[str, Named], noun: str) -> str:
    """Like exact_id, but the first few letters will do, and a failure says what would work."""
    if found := exact_id(text, choices):
        return found
    start = squeezed(text)
    begun = [
        key
        for key, choice in choices.items()
        if start and any(spelling.startswith(start) for spelling in _spellings(key, choice))
    ]
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise SplinterError(f"{text!r} could be {listed((choices[key].name for key in begun), 'or')}.")
    raise SplinterError(unknown(text, choices, noun))


def find_word(text: str, words: Iterable[Word], noun: str) -> Word:
    """Like find_id, for choices that are no more than their names."""
    choices: dict[str, Word] = {word: word for word in words}
    return choices[find_id(text, {word: Named(name=word) for word in choices}, noun)]


def unknown(text: str, choices: Mapping[str, Named], noun: str) -> str:
    return f"There is no {noun} called {text!r}. {suggest(text, (each.name for each in choices.values()))}"


def _spellings(key: str, choice: Named) -> list[str]:
    return [squeezed(spelling) for spelling in (key, choice.name, *choice.aliases)]
