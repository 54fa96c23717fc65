"""Plurals, for a GM's list that gives a creature's name in only one form."""

import re

_IRREGULAR = {
    "child": "children", "cyclops": "cyclopes", "dwarf": "dwarves", "elf": "elves", "fish": "fish",
    "folk": "folk", "fungus": "fungi", "goose": "geese", "harpy": "harpies", "louse": "lice", "man": "men",
    "mouse": "mice", "ox": "oxen", "sheep": "sheep", "thief": "thieves", "undead": "undead",
    "werewolf": "werewolves", "wolf": "wolves", "woman": "women", "zombie": "zombies", "pixie": "pixies",
    "genie": "genies", "faerie": "faeries", "octopus": "octopuses", "swordsman": "swordsmen",
    "lizardman": "lizardmen", "lizardfolk": "lizardfolk", "guardsman": "guardsmen", "caveman": "cavemen",
}  # fmt: skip
_SINGULAR = {plural: singular for singular, plural in _IRREGULAR.items()}
# The word that takes the ending: the last, or the last before "of", "with", a bracket and the like.
_HEAD = re.compile(r"[^\W\d_]+(?=\s+(?:of|with|in|on|from|that|who|led by)\s|\s*[(,]|\W*$)")


def plural_of(name: str) -> str:
    return _HEAD.sub(lambda head: _same_case(head[0], _plural(head[0].lower())), name, count=1)


def singular_of(name: str) -> str:
    return _HEAD.sub(lambda head: _same_case(head[0], _singular(head[0].lower())), name, count=1)


def _plural(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|x|z|[cs]h)$", word) else f"{word}s"


def _singular(word: str) -> str:
    if word in _SINGULAR:
        return _SINGULAR[word]
    return re.sub("(?<=ss)es$|(?<=[cs]h)es$|(?<=[ioy]x)es$|(?<![siuo])s$", "", re.sub("ies$", "y", word))


def _same_case(model: str, word: str) -> str:
    """The model's own letters, as far as the word shares them."""
    return "".join(old if old.lower() == new else new for old, new in zip(model + word, word, strict=False))
