"""How deadly each tier is, and what it pays: python tests/benchmarks/tiers.py [GAMES]"""

import sys
from statistics import median

from crawl import make_level
from crawl.bots.playing import play_to_the_end
from crawl.content.tables import our_tables
from crawl.play.billing import Billing
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.show.ratings import ratings_of
from crawl.show.rules import RatingRules, tables_for_tier

USUAL_DANGER = 2


def main(games):
    rules = our_tables().rules(RatingRules)
    for name in rules.tiers:
        fates, fame = [], []
        for seed in range(games):
            level = make_level(f"tier-{seed}", danger=max(USUAL_DANGER, rules.tier[name].danger))
            tables = tables_for_tier(our_tables(), name, level)
            game = Game.start(level, tables, Options(billing=Billing(tier=name)))
            for _ in play_to_the_end(game):
                pass
            ratings = ratings_of(game)
            pcs = [one for one in ratings.table() if game.state.actors[one.name].role == "pc"]
            fates += [game.state.actors[one.name].status == "dead" for one in pcs]
            fame += map(ratings.fame, pcs)
        print(
            f"{name}: {sum(fates)} of {len(fates)} PCs die ({sum(fates) / len(fates):.0%}). "
            f"Fame: least {min(fame)}, median {median(fame):.0f}, most {max(fame)}."
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
