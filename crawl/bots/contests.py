"""What is particular to an arena, to Capture the Flag, to Survival and to the hunt."""

from crawl.bots.bot import Bot, health
from crawl.bots.looting import search_again
from crawl.bots.meeting import bolt_hole, foes_of
from crawl.bots.outlook import Outlook
from crawl.bots.travelling import bide, explore, explore_nearby, follow, lie_low, roam
from crawl.play.actors import Actor
from crawl.play.modes.capture_the_flag import flag_name
from crawl.rules.clock import seconds


def seek_a_meeting(bot: Bot) -> str | None:
    """New rooms hold both weapons and enemies. Barriers are not worth the time."""
    return explore(bot, seconds(bot.clock.lock)) or roam(bot)


def squad_of(sees: Outlook) -> list[Actor]:
    """In Capture the Flag, raiders and defenders each take their own commands, even in one room."""
    if sees.mode != "capture-the-flag" or sees.fighting:
        return sees.group
    first = min(sees.group, key=lambda actor: (not actor.able or actor.waiting, max(actor.busy, sees.time)))
    guards = _defenders(sees)
    return [actor for actor in sees.group if (actor in guards) == (first in guards)]


def _defenders(sees: Outlook) -> list[Actor]:
    """Half of those left, for as long as there is anything to defend, or anyone to defend it from."""
    if sees.open_port or not sees.standings:
        return []
    raiders_first = sorted(sees.mates, key=lambda mate: not _has_flag(mate))
    return raiders_first[(len(sees.mates) + 1) // 2 :]


def _has_flag(actor: Actor) -> bool:
    return any(item.kind == "flag" for item in actor.items)


def seize_flags(bot: Bot) -> str | None:
    """Take the enemy's flag wherever it lies, and their own if it has strayed."""
    sees, memory = bot.sees, bot.memory
    for flag in (item for item in sees.lying if item.kind == "flag" and not sees.open_port):
        if flag.name != flag_name(bot.squad[0].team) or sees.room != memory.spawn:
            return f"as {max(bot.able, key=health).name} take #{flag.id}"
    return None


def bring_it_home(bot: Bot) -> str | None:
    sees = bot.sees
    if sees.open_port != bot.squad[0].team and (sees.open_port or not any(map(_has_flag, bot.squad))):
        return None
    home = bot.nearest(lambda room: room == bot.memory.spawn)
    return (follow(bot, home) or "port") if home else explore(bot) or roam(bot)


def defend(bot: Bot) -> str | None:
    sees, memory = bot.sees, bot.memory
    if bot.squad[0] not in _defenders(sees):
        return None
    if sees.room == memory.spawn:
        unarmed = any(not any(item.weapon for item in actor.items) for actor in bot.able)
        path = bot.nearest(
            lambda room: not memory.tries["arm", room] and room != sees.room, seconds(bot.clock.new_room)
        )
        if unarmed and path and memory.may_try("arm", path.room):
            return follow(bot, path)
        return bide(bot)
    return (
        follow(bot, bot.nearest(lambda room: room == memory.spawn))
        if memory.spawn not in sees.closing_rooms
        else bide(bot)
    )


def raid(bot: Bot) -> str | None:
    """Press on away from home, since the enemy's base is far from it."""
    return explore_nearby(bot) or explore(bot) or roam(bot)


def hole_up(bot: Bot) -> str | None:
    """In Survival every new room is a new risk, so only those who like a fight go looking for one."""
    if bot.sees.room in bot.memory.lairs:
        return follow(bot, bot.nearest(lambda room: room not in bot.memory.lairs))
    if bot.nature.hunts and min(map(health, bot.squad)) == 1 and (step := explore_nearby(bot)):
        return step
    if any(health(actor) < 1 or actor.tp < actor.tp_max for actor in bot.squad) and bot.has_time_for(
        bot.clock.rest
    ):
        return "rest"
    return lie_low(bot, seconds(bot.clock.rest))


def bolt(bot: Bot) -> str | None:
    """A Hare whose turn comes before the Hounds can spring is off again."""
    sees = bot.sees
    if bot.squad[0].unaware or not any(foe.is_player and foe.able for foe in foes_of(bot)):
        return None
    bot.memory.to_run = bot.rules.hare_runs
    bot.memory.lairs.add(sees.room)
    return f"go {room}" if (room := bolt_hole(bot)) else None


def hide_and_run(bot: Bot) -> str | None:
    """The Hare learns the rooms round its spawn, then lies low. Once found, it runs on and on."""
    sees, memory = bot.sees, bot.memory
    if (memory.to_run or sees.room in memory.lairs) and (room := bolt_hole(bot, onwards=True)):
        memory.to_run = max(0, memory.to_run - 1)
        return follow(bot, bot.nearest(room.__eq__))
    memory.to_run = 0
    warren = {
        way.beyond(memory.spawn) for way in sees.known.passages.values() if memory.spawn in (way.a, way.b)
    }
    unseen = bot.nearest((warren - memory.seen.keys()).__contains__, 2 * seconds(bot.clock.new_room))
    return follow(bot, unseen) or lie_low(bot, seconds(bot.rules.hare_hides))


def follow_the_trail(bot: Bot) -> str | None:
    """Hounds track, and follow what they find. When it keeps going cold they try somewhere else."""
    sees, memory = bot.sees, bot.memory
    if sees.known.trail != memory.last_trail:
        memory.last_trail, memory.trail, memory.cold_trails = sees.known.trail, list(sees.known.trail), 0
    if sees.room in memory.trail:
        del memory.trail[: memory.trail.index(sees.room) + 1]
    if memory.trail and (step := follow(bot, bot.nearest(lambda room: room == memory.trail[0]))):
        return step
    memory.trail.clear()
    if memory.cold_trails < bot.rules.cold_trails and bot.has_time_for(bot.clock.track):
        memory.cold_trails += 1
        return "track"
    if sees.room not in sees.known.searched and (command := search_again(bot)):
        return command
    memory.cold_trails = 0
    return explore_nearby(bot) or roam(bot)
