"""Harmonics that are spent outside a fight: healing, and luck in a search."""

from collections.abc import Callable

from crawl.bots.bot import Bot
from crawl.bots.shapes import open_shapes
from crawl.play.actors import Actor
from crawl.rules.harmonics.powers import Power


def heal_by_touch(bot: Bot) -> str | None:
    patient = min(bot.squad, key=lambda actor: actor.lp / actor.lp_max)
    if patient.lp >= patient.lp_max * bot.nature.aid_below:
        return None
    for healer, power in _within_means(bot, lambda power: bool(power.heal) and power.target == "anyone"):
        if healer.shape in power.shapes:
            return f"as {healer.name} use {power.name} on {patient.name}"
        shapes = [shape for shape in open_shapes(bot, healer) if shape in power.shapes]
        if shapes and bot.memory.may_try(f"shift {healer.name}", bot.now):
            return f"as {healer.name} shape {shapes[0]}"
    return None


def search_with_luck(bot: Bot) -> str | None:
    """Half of the TP are kept for a fight."""
    for seeker, power in _within_means(bot, lambda power: power.action == "search"):
        can_spare = seeker.shape in power.shapes and seeker.tp - power.tp >= seeker.tp_max // 2
        if can_spare and bot.sees.mode == "dungeon-quest" and bot.memory.may_try("luck", bot.sees.room):
            return f"search with {power.name}"
    return None


def _within_means(bot: Bot, wanted: Callable[[Power], bool]) -> list[tuple[Actor, Power]]:
    return [
        (actor, power)
        for actor in bot.able
        for power in bot.bodies.powers(actor).values()
        if wanted(power) and actor.tp >= power.tp and not (actor.under("jammed") or actor.under("silenced"))
    ]
