"""Going home: watching the clock, finding a port, and sharing out the haul so that most get a seat."""

from crawl.bots.bot import Bot
from crawl.bots.looting import numbered, search_again
from crawl.bots.travelling import explore, follow, roam
from crawl.content.things import Item
from crawl.play.actors import Actor
from crawl.play.casting import PARTY
from crawl.rules.rivals import RivalRules


def watch_the_clock(bot: Bot) -> str | None:
    """Turn for home when time is short, or when there is enough for a seat each."""
    if bot.memory.homeward:
        return None
    each = sum(mate.gp for mate in bot.sees.mates) / len(bot.sees.mates)
    if each >= bot.nature.enough_gp and each > _score_to_beat(
        bot, min(len(bot.sees.mates), _free_seats(bot))
    ):
        return turn_back(bot)
    hurried = bot.sees.room not in bot.sees.closing_rooms and not bot.has_time_for(bot.clock.new_room)
    return turn_back(bot) if hurried else None


def turn_back(bot: Bot) -> str | None:
    """Only PCs say so, as it changes the table on which d100 rivals roll."""
    if bot.memory.homeward:
        return None
    bot.memory.homeward = True
    return "turn back" if bot.squad[0].side == PARTY else go_home(bot)


def go_home(bot: Bot) -> str | None:
    if not bot.memory.homeward:
        return None
    return leave(bot) or explore(bot) or roam(bot)


def leave(bot: Bot) -> str | None:
    """Make for the nearest port that may work, and try it."""
    home = bot.way_home()
    return (follow(bot, home) or "port") if home else None


def comb(bot: Bot) -> str | None:
    """With no new room left and no port found, search the rooms that seemed too dangerous."""
    searched, closing = bot.sees.known.searched, bot.sees.closing_rooms
    path = bot.nearest(lambda room: room not in searched and room not in closing and room != bot.memory.spawn)
    return (follow(bot, path) or search_again(bot, desperate=True)) if path else None


def take_seats(bot: Bot) -> str | None:
    """At the port nobody has far to walk, so weight is no object."""
    sees = bot.sees
    if all(actor.waiting for actor in bot.squad):
        return "wait"
    if not bot.memory.homeward or sees.room not in sees.known.ports - sees.known.dead_ports:
        return None
    return _share(bot) or "port"


def _share(bot: Bot) -> str | None:
    """Deal the treasure evenly among as many as it will seat."""
    sharers = bot.able
    if len(sharers) < 2 or sharers[0].team:  # a team scores its average, however it is carried
        return None
    treasures = sorted(
        (item for actor in sharers for item in actor.items if item.gp), key=lambda i: (-i.gp, i.id)
    )
    scores = sorted((actor.gp for actor in sharers), reverse=True)
    for seated in range(len(sharers), 0, -1):
        bar, hands = _score_to_beat(bot, seated), _dealt(treasures, sharers[:seated])
        if scores[seated - 1] > bar:
            break
        if min(sum(item.gp for item in hand) for hand in hands.values()) > bar:
            gifts = (
                f"as {giver.name} give {numbered(items)} to {taker.name}"
                for giver in sharers
                for taker, hand in hands.items()
                if taker is not giver and (items := [item for item in hand if item in giver.items])
            )
            return next(gifts, None)
    return None


def _dealt(treasures: list[Item], takers: list[Actor]) -> dict[Actor, list[Item]]:
    hands: dict[Actor, list[Item]] = {taker: [] for taker in takers}
    for treasure in treasures:
        min(hands.values(), key=lambda hand: sum(item.gp for item in hand)).append(treasure)
    return hands


def _score_to_beat(bot: Bot, wanted: int) -> float:
    """What each must pass for this many of them to have seats, as the standings are."""
    spare = _free_seats(bot) - wanted
    rivals = sorted((line.score for line in bot.sees.standings if not line.out), reverse=True)
    return float("inf") if spare < 0 else rivals[spare] if spare < len(rivals) else -1


def _free_seats(bot: Bot) -> int:
    return bot.bodies.tables.rules(RivalRules).seats - sum(line.out for line in bot.sees.standings)
