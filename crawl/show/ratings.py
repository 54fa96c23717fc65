"""Ratings, worked out from a log alone: points for each Player, and the viewers whom they draw."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import Struct

from crawl.content.tables import Tables
from crawl.play.billing import Billing, Goal, Star
from crawl.play.entries import Entry, Header
from crawl.play.events.base import ClockRan, Event
from crawl.play.events.contest import PortedOut
from crawl.play.history import History
from crawl.play.journal import Journal
from crawl.rules.clock import seconds
from crawl.show.cameras import Cameras, Deed
from crawl.show.deeds import deeds
from crawl.show.rules import HAUL, KINDS, DeedName, Kind, RatingRules

if TYPE_CHECKING:  # a replay can do without the whole engine
    from crawl.play.game import Game

_WHOLE = 10_000  # the freshness of something never done before
# These can befall someone who does nothing at all, so they put nobody on air.
_IDLE_DEEDS = ("shift", "win", "underdog", "commentary", "power", "treasure", "sighting")
_ONCE_A_SIDE = ("treasure",)


class Award(NamedTuple):
    time: int
    event: int  # how many events have happened, with the one that earned it
    who: str
    deed: DeedName
    what: str
    points: int
    buzz: float  # of the whole show, afterwards


class Rated(Struct, kw_only=True):
    """One Player's ratings so far."""

    name: str
    star: Star
    underdog: bool
    points: int = 0
    kinds: dict[Kind, int] = {}  # the points, by what earned them
    counts: dict[str, int] = {}  # of each deed


class Progress(NamedTuple):
    who: str
    goal: Goal
    done: int

    @property
    def met(self) -> bool:
        return self.done >= self.goal.count


class Reading(NamedTuple):
    """The ratings at one point, against which to tell what has changed since."""

    time: int
    viewers: int
    awards: int
    goals_met: frozenset[str]


class Clock(Struct):
    time: int = 0
    events: int = 0


