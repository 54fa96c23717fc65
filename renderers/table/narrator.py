"""Putting events into words. Each kind of event registers its own telling."""

from collections.abc import Iterable, Sequence
from functools import singledispatch

from crawl.content.things import Item
from crawl.english import a, capital, listed
from crawl.play.events.base import Event, Roll
from crawl.play.state import State
from renderers.table.lines import Line


class Narrator:
    """Knows the game, and whether the listener is the GM: players hear no secret and no room number."""

    def __init__(self, state: State, *, gm: bool = True) -> None:
        self.state = state
        self.gm = gm

    def tell(self, event: Event) -> list[Line]:
        lines = (line for line in telling(event, self) if self.gm or not line.secret)
        return [line._replace(text=self._opened(line.text)) for line in lines]

    def title(self, name: str) -> str:
        actor = self.state.actors.get(name)
        return actor.title if actor else name

    def life(self, name: str, lp: int) -> str:
        """`12 LP`, or for a guest, `1 of 6 boxes`."""
        actor = self.state.actors.get(name)
        return f"{lp} of {actor.lp_max} {actor.life_name}" if actor and actor.guest else f"{lp} LP"

    def does(self, actors: Sequence[str], one: str, several: str) -> str:
        """`Ann enters`, `Ann and Bob enter` or `the party enters`."""
        if len(actors) > 2 and {pc.name for pc in self.state.pcs()} <= {*actors} <= self._pcs():
            return f"the party {one}"
        return f"{listed(map(self.title, actors))} {one if len(actors) == 1 else several}"

    def room(self, number: int, name: str | None = None) -> str:
        name = name or self.state.moment.rooms.get(number, self.state.moment.all_rooms[number]).name
        return f"room {number}, {name}" if self.gm else name

    def _pcs(self) -> set[str]:
        return {player.name for player in self.state.players if player.role == "pc"}

    def _opened(self, text: str) -> str:
        """With a capital, unless it opens with a name that its owner spells without one."""
        return text if text.startswith(tuple(self._pcs())) else capital(text)


@singledispatch
def telling(event: Event, narrator: Narrator) -> Iterable[Line]:
    """An event that is only bookkeeping has nothing to say."""
    return ()


def workings(roll: Roll) -> str:
    """`2d6+3: 4 5`"""
    return f"{roll.dice}: {'typed' if roll.typed else ' '.join(map(str, roll.faces)) or roll.total}"


def goods(items: Iterable[Item]) -> str:
    return listed(a(item.name) + (f" ({item.gp:,} GP)" if item.gp else "") for item in items)
