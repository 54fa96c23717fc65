"""The GM's last word on what is in a room: creatures that wander in, and things that the key never held."""

import re

from crawl.content.rolling import Roller
from crawl.content.things import Item
from crawl.errors import RefusedError
from crawl.play import wandering
from crawl.play.commands.registry import command
from crawl.play.commands.ruling import TOPIC
from crawl.play.events.places import Carried
from crawl.play.naming import find_actor, split_on
from crawl.play.referee import Referee

_GP = re.compile(r",?\s*(?:worth\s+)?(?<![\d.,-])(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})\s*gp\b", re.I)
_STONE = re.compile(r",?\s*(?<![\d.,-])(\d{1,4}(?:\.\d{1,2})?|\.\d{1,2})\s*(?:stones?|st)\b", re.I)


@command(
    "wander [1-6]", "Bring in one of the level's wandering creatures: rolled, or that row.", TOPIC, "ruling"
)
def wander(referee: Referee, words: str) -> None:
    state, room = referee.state, referee.actor.room
    if not wandering.wanderers_near(state, room):
        raise RefusedError("This level has no wandering creatures.")
    if words and words not in map(str, range(1, wandering.DIE + 1)):
        raise RefusedError("Type `wander` to roll, or give the row's number, from 1 to 6.")
    wanderer = wandering.on_face(state, int(words), room) if words else wandering.roll_wanderer(referee)
    if not wandering.summon(referee, referee.actor, wanderer):
        referee.tell(
            f"Nothing comes: room {wanderer.lair} has no {wanderer.creature.name} to send.", secret=True
        )


@command(
    "add ITEM [N gp] [N stone] [to WHO]",
    "Put something new in the room, or in someone's hands. Gear from the tables has its numbers.",
    TOPIC,
    "ruling",
    "grant",
)
def add(referee: Referee, words: str) -> None:
    state = referee.state
    what, who = split_on("to", words)
    holder: str | int = state.room_of(referee.actor).id
    if _GP.search(who) or _STONE.search(who):
        what = words  # as in: add map to the vault 50 gp
    elif who:
        holder = find_actor(state, who, referee.actor).name
    item = _described(referee, what, state.progress.last_item + 1)
    referee.emit(Carried((item,), None, holder))
    if item.gp or not isinstance(holder, str):  # gear in hand is told already
        where = f"{holder} has" if isinstance(holder, str) else "In view is"
        referee.tell(f"{where} the {item.name}: {item.gp:,} GP, {item.stone:g} stone.")


def _described(referee: Referee, words: str, number: int) -> Item:
    gp, stone = _GP.search(words), _STONE.search(words)
    name = re.sub(r"^(an?|the)\s+", "", _STONE.sub("", _GP.sub("", words)).strip(" ,"), flags=re.I)
    if not (name or gp) or re.search(r"\d\s*(gp|stones?)\b", name, re.I):
        raise RefusedError("Type it like: add jade idol 500 gp 2 stone, or add sword to Ann")
    gear = next((entry for entry in referee.tables.gear if entry.name.casefold() == name.casefold()), None)
    if gear and not (gp or stone):
        return Roller(referee.tables, referee.dice("gear")).gear(gear, number)
    value, weight = int(gp[1].replace(",", "")) if gp else 0, float(stone[1]) if stone else 0
    if several := re.fullmatch(r"(([1-9][0-9]{0,3}) .+?s),?( each)?", name, re.I):
        times = int(several[2]) if several[3] else 1
        name, value, weight = f"lot of {several[1]}", value * times, round(weight * times, 2)
    return Item(number, name or "purse of coins", "treasure", gp=value, stone=weight)