class Ratings:
    """With `sides`, only what their own Players did is rated, so that it betrays nothing to them."""

    def __init__(self, header: Header, sides: Collection[str] | None = None) -> None:
        self.rules = rules = Tables(frozen=header.tables).rules(RatingRules)
        self.billing = header.setup.billing or Billing()
        self.tier = rules.tier[rules.tier_called(self.billing.tier)]
        self.popularity = rules.popularity(header.setup)
        self.awards: list[Award] = []
        self._sides, self._half_life = sides, seconds(rules.viewers.half_life)
        self._journal, self._clock = Journal(), Clock()
        self._cameras = Cameras(rules.measure, self._journal)
        self._freshness: dict[object, int] = {}
        self._followed: list[tuple[Entry, int]] = []
        stars = {one.name: self.billing.stars.get(one.name, Star()) for one in header.setup.entrants}
        underdogs = _underdogs(header, stars, rules.measure.underdog)
        self._rated = {
            name: Rated(name=name, star=star, underdog=name in underdogs) for name, star in stars.items()
        }

    def follow(self, done: Sequence[Entry]) -> "Ratings":
        """Catch up with a history's entries, at a cost of only those that are new or have been undone."""
        followed = self._followed
        while followed and (len(followed) > len(done) or followed[-1][0] is not done[len(followed) - 1]):
            self._journal.rewind(followed.pop()[1])
        for entry in done[len(followed) :]:
            followed.append((entry, self._journal.mark))
            self._watch(entry.events, None)
        return self

    def up_to(self, done: Sequence[Entry], time: int | None) -> "Ratings":
        """New ratings, as they stood at a time. Afterwards they are for reading only."""
        for entry in done:
            if not self._watch(entry.events, time):
                break
        return self

    @property
    def time(self) -> int:
        return self._clock.time

    @property
    def viewers(self) -> int:
        return self.viewers_at(self.time, len(self.awards))

    def viewers_at(self, time: int, awards: int) -> int:
        """At a time, after so many of the awards."""
        rules, buzz = self.rules.viewers, self._buzz(time, awards)
        share = rules.diehards + (100 - rules.diehards) * buzz / (buzz + rules.half_full)
        return round(self.tier.audience * self.popularity * share / 10_000)

    def table(self) -> list[Rated]:
        """Highest first."""
        shown = (one for one in self._rated.values() if self._is_watched(one.name))
        return sorted(shown, key=lambda one: -one.points)

    def fame(self, rated: Rated) -> int:
        """What the points are worth, without any sponsor's reward."""
        return rated.points // self.rules.points_a_fame

    def goals(self) -> list[Progress]:
        return [
            Progress(one.name, goal, one.counts.get(goal.deed, 0))
            for one in self._rated.values()
            if (goal := one.star.goal) and self._is_watched(one.name)
        ]

    def reading(self) -> Reading:
        met = frozenset(progress.who for progress in self.goals() if progress.met)
        return Reading(self.time, self.viewers, len(self.awards), met)

    def _watch(self, events: Iterable[Event], until: int | None) -> bool:
        clock, self._cameras.helper = self._journal.edit(self._clock), None
        for event in events:
            if isinstance(event, ClockRan):
                if until is not None and event.to > until:
                    clock.time = until
                    return False
                clock.time = event.to
            clock.events += 1
            if isinstance(event, PortedOut):
                self._count(event.actor, HAUL, event.gp)
            for deed in deeds(event, self._cameras):
                if deed.who in self._rated and self._is_watched(deed.who):
                    self._weigh(deed)
        return True

    def _is_watched(self, name: str) -> bool:
        figure = self._cameras.figures.get(name)
        return self._sides is None or (
            figure is not None and figure.side in self._sides and not figure.tracked
        )

    def _weigh(self, deed: Deed) -> None:
        rated, rules = self._rated[deed.who], self.rules.deed[deed.name]
        doer = self._cameras.figures[deed.who].side if deed.name in _ONCE_A_SIDE else deed.who
        keys = [(doer, deed.name, subject) for subject in deed.subjects]
        freshness = min(self._freshness.get(key, _WHOLE) for key in keys)
        for key in keys:
            self._journal.put(self._freshness, key, self._freshness.get(key, _WHOLE) * rules.repeat // 100)
        if deed.name == "underdog":
            self._award(deed, rated.underdog * rated.points * rules.points // 100)
            return
        if not (freshness and deed.size):
            return
        if deed.name not in _IDLE_DEEDS and deed.name != "debut" and "debut" not in rated.counts:
            self._weigh(Deed("debut", deed.who))
        self._count(deed.who, deed.name, 1)
        promoted = 100 + self.rules.measure.studio * (rules.kind == rated.star.likes)
        bare = rules.points * deed.size * freshness * promoted
        self._award(deed, bare * self.tier.scale * self.popularity // (_WHOLE * 100**3))

    def _count(self, who: str, what: str, more: int) -> None:
        rated = self._journal.edit(self._rated[who])
        rated.counts = rated.counts | {what: rated.counts.get(what, 0) + more}

    def _award(self, deed: Deed, points: int) -> None:
        if not points:
            return
        rated, kind = self._journal.edit(self._rated[deed.who]), self.rules.deed[deed.name].kind
        rated.points += points
        rated.kinds = rated.kinds | {kind: rated.kinds.get(kind, 0) + points}
        # A fee for appearing, or a bonus at the end, is nothing to tune in for.
        stir = 0 if deed.name in ("debut", "underdog") else points / self.tier.scale
        buzz = self._buzz(self.time, len(self.awards)) + stir
        award = Award(self.time, self._clock.events, deed.who, deed.name, deed.what, points, buzz)
        self._journal.append(self.awards, award)

    def _buzz(self, time: int, awards: int) -> float:
        last = self.awards[awards - 1] if awards else None
        then, buzz = (last.time, last.buzz) if last else (0, self.rules.viewers.opening)
        return buzz * float(0.5 ** (max(0, time - then) / self._half_life))


def by_kind(rated: Rated) -> dict[Kind, int]:
    """Every kind, in the usual order."""
    return {kind: rated.kinds.get(kind, 0) for kind in KINDS}


def _underdogs(header: Header, stars: dict[str, Star], share: int) -> list[str]:
    total, others = sum(star.fame for star in stars.values()), len(stars) - 1
    if total:
        return [
            name for name, star in stars.items() if star.fame * others * 100 < (total - star.fame) * share
        ]
    amateurs = [
        one.name for one in header.setup.entrants if one.sheet and one.sheet.player.origin == "amateur"
    ]
    return amateurs if len(amateurs) < len(stars) else []


_LIVE: WeakKeyDictionary[History, dict[frozenset[str] | None, Ratings]] = WeakKeyDictionary()


def ratings_at(history: History, time: int | None, sides: Collection[str] | None = None) -> Ratings:
    return Ratings(history.header, sides).up_to(history.done, time)


def ratings_of(game: "Game", sides: Collection[str] | None = None) -> Ratings:
    """A game's ratings as it stands. Call it after every command: it does only the new work."""
    known, audience = _LIVE.setdefault(game.history, {}), None if sides is None else frozenset(sides)
    if audience not in known:
        known[audience] = Ratings(game.header, audience)
    return known[audience].follow(game.history.done)
