"""The GM's requests to make a level, and to start a game on one."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict
from starlette.routing import Route

from crawl.content.tables import convert, load_tables, our_tables
from crawl.content.things import TECH_NAMES
from crawl.files import numbered
from crawl.gametime import parse_time
from crawl.generate.passes import generate_level
from crawl.generate.recipes import RecipeFile, checked_recipe, ready_made, speakable_seed
from crawl.level.file import LEVEL_FILE, encode_level, load_level, save_level, usual_folder
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.rules.modes import Modes
from crawl.rules.sheet_file import load_legal_sheet
from crawl.show.booking import book, start_game
from crawl.show.rules import tables_for_tier
from crawl.web import shelf
from crawl.web.cards import Json
from crawl.web.leagues import booked_on
from crawl.web.studio import Studio, endpoint


class Ordered(Struct):
    recipe: dict[str, Any]  # as in a recipe's file


class Cast(Struct):
    """The options of `splinter run`."""

    level: str
    party: list[str] = []
    sheets: list[str] = []
    players: int | None = None
    teams: int | None = None
    limit: str | None = None
    hare: str | None = None
    compete: bool = False
    rivals: Literal["table", "bots"] = "table"
    dice: Literal["engine", "table", "all"] = "engine"


def _shelf(studio: Studio, asked: Struct) -> Json:
    folder = studio.folder
    return {"folder": str(folder.root), "games": shelf.games(folder), "levels": shelf.levels(folder)}


def _choices(studio: Studio, asked: Struct) -> Json:
    tables = our_tables()
    recipes = [
        {"name": name, "written": written, "recipe": asdict(checked_recipe(written.recipe(name), tables))}
        for name, written in ready_made().items()
    ]
    return {"recipes": recipes, "modes": tables.rules(Modes).mode, "techs": TECH_NAMES}


def _make(studio: Studio, asked: Ordered) -> Json:
    """In the folder that `splinter generate` would use or, if another level has that, beside it."""
    tables, written = our_tables(), convert(asked.recipe, RecipeFile, "The options")
    seed = str(written.seed or "").strip() or speakable_seed(tables)
    level = generate_level(checked_recipe(written.recipe(seed), tables), tables)
    names = (f"{folder}/{LEVEL_FILE}" for folder in numbered(usual_folder(level)))
    with studio.saving:
        paths = map(studio.folder.path, names)
        path = next(path for path in paths if not path.exists() or path.read_bytes() == encode_level(level))
        save_level(level, path, force=False)
    return {"level": studio.folder.name(path)}


def _start(studio: Studio, asked: Cast) -> Json:
    folder = studio.folder
    path = folder.path(asked.level)
    level = load_level(path)
    tables = load_tables(own=level.tables)
    options = Options(
        party=asked.party,
        sheets=[load_legal_sheet(folder.path(name), tables) for name in asked.sheets],
        players=asked.players,
        limit=parse_time(asked.limit) if asked.limit else None,
        teams=asked.teams,
        compete=asked.compete,
        bots=asked.rivals == "bots",
        hare=asked.hare,
    )
    if campaign := booked_on(folder, path):
        game = start_game(campaign, book(campaign, party=asked.party, level=level), level, options)
    else:
        game = Game.start(level, tables_for_tier(tables, "", level), options)
    if asked.dice != game.state.progress.dice:
        game.play(f"dice {asked.dice}")
    with studio.saving:
        name = folder.unused(folder.name(path.with_name("game.jsonl")))
        game.save_to(folder.path(name))
    studio.links.forget(name)
    return {"game": name}


ROUTES = [
    Route("/shelf", endpoint(_shelf, Struct)),
    Route("/choices", endpoint(_choices, Struct)),
    Route("/level/make", endpoint(_make, Ordered), methods=["POST"]),
    Route("/game/start", endpoint(_start, Cast), methods=["POST"]),
]
