"""Fusion: pools of exploding d6s, karma and a Drama Deck. Importing a module here adds its procedures."""

from crawl.rules.guests.fusion import checking, drama, upkeep
from crawl.rules.guests.fusion.system import Fusion as SYSTEM

__all__ = ["SYSTEM", "checking", "drama", "upkeep"]
