"""Meetings that are not fights, and any test that the GM calls for."""

import re
from math import ceil

from crawl.content.things import Item
from crawl.dice.expressions import is_expression
from crawl.dice.pools import Pool
from crawl.english import capital, listed, slug
from crawl.errors import RefusedError
from crawl.play.actors import WILD, Actor, names
from crawl.play.arrival import group_name
from crawl.play.commands.carrying import owned
from crawl.play.commands.effort import able, spend_on
from crawl.play.commands.registry import command
from crawl.play.events.people import Reacted, Surprised
from crawl.play.events.places import Carried
from crawl.play.guests import named_guest_pool
from crawl.play.naming import find_actor, find_item, matches, one_of, split_on
from crawl.play.referee import Referee
from crawl.rules.hazards import MOODS
from crawl.rules.tests import ability_id, named_pool

TOPIC = "Meeting"
PERSUASIONS = ("diplomacy", "intimidate", "deceit")
RESISTED_BY = {
    **dict.fromkeys(("diplomacy", "intimidate", "animal-ken"), "conviction"),
    **dict.fromkeys(("deceit", "stealth", "legerdemain"), "omniscience"),
}


@command(
    "talk [SKILL]",
    "Win creatures over by Diplomacy, Intimidate, Deceit or Animal Ken. Friends tell what they know.",
    TOPIC,
    "action",
    "calm",
)
def talk(referee: Referee, words: str) -> None:
    players = [one for one in referee.state.present(referee.actor.room) if one.is_player]
    if words and matches(re.sub(r"^(to|with) ", "", words), players, lambda player: player.name):
        raise RefusedError(
            "Talk between Players is yours to play. To roll for it: test diplomacy against NAME"
        )
    natives = _natives(referee)
    leader = max(natives, key=lambda native: referee.bodies.profile(native).sentient)
    sentient = referee.bodies.profile(leader).sentient
    skills = PERSUASIONS if sentient else ("animal-ken",)
    if named := [skill for skill in (*PERSUASIONS, "animal-ken") if skill[:4] in slug(words)]:
        skills = (one_of(named[0], skills, str, f"On {leader.name} it is no use trying"),)
    if leader.mood == "friendly" and not sentient:
        raise RefusedError(f"{capital(leader.title)} is friendly already, and has nothing to tell.")
    if not spend_on(referee, referee.clock.talk, company=True) or not leader.able:
        return
    if leader.unaware:
        referee.emit(Surprised(names(natives), unaware=False))
    if leader.mood != "friendly":
        speaker, skill = _spokesman(referee, skills, leader)
        won = _prevails(referee, speaker, skill, leader)
        mood = MOODS[max(0, MOODS.index(leader.mood) + (1 if won else -1))]
        referee.emit(Reacted(names(natives), group_name(natives), mood))
    if leader.mood == "friendly" and sentient:
        referee.tell(f"What {leader.title} knows: {_local_knowledge(referee, leader)}")


@command(
    "barter ITEM for ITEM",
    "Offer one thing, or several with commas, for what a native carries or guards.",
    TOPIC,
    "action",
    "trade",
)
def barter(referee: Referee, words: str) -> None:
    traders = [native for native in _natives(referee) if referee.bodies.profile(native).sentient]
    if not traders or traders[0].mood == "hostile":
        raise RefusedError("Nobody here is willing to barter." + " `talk` may change that." * bool(traders))
    room = referee.state.room_of(referee.actor).id
    stock: dict[Item, str | int] = {item: trader.name for trader in traders for item in trader.items}
    stock |= dict.fromkeys(referee.state.in_sight(room), room)
    offer, want = split_on("for", words)
    if not want:
        raise RefusedError(
            f"Type: barter ITEM for ITEM. On offer: {', '.join(i.name for i in stock) or 'nothing'}."
        )
    ours, theirs = owned(referee, offer, referee.actors), find_item(want, stock, "Nobody offers")
    offered = sum(item.gp or referee.hazards.gear_gp for _, items in ours for item in items)
    shortfall = (theirs.gp or referee.hazards.gear_gp) - offered
    needed = 1 + max(0, ceil(shortfall / referee.hazards.barter_step_gp))
    if not spend_on(referee, referee.clock.talk, company=True) or not (
        all(owner.inside for owner, _ in ours) and traders[0].able
    ):
        return
    pools = {actor: _pool_against(referee, actor, "barter", traders[0]) for actor in able(referee)}
    haggler = referee.best_by(pools, pools.__getitem__)
    if referee.test(haggler, f"Barter for the {theirs.name}", pools[haggler], needed).passed:
        for owner, items in ours:
            referee.emit(Carried(tuple(items), owner.name, traders[0].name))
        referee.emit(Carried((theirs,), stock[theirs], ours[0][0].name))


