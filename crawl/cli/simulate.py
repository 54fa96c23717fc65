"""`splinter simulate`: how a level will play, from many games by bots."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from crawl.bots.forecast import Forecast, forecast_of
from crawl.bots.tally import Tally
from crawl.bots.temperaments import checked_temperament
from crawl.bots.trials import Trials
from crawl.cli.game_options import game_options, warn_if_too_late
from crawl.cli.options import (
    PATH,
    OwnTables,
    force_option,
    json_option,
    typed,
)
from crawl.cli.printing import print_json, print_lines
from crawl.content.tables import load_tables
from crawl.errors import SplinterError
from crawl.level.file import load_level
from crawl.play.casting import Options
from crawl.play.log import is_log, locked
from crawl.play.modes import MODES
from crawl.rules.modes import mode_rules
from crawl.rules.sheet_file import load_legal_sheet
from renderers.forecast import forecast_json, forecast_lines
from renderers.map.options import MapOptions
from renderers.prints import write_pages

MOST_RUNS = 100_000
MOST_WORKERS = 61  # all that Windows allows


@click.command("simulate")
@click.argument("source", metavar="LEVEL", type=PATH)
@click.option(
    "--runs", type=click.IntRange(1, MOST_RUNS), default=200, show_default=True, help="How many games."
)
@game_options
@click.option("--temperament", metavar="NAME", help="careful, greedy or bloodthirsty PCs.  [default: a mix]")
@click.option(
    "--workers", type=click.IntRange(1, MOST_WORKERS), help="How many cores to use.  [default: all]"
)
@click.option("--heatmap", type=PATH, metavar="FILE.png", help="Draw the forecast over the map.")
@click.option(
    "--game", type=click.IntRange(1, MOST_RUNS), metavar="N", help="Play only this game, for --log."
)
@click.option("--log", type=PATH, metavar="FILE", help="Where to write that game.")
@force_option
@json_option
def command(
    source: Path,
    runs: int,
    seed: str | None,
    mode: str | None,
    party: list[str],
    teams: int | None,
    hare: str | None,
    sheet_paths: tuple[Path, ...],
    temperament: str | None,
    rivals: str | None,
    players: int | None,
    limit: int | None,
    own: OwnTables,
    workers: int | None,
    heatmap: Path | None,
    game: int | None,
    log: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Forecast how a LEVEL will play, by having bots play it many times.

    It says who gets out, what kills the rest, what a seat costs, and which rooms matter.
    """
    _check(source, heatmap, game, log)
    level = load_level(source)
    if level.storeys:
        raise SplinterError(
            f"{source} is endless, so there is no ending to forecast. To watch bots play it for a while: "
            "splinter run LEVEL --log trial.jsonl --auto --for 24h"
        )
    warn_if_too_late(own, level)
    tables = load_tables(own, level.tables)
    options = Options(
        party=party,
        mode=mode,
        teams=teams,
        hare=hare,
        sheets=[load_legal_sheet(path, tables) for path in sheet_paths],
        players=players,
        limit=limit,
        seed=seed,
        bots=rivals == "bots",
        temperament=checked_temperament(tables, temperament),
    )
    trials = Trials(level, tables.own, options)
    if game and log:
        _write_game(trials, game, log, force=force, as_json=as_json)
        return
    setup = trials.first.header.setup
    games = _with_progress(trials.tallies(runs, workers or min(MOST_WORKERS, os.cpu_count() or 1)), runs)
    forecast = forecast_of(level, setup, games, trials.named)
    if as_json:
        print_json(forecast_json(forecast))
    else:
        print_lines(forecast_lines(forecast, mode_rules(tables, setup.mode).title))
        _say_what_next(forecast, source)
    if heatmap:
        _write_heat(forecast, heatmap)


def _check(source: Path, heatmap: Path | None, game: int | None, log: Path | None) -> None:
    if is_log(source):
        raise SplinterError(f"{source} is a game's log. A forecast needs a level, or its folder.")
    if heatmap and heatmap.suffix.lower() != ".png":
        raise SplinterError(f"A heat map is a PNG picture, so {heatmap} should end in .png.")
    if (game is None) != (log is None):
        raise SplinterError("--game and --log go together, like: --game 17 --log game.jsonl")
    if game and heatmap:
        raise SplinterError("--game plays one game, and a heat map needs many. Ask for one at a time.")


def _say_what_next(forecast: Forecast, source: Path) -> None:
    click.echo(
        "\nGame {typical} is typical, {worst} the worst and {best} the best. "
        "To keep one for `splinter replay`, add: --game {typical} --log game.jsonl".format(
            **forecast.examples
        ),
        err=True,
    )
    for worst in forecast.deadliest[:1]:
        part = "trap" if worst.killer.startswith("a trap") else "creature" * bool(worst.room.creatures)
        if part and not MODES[forecast.setup.mode].at_war:
            click.echo(
                f"To soften the worst room: splinter edit {typed(source)} clear {worst.room.id} {part}",
                err=True,
            )


def _with_progress(tallies: Iterable[Tally], runs: int) -> list[Tally]:
    from rich.console import Console  # slow to import
    from rich.progress import track

    console = Console(stderr=True)
    return list(
        track(tallies, "Playing", runs, console=console, transient=True, disable=not console.is_terminal)
    )


def _write_game(trials: Trials, number: int, log: Path, *, force: bool, as_json: bool) -> None:
    with locked(log):
        if log.exists() and not force:
            raise SplinterError(f"{log} already exists. Choose another name, or add --force.")
        game = trials.played(number)
        game.save_to(log)
    if as_json:
        print_json(game.summary())
    click.echo(f"Wrote game {number}. Next: splinter replay {typed(log)}", err=True)


def _write_heat(forecast: Forecast, path: Path) -> None:
    from renderers.map.heat import heat_pages  # Pillow is slow to import

    for written in write_pages(heat_pages(forecast), MapOptions(), path, forecast.level.title):
        click.echo(f"Wrote {written}", err=True)
