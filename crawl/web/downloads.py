"""A level's maps, packet and exports, as one file each. Several pages come as a zip."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.responses import Response
from starlette.routing import Route

from crawl.errors import SplinterError, suggest
from crawl.files import numbered
from crawl.level.model import Level
from crawl.level.moment import Moment, moment_at, shifts_between
from crawl.level.view import View, unplayed_view
from crawl.web.studio import Studio, attachment, endpoint
from crawl.web.surveying import Asked, opened
from renderers.export.board import boards
from renderers.export.foundry import foundry_scene
from renderers.export.graphml import graphml
from renderers.export.notebook import NOTE_MAP_WIDTH, Notebook, file_stem
from renderers.export.uvtt import universal_vtt
from renderers.key import level_key
from renderers.map.options import MapOptions, Paper, Style
from renderers.map.pages import map_pages
from renderers.packet.binding import level_packet

Files = dict[str, bytes]


class Wanted(Asked):
    what: str = "packet"
    paper: Paper = MapOptions.paper
    style: Style = MapOptions.style


class Order(NamedTuple):
    level: Level
    moment: Moment
    time: int
    options: MapOptions

    def view(self, *, gm: bool = True) -> View:
        return unplayed_view(self.moment, self.time, gm=gm)


def paged(name: str, pages: Iterable[bytes]) -> Files:
    return dict(zip(map(str, numbered(PurePosixPath(name))), pages, strict=False))


def bundle(title: str, what: str, files: Files) -> Response:
    stem = file_stem(title) or "level"
    if len(files) == 1:
        [(name, data)] = files.items()
        return attachment(f"{stem}-{name}", data)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return attachment(f"{stem}-{what}.zip", archive.getvalue())


def _uvtt(order: Order) -> Files:
    floors = boards(order.view(), None, None)
    scenes = (universal_vtt(board, board.png(order.options.style), secret_doors=False) for board in floors)
    return paged("map.dd2vtt", scenes)


def _foundry(order: Order) -> Files:
    files: Files = {}
    for board in boards(order.view(), None, None):
        stem = f"{file_stem(order.level.title) or 'map'}-floor-{board.plan.floor}"
        picture = f"{stem}-{board.window.width}x{board.window.height}.png"
        files |= {f"{stem}.json": foundry_scene(board, picture), picture: board.png(order.options.style)}
    return files


def _gridless(order: Order) -> Files:
    return {
        f"floor-{board.plan.floor}-{board.window.width}x{board.window.height}.png": board.png(
            order.options.style
        )
        for board in boards(order.view(), None, None)
    }


def _markdown(order: Order) -> Files:
    options = MapOptions(width=NOTE_MAP_WIDTH, style=order.options.style)
    maps = paged("map.png", map_pages(order.view(), options))
    coming = list(shifts_between(order.level, order.time, order.level.limit))
    notes = Notebook(order.moment, order.time, coming, None).files(list(maps))
    return maps | {name: text.encode() for name, text in notes.items()}


MAKERS: dict[str, Callable[[Order], Files]] = {
    "packet": lambda order: {"packet.pdf": level_packet(order.level, order.options)},
    "gm": lambda order: paged("gm.png", map_pages(order.view(), order.options)),
    "players": lambda order: paged("players.png", map_pages(order.view(gm=False), order.options)),
    "key": lambda order: {"key.md": level_key(order.level).encode()},
    "uvtt": _uvtt,
    "foundry": _foundry,
    "png": _gridless,
    "markdown": _markdown,
    "graphml": lambda order: {"rooms.graphml": graphml(order.moment, order.time, None)},
}


def _download(studio: Studio, asked: Wanted) -> Response:
    if asked.what not in MAKERS:
        raise SplinterError(f"There is no download called {asked.what!r}. {suggest(asked.what, MAKERS)}")
    level, _ = opened(studio, asked.level)
    order = Order(level, moment_at(level, asked.at), asked.at, MapOptions(asked.paper, style=asked.style))
    return bundle(level.title, asked.what, MAKERS[asked.what](order))


ROUTES = [Route("/level/download", endpoint(_download, Wanted))]
