"""What every request passes before it reaches a page."""

from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",  # the link is the password
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class OwnPagesOnly:
    """Refuses a foreign Host or Origin, by which another site could reach the server through a browser."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app, self.hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    sent.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        ours = host in self.hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        app = self.app if ours else _refusal(scope, "Open the link just as `splinter serve` printed it.")
        await app(scope, receive, with_headers)


class TokenHolders:
    """Stands before everything under a link, so that no page can forget to check."""

    def __init__(self, app: ASGIApp, admits: Callable[[str], object]) -> None:
        self.app, self.admits = app, admits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        admitted = self.admits(scope["path_params"]["token"])
        app = self.app if admitted else _refusal(scope, "This link opens nothing. Ask the GM for a new one.")
        await app(scope, receive, send)


def _refusal(scope: Scope, reason: str) -> ASGIApp:
    return WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse(reason, 403)
