"""Recipes: what a level is made from, whether typed as options, ready-made or in the GM's own file."""

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.content.things import TECH_NAMES
from crawl.english import counted, listed, slug
from crawl.errors import SplinterError
from crawl.level.model import Recipe
from crawl.limits import MAX_FLOORS, MAX_ROOMS, MIN_ROOMS
from crawl.rules.modes import mode_rules


def checked_recipe(recipe: Recipe, tables: Tables) -> Recipe:
    """The recipe in its one spelling, or an error that says what would work."""
    mode = mode_rules(tables, recipe.mode)
    players = mode.checked_players(recipe.players)
    mode.checked_limit(recipe.limit)
    if not recipe.seed.strip():
        raise SplinterError("The seed is empty. Any word will do.")
    if not MIN_ROOMS <= recipe.rooms <= MAX_ROOMS:
        raise SplinterError(f"A level has {MIN_ROOMS} to {MAX_ROOMS:,} rooms, not {recipe.rooms:,}.")
    if not 1 <= recipe.floors <= MAX_FLOORS:
        raise SplinterError(f"A level has 1 to {MAX_FLOORS} floors, not {recipe.floors:,}.")
    if recipe.floors > recipe.rooms:
        raise SplinterError(
            f"{recipe.rooms} rooms cannot fill {recipe.floors} floors. "
            f"Ask for at least {recipe.floors} rooms, or at most {recipe.rooms} floors."
        )
    if not 0 <= recipe.danger <= 5:
        raise SplinterError(f"Danger runs from 0 to 5, not {recipe.danger}.")
    if unknown := [tech for tech in recipe.tech if tech not in range(len(TECH_NAMES))]:
        known = listed((f"{tech} {name}" for tech, name in enumerate(TECH_NAMES)), "or")
        raise SplinterError(f"There is no tech level {unknown[0]}. Choose from {known}.")
    if mode.layout == "arena" and players > recipe.rooms:
        raise SplinterError(
            f"{mode.title} spawns each of {counted(players, 'Player')} in a room of their own. "
            f"Ask for at least {players} rooms, or at most {recipe.rooms} Players."
        )
    return replace(recipe, mode=slug(recipe.mode), tech=tuple(sorted(set(recipe.tech))))
