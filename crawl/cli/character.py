"""`splinter character`: make, check and print sheets."""

import json
from pathlib import Path
from typing import Any

import click

from crawl.cli.options import PATH, OwnTables, force_option, json_option, tables_option, typed
from crawl.cli.sides import warned_sheet
from crawl.cli.systems import system_option
from crawl.content.tables import Tables, load_tables
from crawl.english import a, counted
from crawl.errors import SplinterError
from crawl.files import replace_file
from crawl.generate.recipes import speakable_seed
from crawl.rules.bloodlines import bloodline_rules
from crawl.rules.building import make_sheet
from crawl.rules.guests import guest_system, system_id
from crawl.rules.guests.sheets import load_character, make_character, save_character, system_of
from crawl.rules.guests.system import System
from crawl.rules.legality import broken_rules, loose_ends
from crawl.rules.sheet import Sheet
from crawl.rules.sheet_file import load_sheet, save_sheet, usual_file

_sheets_system = system_option("The game that it must be for, though a sheet says so itself")


@click.group()
def command() -> None:
    """Make, check and print character sheets.

    \b
      splinter character new --bloodline vryx --name Ada
      splinter character new --ask
      splinter character check ada.toml
      splinter character show ada.toml --pdf ada.pdf
    """


@command.command()
@click.option("--seed", help="Any text. The same seed makes the same character.")
@click.option("--name", help="The Player's name.")
@click.option("--bloodline", help="Aventine, Asilos, Mnemonic, Needlekin, Tzaetzi, Wyndlass or Vryx.")
@click.option("--origin", help="Professional or amateur.")
@system_option("Make a character for another game")
@click.option("--ask", is_flag=True, help="Make each choice yourself, with a suggestion for each.")
@click.option("-o", "--output", type=PATH, help="The sheet to write. By default it is named for the Player.")
@force_option
@tables_option
def new(
    seed: str | None,
    system: str | None,
    ask: bool,
    output: Path | None,
    force: bool,
    own: OwnTables,
    **chosen: str | None,
) -> None:
    """Make a Player and an Avatar, as a TOML sheet that you can edit."""
    tables = load_tables(own)
    seed = speakable_seed(tables) if seed is None else seed
    if chosen["name"] is not None and not chosen["name"].strip():
        raise SplinterError("The name is empty. Give one, or leave out --name to have one chosen.")
    if system and (key := system_id(system)):
        if ask or chosen["bloodline"] or chosen["origin"]:
            raise SplinterError(
                "--ask, --bloodline and --origin are for Splinter. Make the sheet, then edit it."
            )
        _new_guest(guest_system(tables, key), seed, chosen["name"], output, force=force)
        return
    if ask:
        from crawl.cli.interview import Interview

        sheet = Interview(tables, seed).run(**chosen)
    else:
        sheet = make_sheet(tables, seed, **chosen)
    path = output or usual_file(sheet.player.name)
    while True:
        try:
            save_sheet(sheet, path, force=force, tables=tables)
            break
        except SplinterError as error:
            if not ask:
                raise
            path = click.prompt(f"{error}\nSave it as", type=PATH)  # the answers are not to be lost
    click.echo(f"{_who(tables, sheet)}{'' if ask else f', from the seed {seed!r}'}.")
    click.echo(f"Wrote {path}. To see it all: splinter character show {typed(path)}")


@command.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@_sheets_system
@json_option
@tables_option
def check(files: tuple[Path, ...], system: str | None, as_json: bool, own: OwnTables) -> None:
    """List every rule that the sheets break. With --json, each sheet gets a line."""
    tables, legal = load_tables(own), True
    for path in files:
        try:
            broken, notes, who = _judged(tables, path, system)
        except SplinterError as error:
            broken, notes, verdict = [str(error)], [], "cannot be read as a sheet"
        else:
            verdict = f"breaks {counted(len(broken), 'rule')}" if broken else f"is legal. {who}"
        legal = legal and not broken
        if as_json:
            click.echo(json.dumps({"file": str(path), "legal": not broken, "broken": broken, "notes": notes}))
            continue
        click.echo(f"{path} {verdict}{':' if broken else '.'}")
        for line in [*(f"- {rule}" for rule in broken), *(f"Note: {note}" for note in notes)]:
            click.echo(f"  {line}")
    if not legal:
        raise SystemExit(1)


