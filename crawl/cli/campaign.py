"""`splinter campaign`: one folder that keeps a roster and a league from game to game."""

from pathlib import Path
from typing import Literal

import click

from crawl.cli import season
from crawl.cli.options import (
    PATH,
    OwnTables,
    force_option,
    json_option,
    names_in,
    party_option,
    sheet_option,
    tables_option,
    typed,
)
from crawl.cli.printing import print_json, print_lines
from crawl.cli.sources import log_in
from crawl.content.tables import load_tables
from crawl.english import a, capital, slug
from crawl.errors import SplinterError, suggest
from crawl.generate.recipes import speakable_seed
from crawl.play.log import read_log
from crawl.rules.sheet_file import load_legal_sheet, save_sheet, usual_file
from crawl.show import campaign as changes
from crawl.show.booking import book
from crawl.show.league_rules import LeagueRules
from crawl.show.ledger import Campaign, Ruled, Signed, folder_of, game_folder, load_campaign
from crawl.show.roster import active_pcs, find_member, league, summary
from renderers.league import booking_screen, league_screen, member_screen
from renderers.table.lines import GAP

folder_argument = click.argument("folder", type=PATH)
SPARING = "The house rule under which a Player who is killed lives to play again."


@click.group()
def command() -> None:
    """Keep a roster and a league table from game to game.

    \b
      splinter campaign new league --party Ann,Bob,Cy,Dee
      splinter run --campaign league
      splinter campaign show league
    """


@command.command()
@folder_argument
@party_option("The PCs' names. Any with no sheet has a character made up.")
@sheet_option
@click.option("--title", default="", help="[default: the folder's name]")
@click.option("--spare-losers", is_flag=True, help=SPARING)
@click.option("--seed", help="Any text. It decides the levels, the made-up characters and the offers.")
@tables_option
def new(
    folder: Path,
    party: list[str],
    sheet_paths: tuple[Path, ...],
    title: str,
    spare_losers: bool,
    seed: str | None,
    own: OwnTables,
) -> None:
    """Begin a campaign in a FOLDER."""
    tables = load_tables(own)
    campaign = changes.new_campaign(
        folder,
        (seed or "").strip() or speakable_seed(tables),
        title=title,
        party=party,
        sheets=[load_legal_sheet(path, tables) for path in sheet_paths],
        spares_losers=spare_losers,
        tables=tables.own,
    )
    click.echo(f"Began the campaign “{campaign.title}” in {folder}")
    _introduce(campaign, 0)
    _what_next(folder, campaign)


@command.command()
@folder_argument
@click.argument("player", required=False)
@click.option("--all", "everyone", is_flag=True, help="List the dead rivals too.")
@json_option
def show(folder: Path, player: str | None, everyone: bool, as_json: bool) -> None:
    """Print the league table and the next game, or one PLAYER's career."""
    campaign = load_campaign(folder)
    members = league(campaign)
    if as_json:
        data = summary(campaign)
        print_json(data["league"][members.index(find_member(members, player))] if player else data)
    elif player:
        print_lines(member_screen(campaign, find_member(members, player)))
    else:
        print_lines(league_screen(campaign, everyone=everyone))
        _what_next(folder_of(folder), campaign)


@command.command("next")
@folder_argument
@party_option("Who will play.  [default: every living PC]")
@click.option("--mode", help="[default: as the league advises]")
@click.option("--tier", help="local, regional, national or world.  [default: the highest that Fame opens]")
@force_option
def prepare(folder: Path, party: list[str], mode: str | None, tier: str | None, force: bool) -> None:
    """Make the next game's level, maps and packet, ahead of the night."""
    folder, campaign = folder_of(folder), load_campaign(folder)
    run = f"splinter run --campaign {typed(folder)}"
    if season.next_log(folder).is_file():
        raise SplinterError(f"Game {campaign.next_number} has begun. To carry on with it: {run}")
    level = None if force else season.prepared_level(folder, campaign)
    if level and (mode or tier):
        home = game_folder(folder, campaign.next_number)
        raise SplinterError(f"{home} already holds {level.title}. Add --force to replace it.")
    booking = season.checked_party(folder, book(campaign, party=party, mode=mode, tier=tier, level=level))
    if level:
        click.echo(f"{level.title} is ready in {game_folder(folder, booking.number)}\n")
    else:
        season.prepare(folder, campaign, booking)
    print_lines(booking_screen(campaign, booking))
    chosen = f' --party "{",".join(party)}"' * bool(party) + f" --tier {booking.tier}" * bool(tier)
    click.echo(f"\nTo play it: {run}{chosen}")


@command.command()
@folder_argument
@click.argument("logs", type=PATH, nargs=-1, required=True)
def add(folder: Path, logs: tuple[Path, ...]) -> None:
    """Count finished games, from their LOGS. Each counts once, however often it is added."""
    for log in logs:
        season.count(folder, log_in(log))
    click.echo()
    print_lines(league_screen(load_campaign(folder)))


@command.command()
@folder_argument
@click.argument("game")
def remove(folder: Path, game: str) -> None:
    """Take back a GAME, by its number or its log. `add` puts it back."""
    number = game.lower().removeprefix("game").strip(" -#")
    by_number = number.isdecimal() and len(number) < 10 and not Path(game).is_file()
    played = changes.remove_game(folder, int(number) if by_number else read_log(log_in(Path(game))))
    click.echo(f"Took back game {played.number}, {played.title}. Its log is untouched.\n")
    print_lines(league_screen(load_campaign(folder)))


