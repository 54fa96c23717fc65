"""Reading `--tables`, so that a mistake in a file stops the command before any work is done."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import click

from crawl.content.checking import Problem, problems
from crawl.content.importing.found import Warn
from crawl.content.importing.options import read_option
from crawl.content.tables import Document, RuleSection, Tables, load_tables
from crawl.errors import SplinterError
from crawl.level.file import LEVEL_FILE, load_level

_MOST_WARNINGS = 20
_HOMES_OF_RULES = ("crawl.rules", "crawl.generate", "crawl.play", "crawl.bots", "crawl.show", "renderers")


def warn(words: str) -> None:
    click.echo(f"Warning: {words}", err=True)


def read_options(options: Iterable[str]) -> tuple[Document, ...]:
    warnings: list[str] = []
    documents = {option: _read(option, warnings.append) for option in options}
    for option, document in documents.items():
        check_house_rules(document, option)
    for problem in problems_in(documents, ours=False):
        if problem.fatal:
            raise SplinterError(str(problem))
        warnings.append(str(problem))
    for words in warnings[:_MOST_WARNINGS]:
        warn(words)
    if rest := warnings[_MOST_WARNINGS:]:
        warn(f"There are {len(rest):,} more. `splinter tables check` lists them all.")
    return tuple(documents.values())


def _read(option: str, warn: Warn) -> Document:
    """A level's file stands for the tables and house rules that it was made with."""
    if Path(option).name == LEVEL_FILE:
        return load_level(Path(option)).tables
    return read_option(option, warn)


def problems_in(documents: dict[str, Document], *, ours: bool) -> Iterator[Problem]:
    """An entry knows its own file, but a text table has to be traced to the option that gave it."""
    holders = {
        f"table {name}": option for option, each in documents.items() for name in each.get("table", ())
    }
    for problem in problems(load_tables(documents.values()), ours=ours):
        option = holders.get(problem.place.partition(",")[0])
        imported = option and problem.place.startswith("table your-") and not option.endswith(".toml")
        # The importer has already told of gaps and overlaps, by their lines in the file.
        if problem.fatal or not (imported and problem.kind in ("range", "never")):
            yield problem._replace(place=f"{option}, {problem.place}") if option else problem


def check_house_rules(document: Document, file: str) -> None:
    tables = Tables({"rules": document.get("rules", {})})
    for schema in schemas_of(tables.own["rules"]):
        try:
            section = tables.rules(schema)
            for harmonic in getattr(section, "harmonic", {}).values():
                _ = harmonic.levels  # they are worked out only when first wanted
        except SplinterError as error:
            raise SplinterError(f"{file}: {error}") from error


def schemas_of(sections: Iterable[str]) -> list[type[RuleSection]]:
    """Each schema lives beside the code that uses it, so modules are imported until all are found."""
    wanted = set(sections)
    for module in _modules():
        if wanted <= {schema.section for schema in _schemas()}:
            break
        import_module(module)
    return [schema for schema in _schemas() if schema.section in wanted]


def _schemas(base: type[RuleSection] = RuleSection) -> Iterator[type[RuleSection]]:
    for schema in base.__subclasses__():
        yield from [schema] if hasattr(schema, "section") else _schemas(schema)


def _modules() -> Iterator[str]:
    for package in _HOMES_OF_RULES:
        yield package
        yield from (found.name for found in walk_packages(import_module(package).__path__, f"{package}."))
