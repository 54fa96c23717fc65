"""`splinter run`: start a game or resume one."""

import sys
from itertools import chain
from pathlib import Path

import click

from crawl.bots.temperaments import checked_temperament
from crawl.cli import season
from crawl.cli.game_options import game_options, warn_if_too_late
from crawl.cli.options import PATH, TIME, OwnTables, json_option, typed
from crawl.cli.printing import notice_tear
from crawl.cli.sources import log_in
from crawl.cli.systems import system_option
from crawl.cli.table import JsonTable, TextTable
from crawl.content.tables import load_tables
from crawl.english import a, listed, slug
from crawl.errors import SplinterError
from crawl.gametime import span
from crawl.level.file import load_level
from crawl.play.billing import Billing, tier_of
from crawl.play.casting import Options
from crawl.play.game import ROLLED_IN_PLAY, Game
from crawl.play.hosting import load_party
from crawl.play.log import is_log, locked, read_log
from crawl.rules.guests import HOST, system_id
from crawl.show.rules import RatingRules, tables_for_tier


@click.command("run")
@click.argument("level", type=PATH, required=False)
@click.option(
    "--log",
    type=PATH,
    metavar="FILE",
    help="Where the game is kept. If it exists, it is resumed.",
)
@click.option(
    "--campaign",
    type=PATH,
    metavar="FOLDER",
    help="Play or resume a campaign's next game, and count it when it ends. It needs no LEVEL or --log.",
)
@click.option("--tier", help="How big the event is: local, regional, national or world.  [default: local]")
@game_options
@system_option("The game of any PCs who are made up", "--rules")
@click.option("--compete", is_flag=True, help="Each PC takes a turn and keeps a map of their own.")
@click.option(
    "--dice",
    type=click.Choice(["engine", "table", "all"], case_sensitive=False),
    help="With `table`, you are asked for each PC's roll; with `all`, for every roll.  [default: engine]",
)
@click.option("--auto", is_flag=True, help="Let bots play the PCs to the end.")
@click.option("--for", "length", type=TIME, help="With --auto, stop after this much game time.")
@click.option("--temperament", metavar="NAME", help="Of those bots: careful, greedy or bloodthirsty.")
@json_option
def command(
    level: Path | None,
    log: Path | None,
    campaign: Path | None,
    tier: str | None,
    party: list[str],
    sheet_paths: tuple[Path, ...],
    system: str | None,
    own: OwnTables,
    rivals: str | None,
    hare: str | None,
    dice: str | None,
    auto: bool,
    length: int | None,
    temperament: str | None,
    as_json: bool,
    mode: str | None,
    players: int | None,
    teams: int | None,
    compete: bool,
    limit: int | None,
    seed: str | None,
) -> None:
    """Play a game on a LEVEL, or resume the one in the log.

    Table commands come from the prompt or from standard input. `help` lists them.
    """
    if length is not None and not auto:
        raise SplinterError("--for says how long bots play, so it goes with --auto.")
    options = Options(party, (), mode, players, limit, teams, compete, seed, rivals == "bots", hare)
    options = options._replace(temperament=(temperament or "").lower(), system=system_id(system or HOST))
    options = options._replace(billing=Billing(tier=tier) if tier else None)
    if level and not (log or campaign) and (is_log(level) or any(level.glob("*.jsonl"))):
        log, level = log_in(level), None
    log = _log(log, campaign, has_own=bool(sheet_paths or own))
    with locked(log):
        resumed = log.is_dir() or (log.exists() and log.stat().st_size > 0)
        if campaign and not resumed:
            game = season.start_next(campaign, level, log, options)
        else:
            game = (_resume if resumed else _start)(level, log, options, sheet_paths, own)
        if rivals == "table" and game.state.setup.bots:
            raise SplinterError(f"{log} already holds a game, and its rivals are bots. Leave out --rivals.")
        if dice and dice != game.state.progress.dice and not game.state.progress.over:
            if game.history.paused:
                raise SplinterError(
                    f"{log} is waiting for an answer. Resume it without --dice, then type: dice {dice}"
                )
            game.play(f"dice {dice}")
        table = JsonTable(game) if as_json else TextTable(game)
        table.open(resumed=resumed)
        if auto:
            table.watch(None if length is None else game.state.time + length)
        elif sys.stdin.isatty():
            from crawl.cli.prompt import typed_lines  # slow to import, and a script has no use for it

            table.sit(typed_lines(game))
        else:
            table.sit(sys.stdin)
    if campaign and game.over:
        season.count(campaign, log, quietly=as_json)
    if not as_json:
        click.echo(f"\nThe game is saved. Next: splinter {season.next_step(game, log, campaign)}", err=True)


