"""A run as a timed story, whole or as some of its Players lived it."""

from collections.abc import Collection, Iterable, Iterator

from crawl.play.events.base import Ended, Event, TimeWarning
from crawl.play.events.contest import FlagCaptured, PortedOut
from crawl.play.events.people import Died
from crawl.play.state import State
from renderers.table import blows, expedition, exploits, harmonics  # noqa: F401 - they register tellings
from renderers.table.lines import Line
from renderers.table.narrator import Narrator


def story(
    state: State,
    events: Iterable[Event],
    *,
    gm: bool = True,
    dice: bool = True,
    sides: Collection[str] | None = None,
) -> Iterator[tuple[int, Line]]:
    """Each line with its time: with `dice`, the workings too; with `sides`, only what they saw."""
    narrator = Narrator(state, gm=gm)
    seen = sides is None
    for event in events:
        if sides is not None:
            seen = _is_seen(state, event, sides, seen)
        if seen or _is_announced(event):
            yield from ((event.time, line) for line in narrator.tell(event) if dice or line.tone != "dice")


def _is_announced(event: Event) -> bool:
    """The show tells everyone who is dead and who is home."""
    return isinstance(event, Ended | TimeWarning | PortedOut | FlagCaptured) or (
        isinstance(event, Died) and event.player
    )


def _is_seen(state: State, event: Event, sides: Collection[str], before: bool) -> bool:
    """An event that names no one and no place belongs with the one before it."""
    fields = [getattr(event, field, None) for field in ("actor", "rival", "source", "holder")]
    named = [*getattr(event, "actors", ()), *getattr(event, "witnesses", ()), *fields]
    actors = [state.actors[name] for name in named if isinstance(name, str) and name in state.actors]
    rooms = [getattr(event, "room", None), *(actor.room for actor in actors)]
    if not actors and rooms == [None]:
        return before and not hasattr(event, "witnesses")
    return any(
        one.side in sides for one in (*actors, *(each for room in rooms for each in state.present(room)))
    )
