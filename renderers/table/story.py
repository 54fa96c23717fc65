"""A run as a timed story."""

from collections.abc import Iterable, Iterator

from crawl.play.events.base import Event
from crawl.play.state import State
from renderers.table import blows, exploits  # noqa: F401 - they register their tellings
from renderers.table.lines import Line
from renderers.table.narrator import Narrator


def story(
    state: State, events: Iterable[Event], *, gm: bool = True, dice: bool = True
) -> Iterator[tuple[int, Line]]:
    """Each line with its time. Without `dice`, the workings are left out."""
    narrator = Narrator(state, gm=gm)
    for event in events:
        for line in narrator.tell(event):
            if dice or line.tone != "dice":
                yield event.time, line
