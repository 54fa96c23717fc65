"""The GM's requests while a game is on."""

from contextlib import suppress
from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from crawl.errors import SplinterError
from crawl.play.commands import COMMANDS
from crawl.play.history import History
from crawl.play.log import read_log
from crawl.play.naming import find_actor
from crawl.play.views import pc_sides
from crawl.web.audience import whole_ratings
from crawl.web.broadcast import side_title
from crawl.web.cards import Json
from crawl.web.feeds import feed
from crawl.web.links import Seat
from crawl.web.screen import dossier, played_card
from crawl.web.studio import Studio, attachment, endpoint, studio_of
from renderers.export.notebook import file_stem
from renderers.replay.html import replay_page
from renderers.table.help import GRAMMAR, LOOKING

_LONGEST_LINE = 2000


class Named(Struct):
    game: str


class Typed(Named):
    line: Annotated[str, Meta(max_length=_LONGEST_LINE)]
    revision: int


class RoomAsked(Named):
    room: int


class WhoAsked(Named):
    who: str


class Replayed(Named):
    share: bool = False


class Linked(Named):
    origin: Annotated[str, Meta(max_length=100)]


async def _live(socket: WebSocket) -> None:
    studio, name = studio_of(socket), socket.query_params.get("game", "")
    with suppress(SplinterError):  # the terminal may have the game, and the feed reports anything worse
        await run_in_threadpool(lambda: studio.sitting(name).let_rivals_play())
    await feed(
        socket, lambda: studio.sitting(name).picture(None), lambda error: studio.folder.shortened(str(error))
    )


async def _tile(request: Request) -> Response:
    game = request.query_params.get("game", "")
    return await studio_of(request).tile(game, None, request.path_params["name"])


def _play(studio: Studio, asked: Typed) -> Json:
    return studio.sitting(asked.game).play(asked.line, asked.revision)


def _room(studio: Studio, asked: RoomAsked) -> Json:
    with studio.sitting(asked.game).reading() as game:
        if asked.room not in game.state.moment.rooms:
            raise SplinterError(f"No room {asked.room} stands just now.")
        return played_card(game, asked.room)


def _who(studio: Studio, asked: WhoAsked) -> Json:
    with studio.sitting(asked.game).reading() as game:
        return dossier(game, find_actor(game.state, asked.who, None, dead_too=True))


def _ratings(studio: Studio, asked: Named) -> Json:
    with studio.sitting(asked.game).reading() as game:
        return whole_ratings(game)


def _links(studio: Studio, asked: Linked) -> Json:
    """Each side's link, at every address that it can be reached by."""
    sitting = studio.sitting(asked.game)
    with sitting.reading() as game:
        sides = pc_sides(game.state)
    links = []
    for side in sides:
        path = f"/watch/{studio.links.token(Seat(studio.folder.name(sitting.path), side))}/"
        urls = [origin + path for origin in studio.shared_at or [asked.origin]]
        codes = [{"url": url, "code": [list(row) for row in segno.make_qr(url).matrix]} for url in urls]
        links.append({"side": side_title(side), "path": path, "addresses": codes})
    return {"lan": bool(studio.shared_at), "links": links}


def _replay(studio: Studio, asked: Replayed) -> Response:
    """To watch, with the GM's view as well, or as a file for the players, without it."""
    history = History.of(read_log(studio.folder.path(asked.game)))
    page = replay_page(history, None, pc_sides(history.state), gm=not asked.share, dice=False)
    if asked.share:
        return attachment(f"{file_stem(history.state.level.title) or 'game'}-replay.html", page)
    # The page has a policy of its own, and no business with this server.
    return HTMLResponse(page, headers={"content-security-policy": "sandbox allow-scripts"})


def _commands(studio: Studio, asked: Struct) -> list[Json]:
    usages = {one.usage: one.help for one in COMMANDS.values()} | LOOKING | GRAMMAR
    return [{"usage": usage, "help": text} for usage, text in usages.items() if usage != "quit"]


ROUTES = [
    WebSocketRoute("/game/live", _live),
    Route("/game/tile/{name}", _tile),
    Route("/game/play", endpoint(_play, Typed), methods=["POST"]),
    Route("/game/room", endpoint(_room, RoomAsked)),
    Route("/game/who", endpoint(_who, WhoAsked)),
    Route("/game/ratings", endpoint(_ratings, Named)),
    Route("/game/links", endpoint(_links, Linked)),
    Route("/game/replay", endpoint(_replay, Replayed)),
    Route("/commands", endpoint(_commands, Struct)),
]
