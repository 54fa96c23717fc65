"""Play many default levels of every mode, and hold the figures against the targets for a balanced game.

python -m tests.benchmarks.balance [LEVELS] [PART ...]

Each level is played once for each figure. Every game is audited for refused commands and stuck bots.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

from crawl.bots.forecast import causes_of_death, survival
from crawl.bots.intervals import mean, share
from crawl.bots.tally import tally_of
from crawl.content.tables import our_tables
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from tests.bots.audit import audited


def one_game(recipe, options, number):
    level = generate_level(Recipe(seed=f"balance-{number}", **recipe))
    tally = tally_of(audited(Game.start(level, our_tables(), options)), number)
    return tally._replace(winning_spawn=tally.winning_spawn and level.spawns.index(tally.winning_spawn) + 1)


def report(label, estimate, met=True, form="{:.1%}"):
    value, low, high = map(form.format, estimate)
    print(f"{label:44}{value:>8}  ({low} to {high}){'' if met else '  MISSED'}", flush=True)
    return met


def within(label, estimate, least, most):
    return report(label, estimate, least <= estimate.value <= most)


def of_pcs(games):
    return survival(games, lambda fate: fate.pc)


def quest(play):
    games = play()
    yield within("Dungeon Quest: PCs out", of_pcs(games), 0.4, 0.75)
    causes = causes_of_death(games)
    for cause, (_, part) in causes.items():
        yield within(f"  deaths by {cause}", part, 0, 0.7)
    yield {"creature", "trap", "clock", "seat"} <= causes.keys()
    yield within(
        "  a shift hurts, or changes the way home", _share(games, lambda game: game.shift_told), 0.5, 1
    )
    report("  fights in a game", mean([len(game.fights) for game in games]), form="{:.1f}")
    report("  turns in a fight", mean([turns for game in games for turns in game.fights]), form="{:.1f}")
    report("  hours used", mean([max(pc.time for pc in game.pcs) / 3600 for game in games]), form="{:.1f}")


def danger(play):
    steps = []
    for step in range(1, 6):
        steps.append(of_pcs(play(danger=step)))
        yield report(f"Danger {step}: PCs out", steps[-1], all(a.value > b.value for a, b in pairwise(steps)))


def greed(play):
    figures = {}
    for nature in ("careful", "greedy", "bloodthirsty"):
        games = play(Options(temperament=nature))
        hauls = [pc.gp for game in games for pc in game.pcs if not pc.cause]
        figures[nature] = of_pcs(games), mean(hauls)
        report(f"{nature.title()}: PCs out", figures[nature][0])
        report("  GP of each who is out", figures[nature][1], form="{:,.0f}")
    yield figures["greedy"][0].value < figures["careful"][0].value
    yield figures["greedy"][1].value > figures["careful"][1].value


def escape(play):
    for rivals, bots in (("d100", False), ("bot", True)):
        games = play(Options(bots=bots), mode="escape")
        yield within(f"Escape, {rivals} rivals: Players out", survival(games, lambda fate: True), 0.4, 0.8)
        report("  PCs out", of_pcs(games))


def arenas(play):
    for mode, least in (("deathmatch", 0.9), ("deathmatch-timed", 0)):
        games = play(Options(bots=True), mode=mode)
        won = _share(games, lambda game: any(not fate.cause for fate in game.fates))
        yield within(f"{mode}: has a winner", won, least, 1)


def teams(play):
    for mode in ("team-deathmatch", "capture-the-flag"):
        wins = Counter(game.winning_spawn for game in play(Options(bots=True), mode=mode))
        decided = wins.total() - wins[None]
        report(f"{mode}: decided", share(decided, wins.total()))
        yield within("  won from the first spawn", share(wins[1], decided), 0.4, 0.6)


def hunt(play):
    games = play(Options(bots=True), mode="predator-and-prey")
    wins = Counter(game.winning_team for game in games)
    for team in ("Hare", "Hounds"):
        yield within(f"Predator and Prey: won by the {team}", share(wins[team], len(games)), 0.2, 1)


def endurance(play):
    yield report("Survival: PCs out", of_pcs(play(mode="survival")))


def _share(games, is_so):
    return share(sum(map(is_so, games)), len(games))


PARTS = {part.__name__: part for part in (quest, danger, greed, escape, arenas, teams, hunt, endurance)}


def main(levels="400", *parts):
    played = {}
    with ProcessPoolExecutor() as pool:

        def play(options=Options(), **recipe):  # noqa: B008 - it is a tuple
            key = Recipe(seed="", **recipe), options
            if key not in played:
                played[key] = list(
                    pool.map(partial(one_game, recipe, options), range(int(levels)), chunksize=5)
                )
            return played[key]

        missed = sum(not met for part in parts or PARTS for met in PARTS[part](play))
    print(f"{levels} levels for each figure. Targets missed: {missed}")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
