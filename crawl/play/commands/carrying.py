"""Taking, dropping and handing over. None of it costs time."""

import re

from crawl.content.things import Item
from crawl.english import listed
from crawl.errors import RefusedError
from crawl.play.actors import Actor
from crawl.play.arrival import disturb
from crawl.play.commands.effort import able
from crawl.play.commands.registry import command
from crawl.play.events.places import Carried
from crawl.play.naming import find_actor, find_item, matches, split_on
from crawl.play.referee import Referee

TOPIC = "Carrying"
EVERYTHING = ("", "all", "everything")


@command(
    "take [ITEM]",
    "Pick up an item. `take` alone, or `take treasure`, shares out what fits, best value for weight first.",
    TOPIC,
    "either",
    "loot",
    "get",
)
def take(referee: Referee, words: str) -> None:
    room = referee.state.room_of(referee.actor).id
    lying = referee.state.in_sight(room)
    if not lying:
        raise RefusedError(f"Nothing lies in sight in room {room}.")
    wholesale = words.lower() in (*EVERYTHING, "treasure")
    items = sorted(_chosen(words, lying, "Nothing in sight is called"), key=value_for_weight, reverse=True)
    insists = referee.named and not wholesale
    if not insists and not any(_bearer(referee, item) for item in items):
        most = max(referee.bodies.room_for(actor) for actor in able(referee))
        raise RefusedError(
            f"Nobody has room for the {items[0].name}, at {items[0].stone:g} stone: the most that anyone has "
            f"to spare is {max(0, most):g}. `drop` something first."
        )
    disturb(referee, _bearer(referee, items[0]) or able(referee)[0])
    left = []
    for item in items:
        if bearer := _bearer(referee, item) or (insists and referee.actor.able and referee.actor):
            _hand(referee, [item], room, bearer)
        else:
            left.append(item)
    if left and able(referee):
        referee.tell(f"Too heavy to take: {listed(f'the {item.name}' for item in left)}.")


@command("drop ITEM", "Put down an item, or `all`, or `treasure`.", TOPIC, "either")
def drop(referee: Referee, words: str) -> None:
    for owner, items in owned(referee, words, referee.actors):
        referee.emit(Carried(tuple(items), owner.name, owner.room))


@command(
    "give ITEM to WHO", "Hand an item, or `all`, or `treasure`, to someone in the room.", TOPIC, "either"
)
def give(referee: Referee, words: str) -> None:
    what, who = split_on("to", words)
    if not who:
        raise RefusedError("Say what and to whom, like: give lantern to Ann")
    if re.fullmatch(r"[0-9,]+ ?gp", what, re.I):
        raise RefusedError(
            "GP are what treasures are worth, not coins. Name the treasure: `look NAME` lists it."
        )
    receiver = find_actor(referee.state, who, referee.actor)
    if receiver.room != referee.actor.room:
        raise RefusedError(f"{receiver.name} is not in this room.")
    for owner, items in owned(referee, what, [actor for actor in referee.actors if actor is not receiver]):
        _hand(referee, items, owner.name, receiver)


def value_for_weight(item: Item) -> float:
    """A key comes before any treasure, and gear after."""
    return float("inf") if item.kind == "key" else item.gp / max(item.stone, 0.01)


def _bearer(referee: Referee, item: Item) -> Actor | None:
    """Treasure goes to the poorest who has room for it, and gear to whoever has least of its kind."""
    willing = [actor for actor in able(referee) if referee.bodies.room_for(actor) >= item.stone]
    if item.gp:
        return min(willing, key=lambda actor: actor.gp, default=None)
    return min(willing, key=lambda actor: sum(own.kind == item.kind for own in actor.items), default=None)


def _hand(referee: Referee, items: list[Item], source: str | int, bearer: Actor) -> None:
    referee.emit(Carried(tuple(items), source, bearer.name))
    if bearer.walks and (spare := referee.bodies.room_for(bearer)) < 0:
        referee.tell(f"{bearer.name} now carries {-spare:g} stone too much, and cannot move.")


def _chosen(words: str, items: list[Item], missing: str) -> list[Item]:
    if words.lower() in EVERYTHING:
        return items
    if words.lower() == "treasure" and (treasure := [item for item in items if item.gp]):
        return treasure
    parts = [words] if matches(words, items, lambda item: item.name) else re.split(r",? and |,", words)
    chosen: list[Item] = []
    for part in parts:
        chosen.append(find_item(part.strip(), (item for item in items if item not in chosen), missing))
    return chosen


def owned(referee: Referee, words: str, owners: list[Actor]) -> list[tuple[Actor, list[Item]]]:
    carried = [item for owner in owners for item in owner.items]
    if not words or not carried:
        raise RefusedError("Say which item." if carried else "They have nothing to part with.")
    chosen = _chosen(words, carried, "They carry nothing called")
    return [(owner, items) for owner in owners if (items := [item for item in owner.items if item in chosen])]
