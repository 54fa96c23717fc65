"""`splinter character`: make, check and print sheets."""

import json
from pathlib import Path

import click

from crawl.cli.options import PATH, force_option, json_option, tables_option
from crawl.cli.sides import warned_sheet
from crawl.content.tables import Tables, load_tables
from crawl.english import a, counted, slug
from crawl.errors import SplinterError
from crawl.files import replace_file
from crawl.generate.recipes import speakable_seed
from crawl.rules.bloodlines import bloodline_rules
from crawl.rules.building import make_sheet
from crawl.rules.legality import broken_rules, loose_ends
from crawl.rules.sheet import Sheet
from crawl.rules.sheet_file import load_sheet, save_sheet

LONGEST_FILE_STEM = 40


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
@click.option("--ask", is_flag=True, help="Make each choice yourself, with a suggestion for each.")
@click.option("-o", "--output", type=PATH, help="The sheet to write. By default it is named for the Player.")
@force_option
@tables_option
def new(
    seed: str | None,
    ask: bool,
    output: Path | None,
    force: bool,
    table_paths: tuple[Path, ...],
    **chosen: str | None,
) -> None:
    """Make a Player and an Avatar, as a TOML sheet that you can edit."""
    tables = load_tables(table_paths)
    seed = speakable_seed(tables) if seed is None else seed
    if chosen["name"] is not None and not chosen["name"].strip():
        raise SplinterError("The name is empty. Give one, or leave out --name to have one chosen.")
    if ask:
        from crawl.cli.interview import Interview

        sheet = Interview(tables, seed).run(**chosen)
    else:
        sheet = make_sheet(tables, seed, **chosen)
    path = output or Path(f"{slug(sheet.player.name)[:LONGEST_FILE_STEM] or 'character'}.toml")
    while True:
        try:
            save_sheet(sheet, path, force=force, tables=tables)
            break
        except SplinterError as error:
            if not ask:
                raise
            path = click.prompt(f"{error}\nSave it as", type=PATH)  # the answers are not to be lost
    click.echo(f"{_who(tables, sheet)}{'' if ask else f', from the seed {seed!r}'}.")
    click.echo(f"Wrote {path}. To see it all: splinter character show {path}")


@command.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@json_option
@tables_option
def check(files: tuple[Path, ...], as_json: bool, table_paths: tuple[Path, ...]) -> None:
    """List every rule that the sheets break. With --json, each sheet gets a line."""
    tables, legal = load_tables(table_paths), True
    for path in files:
        try:
            sheet = load_sheet(path, tables)
        except SplinterError as error:
            broken, notes, verdict = [str(error)], [], "cannot be read as a sheet"
        else:
            broken, notes = broken_rules(tables, sheet), loose_ends(tables, sheet)
            verdict = (
                f"breaks {counted(len(broken), 'rule')}" if broken else f"is legal. {_who(tables, sheet)}"
            )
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
@click.option("--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), default="letter")
@json_option
@tables_option
def show(file: Path, pdf: Path | None, paper: str, as_json: bool, table_paths: tuple[Path, ...]) -> None:
    """Give everything that follows from a sheet, with the three shapes side by side."""
    from renderers.sheet_facts import SheetFacts

    if pdf and pdf.suffix.lower() != ".pdf":
        raise SplinterError(f"{pdf} does not end in .pdf. Try --pdf {file.stem}.pdf")
    tables = load_tables(table_paths)
    facts = SheetFacts(tables, warned_sheet(tables, file))
    if pdf:
        from renderers.pen import missing_letters
        from renderers.sheet_pdf import sheet_pdf

        replace_file(pdf, sheet_pdf(facts, paper))
        if missing := missing_letters(json.dumps(facts.as_json(), ensure_ascii=False)):
            click.echo(f"Warning: the sheet's font cannot print {' '.join(missing[:12])}", err=True)
        click.echo(f"Wrote {pdf}.", err=as_json)
    if as_json:
        click.echo(json.dumps(facts.as_json(), indent=2))
    elif not pdf:
        from rich.console import Console

        from renderers.sheet_text import sheet_text

        Console().print(sheet_text(facts))


def _who(tables: Tables, sheet: Sheet) -> str:
    line = bloodline_rules(tables, sheet.avatar.bloodline)
    return f"{sheet.player.name}, {a(sheet.player.origin)}, ports into {sheet.avatar.name} the {line.name}"
