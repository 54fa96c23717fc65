"""Looking after the hurt: Harmonics first, then First Aid, then rest."""

from crawl.bots.bot import Bot, health
from crawl.bots.knacks import heal_by_touch
from crawl.bots.shapes import grow


def patch_up(bot: Bot) -> str | None:
    worst = min(bot.squad, key=health)
    if health(worst) >= bot.nature.aid_below or bot.sees.room in bot.memory.lairs:
        return None
    if command := grow(bot, lambda profile: profile.lp, [worst] * worst.able) or heal_by_touch(bot):
        return command
    wounded = [one for one in bot.squad if one.lp < one.lp_max * bot.nature.aid_below and not one.treated]
    if wounded and not bot.memory.homeward and bot.has_time_for(bot.clock.first_aid):
        return f"aid {min(wounded, key=health).name}"
    return None


def rest(bot: Bot) -> str | None:
    tired = min(map(health, bot.squad)) < bot.nature.rest_below
    safe = bot.sees.room not in bot.memory.lairs
    return "rest" if tired and safe and not bot.memory.homeward and bot.has_time_for(bot.clock.rest) else None
