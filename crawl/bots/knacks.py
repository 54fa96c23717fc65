"""Harmonics outside a fight: healing, luck and locks."""

from crawl.bots.bot import Bot
from crawl.level.model import Passage


def tune_the_lock(bot: Bot, way: Passage, there: int) -> str | None:
    return None


def heal_by_touch(bot: Bot) -> str | None:
    return None


def search_with_luck(bot: Bot) -> str | None:
    return None