@command.command()
@click.argument("file", type=PATH)
@click.option("--pdf", type=PATH, metavar="FILE", help="Write a one-page sheet to print, instead.")
@click.option(
    "--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter", help="Of the PDF."
)
@_sheets_system
@json_option
@tables_option
def show(file: Path, pdf: Path | None, paper: str, system: str | None, as_json: bool, own: OwnTables) -> None:
    """Give everything that follows from a sheet, with the three shapes side by side."""
    from renderers.sheet_facts import SheetFacts

    if pdf and pdf.suffix.lower() != ".pdf":
        raise SplinterError(f"{pdf} does not end in .pdf. Try --pdf {file.stem}.pdf")
    tables = load_tables(own)
    if guest := system_of(file, tables, system):
        _show_guest(guest, file, pdf, paper, as_json=as_json)
        return
    facts = SheetFacts(tables, warned_sheet(tables, file))
    if pdf:
        from renderers.sheet_pdf import sheet_pdf

        _print(pdf, sheet_pdf(facts, paper), facts.as_json(), quietly=as_json)
    if as_json:
        click.echo(json.dumps(facts.as_json(), indent=2))
    elif not pdf:
        from rich.console import Console

        from renderers.sheet_text import sheet_text

        Console().print(sheet_text(facts))


def _new_guest(
    system: System[Any, Any], seed: str, name: str | None, output: Path | None, *, force: bool
) -> None:
    sheet = make_character(system, seed, name)
    path = output or usual_file(sheet.name)
    save_character(sheet, system, path, force=force)
    click.echo(f"{sheet.name}, a {system.title} character, from the seed {seed!r}.")
    click.echo(f"Wrote {path}. To see it all: splinter character show {typed(path)}")


def _judged(tables: Tables, path: Path, wanted: str | None) -> tuple[list[str], list[str], str]:
    """The rules that a sheet breaks, what it leaves undone, and who it is."""
    if system := system_of(path, tables, wanted):
        guest = load_character(path, system)
        return list(system.broken(guest)), [], f"{guest.name}, a {system.title} character"
    broken: list[str] = []
    sheet = load_sheet(path, tables, broken)
    broken += broken_rules(tables, sheet)
    return broken, loose_ends(tables, sheet), "" if broken else _who(tables, sheet)


def _show_guest(system: System[Any, Any], file: Path, pdf: Path | None, paper: str, *, as_json: bool) -> None:
    from crawl.cli.guest_rolls import warned_character
    from renderers.guest_sheet import sheet_json, sheet_pdf, sheet_text

    sheet = warned_character(file, system)
    if pdf:
        _print(pdf, sheet_pdf(system, sheet, paper), sheet_json(system, sheet), quietly=as_json)
    if as_json or not pdf:
        click.echo(json.dumps(sheet_json(system, sheet), indent=2) if as_json else sheet_text(system, sheet))


def _print(pdf: Path, page: bytes, words: dict[str, Any], *, quietly: bool) -> None:
    from renderers.pen import missing_letters

    replace_file(pdf, page)
    if missing := missing_letters(json.dumps(words, ensure_ascii=False)):
        click.echo(f"Warning: the sheet's font cannot print {' '.join(missing[:12])}", err=True)
    click.echo(f"Wrote {pdf}.", err=quietly)


def _who(tables: Tables, sheet: Sheet) -> str:
    line = bloodline_rules(tables, sheet.avatar.bloodline)
    return f"{sheet.player.name}, {a(sheet.player.origin)}, ports into {sheet.avatar.name} the {line.name}"
