"""Reading a use of a power from what the GM types: `raw tuning on ghoul 2 level 1 frost`."""

import re
from collections.abc import Iterator

from crawl.english import listed
from crawl.errors import RefusedError, suggest
from crawl.play.actors import Actor
from crawl.play.naming import find_actor, find_actors, matches
from crawl.play.powers.allowing import CORPSES, most_targets, why_not, why_not_now
from crawl.play.powers.grafts import LIMBS
from crawl.play.powers.paying import Use, uses_of
from crawl.play.powers.servants import RAISED
from crawl.play.referee import Referee
from crawl.play.squares import distance
from crawl.rules.harmonics.book import Harmonic, Harmonics
from crawl.rules.harmonics.oddities import Graft
from crawl.rules.names import squeezed

LONGEST_NAME = 6  # words, for a Harmonic's name and then a power's
SHORTEST_START = 3  # letters
_LEVEL = re.compile(r"\s*\b(?:at |as )?level ([0-9]{1,3})\b", re.I)
_ON = re.compile(r"^(?:on|at|against)\b\s*", re.I)


def read_use(referee: Referee, words: str) -> Use:
    """A use that is allowed, by the first of the actors who can make it. Otherwise the reason why not."""
    keys, rest = powers_named(referee, words)
    uses = [use for actor in referee.actors for use in uses_of(referee, actor) if use.source.power in keys]
    if not uses:
        raise RefusedError(_not_known(referee, keys))
    if len(choices := dict.fromkeys(use.power.name for use in uses)) > 1:
        raise RefusedError(f"Say which: {listed(choices, 'or')}.")
    uses = [_at_level(referee, use, rest) for use in uses]
    use = min(uses, key=lambda use: (bool(why_not_now(referee, use)), -use.source.level))
    if reason := why_not_now(referee, use) or why_not(referee, use := _aim(referee, use, rest)):
        raise RefusedError(reason)
    return use


def powers_named(referee: Referee, words: str) -> tuple[set[str], str]:
    """The ids of the powers that the first words could mean, and the words that are left."""
    book = referee.tables.rules(Harmonics).harmonic
    known = {use.source.power for actor in referee.actors for use in uses_of(referee, actor)}
    spellings = [spelling for key, harmonic in book.items() for spelling in _spellings(key, harmonic)]
    parts = words.replace(":", " : ", 1).split()
    for length in range(min(LONGEST_NAME, len(parts)), 0, -1):
        typed = squeezed(" ".join(parts[:length]))
        found = [each for each in spellings if squeezed(each[0]) == typed]
        if not found and len(typed) >= SHORTEST_START and parts[length - 1].lower() not in ("on", "at", "a"):
            found = [each for each in spellings if _begins_a_word(each[0], typed)]
            found = [each for each in found if each[1] & known] or found
        if keys := {key for _, powers, _ in found for key in powers}:
            return keys, " ".join(parts[length:])
        if found:
            raise RefusedError(_always_on(referee, found[0][2], book[found[0][2]]))
    own = dict.fromkeys(use.power.name for actor in referee.actors for use in uses_of(referee, actor))
    problem = f"No Harmonic or power is called {words!r}." if words else "Say which Harmonic or power."
    raise RefusedError(f"{problem} {suggest(words, own)}")


def _spellings(key: str, harmonic: Harmonic) -> Iterator[tuple[str, set[str], str]]:
    powers = harmonic.levels[-1].power
    for name in (harmonic.name, *harmonic.aliases):
        yield name, {key} if key in powers else set(powers), key
        yield from ((f"{name}/{one.name}", {power}, key) for power, one in powers.items() if power != key)
    yield from ((one.name, {power}, key) for power, one in powers.items())


def _begins_a_word(name: str, typed: str) -> bool:
    """In `Harmonic/Power`, the typing has to reach the power."""
    harmonic, joined, _ = name.rpartition("/")
    if joined and len(typed) <= len(squeezed(harmonic)):
        return False
    words = name.split()
    return any(squeezed("".join(words[start:])).startswith(typed) for start in range(len(words)))


