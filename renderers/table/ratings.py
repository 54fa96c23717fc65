"""The ratings in words: at the table, and after a replay."""

from collections.abc import Iterator

from crawl.english import capital, listed, one_line
from crawl.gametime import clock
from crawl.play.billing import Goal
from crawl.play.state import State
from crawl.show.moments import Moment, curve, highlights, latest, moments, peak
from crawl.show.ratings import Progress, Ratings, Reading, by_kind
from crawl.show.rules import KINDS
from renderers.table.lines import Line, columns

REASONS_SHOWN = 6
_BARS = "▁▂▃▄▅▆▇█"
_CURVE_WIDTH = 60
_HEADINGS = {
    "screen time": "Screen",
    "narrow escapes": "Escapes",
    "discoveries": "Finds",
    "cooperation": "Team",
    "commentary": "Talk",
    "the result": "Result",
}


def audience(viewers: int) -> str:
    """`1.4 million`"""
    for size, word in ((10**9, "billion"), (10**6, "million")):
        if viewers >= size * 0.9995:
            return (
                f"{viewers / size:.{2 if viewers < 10 * size else 1 if viewers < 100 * size else 0}f} {word}"
            )
    return f"{round(viewers, -3) or viewers:,}"


def offer(goal: Goal) -> str:
    return f"{goal.text}, for {listed([f'{goal.fame:,} Fame', *filter(None, [goal.gift])])}"


def billing_lines(ratings: Ratings) -> Iterator[Line]:
    """Nothing, for a game that stands alone in the lowest tier."""
    billing = ratings.billing
    if billing.campaign:
        yield Line(f"On air: {billing.title}, game {billing.episode}. Tier: {ratings.tier.title}.")
    elif billing.tier:
        yield Line(f"On air. Tier: {ratings.tier.title}.")
    if billing.spares_losers:
        yield Line("Losers are spared: whoever is killed here is pulled out alive, without what they found.")
    yield from goal_lines(ratings)


def goal_lines(ratings: Ratings) -> Iterator[Line]:
    for progress in ratings.goals():
        yield Line(f"{progress.goal.sponsor} to {progress.who}: {offer(progress.goal)}. {_how_far(progress)}")


def news(ratings: Ratings, before: Reading, state: State) -> Iterator[Line]:
    """What the table is told after a command: a notable change in viewers, and any goal that is met."""
    now, rules, notable = ratings.viewers, ratings.rules, ratings.rules.viewers.notable
    change = 100 * (now - before.viewers) // max(1, before.viewers)
    seen = (
        award
        for award in ratings.awards[before.awards :]
        if (state.actors[award.who].role == "pc" or award.deed == "death") and rules.deed[award.deed].reel
    )
    reasons = sorted(moments(ratings, seen), key=lambda moment: -moment.points)[:2]
    if change >= notable and reasons:
        yield Line(f"Viewers up {change}%, to {audience(now)}: {'; '.join(one.text for one in reasons)}.")
    elif -change >= 2 * notable:
        yield Line(f"Viewers down {-change}%, to {audience(now)}: there is too little to watch.")
    for who, goal, _ in (one for one in ratings.goals() if one.met and one.who not in before.goals_met):
        yield Line(f"{who} has met the goal from {goal.sponsor}: {offer(goal)}.", "heading")


def ratings_screen(ratings: Ratings) -> Iterator[Line]:
    """For the `ratings` command."""
    yield Line(f"{ratings.tier.title}: {audience(ratings.viewers)} viewers now. {_peak(ratings)}", "heading")
    yield from _curve(ratings)
    yield from _table(ratings)
    if reasons := latest(ratings, REASONS_SHOWN):
        yield from (Line(""), Line("Lately:", "heading"), *map(_moment, reasons))


def ratings_recap(ratings: Ratings) -> Iterator[Line]:
    """For the end of a replay."""
    yield Line(f"Ratings: {ratings.tier.title}. {_peak(ratings)}", "heading")
    yield from _curve(ratings)
    yield from _table(ratings)
    if reel := highlights(ratings):
        yield from (Line(""), Line("Highlights:", "heading"), *map(_moment, reel))


def _table(ratings: Ratings) -> Iterator[Line]:
    rows = [["Player", "Fame", "Points", *(_HEADINGS.get(kind, capital(kind)) for kind in KINDS), ""]]
    for rated in ratings.table():
        points = [f"{each:,}" if each else "-" for each in by_kind(rated).values()]
        underdog = "underdog" * rated.underdog
        rows.append([rated.name, f"+{ratings.fame(rated):,}", f"{rated.points:,}", *points, underdog])
    yield from (Line(""), *columns(rows))
    if ratings.goals():
        yield from (Line(""), *goal_lines(ratings))


def _peak(ratings: Ratings) -> str:
    time, viewers = peak(ratings)
    return f"The peak was {audience(viewers)} viewers, at {clock(time)}."


def _curve(ratings: Ratings) -> Iterator[Line]:
    if ratings.time >= _CURVE_WIDTH:
        viewers = [count for _, count in curve(ratings, _CURVE_WIDTH)]
        bars = "".join(_BARS[count * (len(_BARS) - 1) // max(1, *viewers)] for count in viewers)
        yield Line(f"0:00 {bars} {clock(ratings.time)}", "fixed")


def _moment(moment: Moment) -> Line:
    return Line(f"{clock(moment.time):8} {one_line(moment.text)} (+{moment.points:,})", "fixed")


def _how_far(progress: Progress) -> str:
    if progress.met:
        return "Done."
    return f"So far: {progress.done:,} of {progress.goal.count:,}." if progress.done else ""
