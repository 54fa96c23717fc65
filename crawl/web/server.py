"""Listening: on this machine alone, or on its local network as well."""

import socket
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import uvicorn

from crawl.errors import SplinterError
from crawl.web.app import make_app
from crawl.web.studio import Studio

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Server:
    """It is listening as soon as it is made, so its link can be opened before it is run."""

    def __init__(self, root: Path, port: int, *, lan: bool) -> None:
        try:
            self.socket = socket.create_server((EVERYWHERE if lan else LOOPBACK, port))
        except OSError as error:
            raise SplinterError(
                f"Cannot listen on port {port}: is `splinter serve` running already? "
                "Stop that one, or choose another port with --port."
            ) from error
        # Without this, a small reply can wait 40 ms for the one before it to be acknowledged.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self.socket.getsockname()[1]
        shared = [f"{address}:{self.port}" for address in lan_addresses()] if lan else []
        self.studio = Studio(root, [f"http://{host}" for host in shared])
        self.app = make_app(self.studio, [f"{LOOPBACK}:{self.port}", f"localhost:{self.port}", *shared])
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                self.app,
                ws="websockets-sansio",
                ws_per_message_deflate=False,
                lifespan="off",
                proxy_headers=False,
                log_level="warning",  # a log of requests would be a list of links
                timeout_keep_alive=600,  # so that a phone need not connect afresh for each move
                timeout_graceful_shutdown=2,
            )
        )

    @property
    def link(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/gm/{self.studio.links.gm}/"

    def run(self) -> None:
        try:
            self._uvicorn.run([self.socket])
        finally:
            self.studio.closed.set()  # or Python would wait for a whole forecast before it left

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def lan_addresses() -> list[str]:
    """As the system lists them, with nothing sent. Those of a usual home network come first."""
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address))
