"""The ratings, as the Run screen shows them."""

from crawl.english import listed
from crawl.play.actors import names
from crawl.play.game import Game
from crawl.show.moments import curve, highlights, latest, peak
from crawl.show.ratings import by_kind, ratings_of
from crawl.web.cards import Json, badge
from renderers.table.ratings import audience, offer

REASONS = 3
CURVE_POINTS = 48


def live_ratings(game: Game) -> Json:
    ratings, state = ratings_of(game), game.state
    reasons = [moment for moment in latest(ratings, 2 * REASONS) if moment.deed != "debut"][-REASONS:]
    party = listed(names(state.pcs())) if len(state.pcs()) > 2 else "the party"
    return {
        "tier": ratings.tier.title,
        "viewers": audience(ratings.viewers),
        "curve": [viewers for _, viewers in curve(ratings, CURVE_POINTS)],
        "lately": [{"text": one.text.replace(party, "the party"), "points": one.points} for one in reasons],
        "goals": [
            {"who": one.who, "text": one.goal.text, "done": one.done, "count": one.goal.count, "met": one.met}
            for one in ratings.goals()
        ],
        "stars": [
            badge(state, state.actors[rated.name]) | {"points": rated.points} for rated in ratings.table()
        ],
    }


def whole_ratings(game: Game) -> Json:
    """Too slow to send after every command."""
    ratings = ratings_of(game)
    goals = {one.who: f"{one.goal.sponsor}: {offer(one.goal)}." for one in ratings.goals()}
    return {
        "peak": audience(peak(ratings)[1]),
        "highlights": [moment._asdict() for moment in highlights(ratings)],
        "stars": [
            badge(game.state, game.state.actors[rated.name])
            | {"points": rated.points, "fame": ratings.fame(rated), "kinds": by_kind(rated)}
            | {"goal": goals.get(rated.name)}
            for rated in ratings.table()
        ],
    }
