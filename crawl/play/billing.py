"""How a game is billed. It is kept in the log, so that the ratings need nothing else."""

from crawl.content.things import Record


class Goal(Record, frozen=True, kw_only=True):
    """What a sponsor asks of one Player in one game."""

    sponsor: str
    text: str
    deed: str  # one of those that the ratings count, or "haul" for GP brought home
    count: int
    fame: int
    gift: str = ""


class Star(Record, frozen=True, kw_only=True):
    """A Player as the audience knows them when the game begins."""

    fame: int = 0
    studio: str = ""
    likes: str = ""  # the kind of deed that the studio promotes
    goal: Goal | None = None


class Billing(Record, frozen=True, kw_only=True):
    tier: str = ""  # the lowest, if none is named
    campaign: str = ""  # its seed
    title: str = ""
    episode: int = 0
    spares_losers: bool = False
    stars: dict[str, Star] = {}


def tier_of(billing: Billing | None) -> str:
    return billing.tier if billing else ""
