"""Play many default levels of every mode, and hold the figures against the targets for a balanced game.

python -m tests.benchmarks.balance [LEVELS] [PART ...]

Each level is played once for each figure. Every game is audited for refused commands and stuck bots,
and each with default options is written as a log and verified.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from crawl.bots.forecast import causes_of_death, survival
from crawl.bots.intervals import mean, share
from crawl.bots.tally import tally_of
from crawl.content.tables import our_tables
from crawl.errors import SplinterError
from crawl.garbage import collect_seldom
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.modes import MODES
from tests.bots.audit import TIMED_MODES, audited, verifies

QUEST = "dungeon-quest"


def one_game(mode, bots, danger, temperament, number):
    """Its tally or, if it fails the audit, what went wrong."""
    level = generate_level(Recipe(seed=f"balance-{number}", mode=mode, danger=danger))
    try:
        game = audited(Game.start(level, our_tables(), Options(bots=bots, temperament=temperament)))
        with TemporaryDirectory() as folder:
            assert danger or temperament or verifies(game, Path(folder) / "game.jsonl"), "it does not verify"
    except (SplinterError, AssertionError) as error:
        return f"{mode}, level {number}, {bots=}, {danger=}, {temperament=}: {error}"
    tally = tally_of(game, number)
    return tally._replace(winning_spawn=tally.winning_spawn and level.spawns.index(tally.winning_spawn) + 1)


class Games:
    """Called for the tallies of one kind of game, which it plays only once."""

    def __init__(self, pool, levels):
        self.pool, self.levels, self.played, self.faults = pool, levels, {}, 0

    def __call__(self, mode=QUEST, *, bots=False, danger=None, temperament="", levels=None):
        key = mode, bots, danger, temperament
        if key not in self.played:
            games = list(self.pool.map(partial(one_game, *key), range(levels or self.levels), chunksize=5))
            for fault in (game for game in games if isinstance(game, str)):
                print(f"FAULT in {fault}", flush=True)
                self.faults += 1
            self.played[key] = [game for game in games if not isinstance(game, str)]
        return self.played[key]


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
        steps.append(of_pcs(play(danger=None if step == 2 else step)))
        yield report(f"Danger {step}: PCs out", steps[-1], all(a.value > b.value for a, b in pairwise(steps)))


def greed(play):
    figures = {}
    for nature in ("careful", "greedy", "bloodthirsty"):
        games = play(temperament=nature)
        hauls = [pc.gp for game in games for pc in game.pcs if not pc.cause]
        figures[nature] = of_pcs(games), mean(hauls)
        report(f"{nature.title()}: PCs out", figures[nature][0])
        report("  GP of each who is out", figures[nature][1], form="{:,.0f}")
    yield figures["greedy"][0].value < figures["careful"][0].value
    yield figures["greedy"][1].value > figures["careful"][1].value


def escape(play):
    for rivals, bots in (("d100", False), ("bot", True)):
        games = play("escape", bots=bots)
        yield within(f"Escape, {rivals} rivals: Players out", survival(games, lambda fate: True), 0.4, 0.8)
        report("  PCs out", of_pcs(games))


def arenas(play):
    for mode, least in (("deathmatch", 0.9), ("deathmatch-timed", 0)):
        games = play(mode, bots=True)
        won = _share(games, lambda game: any(not fate.cause for fate in game.fates))
        yield within(f"{mode}: has a winner", won, least, 1)


def teams(play):
    for mode in ("team-deathmatch", "capture-the-flag"):
        wins = Counter(game.winning_spawn for game in play(mode, bots=True))
        decided = wins.total() - wins[None]
        report(f"{mode}: decided", share(decided, wins.total()))
        yield within("  won from the first spawn", share(wins[1], decided), 0.4, 0.6)


def hunt(play):
    games = play("predator-and-prey", bots=True)
    wins = Counter(game.winning_team for game in games)
    for team in ("Hare", "Hounds"):
        yield within(f"Predator and Prey: won by the {team}", share(wins[team], len(games)), 0.2, 1)


def endurance(play):
    yield report("Survival: PCs out", of_pcs(play("survival")))


def audit(play):
    """Every level with the rivals that the figures above use, and a quarter with the other kind."""
    fewer = play.levels // 4 + 1
    for mode in TIMED_MODES:
        usual = MODES[mode].at_war
        sound = {usual: len(play(mode, bots=usual)), not usual: len(play(mode, bots=not usual, levels=fewer))}
        print(f"{mode:20}sound games: {sound[True]} with bot rivals, {sound[False]} with d100", flush=True)
        yield sound[usual] == play.levels


def _share(games, is_so):
    return share(sum(map(is_so, games)), len(games))


PARTS = {
    part.__name__: part for part in (quest, danger, greed, escape, arenas, teams, hunt, endurance, audit)
}


def main(levels="200", *parts):
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        play = Games(pool, int(levels))
        missed = sum(not met for part in parts or PARTS for met in PARTS[part](play))
    print(f"{levels} levels for each figure. Targets missed: {missed}. Games with a fault: {play.faults}")
    return bool(missed or play.faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
