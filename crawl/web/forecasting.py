"""A forecast that runs while the GM does something else. There is one at a time, as it takes every core."""

import os
from threading import Event, Thread
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.responses import Response
from starlette.routing import Route

from crawl.bots.forecast import Forecast, forecast_of
from crawl.bots.tally import Tally
from crawl.bots.trials import Trials
from crawl.content.tables import load_tables
from crawl.errors import SplinterError
from crawl.play.casting import Options
from crawl.rules.modes import mode_rules
from crawl.rules.sheet_file import load_legal_sheet
from crawl.web.cards import Json
from crawl.web.downloads import bundle, paged
from crawl.web.studio import Studio, endpoint
from crawl.web.surveying import Asked, opened
from renderers.forecast import CAUSES, forecast_json, forecast_lines
from renderers.map.heat import heat_pages

_MOST_WORKERS = 8


class Commissioned(Struct):
    level: str
    runs: Annotated[int, Meta(ge=1, le=10_000)]
    sheets: list[str] = []
    rivals: Literal["table", "bots"] = "table"


class Job(Thread):
    def __init__(self, trials: Trials, runs: int, revision: str, closed: Event) -> None:
        super().__init__(daemon=True)
        self.trials, self.runs, self.revision = trials, runs, revision
        self.enough, self._closed = Event(), closed
        self.games: list[Tally] = []
        self.forecast: Forecast | None = None
        self.error = "The forecast failed. The server's window says why."

    def run(self) -> None:
        """One that is stopped early tells of the games that it has played."""
        trials, setup = self.trials, self.trials.first.header.setup
        try:
            for game in trials.tallies(self.runs, min(_MOST_WORKERS, os.cpu_count() or 1)):
                self.games.append(game)
                if self.enough.is_set() or self._closed.is_set():
                    break
        except SplinterError as error:
            self.error = str(error)
            return
        self.forecast = forecast_of(trials.level, setup, self.games, trials.named)

    def report(self) -> Json:
        if self.is_alive():
            return {"running": True, "done": len(self.games), "runs": self.runs}
        if not self.forecast:
            return {"failure": self.error}
        mode = mode_rules(self.trials.tables, self.forecast.setup.mode).title
        return {
            "figures": forecast_json(self.forecast),
            "causes": CAUSES,
            "lines": [line._asdict() for line in forecast_lines(self.forecast, mode)],
        }


class Forecaster:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}  # the latest for each level
        self.routes = [
            Route("/forecast", endpoint(self._report, Asked)),
            Route("/forecast/start", endpoint(self._start, Commissioned), methods=["POST"]),
            Route("/forecast/stop", endpoint(self._stop, Asked), methods=["POST"]),
            Route("/forecast/heat", endpoint(self._heat, Asked)),
        ]

    def _job(self, studio: Studio, name: str) -> Job | None:
        """An edit outdates a forecast, and undoing the edit brings it back."""
        job = self._jobs.get(name)
        return job if job and (job.is_alive() or job.revision == opened(studio, name)[1]) else None

    def _report(self, studio: Studio, asked: Asked) -> Json:
        return job.report() if (job := self._job(studio, asked.level)) else {}

    def _start(self, studio: Studio, asked: Commissioned) -> Json:
        level, revision = opened(studio, asked.level)
        tables = load_tables(own=level.tables)
        sheets = [load_legal_sheet(studio.folder.path(name), tables) for name in asked.sheets]
        trials = Trials(level, tables.own, Options(sheets=sheets, bots=asked.rivals == "bots"))
        with studio.saving:
            if busy := [job.trials.level.title for job in self._jobs.values() if job.is_alive()]:
                raise SplinterError(f"A forecast of {busy[0]} is running. Stop it, or wait for it.")
            job = self._jobs[asked.level] = Job(trials, asked.runs, revision, studio.closed)
            job.start()
        return job.report()

    def _stop(self, studio: Studio, asked: Asked) -> Json:
        if job := self._jobs.get(asked.level):
            job.enough.set()
        return {}

    def _heat(self, studio: Studio, asked: Asked) -> Response:
        job = self._job(studio, asked.level)
        if not job or not job.forecast:
            raise SplinterError("Run the forecast first.")
        return bundle(job.forecast.level.title, "heat", paged("heat.png", heat_pages(job.forecast)))
