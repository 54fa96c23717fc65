"""A campaign's games, as `splinter run` and `splinter campaign` prepare, start and count them."""

from pathlib import Path

import click

from crawl.bots.temperaments import checked_temperament
from crawl.cli.options import typed
from crawl.cli.printing import notice_tear, print_lines
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.level.file import LEVEL_FILE, load_level, save_level
from crawl.level.model import Level
from crawl.play.billing import tier_of
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.log import read_log
from crawl.show.booking import Booking, book, recipe_for, start_game, suits
from crawl.show.campaign import add_game
from crawl.show.ledger import Campaign, folder_of, game_folder, game_log, is_campaign, load_campaign
from renderers.league import results_screen


def next_log(folder: Path) -> Path:
    return game_log(folder_of(folder), load_campaign(folder).next_number)


def prepared_level(folder: Path, campaign: Campaign) -> Level | None:
    file = game_folder(folder, campaign.next_number) / LEVEL_FILE
    return load_level(file) if file.is_file() else None


def checked_party(folder: Path, booking: Booking) -> Booking:
    if not booking.party:
        raise SplinterError(
            f"No PC is left to play. Add some with: splinter campaign sign {typed(folder)} NAME ..."
        )
    return booking


def prepare(folder: Path, campaign: Campaign, booking: Booking) -> Level:
    """Make the next game's level, with its maps and packet."""
    from crawl.generate.passes import generate_level  # these are slow to import
    from crawl.generate.recipes import checked_recipe
    from renderers.map.options import MapOptions
    from renderers.prints import PRINTS, named_prints, write_prints

    level = generate_level(checked_recipe(recipe_for(campaign, booking), campaign.tables), campaign.tables)
    home = game_folder(folder, booking.number)
    prints = write_prints(level, home, list(PRINTS), MapOptions())
    save_level(level, home / LEVEL_FILE, force=True)
    click.echo(
        f"Made {level.title}. Wrote {named_prints([home / LEVEL_FILE, *prints])} in {home}\n", err=True
    )
    return level


def start_next(folder: Path, source: Path | None, log: Path, options: Options) -> Game:
    """On the GM's own level, or else the one that is prepared, or else a new one."""
    folder, campaign = folder_of(folder), load_campaign(folder)
    checked_temperament(campaign.tables, options.temperament)
    if options.system:
        raise SplinterError("A league keeps only Splinter's Players. Leave out --system.")
    tier = tier_of(options.billing)
    level = load_level(source) if source else prepared_level(folder, campaign)
    booking = checked_party(
        folder, book(campaign, party=options.party, mode=options.mode, tier=tier, level=level)
    )
    if level and not source and not suits(campaign, booking, level):
        raise SplinterError(
            f"{level.title}, which is prepared, was made for another mode or a lower tier. To replace it: "
            f"splinter campaign next {typed(folder)} --mode {booking.mode} --tier {booking.tier} --force"
        )
    game = start_game(campaign, booking, level or prepare(folder, campaign, booking), options)
    game.save_to(log)
    for advice in booking.advice:
        click.echo(f"Notice: {advice}", err=True)
    return game


def count(folder: Path, log: Path, *, quietly: bool = False) -> None:
    game = notice_tear(read_log(log))
    added = add_game(folder, game)
    if guests := listed(one.name for one in game.header.setup.entrants if one.guest):
        click.echo(f"Notice: guests have no place in a league, so it leaves out {guests}.", err=True)
    if added.change == "already there":
        click.echo(
            f"{log} is already counted, as game {added.game.number}. Nothing has changed.", err=quietly
        )
    elif not quietly:
        click.echo()
        if added.change == "updated":
            click.echo(f"Game {added.game.number} has a new ending, which replaces the old one.")
        print_lines(results_screen(added))


def next_step(game: Game, log: Path, folder: Path | None) -> str:
    """The command that follows a sitting."""
    if folder and game.over:
        return f"campaign show {typed(folder)}"
    if folder:
        return f"run --campaign {typed(folder)}" + f" --log {typed(log)}" * (log != next_log(folder))
    if game.over and game.header.setup.billing and is_campaign(home := log.resolve().parent.parent):
        return f"campaign add {typed(home)} {typed(log)}"
    return f"replay {typed(log)}" if game.over else f"run --log {typed(log)}"
