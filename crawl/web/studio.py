"""What one server holds: its folder, its links, and the games that are open."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from threading import Event, Lock
from typing import TypeVar

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from crawl.errors import SplinterError
from crawl.limits import MAX_TABLE_MB
from crawl.web.folder import Folder
from crawl.web.links import Links
from crawl.web.sitting import Audience, Sitting
from crawl.web.tiles import Atlas

T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]

STATIC = Path(__file__).with_name("static")


class Studio:
    def __init__(self, root: Path, shared_at: list[str]) -> None:
        """`shared_at` are the addresses that other devices can reach, if there are any."""
        self.folder, self.shared_at = Folder(root), shared_at
        self.links = Links(self.folder.root)
        self.atlas = Atlas(self.links.gm)  # of levels that are being prepared
        self.saving = Lock()
        self.closed = Event()
        self.news = asyncio.Event()
        self._sittings: dict[Path, Sitting] = {}
        self._opening = Lock()

    def sitting(self, name: str) -> Sitting:
        path = self.folder.path(name)
        with self._opening:
            if path not in self._sittings:
                self._sittings[path] = Sitting(path, self.links.gm)
            return self._sittings[path]

    async def tile(self, game: str, audience: Audience, name: str) -> Response:
        """A move brings scores of requests at once, so one that is ready is not handed to a thread."""
        sitting = self._sittings.get(self.folder.root / game) or await run_in_threadpool(self.sitting, game)
        return await tile_response(sitting.atlas(audience), name)

    def announce(self) -> None:
        """Wake every page that is waiting for a change."""
        news, self.news = self.news, asyncio.Event()
        news.set()


def studio_of(connection: HTTPConnection) -> Studio:
    studio: Studio = connection.app.state.studio
    return studio


def endpoint(work: Callable[[Studio, T], object], form: type[T]) -> Endpoint:
    """Work that is done off the event loop, given a checked form from the query or the JSON body."""

    async def respond(request: Request) -> Response:
        studio = studio_of(request)
        try:
            if request.method == "POST":
                asked = msgspec.json.decode(await _body(request), type=form)
            else:
                asked = msgspec.convert(dict(request.query_params), form, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise SplinterError(f"That request cannot be read: {error}.") from error
        try:
            result = await run_in_threadpool(work, studio, asked)
        finally:
            if request.method == "POST":
                studio.announce()
        return result if isinstance(result, Response) else json_response(result)

    return respond


def json_response(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, {"cache-control": "no-store"}, "application/json")


def attachment(name: str, data: bytes) -> Response:
    """`name` is of plain letters."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/octet-stream")


async def tile_response(atlas: Atlas, name: str) -> Response:
    if not (png := atlas.ready(name)):
        async with atlas.queue:
            png = atlas.ready(name) or await run_in_threadpool(atlas.png, name)
    if png:
        return Response(png, headers={"cache-control": "private, max-age=86400"}, media_type="image/png")
    return Response(status_code=404)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_TABLE_MB * 1_000_000:
            raise SplinterError(f"That is over the limit of {MAX_TABLE_MB} MB.")
    return bytes(body)
