"""Searching a room, and taking what is worth its weight."""

from collections.abc import Iterable

from crawl.bots.bot import Bot, stamina
from crawl.bots.knacks import search_with_luck
from crawl.bots.meeting import guards_of, parley
from crawl.bots.shapes import grow, see_in_the_dark, take_shape_for
from crawl.content.things import Item, Trap
from crawl.dice.expressions import parse_dice
from crawl.play.actors import Actor
from crawl.play.commands.carrying import value_for_weight
from crawl.play.modes import MODES
from crawl.rules.profile import Profile, evasion
from crawl.rules.strikes import expected_damage, strikes
from crawl.rules.tests import skill_pool

USUAL_EF = 3  # against which one weapon is weighed with another
WORTH_CHANGING = 1.1  # how much harder a weapon must hit than the one in hand


def numbered(items: Iterable[Item]) -> str:
    return ",".join(f"#{item.id}" for item in items)


def lighten(bot: Bot) -> str | None:
    """Whoever cannot move takes a stronger shape or, failing that, drops what is worth least."""
    for actor in bot.squad:
        if actor.able and bot.bodies.room_for(actor) < 0:
            burden = min(
                (item for item in actor.items if item.stone), key=lambda i: (not i.gp, value_for_weight(i))
            )
            return grow(bot, _capacity, [actor]) or f"as {actor.name} drop #{burden.id}"
    return None


def loot(bot: Bot) -> str | None:
    sees, spurned = bot.sees, bot.memory.spurned
    looked_over: tuple[int | str, ...] = (sees.room, *(actor.name for actor in bot.able))
    if not sees.lying or spurned.get(looked_over) == sees.lying:
        return None
    command = _take_gear(bot) or (_take_treasure(bot) if MODES[sees.mode].has_a_way_in else None)
    if not command:
        spurned[looked_over] = sees.lying
    return command and _dare(bot, command)


def search(bot: Bot) -> str | None:
    sees = bot.sees
    if sees.room in sees.known.searched or sees.room == bot.memory.spawn or bot.memory.homeward:
        return None
    return search_again(bot)


def search_again(bot: Bot, *, desperate: bool = False) -> str | None:
    if not bot.has_time_for(bot.clock.search):
        return None
    command = "search" if desperate else _dare(bot, "search")
    return (see_in_the_dark(bot) or search_with_luck(bot) or command) if command == "search" else command


def _dare(bot: Bot, command: str) -> str | None:
    """The command; or what makes it safer, if the room has guards or a trap; or None if it is too risky."""
    if guards := guards_of(bot):
        odds = bot.odds_against(guards)
        if any(guard.mood == "hostile" for guard in guards):
            return None  # they have not been noticed, and mean to keep it so
        if odds < 2 * bot.nature.picks_fights_at and (words := parley(bot)):
            return words
        if odds < bot.nature.picks_fights_at:
            return None
    return _get_round(bot, bot.sees.trap, command) if bot.sees.trap else command


def _get_round(bot: Bot, trap: Trap, command: str) -> str | None:
    profiles = [bot.bodies.profile(actor) for actor in bot.able]
    expert = max(skill_pool(bot.bodies.tables, profile, "security").mean for profile in profiles)
    expert = max(expert, bot.guests_knack("security"))
    worth_a_try = expert >= trap.difficulty * 0.7 and bot.has_time_for(bot.clock.disarm)
    if worth_a_try and bot.memory.may_try("disarm", bot.sees.room, bot.nature.disarm_tries):
        return "disarm"

    def passes_over(profile: Profile) -> bool:
        return profile.passes_over(trap)

    if command == "search":
        if flier := next(
            (a for a, profile in zip(bot.able, profiles, strict=True) if passes_over(profile)), None
        ):
            return f"as {flier.name} search"
        if (shift := take_shape_for(bot, passes_over)) and bot.memory.may_try("fly", bot.sees.room):
            return shift
    weakest = min(map(stamina, bot.able))
    return command if parse_dice(trap.damage).mean < bot.nature.trap_risk * weakest else None


def _take_gear(bot: Bot) -> str | None:
    for item in bot.sees.lying:
        if item.kind in ("treasure", "flag"):
            continue
        gains = {
            actor: _gain(bot, actor, item) for actor in bot.able if bot.bodies.room_for(actor) >= item.stone
        }
        if gains and gains[taker := max(gains, key=gains.__getitem__)] > 0:
            old = [own for own in taker.items if item.armour and own.kind == item.kind]
            return f"as {taker.name} take #{item.id}" + (f" then drop {numbered(old)}" if old else "")
    return None


def _gain(bot: Bot, actor: Actor, item: Item) -> float:
    """How much better off they would be with a piece of gear, in the shape that uses gear best."""
    tables, profile = bot.bodies.tables, bot.bodies.profile(actor, "man")
    if actor.guest and (item.weapon or item.armour):  # Splinter's arms are no use to them
        return 0
    if item.weapon:
        held = max((expected_damage(one, USUAL_EF) for one in bot.bodies.strikes(actor, "man")), default=0)
        return expected_damage(strikes(tables, profile, [item])[-1], USUAL_EF) - held * WORTH_CHANGING
    if item.armour:
        return evasion(tables, profile, (*actor.items, item)) - bot.bodies.ef(actor, "man")
    return item.kind == "key" or bool(item.tool and not any(mate.has(item.tool) for mate in bot.squad))


def _take_treasure(bot: Bot) -> str | None:
    treasures = sorted((item for item in bot.sees.lying if item.gp), key=value_for_weight, reverse=True)
    if not treasures:
        return None
    most = max(bot.bodies.room_for(actor) for actor in bot.able)
    if fitting := [item for item in treasures if item.stone <= most]:
        return f"take {numbered(fitting)}"
    if bot.memory.may_try("grow", bot.sees.room, len(bot.able)) and (shift := grow(bot, _capacity, bot.able)):
        return shift
    return next(filter(None, (_make_room(bot, item) for item in treasures)), None)


def _make_room(bot: Bot, prize: Item) -> str | None:
    """Drop the least for their weight of someone's treasures, if together they are worth less than this."""
    best: tuple[int, str] | None = None
    for actor in bot.able:
        spare, dropped = bot.bodies.room_for(actor), []
        for own in sorted((item for item in actor.items if item.gp), key=value_for_weight):
            if spare < prize.stone + 0.01:
                spare += own.stone
                dropped.append(own)
        loss = sum(own.gp for own in dropped)
        if dropped and spare >= prize.stone + 0.01 and loss < (best[0] if best else prize.gp):
            best = loss, f"as {actor.name} drop {numbered(dropped)} then take #{prize.id}"
    return best[1] if best else None


def _capacity(profile: Profile) -> int:
    return profile.capacity
