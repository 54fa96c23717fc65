"""The endless modes: a floor at a time, picking no fights, with errands for the sects on the way."""

from crawl.bots.bot import Bot, health
from crawl.bots.looting import loot, search, search_again
from crawl.bots.meeting import foes_of, guards_of, parley
from crawl.bots.travelling import explore, follow, roam
from crawl.level.model import Quest
from crawl.rules.clock import seconds


def call_it_a_day(bot: Bot) -> str | None:
    """Port out while the rig has time in hand, or once half of them are dead."""
    sees = bot.sees
    margin = min(seconds(bot.rules.rig_margin), sees.limit // 4)
    bot.memory.homeward |= bot.left <= margin or sees.lost >= len(sees.mates)
    if not bot.memory.homeward:
        return None
    home = bot.way_home()
    return (follow(bot, home) or "port") if home else explore(bot) or roam(bot)


def fill_the_ranks(bot: Bot) -> str | None:
    """As at a table, whoever has lost a PC takes over another explorer."""
    sees = bot.sees
    if sees.reserves and bot.memory.may_try("join", 0, sees.lost):
        return f"join {sees.reserves[0]}"
    return None


def make_peace(bot: Bot) -> str | None:
    """Words cost nothing, and those who have not noticed them can be left alone."""
    foes = foes_of(bot)
    if not foes or any(foe.is_player for foe in foes) or any(actor.unaware for actor in bot.able):
        return None
    return None if all(foe.unaware for foe in foes) else parley(bot)


def mend_fully(bot: Bot) -> str | None:
    """With a thousand hours to spend, there is no call to go on hurt."""
    hurt = min(map(health, bot.squad)) < bot.rules.roves_above
    safe = bot.sees.room not in bot.memory.lairs and not bot.memory.homeward
    return "rest" if hurt and safe and bot.has_time_for(bot.clock.rest) else None


def poke_about(bot: Bot) -> str | None:
    """Loot and search only where it starts no fight and springs no trap."""
    return None if guards_of(bot) or bot.sees.trap else loot(bot) or search(bot)


def see_the_floor(bot: Bot) -> str | None:
    """Finish this floor, and then take the stairs. On the last, there is nothing left to stay for."""
    sees, done = bot.sees, bot.memory.done
    rooms, floor = sees.known.rooms, sees.known.rooms[sees.room].floor
    stairs = (way for way in sees.known.passages.values() if way.kind == "stairs" and way.a in rooms)
    below = {way.b for way in stairs if rooms[way.a].floor == floor}
    if sees.room not in sees.closing_rooms:
        done.add(sees.room)

    def is_new(room: int) -> bool:
        here = rooms[room].floor == floor if room in rooms else room not in below
        return here and room not in done and room not in sees.closing_rooms

    near = bot.nearest(is_new, seconds(bot.nature.detour))
    if command := follow(bot, near or bot.nearest(below.__contains__) or bot.nearest(is_new)):
        return command
    bot.memory.homeward |= bot.now - bot.memory.found > seconds(bot.rules.stuck_after)
    return None


def run_errands(bot: Bot) -> str | None:
    for quest, status in bot.sees.quests:
        step = {"offered": _consider, "taken": _work_on, "done": _report}.get(status)
        if step and (command := step(bot, quest)):
            return command
    return None


def _consider(bot: Bot, quest: Quest) -> str | None:
    """The careful keep their hands clean, and nobody takes on two quests about the same room."""
    busy = {room for other, status in bot.sees.quests if status == "taken" for room in other.rooms}
    bloody = quest.kind in ("assassination", "war")
    if (
        quest.sect not in bot.sees.envoys
        or busy.intersection(quest.rooms)
        or (bloody and not bot.nature.robs)
    ):
        return None
    return f"accept {quest.id}" if bot.memory.may_try("accept", quest.id) else None


def _work_on(bot: Bot, quest: Quest) -> str | None:
    for room in quest.rooms:
        if bot.memory.tries[f"quest {quest.id}", room] >= bot.rules.errand_tries:
            continue
        if room != bot.sees.room:
            return _make_for(bot, quest, room)
        deed = _deed(bot, quest)
        bot.memory.tries[f"quest {quest.id}", room] += 1 if deed else bot.rules.errand_tries
        if deed:
            return deed
    return f"abandon {quest.id}"


def _deed(bot: Bot, quest: Quest) -> str | None:
    sees = bot.sees
    marks = [one for one in sees.strangers if one.creature and one.creature.source in quest.marks]
    if quest.kind == "robbery":
        assert quest.item
        if guards_of(bot) and (words := parley(bot)):
            return words
        if guards_of(bot) and bot.odds_against(guards_of(bot)) < bot.nature.picks_fights_at:
            return None
        if any(item.id == quest.item.id for item in sees.lying):
            fits = any(bot.bodies.room_for(actor) >= quest.item.stone for actor in bot.able)
            return f"take #{quest.item.id}" if fits else None
        return None if sees.room in sees.known.searched else search_again(bot)
    if not marks:
        return None
    if quest.kind in ("assassination", "war"):
        return f"fight {marks[0].name}" if bot.odds_against(marks) >= bot.nature.picks_fights_at else None
    if quest.kind == "intrigue" and (marks[0].mood != "hostile" or marks[0].unaware):
        return f"plant {quest.id}"
    return "talk" if marks[0].able else None


def _report(bot: Bot, quest: Quest) -> str | None:
    if quest.sect in bot.sees.envoys:
        return f"report {quest.id}" if bot.memory.may_try("report", quest.id) else None
    if bot.sees.room == quest.room:
        bot.memory.tries["walk", quest.id] = bot.rules.errand_steps  # they have gone, or turned hostile
    return _make_for(bot, quest, quest.room)


def _make_for(bot: Bot, quest: Quest, room: int) -> str | None:
    """A room that is not yet on the map will turn up as they explore."""
    path = bot.nearest(lambda each: each == room, seconds(bot.nature.detour) + seconds(bot.rules.lair_toll))
    if path and bot.memory.may_try("walk", quest.id, bot.rules.errand_steps):
        return follow(bot, path)
    return None