@command(
    "test SKILL [DIFFICULTY] [harder|easier] [against WHO]",
    "Call for any skill or statistic test, or a contest. It takes no time. `roll 2d6` rolls any dice.",
    TOPIC,
    "ruling",
    "roll",
)
def test(referee: Referee, words: str) -> None:
    if is_expression(words) and not words.isdigit():
        referee.tell(f"{words} comes to {referee.throw(words, 'The dice').total}.")
        return
    words, who = split_on("against", words)
    parts = re.fullmatch(r"(\D+?)\s*([1-9]\d?)?((?:\s*\b(?:harder|easier))*)", words.lower())
    if not parts:
        raise RefusedError("Name a skill or statistic, like: as Ann test athletics 2 harder")
    steps = parts[3].count("harder") - parts[3].count("easier")
    opponent = find_actor(referee.state, who, referee.actor) if who else None
    for actor in referee.actors:
        if actor.guest:
            name, pool = named_guest_pool(referee, actor, parts[1])
        else:
            name, pool = named_pool(referee.tables, referee.bodies.profile(actor), parts[1])
        if not opponent:
            referee.test(actor, name, pool.plus(steps=steps), int(parts[2] or 1))
        elif actor is not opponent:
            _prevails(referee, actor, ability_id(referee.tables, parts[1]), opponent, steps)


def _natives(referee: Referee) -> list[Actor]:
    here = referee.state.present(referee.actor.room)
    if natives := [actor for actor in here if actor.side == WILD and actor.able]:
        return natives
    raise RefusedError("No creature is here to deal with. Between Players, `give` and `test` settle a deal.")


def _spokesman(referee: Referee, skills: tuple[str, ...], listener: Actor) -> tuple[Actor, str]:
    chances = {
        (actor, skill): (
            _is_sure(referee, actor, skill, listener),
            _pool_against(referee, actor, skill, listener).mean,
        )
        for actor in able(referee)
        for skill in skills
    }
    return max(chances, key=chances.__getitem__)


def _pool_against(referee: Referee, actor: Actor, skill: str, opponent: Actor) -> Pool:
    return referee.pool(actor, skill)[1].plus(dice=actor.bonus(skill, opponent.name))


def _is_sure(referee: Referee, speaker: Actor, skill: str, listener: Actor) -> bool:
    ours, theirs = referee.bodies.profile(speaker), referee.bodies.profile(listener)
    is_born_to_it = any(skill in passive.sure_skills for passive in ours.passives)
    return is_born_to_it and theirs.statistics.conviction <= ours.statistics.conviction


def _prevails(referee: Referee, actor: Actor, skill: str, opponent: Actor, steps: int = 0) -> bool:
    """A contest, in which the opponent rolls first and wins a tie."""
    name = referee.pool(actor, skill)[0]
    if _is_sure(referee, actor, skill, opponent):
        referee.tell(f"{actor.name}'s {name} needs no roll against {opponent.title}.")
        return True
    label, pool = referee.pool(opponent, RESISTED_BY.get(skill, skill))
    if (
        skill == "deceit" and not opponent.guest
    ):  # a lie is met with the listener's full Omniscience, not half of it
        label, pool = f"full {label}", Pool(referee.bodies.profile(opponent).statistics.omniscience)
    resisted = referee.test(opponent, f"{label} to resist", pool, None).successes
    pool = _pool_against(referee, actor, skill, opponent).plus(steps=steps)
    return referee.test(actor, f"{name} on {opponent.title}", pool, resisted + 1).passed


def _local_knowledge(referee: Referee, native: Actor) -> str:
    """True things about the rooms next door."""
    state = referee.state
    here = state.room_of(native).id
    facts = []
    for way in state.exits(here):
        room = state.moment.rooms[way.beyond(here)]
        found = {
            "a secret door leads there": way.kind == "secret" and way.a == here,
            f"there is a trap ({room.trap.name if room.trap else ''})": state.trap_is_armed(room),
            "something lives there": state.asleep_in(room),
            "something of value is hidden there": any(item.hidden for item in state.loose[room.id]),
            "it has a port": room.port,
        }
        if known := [fact for fact, true in found.items() if true]:
            facts.append(f"{state.moment.heading(way, here)}, {listed(known)}")
    return "; ".join(facts) + "." if facts else "the rooms next door hold no surprise."
