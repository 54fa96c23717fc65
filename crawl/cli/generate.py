"""`splinter generate`: a level, with its maps and key, in a folder."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from crawl.cli.map_options import map_options
from crawl.cli.options import (
    HEADCOUNT,
    PATH,
    TIME,
    OwnTables,
    force_option,
    parts_option,
    tables_option,
    typed,
)
from crawl.cli.systems import terms_option
from crawl.content.tables import Tables, load_tables
from crawl.content.things import TECH_NAMES
from crawl.english import counted, listed, slug
from crawl.errors import SplinterError
from crawl.gametime import span
from crawl.generate.passes import generate_level
from crawl.generate.recipes import RecipeFile, checked_recipe, read_recipe, ready_made, speakable_seed
from crawl.level.file import LEVEL_FILE, encode_level, save_level, usual_folder
from crawl.level.model import Level, Rate, Recipe
from crawl.level.moment import shifts_between
from crawl.rules.guests import HOST
from crawl.rules.modes import mode_rules
from renderers.map.options import MapOptions
from renderers.prints import PRINTS, named_prints, write_prints

PARTS = ("level", *PRINTS)
_SLOW_ROOMS = 500


def _techs(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    from crawl.content.importing.amounts import read_techs  # most levels are made with no importer

    try:
        return tuple(read_techs(text.strip(" ,")))
    except ValueError as error:
        known = listed((f"{tech} {name}" for tech, name in enumerate(TECH_NAMES)), "or")
        raise click.BadParameter(
            f"{text!r} is not a list of tech levels, like 1,2. Choose from {known}."
        ) from error


@click.command("generate")
@click.argument("seed", required=False)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="The folder to write.  [default: level-SEED]")
@click.option(
    "--mode",
    help="dungeon-quest (the default), escape, survival, deathmatch, deathmatch-timed, team-deathmatch, "
    "capture-the-flag, predator-and-prey, free-mode or adventures.",
)
@click.option("--rooms", type=int, help="Rooms at the start, 6 to 5,000 in all.  [default: 30]")
@click.option("--floors", type=int, help="1 to 50.  [default: 1]")
@click.option("--tech", callback=_techs, metavar="1,2", help="Only these tech levels: 0 Primeval to 5 Weird.")
@click.option("--danger", type=int, help="0 (no creatures or traps) to 5.  [default: 2, or more by mode]")
@click.option("--players", type=HEADCOUNT, help="How many play, rivals included.  [default: the mode's]")
@click.option("--teams", type=int, help="2 to 4, in Team Deathmatch.  [default: 2]")
@click.option("--limit", type=TIME, help="The time limit, such as 8h.  [default: the mode's]")
@click.option(
    "--shifts",
    type=click.Choice(get_args(Rate), case_sensitive=False),
    help="One rate of shifting for every zone.  [default: a mix, or violent in Survival]",
)
@click.option("--recipe", "recipe_path", type=PATH, metavar="FILE", help="A TOML file of these options.")
@tables_option
@parts_option(PARTS, f"The files to write.  [default: {','.join(PARTS)}]")
@terms_option
@map_options
@force_option
def command(
    seed: str | None,
    output: Path | None,
    recipe_path: Path | None,
    own: OwnTables,
    only: list[str],
    system: str | None,
    map_options: MapOptions,
    force: bool,
    **options: Any,
) -> None:
    """Make a stocked level, with its maps and key.

    SEED is any text, or a name from `splinter seeds`. The same seed and options always give the same
    level. With no seed, one is picked for you.
    """
    tables = load_tables(own)
    recipe = _recipe(seed, recipe_path, options, tables)
    if recipe.rooms >= _SLOW_ROOMS:
        click.echo(f"Building {recipe.rooms:,} rooms and their maps, which takes a while.", err=True)
    level = generate_level(recipe, tables)
    folder = output or usual_folder(level)
    only = only or list(PARTS)
    written = _write(level, folder, only, map_options, system or HOST, force=force)
    click.echo(_summary(level, tables))
    if level.storeys:
        click.echo("Further floors are made as they are reached, and `splinter floor` prints them.")
    click.echo(f"Wrote {named_prints(written)} in {folder}")
    if "level" in only:
        guests = f" --system {system}" * (system not in (None, HOST))
        click.echo(f"\nTo play it: splinter run {typed(folder)} --log {typed(folder / 'game.jsonl')}{guests}")


def _recipe(seed: str | None, path: Path | None, options: dict[str, Any], tables: Tables) -> Recipe:
    """What is typed wins over what is in a recipe."""
    written = read_recipe(path) if path else _ready_made(seed or "")
    if seed is None:
        seed = speakable_seed(tables) if written.seed is None else str(written.seed)
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return checked_recipe(replace(written.recipe(seed), **given), tables)
    except SplinterError as error:
        raise SplinterError(f"With the recipe {path}: {error}" if path else str(error)) from error


def _ready_made(seed: str) -> RecipeFile:
    recipes = ready_made()
    if seed not in recipes and (near := get_close_matches(slug(seed), recipes, n=1, cutoff=0.9)):
        click.echo(f"Notice: {seed!r} is taken as a plain seed. The ready-made level is {near[0]}.", err=True)
    return recipes.get(seed, RecipeFile())


def _write(
    level: Level, folder: Path, only: list[str], options: MapOptions, system: str, *, force: bool
) -> list[Path]:
    file = folder / LEVEL_FILE
    # Even with --only, one level's maps must not replace another's.
    if not force and file.is_file() and file.read_bytes() != encode_level(level):
        raise SplinterError(f"{file} holds a different level. Choose another folder with -o, or add --force.")
    prints = write_prints(level, folder, only, options, system)
    if "level" not in only:
        return prints
    save_level(level, file, force=force)
    return [file, *prints]


def _summary(level: Level, tables: Tables) -> str:
    rooms = [room for room in level.rooms if not room.later]
    shifts = sum(1 for _ in shifts_between(level, 0, level.limit))
    facts = [
        f"{counted(len(rooms), 'room')} on {counted(level.floors, 'floor')}",
        counted(len(level.zones), "zone"),
    ]
    if gp := sum(room.gp for room in rooms):
        facts.append(f"{gp:,} GP")
    return (
        f"{level.title}\nSeed: {level.recipe.seed}\n"
        f"{mode_rules(tables, level.mode).title} for {counted(level.players, 'Player')}: "
        f"{', '.join(facts)} and {counted(shifts, 'shift')} in {span(level.limit)}."
    )
