"""Recipes: what a level is made from, whether typed as options, ready-made or in the GM's own file."""

import secrets
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

import tomli
from msgspec.structs import asdict, replace

from crawl.content.rolling import Roller
from crawl.content.tables import Tables, convert
from crawl.content.things import TECH_NAMES, Record
from crawl.dice.streams import Dice
from crawl.english import counted, listed, slug
from crawl.errors import SplinterError, suggest
from crawl.files import check_format, read_toml
from crawl.gametime import MINUTE, parse_time
from crawl.generate.venues import venue_of
from crawl.level.model import Rate, Recipe
from crawl.limits import MAX_FLOORS, MAX_ROOMS, MIN_ROOMS
from crawl.rules.modes import ModeRules, mode_rules

RECIPE_FORMAT = 1


class RecipeFile(Record, frozen=True, kw_only=True):
    """A recipe as it is written: the options of `splinter generate`, any of which may be left out."""

    format: int = RECIPE_FORMAT
    pitch: str = ""
    seed: str | int | None = None
    mode: str | None = None
    rooms: int | None = None
    floors: int | None = None
    tech: tuple[int, ...] | None = None
    danger: int | None = None
    players: int | None = None
    teams: int | None = None
    limit: str | None = None
    shifts: Rate | None = None

    def recipe(self, seed: str) -> Recipe:
        options = {name: value for name, value in asdict(self).items() if value is not None}
        options |= {"seed": seed, "limit": None if self.limit is None else parse_time(self.limit)}
        return Recipe(**{name: options[name] for name in Recipe.__struct_fields__ if name in options})


def read_recipe(path: Path) -> RecipeFile:
    if not (document := read_toml(path)):
        raise SplinterError(f"{path} is empty. A recipe holds options, one a line, such as: rooms = 20")
    return _recipe_file(document, path)


@cache
def ready_made() -> dict[str, RecipeFile]:
    """The recipes that come with splinter. Each one's name is its seed."""
    found = sorted(files("crawl.seeds").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): _recipe_file(tomli.loads(file.read_text("utf-8")), file.name)
        for file in found
        if file.name.endswith(".toml")
    }


def _recipe_file(document: dict[str, Any], where: object) -> RecipeFile:
    check_format(document.get("format", RECIPE_FORMAT), RECIPE_FORMAT, where)
    for key in document:
        if key not in RecipeFile.__struct_fields__:
            raise SplinterError(
                f"{where}: a recipe has no `{key}`. {suggest(key, RecipeFile.__struct_fields__)}"
            )
    if isinstance(rate := document.get("shifts"), str):
        if slug(rate) not in get_args(Rate):
            raise SplinterError(f"{where}: {rate!r} is no rate of shifts. {suggest(rate, get_args(Rate))}")
        document = document | {"shifts": slug(rate)}
    written = convert(document, RecipeFile, where)
    try:
        written.recipe("")
    except SplinterError as error:
        raise SplinterError(f"{where}, at limit: {error}") from error
    return written


def speakable_seed(tables: Tables) -> str:
    """A new seed that can be said across a table."""
    roller = Roller(tables, Dice(secrets.token_hex()))
    return slug(roller.text("{seed-adjective} {seed-noun} {d90+9}"))


def checked_recipe(recipe: Recipe, tables: Tables) -> Recipe:
    """The recipe in its one spelling, with its danger and teams filled in, or else an error."""
    mode, venue = mode_rules(tables, recipe.mode), venue_of(tables, recipe.mode)
    danger = venue.danger if recipe.danger is None else recipe.danger
    players = mode.checked_players(recipe.players)
    mode.checked_limit(recipe.limit)
    if parse_time(mode.tick) < MINUTE:
        raise SplinterError(f"The house rules give {mode.title} a tick of {mode.tick}. The shortest is 1m.")
    if not recipe.seed.strip():
        raise SplinterError("The seed is empty. Any word will do.")
    if recipe.seed.encode(errors="replace").decode() != recipe.seed:
        raise SplinterError("The seed is not text that can be saved. Type it again in plain letters.")
    if not MIN_ROOMS <= recipe.rooms <= MAX_ROOMS:
        raise SplinterError(f"A level has {MIN_ROOMS} to {MAX_ROOMS:,} rooms, not {recipe.rooms:,}.")
    if not 1 <= recipe.floors <= MAX_FLOORS:
        raise SplinterError(f"A level has 1 to {MAX_FLOORS} floors, not {recipe.floors:,}.")
    if recipe.floors > recipe.rooms:
        raise SplinterError(
            f"{recipe.rooms} rooms cannot fill {recipe.floors} floors. "
            f"Ask for at least {recipe.floors} rooms, or at most {recipe.rooms} floors."
        )
    if not 0 <= danger <= 5:
        raise SplinterError(f"Danger runs from 0 to 5, not {danger}.")
    if mode.has_quests and not danger:
        raise SplinterError(f"{mode.title} needs sects, and danger 0 has no creatures. Ask for 1 or more.")
    if unknown := [tech for tech in recipe.tech if tech not in range(len(TECH_NAMES))]:
        known = listed((f"{tech} {name}" for tech, name in enumerate(TECH_NAMES)), "or")
        raise SplinterError(f"There is no tech level {unknown[0]}. Choose from {known}.")
    if venue.spawns == "players" and recipe.players is None and players > recipe.rooms:
        recipe = replace(recipe, players=recipe.rooms)
    elif venue.spawns == "players" and players > recipe.rooms:
        raise SplinterError(
            f"{mode.title} spawns each of {counted(players, 'Player')} in a room of their own. "
            f"Ask for at least {players} rooms, or at most {recipe.rooms} Players."
        )
    seed = unicodedata.normalize("NFC", recipe.seed)  # an accent is the same however it was typed
    return replace(
        recipe,
        seed=seed,
        mode=slug(recipe.mode),
        tech=tuple(sorted(set(recipe.tech))),
        danger=danger,
        teams=_checked_teams(recipe, mode, players),
        shifts=recipe.shifts or (None if venue.shifts == "mixed" else venue.shifts),
    )


def _checked_teams(recipe: Recipe, mode: ModeRules, players: int) -> int | None:
    if mode.team_range is None:
        if recipe.teams is not None:
            raise SplinterError(f"A level for {mode.title} is not laid out by teams. Leave out --teams.")
        return None
    fewest, most = mode.team_range[0], min(mode.team_range[1], players, recipe.rooms)
    teams = fewest if recipe.teams is None else recipe.teams
    if not max(1, fewest) <= teams <= most:
        allowed = f"{fewest} to {most}" if fewest < most else fewest
        raise SplinterError(f"{mode.title} for {players} Players takes {allowed} teams, not {teams}.")
    return teams