def _log(log: Path | None, campaign: Path | None, *, has_own: bool) -> Path:
    if campaign and has_own:
        raise SplinterError(
            "A campaign keeps its own sheets and tables. "
            "Change them with `splinter campaign sign --sheet` and `splinter campaign set --tables`."
        )
    usual = campaign and season.next_log(campaign)
    if not (log := log or usual):
        raise click.UsageError("Say where the game is kept, with --log FILE or --campaign FOLDER.")
    return log


def _start(
    source: Path | None, log: Path, options: Options, sheets: tuple[Path, ...], own: OwnTables
) -> Game:
    if source is None:
        raise SplinterError(
            f"There is no game in {log} to resume. To start one: splinter run LEVEL --log {typed(log)}"
        )
    if is_log(source):
        raise SplinterError(
            f"{source} is a game's log, not a level. To resume it: splinter run --log {typed(source)}"
        )
    level = load_level(source)
    warn_if_too_late(own, level)
    tables = tables_for_tier(load_tables(own, level.tables), tier_of(options.billing), level)
    checked_temperament(tables, options.temperament)
    natives, guests = load_party(sheets, tables)
    game = Game.start(level, tables, options._replace(sheets=natives, guests=guests))
    game.save_to(log)
    return game


def _resume(
    source: Path | None, log: Path, options: Options, sheets: tuple[Path, ...], own: OwnTables
) -> Game:
    """The same command line that started a game resumes it, but one that says otherwise is refused."""
    game = Game.resume(notice_tear(read_log(log)))
    level, setup, tables = game.header.level, game.header.setup, game.bodies.tables
    pcs = [entrant for entrant in setup.entrants if not entrant.rival]
    teams = len({entrant.team for entrant in setup.entrants} - {None})
    called = {word.casefold() for pc in pcs for word in (pc.name, pc.name.split()[0])}
    rating = tables.rules(RatingRules)
    tier = rating.tier_called(tier_of(setup.billing))
    clashes = {
        f"it is on another level, {level.title}": source is not None and load_level(source) != level,
        f"its mode is {setup.mode}": options.mode is not None and slug(options.mode) != setup.mode,
        f"its PCs are {listed(pc.name for pc in pcs)}": (
            any(name.casefold() not in called for name in options.party)
            or 0 < len(options.party) + len(sheets) < len(pcs)
            or any(
                one not in [pc.sheet or pc.guest for pc in pcs] for one in chain(*load_party(sheets, tables))
            )
        ),
        f"no PC in it is of {options.system}": options.system
        not in (None, *(pc.guest and pc.guest.system for pc in pcs)),
        f"it has {len(setup.entrants)} Players": options.players not in (None, len(setup.entrants)),
        f"it has {teams or 'no'} teams": options.teams not in (None, teams),
        "its rivals go by d100": options.bots and not setup.bots,
        "its PCs do not compete": options.compete and not setup.compete,
        f"its limit is {span(setup.limit)}": options.limit not in (None, setup.limit),
        f"its seed is {setup.seed!r}": options.seed not in (None, setup.seed),
        "its PCs were given another temperament": options.temperament not in ("", pcs[0].temperament),
        f"it is {a(rating.tier[tier].title)}": bool(options.billing)
        and rating.tier_called(tier_of(options.billing)) != tier,
        "it has other tables": bool(own) and not _same_tables(game, own),
    }
    if found := [clash for clash, is_so in clashes.items() if is_so]:
        raise SplinterError(
            f"{log} already holds a game, and {listed(found)}. "
            "Resume it with --log alone, or give a new game a new log."
        )
    return game


def _same_tables(game: Game, own: OwnTables) -> bool:
    level, tier = game.header.level, tier_of(game.header.setup.billing)
    tables = tables_for_tier(load_tables(own, level.tables), tier, level)
    return tables.snapshot(ROLLED_IN_PLAY) == game.header.tables
