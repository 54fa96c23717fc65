"""Ratings as a story: why they moved, the viewers curve and the highlights."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from crawl.english import listed
from crawl.show.ratings import Award, Ratings, by_kind
from crawl.show.rules import DeedName

CURVE_POINTS = 200
_LATEST = 200  # awards in which to look for the latest reasons


class Moment(NamedTuple):
    """One deed, with all who shared in it."""

    time: int
    event: int
    deed: DeedName
    text: str
    points: int


def moments(ratings: Ratings, awards: Iterable[Award]) -> list[Moment]:
    shared: dict[tuple[int, DeedName, str], list[Award]] = {}
    for award in awards:
        shared.setdefault((award.time, award.deed, award.what), []).append(award)
    return [
        Moment(time, group[-1].event, deed, _said(ratings, group), sum(award.points for award in group))
        for (time, deed, _), group in shared.items()
    ]


def latest(ratings: Ratings, most: int) -> list[Moment]:
    """Why the ratings last moved, oldest first."""
    return moments(ratings, (one for one in ratings.awards[-_LATEST:] if one.deed != "off-camera"))[-most:]


def highlights(ratings: Ratings) -> list[Moment]:
    """In order of time. Each one that is chosen halves the claim of others of its kind, for variety."""
    rules = ratings.rules
    found = moments(ratings, (award for award in ratings.awards if rules.deed[award.deed].reel))
    killings = {moment.event for moment in found if moment.deed == "death"}
    taken: dict[DeedName, int] = {}
    claims = []
    for moment in sorted(found, key=lambda moment: -moment.points):
        if moment.deed != "player-kill" or moment.event not in killings:  # the death names its killer
            claim = moment.points * rules.deed[moment.deed].reel
            claims.append((claim >> taken.get(moment.deed, 0), moment))
            taken[moment.deed] = taken.get(moment.deed, 0) + 1
    best = sorted(claims, key=lambda claim: -claim[0])[: rules.viewers.highlights]
    return sorted((moment for _, moment in best), key=lambda moment: moment.event)


def curve(ratings: Ratings, points: int = CURVE_POINTS) -> list[tuple[int, int]]:
    """Times and viewers, evenly spaced. Each has the most since the one before, so that no peak is lost."""
    times = sorted({ratings.time * step // points for step in range(points + 1)})
    made, awards = [], 0
    for time in times:
        most = 0
        while awards < len(ratings.awards) and ratings.awards[awards].time <= time:
            awards += 1
            most = max(most, ratings.viewers_at(ratings.awards[awards - 1].time, awards))
        made.append((time, max(most, ratings.viewers_at(time, awards))))
    return made


def peak(ratings: Ratings) -> tuple[int, int]:
    """When there were most viewers, and how many."""
    return max(_crests(ratings), key=lambda crest: crest[1])


def report(ratings: Ratings) -> dict[str, Any]:
    """The shape of `ratings` in `replay --json`."""
    goals = {progress.who: progress for progress in ratings.goals()}
    return {
        "tier": ratings.tier.title,
        "viewers": ratings.viewers,
        "peak": peak(ratings)[1],
        "players": [
            {
                "name": rated.name,
                "points": rated.points,
                "fame": ratings.fame(rated),
                "underdog": rated.underdog,
                "kinds": by_kind(rated),
                "goal": (progress := goals.get(rated.name))
                and {
                    "sponsor": progress.goal.sponsor,
                    "text": progress.goal.text,
                    "count": progress.goal.count,
                    "done": progress.done,
                    "met": progress.met,
                    "fame": progress.goal.fame,
                },
            }
            for rated in ratings.table()
        ],
        "curve": curve(ratings),
        "highlights": [
            {"time": one.time, "text": one.text, "points": one.points} for one in highlights(ratings)
        ],
    }


def _crests(ratings: Ratings) -> Iterator[tuple[int, int]]:
    yield 0, ratings.viewers_at(0, 0)
    for count, award in enumerate(ratings.awards, 1):
        yield award.time, ratings.viewers_at(award.time, count)


def _said(ratings: Ratings, group: list[Award]) -> str:
    """Split rather than formatted, so that braces in a name or a house rule stay as they are."""
    who = listed(dict.fromkeys(award.who for award in group))
    parts = ratings.rules.deed[group[0].deed].says.split("{who}")
    return who.join(part.replace("{what}", group[0].what) for part in parts)
