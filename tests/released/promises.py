"""All that a stored file or a script can depend on, one promise to a line.

A release freezes these lines, and every later one must still make them all.
"""

import json
import shlex

import click
from click.testing import CliRunner
from msgspec import NODEFAULT, inspect, to_builtins

import crawl
from crawl.cli.guest_rolls import Procedures
from crawl.cli.main import splinter
from crawl.cli.own_tables import schemas_of
from crawl.content.tables import PARTS, our_tables, section_names
from crawl.edit.journal import Journal
from crawl.generate.recipes import RecipeFile, ready_made
from crawl.play.commands import COMMANDS
from crawl.play.entries import Header, entry_decoder
from crawl.rules.guests import SYSTEMS, guest_system
from crawl.rules.guests.fusion.deck import Deck
from crawl.show.ledger import Campaign
from renderers.prints import Printed

# They are run in a copy of a release's folder.
JSON_COMMANDS = [
    "show level --json",
    "show quest.jsonl --at 1h --json",
    "replay quest.jsonl --json",
    "campaign show league --json",
    "edit level list --json",
    "character check ann.toml --json",
    "character show ann.toml --json",
    "character show pulp.toml --json",
    "simulate level --runs 2 --workers 1 --json",
    "run --log paused.jsonl --json",
    "tables list --json",
    "tables show traps --json",
    "tables roll traps --json",
    "roll 2d6 --json",
    "roll 5 --json",
    "roll contest 5 vs 3 --json",
    "odds 2d6 --at-least 7 --json",
    "odds 5 --json",
    "odds contest 5 vs 3 --json",
    "odds attack 6 vs 2 --damage 2d6 --lp 9 --json",
    "odds rivals 20 15 --json",
]
# Their keys are data, not fields.
_TALLIES = ("totals", "successes", "skills", "harmonics", "deaths", "kinds", "bonuses")


def splinter_says(line, typed=""):
    result = CliRunner().invoke(splinter, shlex.split(line), input=typed, catch_exceptions=False)
    assert result.exit_code == 0, f"splinter {line}\n{result.output}"
    return result.stdout


def promises():
    """Call it in a copy of a release's folder."""
    groups = [splinter, *(Procedures(f"roll --system {key}", key) for key in SYSTEMS)]
    return {
        *(f"library: {name}" for name in crawl.__all__),
        *(line for group in groups for line in _options(group, group.name)),
        *(f"at the table: {verb}" for verb in COMMANDS),
        *_stored(),
        *_content(),
        *(line for command in JSON_COMMANDS for line in _printed(command)),
    }


def _options(command, words):
    for option in command.params:
        for flag in (*option.opts, *option.secondary_opts) if isinstance(option, click.Option) else ():
            choices = getattr(option.type, "choices", None) or ["" if option.is_flag else "VALUE"]
            yield from (f"command: {words} {flag} {choice}".rstrip() for choice in choices)
    yield f"command: {words}"
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _options(command.get_command(None, name), f"{words} {name}")


def _stored():
    guests = [guest_system(our_tables(), key).sheet_type for key in SYSTEMS]
    files = [Header, entry_decoder().type, Journal, Campaign, RecipeFile, Deck, Printed, *guests]
    waiting, seen = list(inspect.multi_type_info([*files, *(schema for _, schema in PARTS.values())])), set()
    while waiting:
        kind = waiting.pop()
        if not hasattr(kind, "fields"):
            waiting += _inside(kind)
        elif kind.cls not in seen:
            seen.add(kind.cls)
            waiting += [field.type for field in kind.fields]
            yield from _record(kind)


def _inside(kind):
    one = [getattr(kind, name) for name in ("item_type", "key_type", "value_type") if hasattr(kind, name)]
    return [*one, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]


def _record(kind):
    """A new field with no default changes the first line. Defaults are left out of files, so they count."""
    name = getattr(kind, "tag", None) or kind.cls.__name__
    needed = [field.encode_name for field in kind.fields if field.required]
    yield f"stored: {name} needs {', '.join(needed) or 'nothing'}"
    for field in kind.fields:
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if not field.required and field.name != "format":
            yield f"stored: {name}.{field.encode_name} = {json.dumps(to_builtins(default))}"
        for each in (field.type, *_inside(field.type)):
            yield from (
                f"stored: {name}.{field.encode_name} may be {one}" for one in getattr(each, "values", ())
            )


def _content():
    """What a GM's own sheets and tables name. The house rules are held still by the frozen logs."""
    tables = our_tables()
    names = {
        "recipe": ready_made(),
        "house rules": [schema.section for schema in schemas_of(section_names())],
        "text table": tables.words,
        "prop": tables.props,
        "theme": [entry.id for entry in tables.themes],
        "gear": [entry.id for entry in tables.gear],
    }
    return (f"{kind}: {name}" for kind, each in names.items() for name in each)


def _printed(command):
    text = splinter_says(command, "status\nxyzzy\npass\n")
    documents = [json.loads(text)] if text.startswith("{\n") else map(json.loads, text.splitlines())
    return {f"{command}: {path}" for document in documents for path in _paths(document, "")}


def _paths(value, path):
    if isinstance(value, list):
        yield from (found for each in value for found in _paths(each, f"{path}[]"))
    for key, each in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        if key not in (*_TALLIES, "events"):
            yield from _paths(each, f"{path}.{key}")
