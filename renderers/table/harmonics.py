"""The telling of Harmonics."""

from collections.abc import Iterator

from crawl.english import counted, listed
from crawl.play.events import tuning
from renderers.table.lines import Line
from renderers.table.narrator import Narrator, telling

_WON = {
    "fact": "learns {won} about the death of {about}",
    "minute": "lives the last {won} of {about}'s life",
    "hour": "lives the last {won} of {about}'s life",
    "answer": "wins {won} from {about}, who cannot lie",
    "question": "may ask {won}: yes or no, or whether a plan brings weal or woe",
    "change": "bends reality{wish}",
}


@telling.register
def _tuned(event: tuning.Tuned, narrator: Narrator) -> Iterator[Line]:
    on = f" on {listed(map(narrator.title, event.targets))}" if event.targets else ""
    cost = f" ({event.cost} TP, leaving {event.tp})" if event.cost else ""
    yield Line(f"{narrator.title(event.actor)} uses {event.power}{on}{cost}.")


@telling.register
def _divined(event: tuning.Divined, narrator: Narrator) -> Iterator[Line]:
    won = _WON[event.unit].format(
        won=counted(event.count, event.unit), about=event.about, wish=f": “{event.about}”" * bool(event.about)
    )
    yield Line(f"{narrator.title(event.actor)} {won}.")
    yield from (Line(f"  {fact}", secret=True) for fact in event.facts)
    if event.unit == "change":
        yield Line(
            "What comes of it is for the GM to say: `open`, `hurt` and `note` make it so.", "dice", True
        )
    elif event.unit in ("answer", "question") or len(event.facts) < event.count * (event.unit == "fact"):
        yield Line("Anything else is for the GM to answer.", "dice", True)
