"""Keeping a page up to date. A feed only sends: whatever a page says on it ends it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from crawl.errors import SplinterError
from crawl.web.studio import studio_of

_GLANCE = 0.5  # seconds between looks at a log, which the terminal may be writing


async def feed(socket: WebSocket, picture: Callable[[], str], excuse: Callable[[SplinterError], str]) -> None:
    """Each picture is whole, so a page that has missed some needs only the latest."""
    await socket.accept()
    leaving, sent = asyncio.ensure_future(socket.receive()), None
    with suppress(WebSocketDisconnect):
        while not leaving.done():
            news = studio_of(socket).news
            try:
                latest = await run_in_threadpool(picture)
            except SplinterError as error:
                latest = msgspec.json.encode({"error": excuse(error)}).decode()
            if latest != sent and not leaving.done():
                await socket.send_text(sent := latest)
            waking = asyncio.ensure_future(news.wait())
            await asyncio.wait([leaving, waking], timeout=_GLANCE, return_when=asyncio.FIRST_COMPLETED)
            waking.cancel()
    leaving.cancel()
