"""Playing one level many times over, on as many cores as there are."""

import gc
import os
import pickle
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context, parent_process
from multiprocessing.process import BaseProcess
from threading import Thread

from msgspec.structs import replace

from crawl.bots.playing import play_to_the_end
from crawl.bots.tally import Tally, tally_of
from crawl.content.tables import Document, Tables
from crawl.garbage import collect_seldom
from crawl.level.model import Level
from crawl.play.bodies import Bodies
from crawl.play.casting import Options, make_setup
from crawl.play.entries import GM
from crawl.play.game import START, Game

BATCH = 5  # games that a worker is given at once: few, so that Ctrl-C is soon obeyed


class Trials:
    """Games on one level, numbered from 1. Each has dice and made-up Players of its own."""

    def __init__(self, level: Level, own: Document, options: Options) -> None:
        """`own` is the GM's tables. Raises SplinterError at once for a game that cannot be set up."""
        self.level, self.tables, self.options = level, Tables(own), options
        self.seed = options.seed or level.recipe.seed
        self.first = Game.start(level, self.tables, self._options(1))

    @property
    def named(self) -> list[str]:
        """The PCs who have a sheet of their own, and so are the same in every game."""
        return [entrant.name for entrant in self.first.header.setup.entrants[: len(self.options.sheets)]]

    def played(self, run: int) -> Game:
        setup = make_setup(self.level, self.tables, self._options(run))
        game = Game(replace(self.first.header, setup=setup))
        game.bodies = Bodies(self.first.bodies.tables)  # reading the rules again would cost a tenth of a game
        game.attempt(START, GM, (), unattended=True)
        for _ in play_to_the_end(game):
            pass
        return game

    def tallies(self, runs: int, workers: int = 1) -> Iterator[Tally]:
        """In order, and the same whatever the number of workers."""
        numbers = range(1, runs + 1)
        workers = min(workers, runs // BATCH)
        if workers <= 1:
            yield from (tally_of(self.played(run), run) for run in numbers)
            return
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _enlist)  # spawning works on every system
        job = pickle.dumps((self.level, self.tables.own, self.options))
        try:
            yield from pool.map(partial(_tally, job), numbers, chunksize=BATCH)
        finally:
            pool.shutdown(cancel_futures=True)

    def _options(self, run: int) -> Options:
        return self.options._replace(seed=f"{self.seed}/{run}")


def _enlist() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=[parent_process()], daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _tally(job: bytes, run: int) -> Tally:
    return tally_of(_trials_of(job).played(run), run)


@lru_cache(maxsize=1)
def _trials_of(job: bytes) -> Trials:
    trials = Trials(*pickle.loads(job))
    # A game keeps all that it makes until it ends, so looking for garbage in between is a tenth of the work.
    gc.freeze()
    collect_seldom()
    return trials
