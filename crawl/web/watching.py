"""Everything under a players' link. None of it changes anything."""

from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from crawl.errors import SplinterError
from crawl.web.feeds import feed
from crawl.web.links import Seat
from crawl.web.studio import STATIC, studio_of

OFF_AIR = "The game is off the air."  # the real reason may name a file, and so the seed


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "watch.html")


async def _live(socket: WebSocket) -> None:
    studio, seat = studio_of(socket), _seat(socket)
    await feed(socket, lambda: studio.sitting(seat.game).picture(seat.side), lambda _: OFF_AIR)


async def _tile(request: Request) -> Response:
    seat = _seat(request)
    try:
        return await studio_of(request).tile(seat.game, seat.side, request.path_params["name"])
    except SplinterError:
        return Response(status_code=404)


def _seat(connection: HTTPConnection) -> Seat:
    seat = studio_of(connection).links.seat(connection.path_params["token"])
    assert seat, "the guard lets in no other token"
    return seat


ROUTES = [Route("/", _page), WebSocketRoute("/live", _live), Route("/tile/{name}", _tile)]
