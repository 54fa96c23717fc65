"""Getting about: new rooms, barriers, closing walls, lost mates, and having nowhere left to go."""

from crawl.bots.bot import FAR, Bot, Path
from crawl.bots.shapes import take_shape_for
from crawl.gametime import span
from crawl.level.model import Passage
from crawl.play.actors import Actor
from crawl.play.routes import is_barred
from crawl.rules.clock import seconds
from crawl.rules.profile import Profile
from crawl.rules.tests import skill_pool, statistic_pool

WORTH_OF_A_STEP = 4  # a room is worth a minute's more walking if it has gone unseen for so many more


def follow(bot: Bot, path: Path | None) -> str | None:
    """The next step along a path, or the work that it needs first."""
    if path is None or path.first is None:
        return None
    way, here = path.first, bot.sees.room
    there = way.beyond(here)
    if not is_barred(bot.squad, way, here):
        return f"{'sneak' if bot.nature.sneaks and there not in bot.memory.seen else 'go'} {there}"
    if here in bot.sees.closing_rooms and (way_out := get_clear(bot, at_once=True)):
        return way_out
    return f"dig {there}" if way.kind == "rubble" else _try_the_lock(bot, way, there)


def get_clear(bot: Bot, *, at_once: bool = False) -> str | None:
    """Leave a room that is about to close. Until the last minutes it can still be looted or crossed."""
    sees = bot.sees
    due = sees.closing_rooms.get(sees.room)
    if due is None or (due > bot.now + 2 * seconds(bot.clock.new_room) and not at_once):
        return None
    for path in bot.paths():
        if (
            path.first
            and path.room not in sees.closing_rooms
            and not is_barred(bot.squad, path.first, sees.room)
        ):
            return f"go {path.first.beyond(sees.room)}"
    return None


def regroup(bot: Bot) -> str | None:
    """Those who have been parted each make for the other, but not into a fight that they have just left."""
    rooms = {mate.room for mate in bot.sees.mates if mate.able and not mate.waiting} - {bot.sees.room}
    if not rooms:
        return None
    if path := bot.nearest(rooms.__contains__, seconds(bot.rules.lair_toll) // 2):
        return follow(bot, path)
    in_a_fight = any(
        bot.now - bot.memory.seen.get(room, 0) < seconds(bot.clock.round) for room in rooms if room
    )
    return "wait" if in_a_fight and rooms <= bot.memory.lairs and not bot.memory.homeward else None


def explore(bot: Bot, within: int = FAR) -> str | None:
    """They have finished with this room, and go to the nearest with which they have not."""
    done, closing = bot.memory.done, bot.sees.closing_rooms
    if bot.sees.room not in closing:
        done.add(bot.sees.room)
    return follow(bot, bot.nearest(lambda room: room not in done and room not in closing, within))


def explore_nearby(bot: Bot) -> str | None:
    return explore(bot, seconds(bot.nature.detour))


def roam(bot: Bot) -> str | None:
    """Go back to where they have not been for longest, as the walls may have moved, or someone have come."""
    if bot.now - bot.memory.stirred >= seconds(bot.rules.prowl):
        return lie_low(bot, seconds(bot.rules.ambush))
    seen, closing = bot.memory.seen, bot.sees.closing_rooms
    paths = (path for path in bot.paths() if path.first and path.room not in closing)
    return follow(bot, min(paths, key=lambda p: seen.get(p.room, 0) + WORTH_OF_A_STEP * p.cost, default=None))


def lie_low(bot: Bot, length: int) -> str:
    if way_out := get_clear(bot, at_once=True):
        return way_out
    bot.memory.stirred = bot.now + length
    return f"wait {span(length)}"


def bide(bot: Bot) -> str:
    """The last resort of every plan."""
    return lie_low(bot, seconds(bot.rules.ambush))


def _try_the_lock(bot: Bot, way: Passage, there: int) -> str:
    memory = bot.memory
    if (shift := take_shape_for(bot, _picks_locks)) and memory.may_try("lash", way.id):
        return shift
    memory.tries["lock", way.id] += 1
    if memory.tries["lock", way.id] % bot.rules.lock_tries == 0:
        memory.given_up[way.id] = bot.now + seconds(bot.rules.forgets_after)
    forcing = max(statistic_pool(bot.bodies.profile(actor), "might").mean for actor in bot.able)
    picking = max(bot.guests_knack("security"), *(_picking(bot, actor) for actor in bot.able))
    return f"{'unlock' if picking > max(forcing, bot.guests_knack('might')) else 'force'} {there}"


def _picking(bot: Bot, actor: Actor) -> float:
    profile, tables = bot.bodies.profile(actor), bot.bodies.tables
    if _picks_locks(profile):
        return max(skill_pool(tables, profile, skill).mean for skill in ("security", "unarmed-combat"))
    has_tools = any(mate.has("security") for mate in bot.squad)
    return skill_pool(tables, profile, "security").plus(steps=not has_tools).mean


def _picks_locks(profile: Profile) -> bool:
    return any(passive.picking for passive in profile.passives)
