"""The GM's requests about a campaign: its table, its games, and the next one."""

from pathlib import Path

from msgspec import Struct
from starlette.routing import Route

from crawl.content.tables import our_tables
from crawl.errors import SplinterError
from crawl.files import numbered, stem_for
from crawl.generate.passes import generate_level
from crawl.generate.recipes import checked_recipe, speakable_seed
from crawl.level.file import LEVEL_FILE, load_level, save_level
from crawl.play.log import read_log
from crawl.rules.sheet import Sheet
from crawl.rules.sheet_file import load_legal_sheet
from crawl.show.booking import book, recipe_for
from crawl.show.campaign import add_game, new_campaign, remove_game, sign
from crawl.show.ledger import CAMPAIGN_FILE, Campaign, folder_of, game_folder, game_log, load_campaign
from crawl.show.roster import find_member, league, summary
from crawl.web import shelf
from crawl.web.cards import Json
from crawl.web.folder import Folder
from crawl.web.studio import Studio, endpoint
from renderers.league import booking_screen, member_screen, results_screen
from renderers.table.ratings import audience


class Named(Struct):
    league: str


class Founded(Struct):
    title: str = "League"
    party: list[str] = []
    sheets: list[str] = []
    spares_losers: bool = False


class Signing(Named):
    party: list[str] = []
    sheets: list[str] = []


class Counted(Named):
    game: str


class TakenBack(Named):
    number: int


class WhoAsked(Named):
    who: str


def booked_on(folder: Folder, level: Path) -> Campaign | None:
    """The campaign whose next game is on this level, and has not begun."""
    home = level.parent.parent
    if not home.is_relative_to(folder.root) or not (home / CAMPAIGN_FILE).is_file():
        return None
    campaign = load_campaign(folder.checked(home / CAMPAIGN_FILE))
    log = game_log(home, campaign.next_number)
    return campaign if log.parent == level.parent and not log.exists() else None


def _home(studio: Studio, asked: Named) -> Path:
    return folder_of(studio.folder.path(asked.league))


def _sheets(studio: Studio, names: list[str]) -> list[Sheet]:
    return [load_legal_sheet(studio.folder.path(name), our_tables()) for name in names]


def _leagues(studio: Studio, asked: Struct) -> list[Json]:
    return shelf.leagues(studio.folder)


def _league(studio: Studio, asked: Named) -> Json:
    folder, home = studio.folder, _home(studio, asked)
    campaign = load_campaign(home)
    number, told = campaign.next_number, summary(campaign)
    log = folder.checked(game_log(home, number))
    level = folder.checked(game_folder(home, number) / LEVEL_FILE)
    booking = book(campaign, level=load_level(level) if level.is_file() else None)
    counted = {(game.opening, ending) for game in campaign.games for ending in game.endings}
    return told | {
        "games": [game | {"peak": audience(game["peak"])} for game in told["games"]],
        "uncounted": [
            game for game in shelf.games(folder) if game.get("over") and game["hashes"] not in counted
        ],
        "next": number,
        "begun": folder.name(log) if log.is_file() else None,
        "booking": [line._asdict() for line in booking_screen(campaign, booking)] if booking.party else [],
    }


def _member(studio: Studio, asked: WhoAsked) -> Json:
    campaign = load_campaign(_home(studio, asked))
    lines = member_screen(campaign, find_member(league(campaign), asked.who))
    return {"lines": [line._asdict() for line in lines]}


def _found(studio: Studio, asked: Founded) -> Json:
    sheets = _sheets(studio, asked.sheets)
    names = (f"{folder}/{CAMPAIGN_FILE}" for folder in numbered(Path(stem_for(asked.title, "league"))))
    with studio.saving:
        file = next(path for path in map(studio.folder.path, names) if not path.parent.exists())
        new_campaign(
            file.parent,
            speakable_seed(our_tables()),
            title=asked.title,
            party=asked.party,
            sheets=sheets,
            spares_losers=asked.spares_losers,
        )
    return {"league": studio.folder.name(file)}


def _sign(studio: Studio, asked: Signing) -> Json:
    if not asked.party and not asked.sheets:
        raise SplinterError("Say who is to sign.")
    sign(_home(studio, asked), asked.party, _sheets(studio, asked.sheets))
    return {}


def _add(studio: Studio, asked: Counted) -> Json:
    added = add_game(_home(studio, asked), read_log(studio.folder.path(asked.game)))
    if added.change == "already there":
        raise SplinterError(f"That game is already counted, as game {added.game.number}.")
    return {"lines": [line._asdict() for line in results_screen(added)]}


def _remove(studio: Studio, asked: TakenBack) -> Json:
    remove_game(_home(studio, asked), asked.number)
    return {}


def _prepare(studio: Studio, asked: Named) -> Json:
    home = _home(studio, asked)
    campaign = load_campaign(home)
    file = studio.folder.checked(game_folder(home, campaign.next_number) / LEVEL_FILE)
    if not file.is_file():
        recipe = checked_recipe(recipe_for(campaign, book(campaign)), campaign.tables)
        save_level(generate_level(recipe, campaign.tables), file, force=False)
    return {"level": studio.folder.name(file)}


ROUTES = [
    Route("/leagues", endpoint(_leagues, Struct)),
    Route("/league", endpoint(_league, Named)),
    Route("/league/member", endpoint(_member, WhoAsked)),
    Route("/league/found", endpoint(_found, Founded), methods=["POST"]),
    Route("/league/sign", endpoint(_sign, Signing), methods=["POST"]),
    Route("/league/add", endpoint(_add, Counted), methods=["POST"]),
    Route("/league/remove", endpoint(_remove, TakenBack), methods=["POST"]),
    Route("/league/prepare", endpoint(_prepare, Named), methods=["POST"]),
]
