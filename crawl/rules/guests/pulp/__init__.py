"""Pulp: Amber, played with Fate dice. Importing a module here is what adds its procedures."""

from crawl.rules.guests.pulp import procedures
from crawl.rules.guests.pulp.system import Pulp as SYSTEM

__all__ = ["SYSTEM", "procedures"]
