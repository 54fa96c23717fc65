"""Shifting shape outside a fight, where it is free but for any LP that a smaller body cannot hold."""

from collections.abc import Callable

from crawl.bots.bot import Bot
from crawl.play.actors import Actor
from crawl.rules.profile import Profile
from crawl.rules.sheet import SHAPES, Shape

KEEPS = 0.8  # the share of their LP that a shape must leave them


def open_shapes(bot: Bot, actor: Actor) -> dict[Shape, Profile]:
    """The other shapes in which they could still move, and would not be much the weaker."""
    profiles = {shape: bot.bodies.profile(actor, shape) for shape in SHAPES if shape != actor.shape}
    return {
        shape: profile
        for shape, profile in profiles.items()
        if profile.capacity >= actor.load and profile.lp >= actor.lp * KEEPS and profile.lp > actor.bruises
    }


def take_shape_for(
    bot: Bot, serves: Callable[[Profile], bool], among: list[Actor] | None = None
) -> str | None:
    """Have one of them shift to a shape that serves, unless one of them is in such a shape already."""
    among = among or bot.able
    if any(serves(bot.bodies.profile(actor)) for actor in among):
        return None
    shifts = (
        f"as {actor.name} shape {shape}"
        for actor in among
        for shape, profile in open_shapes(bot, actor).items()
        if serves(profile)
    )
    return next(shifts, None)


def grow(bot: Bot, measure: Callable[[Profile], int], among: list[Actor]) -> str | None:
    """Have one of them shift to the shape in which they have most of something."""
    for actor in among:
        now = measure(bot.bodies.profile(actor))
        more = {
            shape: measure(body) for shape, body in open_shapes(bot, actor).items() if measure(body) > now
        }
        if more:
            return f"as {actor.name} shape {max(more, key=more.__getitem__)}"
    return None


def see_in_the_dark(bot: Bot) -> str | None:
    if not bot.sees.dark:
        return None
    sharpest = max(bot.able, key=lambda actor: bot.bodies.profile(actor, "beast").statistics.omniscience)
    return take_shape_for(bot, lambda profile: profile.sees_in_dark, [sharpest])