def _always_on(referee: Referee, key: str, harmonic: Harmonic) -> str:
    for actor in referee.actors:
        if level := referee.bodies.profile(actor).harmonics.get(key):
            passives = harmonic.levels[level - 1].passive.values()
            shapes = dict.fromkeys(
                referee.bodies.profile(actor, shape).shape_name for one in passives for shape in one.shapes
            )
            texts = " ".join(one.text for one in passives)
            return f"{harmonic.name} needs no command: it is always on in {listed(shapes, 'or')}. {texts}"
    return _lacking(referee, harmonic.name)


def _not_known(referee: Referee, keys: set[str]) -> str:
    level, harmonic, name = next(
        (number, harmonic.name, power.name)
        for harmonic in referee.tables.rules(Harmonics).harmonic.values()
        for number, level in enumerate(harmonic.levels, 1)
        for key, power in level.power.items()
        if key in keys
    )
    return _lacking(referee, harmonic if level == 1 else f"{name}, which comes with {harmonic} {level}")


def _lacking(referee: Referee, what: str) -> str:
    if len(referee.actors) > 1:
        return f"None of them has {what}."
    return f"{referee.actor.name} does not have {what}."


def _at_level(referee: Referee, use: Use, words: str) -> Use:
    found = _LEVEL.search(words.partition(":")[0])
    if not found or (level := int(found[1])) == use.source.level:
        return use
    if not use.power.any_lower_level:
        raise RefusedError(f"{use.power.name} works only at the level that {use.user.name} has.")
    if not 1 <= level < use.source.level:
        raise RefusedError(f"{use.user.name} can use {use.power.name} at levels 1 to {use.source.level}.")
    return use.lowered(referee, level)


def _aim(referee: Referee, use: Use, words: str) -> Use:
    power = use.power
    if not most_targets(use) and (power.narrative or not power.in_combat):
        return use._replace(option=_ON.sub("", words.lstrip(": ")))
    words, _, option = (part.strip() for part in words.partition(":"))
    words = _LEVEL.sub("", words).strip()
    choices = LIMBS if isinstance(power.odd, Graft) else power.attack.kinds if power.attack else ()
    if choices:
        one = rf"(?:with |as |for )?(?:an? )?({'|'.join(choices)})"
        found = re.search(rf"^{one}(?: (?=on |at |from |of )|$)(?:from |of )?|,? {one}$", words, re.I)
        option = (found[1] or found[2]).lower() if found else ""
        words = words[: found.start()] + words[found.end() :] if found else words
    who = _ON.sub("", words.strip())
    if who and not most_targets(use):
        raise RefusedError(f"{power.name} takes no target. Type just: use {power.name.lower()}")
    if not most_targets(use):
        return use
    targets = _named(referee, use, who) if who else _usual(referee, use._replace(option=option))
    return use._replace(targets=tuple(targets), option=option)


def _named(referee: Referee, use: Use, who: str) -> list[Actor]:
    state, user = referee.state, use.user
    if who.lower() in ("me", "self", "myself"):
        return [user]
    if use.power.target not in CORPSES:
        return find_actors(state, who, user)
    dead = [one for one in state.occupants[state.room_of(user).id] if one.status == "dead"]
    found = matches(who, dead, lambda one: one.name)
    return found[:1] or [find_actor(state, who, user, dead_too=True)]


def _usual(referee: Referee, use: Use) -> list[Actor]:
    """The worst hurt friend, the first corpse, or the nearest foes."""
    user = use.user
    here = referee.state.occupants[referee.state.room_of(user).id]
    if use.power.target in CORPSES:
        near = [one for one in here if one.status == "dead" and RAISED not in one.marks]
    elif use.power.target == "anyone":
        friends = (one for one in here if one.inside and one.side == user.side)
        near = sorted(friends, key=lambda one: one.lp / one.lp_max)
    else:
        others = referee.state.foes(user) or [one for one in here if one.inside and one.side != user.side]
        near = sorted(others, key=lambda one: (not one.able, distance(one.square, user.square)))
    allowed = [one for one in near if not why_not(referee, use._replace(targets=(one,)))]
    return allowed[: most_targets(use)] or near[:1]
