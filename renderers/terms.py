"""The words in which a key gives locks, traps and shifts. These are Splinter's own."""

from typing import NamedTuple

from crawl.content.tables import Tables
from crawl.content.things import Trap
from crawl.rules.guests import HOST

Table = list[tuple[str, ...]]  # the first row is its header


class TrapWords(NamedTuple):
    notice: str
    avoid: str
    disarm: str


class Terms:
    title = ""  # of another game

    def difficulty(self, needed: int) -> str:
        return f"difficulty {needed}"

    def lock(self, needed: int, tech: int | None = None) -> str:
        return self.difficulty(needed)

    def trap(self, trap: Trap, tech: int | None = None) -> TrapWords:
        kind = "" if trap.kind == "physical" else f" {trap.kind}"
        return TrapWords("", f"Test {trap.avoid.title()} or take {trap.damage}{kind} damage", "")

    def crush(self, needed: int) -> str:
        return f"Celerity difficulty {needed}."

    def topics(self, words: dict[str, str]) -> dict[str, str]:
        """Of the rules page, given Splinter's."""
        return words

    def numbers(self) -> dict[str, object]:
        """What more a $name in those topics can stand for."""
        return {}

    def conversions(self) -> list[Table]:
        return []

    def chances(self) -> Table:
        """Of passing, where they are not those of a pool."""
        return []


SPLINTER = Terms()


def terms_for(tables: Tables, system: str | None) -> Terms:
    if not system or system == HOST:
        return SPLINTER
    from renderers.guest_terms import GuestTerms  # it is built on this module, and few levels need it

    return GuestTerms(tables, system)