@command.command()
@folder_argument
@click.argument("names", nargs=-1)
@sheet_option
def sign(folder: Path, names: tuple[str, ...], sheet_paths: tuple[Path, ...]) -> None:
    """Add PCs to the roster, or give one a new sheet.

    Each of the NAMES gets a character made up. A living rival's name makes that rival a PC.
    """
    before, party = load_campaign(folder), names_in(names)
    if not party and not sheet_paths:
        raise SplinterError("Say who is to sign, by name or with --sheet FILE.")
    campaign = changes.sign(folder, party, [load_legal_sheet(path, before.tables) for path in sheet_paths])
    _introduce(campaign, len(before.ledger))


@command.command()
@folder_argument
@click.argument("player")
@click.option("-o", "--output", type=PATH, help="The sheet to write. By default it is named for the Player.")
@force_option
def sheet(folder: Path, player: str, output: Path | None, force: bool) -> None:
    """Write a PLAYER's sheet as it now stands, to print or to edit."""
    campaign = load_campaign(folder)
    member = find_member(league(campaign), player)
    path = output or usual_file(member.name)
    save_sheet(member.own_sheet, path, force=force, tables=campaign.tables)
    click.echo(f"Wrote {path}\n\nTo print it: splinter character show {typed(path)} --pdf sheet.pdf")
    click.echo(f"If you edit it: splinter campaign sign {typed(folder)} --sheet {typed(path)}")


@command.command()
@folder_argument
@click.argument("player")
@click.option(
    "--fame", type=click.IntRange(-(10**9), 10**9), default=0, metavar="N", help="Add Fame, or take it: -20."
)
@click.option("--give", multiple=True, metavar="THING", help="A possession.")
@click.option("--take", multiple=True, metavar="THING", help="A possession that they lose.")
@click.option("--studio", default="", help="Move them to another studio.")
@click.option("--alive", "status", flag_value="active", help="Bring them back from death or retirement.")
@click.option("--retire", "status", flag_value="retired", help="Leave them out of games to come.")
def rule(
    folder: Path,
    player: str,
    fame: int,
    give: tuple[str, ...],
    take: tuple[str, ...],
    studio: str,
    status: Literal["active", "retired"] | None,
) -> None:
    """Have the last word on a PLAYER."""
    if not (fame or give or take or studio or status):
        raise SplinterError("Say what is to change: --fame, --give, --take, --studio, --alive or --retire.")
    campaign = load_campaign(folder)
    member, studios = find_member(league(campaign), player), list(campaign.tables.rules(LeagueRules).studio)
    owned = list(member.sheet.player.possessions)
    ruling = Ruled(
        player=member.id,
        fame=fame,
        gives=tuple(" ".join(thing.split()) for thing in give),
        takes=tuple(_one_of(thing, owned, f"{member.name} owns nothing called") for thing in take),
        studio=studio and _one_of(studio, studios, "There is no studio called"),
        status=status or None,
    )
    campaign = changes.rule(folder, ruling)
    print_lines(member_screen(campaign, next(one for one in league(campaign) if one.id == member.id)))


@command.command("set")
@folder_argument
@click.option("--title", default="", help="What the campaign is called.")
@click.option("--spare-losers/--no-spare-losers", default=None, help=SPARING)
@tables_option
def set_rules(folder: Path, title: str, spare_losers: bool | None, own: OwnTables) -> None:
    """Change the title or the house rules, for the games to come."""
    if spare_losers is None and not own and not title.strip():
        raise SplinterError(
            "Say what is to change: --title, --spare-losers, --no-spare-losers or --tables FILE."
        )
    campaign = changes.set_rules(folder, spare_losers, own, title)
    fate = "are spared" if campaign.spares_losers else "die"
    tables = " Your tables are in force." * bool(campaign.own)
    click.echo(f"In {campaign.title} from now on, losers {fate}.{tables}")


def _one_of(text: str, choices: list[str], complaint: str) -> str:
    found = [one for one in choices if slug(text) == slug(one)] or [
        one for one in choices if slug(text) in slug(one)
    ]
    if len(found) != 1:
        raise SplinterError(f"{complaint} {text!r}. {suggest(text, choices)}")
    return found[0]


def _introduce(campaign: Campaign, since: int) -> None:
    signed = [entry.player for entry in campaign.ledger[since:] if isinstance(entry, Signed)]
    for member in (one for player in signed for one in league(campaign) if one.id == player):
        origin, avatar = a(member.sheet.player.origin), member.sheet.avatar
        body = f"the {capital(avatar.bloodline)} {avatar.name}"
        click.echo(f"{member.name}, {origin}, plays {body} for {member.studio}.")


def _what_next(folder: Path, campaign: Campaign) -> None:
    run = f"splinter run --campaign {typed(folder)}"
    if season.next_log(folder).is_file():
        click.echo(f"\nGame {campaign.next_number} has begun. To carry on with it: {run}")
    elif active_pcs(league(campaign)):
        booking = book(campaign, level=season.prepared_level(folder, campaign))
        print_lines([GAP, *booking_screen(campaign, booking)])
        click.echo(
            f"\nTo print its maps beforehand: splinter campaign next {typed(folder)}\nTo play it: {run}"
        )
    else:
        click.echo(f"\nTo add PCs: splinter campaign sign {typed(folder)} NAME ...")
