"""`splinter tables`: list, show, check, import and roll on tables, ours or the GM's."""

import json
import secrets
from pathlib import Path

import click

from crawl.cli.options import PATH, OwnTables, force_option, json_option, tables_option
from crawl.cli.own_tables import check_house_rules, problems_in, read_options, schemas_of, warn
from crawl.content import browsing
from crawl.content.checking import Problem, problems
from crawl.content.entries import TextTable
from crawl.content.importing.options import chief_tables, pass_on_warnings, read_option
from crawl.content.importing.places import Destination, read_request
from crawl.content.importing.shelf import Shelf, to_roll
from crawl.content.importing.wording import Wording
from crawl.content.importing.writing import as_toml, rules_text
from crawl.content.rolling import Roller
from crawl.content.tables import Tables, joined, load_tables, our_tables, section_names
from crawl.dice.streams import Dice
from crawl.english import counted, listed, one_line, slug
from crawl.errors import SplinterError, suggest
from crawl.files import save_file
from crawl.limits import MAX_EXPANSIONS

title_option = click.option("--table", "title", metavar="TITLE", help="One table of a file that has several.")


@click.group("tables")
def command() -> None:
    """List, show, check, import and roll on tables: ours, or your own files as they are."""


@command.command("list")
@click.argument("file", type=PATH, required=False)
@tables_option
@json_option
def list_tables(file: Path | None, own: OwnTables, as_json: bool) -> None:
    """List our tables and house rules, or the tables in a FILE."""
    rules: list[str] = []
    if file and file.suffix.lower() != ".toml" and not file.is_dir():
        rows = [(each.title, each.die, len(each.lines)) for each in to_roll(Shelf().tables(file))]
    else:
        tables = load_tables([*own, *read_options([str(file)] if file else [])])
        rows = [
            (name, table.die or "", len(table.rows))
            for name, table in _named(tables, theirs=bool(file)).items()
        ]
        rules = [f"rules.{name}" for name in (tables.own.get("rules", ()) if file else section_names())]
    if as_json:
        found = [{"name": name, "die": die or None, "rows": count} for name, die, count in rows]
        click.echo(json.dumps({"tables": found, "rules": rules}))
        return
    width = max((len(name) for name, _, _ in rows), default=0)
    for name, die, count in rows:
        click.echo(f"{one_line(name):{width}}  {counted(count, 'row'):>9}  {die}".rstrip())
    if rules:
        click.echo(click.wrap_text(f"House rules: {', '.join(rules)}", width=100))


@command.command()
@click.argument("name", metavar="NAME_OR_FILE")
@title_option
@tables_option
@json_option
def show(name: str, title: str | None, own: OwnTables, as_json: bool) -> None:
    """Print a table's rows, or a section of house rules (such as rules.clock) ready to copy."""
    section = name.removeprefix("rules.")
    if section in section_names() and not Path(name).is_file():
        tables = load_tables(own)
        click.echo(json.dumps(tables.section(section)) if as_json else rules_text(section, tables).rstrip())
        return
    label, table, _ = _find(name, title, own)
    rows = browsing.numbered(table)
    if as_json:
        found = [{"roll": roll, "text": text} for roll, text in rows]
        click.echo(json.dumps({"table": label, "die": table.die, "rows": found}))
        return
    click.echo(one_line(f"{label} ({table.die or counted(len(rows), 'row')})"))
    width = max(len(roll) for roll, _ in rows)
    click.echo("\n".join(f"{roll:>{width}}  {one_line(text)}" for roll, text in rows))


@command.command()
@click.argument("name", metavar="NAME_OR_FILE")
@title_option
@click.option("--roll", "number", type=int, help="Look up a roll that you made yourself.")
@click.option("-n", "--count", type=click.IntRange(1, MAX_EXPANSIONS), default=1, help="How many rolls.")
@click.option("--no-repeats", is_flag=True, help="Give no row twice.")
@click.option("--seed", help="The same seed gives the same rolls.")
@tables_option
@json_option
def roll(
    name: str,
    title: str | None,
    number: int | None,
    count: int,
    no_repeats: bool,
    seed: str | None,
    own: OwnTables,
    as_json: bool,
) -> None:
    """Roll on one of our tables, or on a file of your own."""
    if number is not None and count > 1:
        raise SplinterError("--roll looks up one row. Leave out either it or --count.")
    label, table, tables = _find(name, title, own)
    roller = Roller(tables, Dice(secrets.token_hex() if seed is None else seed, "tables"))
    if number is None:
        results = browsing.roll_on(table, count, roller, warn, repeats=not no_repeats)
    else:
        results = [browsing.look_up(table, number, roller, warn)]
    if as_json:
        click.echo(
            json.dumps({"table": label, "die": table.die, "results": [each._asdict() for each in results]})
        )
        return
    for result in results:
        click.echo(f"{result.roll}: {one_line(result.text)}")
        if result.written != result.text and "{" not in result.written:
            click.echo(f"   from: {one_line(result.written)}")


