"""Finding the actor, item or way that the GM means, from a few typed letters."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from crawl.content.things import Item
from crawl.english import listed, slug
from crawl.errors import RefusedError, suggest
from crawl.level.model import Passage
from crawl.play.actors import WILD, Actor
from crawl.play.state import State

T = TypeVar("T")


def matches(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Those with exactly this name or, failing that, with words that begin as the typed ones do."""
    named = [(thing, name_of(thing)) for thing in things]
    if exact := [thing for thing, name in named if name.casefold() == text.strip().casefold()]:
        return exact
    typed = re.sub(r"^(the|an?)-", "", slug(text)).split("-")
    if token := re.fullmatch(r"([a-z])(\d+)", "-".join(typed)):  # as on a fight's grid: r2
        typed = [token[1], token[2]]

    def fits(name: str) -> bool:
        words = slug(name).split("-")
        return all(
            any(word == part if part.isdigit() else word.startswith(part) for word in words) for part in typed
        )

    return [thing for thing, name in named if typed != [""] and fits(name)]


def one_of(text: str, things: Iterable[T], name_of: Callable[[T], str], missing: str) -> T:
    """`missing` begins the refusal: "Ann carries no". Of several with one name, the first will do."""
    things = list(things)
    found = matches(text, things, name_of)
    if not found:
        raise RefusedError(f"{missing} {text!r}. {suggest(text, dict.fromkeys(map(name_of, things)))}")
    if len(choices := dict.fromkeys(map(name_of, found))) > 1:
        raise RefusedError(f"{text!r} could be {listed(choices, 'or')}.")
    return found[0]


def find_item(text: str, items: Iterable[Item], missing: str) -> Item:
    items = list(items)
    numbered = [item for item in items if f"#{item.id}" == text]
    return numbered[0] if numbered else one_of(text, items, lambda item: item.name, missing)


def find_actors(state: State, text: str, near: Actor | None) -> list[Actor]:
    """Names joined by commas. `party` is every PC, and `creatures` is all of those in the room."""
    found: list[Actor] = []
    for part in filter(None, (part.strip() for part in text.split(","))):
        group = _group(state, part, near)
        found += [actor for actor in group if actor not in found]
    if not found:
        raise RefusedError(f"Nobody here answers to {text!r}." if text else "Say who.")
    return found


def find_actor(state: State, text: str, near: Actor | None, *, dead_too: bool = False) -> Actor:
    """One actor: those in the room come first, and `ghoul` is the first of the ghouls."""
    here = state.present(near.room) if near else []
    everyone = list(state.actors.values())
    exact = [actor for actor in everyone if actor.name.casefold() == text.strip().casefold()]
    for among in (here if not exact or not exact[0].is_player else [], exact, everyone):
        found = matches(text, among, lambda actor: actor.name)
        if found := [actor for actor in found if actor.inside] or found:
            actor = found[0]
            if len({other.creature.name if other.creature else other.name for other in found}) > 1:
                raise RefusedError(f"{text!r} could be {listed((other.name for other in found), 'or')}.")
            if not actor.inside and not dead_too:
                raise RefusedError(f"{actor.name} {_GONE[actor.status]}.")
            return actor
    known = dict.fromkeys(actor.name for actor in (*here, *state.living()))
    raise RefusedError(f"Nobody is called {text!r}. {suggest(text, known)}")


def find_exit(state: State, actor: Actor, text: str, among: list[Passage] | None = None) -> Passage | None:
    """A way out of the actor's room, by the number of the room beyond, by direction, or `back`."""
    here = state.room_of(actor)
    text = re.sub(r"^(to |the )*(room )?", "", text.lower())
    ways = state.visible_exits(actor.side, here.id) if among is None else among
    wanted = str(actor.came_from) if text == "back" else text
    if numbered := [way for way in ways if str(way.beyond(here.id)) == wanted]:
        return min(numbered, key=lambda way: way.kind in ("locked", "rubble"))
    headed = [way for way in ways if text in (heading := state.moment.heading(way, here.id), heading[0])]
    if len(headed) > 1:
        raise RefusedError(f"That could be the way to {listed((w.beyond(here.id) for w in headed), 'or')}.")
    return headed[0] if headed else None


def split_on(word: str, text: str) -> tuple[str, str]:
    """The text before and after the last use of a joining word, such as `to` or `with`."""
    parts = re.match(rf"(?:(.*)\s|^){word}\s+(.*)", text, re.I | re.S)
    return ((parts[1] or "").strip(), parts[2].strip()) if parts else (text, "")


_GONE = {"dead": "is dead", "out": "has left by the port", "fled": "has fled", "benched": "is on the bench"}


def _group(state: State, text: str, near: Actor | None) -> list[Actor]:
    wild = [actor for actor in state.present(near.room if near else None) if actor.side == WILD]
    word = text.casefold()
    if any(name.casefold() == word for name in state.actors):
        return [find_actor(state, text, near)]
    if word == "party":
        return state.pcs()
    if word in ("creatures", "monsters", "all"):
        return wild
    plurals = [
        actor
        for actor in wild
        if actor.creature and word.split()[-1] == actor.creature.plural.lower().split()[-1]
    ]
    return plurals or [find_actor(state, text, near)]
