"""What is in the working folder: its games, levels and character sheets."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from crawl.content.tables import load_tables, our_tables
from crawl.errors import SplinterError
from crawl.files import read_toml
from crawl.level.file import LEVEL_FILE, load_level
from crawl.level.model import Level
from crawl.play.history import History
from crawl.play.log import is_log, read_log
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.legality import broken_rules
from crawl.rules.modes import mode_rules
from crawl.rules.sheet_file import load_sheet
from crawl.show.ledger import CAMPAIGN_FILE, load_campaign
from crawl.show.results import endings
from crawl.web.cards import Json, badge
from crawl.web.folder import Folder, Stamp, stamp

_LEVEL_OPENING = b'"recipe"'  # among the first bytes of any level


def games(folder: Folder) -> list[Json]:
    return list(_cards(folder, filter(is_log, folder.files(".jsonl")), _game))


def levels(folder: Folder) -> list[Json]:
    return list(_cards(folder, filter(_is_level, folder.files(".json")), _level))


def sheets(folder: Folder) -> list[Json]:
    return list(_cards(folder, folder.files(".toml"), _sheet))


def leagues(folder: Folder) -> list[Json]:
    return list(
        _cards(folder, (path for path in folder.files(".json") if path.name == CAMPAIGN_FILE), _league)
    )


def level_card(level: Level) -> Json:
    rules = mode_rules(load_tables(own=level.tables), level.mode)
    return {
        "title": level.title,
        "mode": rules.title,
        "seed": level.recipe.seed,
        "size": sum(not room.later for room in level.rooms),
        "depth": level.floors,
        "danger": level.recipe.danger,
        "players": level.players,
        "limit": level.limit,
        "endless": rules.is_endless,
    }


def _cards(folder: Folder, paths: Iterable[Path], read: Callable[[Path], Json]) -> Iterator[Json]:
    """A damaged file is listed with the reason, so that it does not seem to have vanished."""
    for path in paths:
        try:
            card = _remembered(read, path, stamp(path))
        except SplinterError as error:
            card = {"error": folder.shortened(str(error))}
        if card:
            yield card | {"file": folder.name(path), "saved": path.stat().st_mtime}


@lru_cache(maxsize=1000)
def _remembered(read: Callable[[Path], Json], path: Path, _stamp: Stamp) -> Json:
    return read(path)


def _game(path: Path) -> Json:
    log = read_log(path)
    state = History.of(log).state
    return {
        "hashes": (log.hashes[0], *endings(log)[-1:]),  # by which a campaign knows it
        "title": state.level.title,
        "mode": mode_rules(our_tables(), state.setup.mode).title,
        "time": state.time,
        "over": state.progress.over,
        "winners": state.progress.winners,
        "party": [badge(state, one) for one in state.players if one.role == "pc"],
    }


def _league(path: Path) -> Json:
    return {"title": load_campaign(path).title}


def _is_level(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.name == LEVEL_FILE or _LEVEL_OPENING in file.read(200)
    except OSError:
        return False


def _level(path: Path) -> Json:
    return level_card(load_level(path))


def _sheet(path: Path) -> Json:
    """Nothing for a recipe, a table or any other TOML."""
    try:
        if "avatar" not in map(str.lower, read_toml(path)):
            return {}
    except SplinterError:
        return {}
    sheet, lines = load_sheet(path, our_tables()), our_tables().rules(Bloodlines).bloodline
    line = lines.get(sheet.avatar.bloodline)
    return {
        "name": sheet.player.name,
        "avatar": f"{sheet.avatar.name} the {line.name if line else sheet.avatar.bloodline}",
        "legal": not broken_rules(our_tables(), sheet),
    }
