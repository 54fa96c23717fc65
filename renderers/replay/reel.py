"""The ratings on the replay page: a viewers curve, and a reel of highlights that each name a beat."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from crawl.english import one_line
from crawl.show.moments import curve, highlights, peak
from crawl.show.ratings import Ratings
from renderers.replay.beats import Beat


def reel(ratings: Ratings, beats: Sequence[Beat]) -> dict[str, Any]:
    """How many events there have been stays out of it: that would tell the players of those they missed."""
    ends, earned = [beat.events for beat in beats], [award.event for award in ratings.awards]
    return {
        "peak": peak(ratings)[1],
        "curve": curve(ratings),
        "viewers": [ratings.viewers_at(beat.time, bisect_left(earned, beat.events + 1)) for beat in beats],
        "highlights": [
            {
                "beat": min(len(ends) - 1, bisect_left(ends, one.event)),
                "time": one.time,
                "text": one_line(one.text),
            }
            for one in highlights(ratings)
        ],
    }