@command.command()
@click.argument("files", nargs=-1)
@click.option("--tables", "more", multiple=True, hidden=True)
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@json_option
def check(files: tuple[str, ...], more: tuple[str, ...], strict: bool, as_json: bool) -> None:
    """Find broken references, cycles and entries that can never come up, in ours and in your FILES."""
    found: list[Problem] = []
    documents = {}
    for option in (*files, *more):
        documents[option] = read_option(
            option, lambda words: found.append(Problem("import", "", words)), otherwise=Destination("words")
        )
        check_house_rules(documents[option], option)
    for schema in schemas_of(() if documents else section_names()):
        our_tables().rules(schema)
    found += problems_in(documents, ours=True)
    errors = sum(problem.fatal for problem in found)
    if as_json:
        click.echo(json.dumps({"problems": [problem._asdict() for problem in found]}))
    else:
        for problem in found:
            words = str(problem) if problem.place else problem.text
            click.echo(f"{'Error' if problem.fatal else 'Warning'}: {words}", err=True)
        counts = f"{counted(errors, 'error')} and {counted(len(found) - errors, 'warning')}."
        click.echo(counts if found else "No problems found.")
    if errors or (strict and found):
        raise SystemExit(1)


@command.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="The TOML file to write.  [default: print it]"
)
@force_option
def import_tables(files: tuple[str, ...], output: Path | None, force: bool) -> None:
    """Write your FILES as one TOML file, to edit or to keep.

    Each is written as for --tables, such as "treasure=loot.txt" or "only creatures tech 1,2=beasts.csv".
    """
    if output and output.suffix.lower() != ".toml":
        raise SplinterError(f"{output} must end in .toml.")
    documents = [read_option(option, warn, otherwise=Destination("words")) for option in files]
    for option, each in zip(files, documents, strict=True):
        check_house_rules(each, option)
    document = joined(documents)
    if output is None:
        click.echo(as_toml(document), nl=False)
        return
    save_file(output, as_toml(document).encode(), force=force)
    click.echo(f'Wrote {output}. To use it: splinter generate --tables "{output}"')
    if document.keys() == {"table"} and all(name.startswith("your-") for name in document["table"]):
        warn(f'It holds only text tables. To stock levels, say where they go, as in "treasure={files[0]}".')


def _named(tables: Tables, *, theirs: bool) -> dict[str, TextTable]:
    """Every table by its name, or only what the GM's files hold."""
    shown = (
        Tables(tables.own | {"replace": dict.fromkeys(browsing.STOCK.values(), range(6))})
        if theirs
        else tables
    )
    stock = {name: browsing.as_table(shown, part) for name, part in browsing.STOCK.items()}
    words = {
        name: table
        for name, table in tables.words.items()
        if not theirs or name in tables.own.get("table", ())
    }
    return {name: table for name, table in stock.items() if table.rows} | words


def _find(name: str, title: str | None, own: OwnTables) -> tuple[str, TextTable, Tables]:
    """A table's title, the table, and the tables that its rows roll on."""
    path, inner, destination = read_request(name)
    is_file = path.is_file() or (path.suffix and not name.startswith("rules.")) or len(path.parts) > 1
    if is_file and path.suffix.lower() != ".toml" and not destination:
        return _in_file(path, title or inner)
    tables = load_tables([*own, *read_options([name] if is_file else [])])
    named = _named(tables, theirs=bool(is_file))
    wanted = (title or inner * (not destination)) if is_file else name
    if not wanted and len(named) != 1:
        raise SplinterError(f"Say which table of {path} you mean, with --table. {suggest('', named)}")
    for key in (wanted or next(iter(named)), slug(wanted), f"{slug(wanted)}s"):
        if key in named:
            return key, named[key], tables
    known = [*named, *(f"rules.{section}" for section in section_names())]
    raise SplinterError(f"There is no table or file called {wanted!r}. {suggest(wanted, known)}")


def _in_file(path: Path, title: str) -> tuple[str, TextTable, Tables]:
    wording = Wording(Shelf())
    found = [wording.shelf.titled(path, title)] if title else chief_tables(path, wording.shelf)
    if len(found) > 1:
        raise SplinterError(
            f'{path} holds several tables. Choose one, as in --table "{found[0].title}". '
            f"They are {listed(table.title for table in found)}."
        )
    name = wording.name(found[0])
    tables = Tables({"table": wording.text_tables()})
    pass_on_warnings(wording.used, warn)
    if fatal := next((problem for problem in problems(tables, ours=False) if problem.fatal), None):
        raise SplinterError(f"{path}, {fatal}")
    return found[0].title, tables.words[name], tables
