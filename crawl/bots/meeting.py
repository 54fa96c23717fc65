"""Other people: fighting them, running from them, talking to them, and slipping past."""

from crawl.bots.bot import Bot
from crawl.play.actors import WILD, Actor
from crawl.play.modes.base import HARE
from crawl.play.routes import is_barred
from crawl.rules.clock import seconds

CLEAR_LEAD = 2  # with this many times the odds at which they would run, they stop thinking about it


def foes_of(bot: Bot) -> list[Actor]:
    return [other for other in bot.sees.strangers if any(actor.is_foe(other) for actor in bot.squad)]


def fight_on(bot: Bot) -> str | None:
    """A PC's go in a fight. The engine's tactics do the fighting, and the bot only says when to run."""
    if not bot.sees.fighting:
        return None
    if bot.squad[0].role != "pc":
        return "auto"
    margin = _margin(bot, foes_of(bot))
    if margin < 1 and bot.able and bot.bodies.room_for(bot.able[0]) >= 0:
        bot.memory.fled.setdefault(bot.sees.room, bot.now)
        if bot.squad[0].team == HARE:
            bot.memory.to_run = bot.rules.hare_runs
        return f"flee {bolt_hole(bot)}"
    return "auto" if margin < CLEAR_LEAD else "fight auto"


def bolt_hole(bot: Bot, *, onwards: bool = False) -> int | None:
    """The next room to run to: one known to be safe if there is one, and never another lair."""
    sees, memory = bot.sees, bot.memory
    rooms = [
        way.beyond(sees.room)
        for way in sees.known.passages.values()
        if sees.room in (way.a, way.b) and not is_barred(bot.squad[:1], way, sees.room)
    ]
    mates, back = {mate.room for mate in sees.mates}, bot.squad[0].came_from
    return min(
        (room for room in rooms if room not in memory.lairs and not (onwards and room == back)),
        key=lambda room: (room not in mates, room not in memory.seen, room != back, room),
        default=None,
    )


def face_foes(bot: Bot) -> str | None:
    """Nobody just walks away from foes who have seen them: it takes words, or a fight."""
    if not bot.sees.strangers or not (foes := foes_of(bot)):
        return None
    if bot.sees.no_fights:
        return parley(bot)
    if all(foe.unaware for foe in foes) and not any(foe.is_player for foe in foes):
        return _attack(bot, foes) if bot.odds_against(foes) >= bot.nature.picks_fights_at else None
    if not any(foe.is_player for foe in foes) and not any(actor.unaware for actor in bot.able):
        outclassed = bot.odds_against(foes) < bot.nature.picks_fights_at
        if (
            outclassed
            and all(foe.creature and foe.creature.sentient for foe in foes)
            and (words := parley(bot))
        ):
            return words
    return _attack(bot, foes)


def pick_a_fight(bot: Bot) -> str | None:
    """Some attack natives for the sport of it, and some attack rivals for their haul."""
    nature = bot.nature
    for other in bot.sees.strangers if not (bot.memory.homeward or bot.sees.brawl) else ():
        tempting = (
            nature.robs and other.gp > 0 if other.is_player else nature.hunts and other.mood != "friendly"
        )
        if tempting and other.able:
            band = [one for one in bot.sees.strangers if one.side == other.side]
            if bot.odds_against(band) >= CLEAR_LEAD * nature.picks_fights_at:
                return f"fight {other.name}"
    return None


def guards_of(bot: Bot) -> list[Actor]:
    """Those who would fight for what is in the room."""
    return [
        other
        for other in bot.sees.strangers
        if other.side == WILD and other.able and other.mood in ("guarding", "hostile")
    ]


def parley(bot: Bot) -> str | None:
    willing = bot.nature.talks and bot.has_time_for(bot.clock.talk)
    listening = any(other.side == WILD and other.able for other in bot.sees.strangers)
    return "talk" if willing and listening and bot.memory.may_try("talk", bot.sees.room) else None


def _attack(bot: Bot, foes: list[Actor]) -> str:
    """A rival only starts a fight, so that each PC in it keeps their go."""
    if bot.able[0] not in [actor for actor in bot.able if any(map(actor.is_foe, foes))]:
        quarreller = next((actor for actor in bot.able if any(map(actor.is_foe, foes))), None)
        if quarreller:
            return f"as {quarreller.name} fight"
        return "wait" if bot.sees.brawl else f"fight {foes[0].name}"
    return "fight auto" if bot.able[0].role == "pc" and _margin(bot, foes) >= CLEAR_LEAD else "fight"


def _margin(bot: Bot, foes: list[Actor]) -> float:
    """Below 1, they want out. They stand against Players, and in a room that they have fled before."""
    sees = bot.sees
    if not foes or not bolt_hole(bot):
        return CLEAR_LEAD
    if bot.squad[0].team == HARE:
        return 0
    fled = bot.memory.fled.get(sees.room, bot.now)
    if any(foe.is_player for foe in foes) or bot.now - fled > seconds(bot.clock.round) // 2:
        return CLEAR_LEAD
    return bot.odds_against(foes) / max(0.01, bot.nature.runs_below)
