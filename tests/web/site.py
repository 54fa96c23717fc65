"""A real server on loopback, and a client for it."""

import json
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.sync.client import connect

from crawl.web.server import LOOPBACK, Server

PATIENCE = 30  # seconds
GAME = "game.jsonl"


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def data(self):
        assert self.status == 200, self.body
        return json.loads(self.body)

    @property
    def error(self):
        assert self.status in (400, 409), self.body
        return json.loads(self.body)["error"]


class Client:
    """Paths that do not begin with a slash are under the GM's link."""

    def __init__(self, port, gm):
        self.port, self.gm = port, gm
        self.origin = f"http://{LOOPBACK}:{port}"

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)
        try:
            connection.request(method, self._whole(path), body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.read(), dict(response.getheaders()))
        finally:
            connection.close()

    def get(self, path, /, **query):
        return self.request("GET", f"{path}?{urlencode(query)}")

    def post(self, path, /, **body):
        return self.request("POST", path, json.dumps(body))

    def feed(self, path=f"game/live?game={GAME}", **options):
        address = f"ws://{LOOPBACK}:{self.port}{self._whole(path)}"
        return connect(address, proxy=None, max_size=None, **options)

    def picture(self, link=None, game=GAME):
        """What the GM, or the holder of a players' link, is sent on arriving."""
        with self.feed(f"{link}live" if link else f"game/live?game={game}") as feed:
            return heard(feed)

    def play(self, *lines, game=GAME):
        revision = self.picture(game=game)["revision"]
        for line in lines:
            revision = self.post("game/play", game=game, line=line, revision=revision).data["revision"]

    def links(self, game=GAME):
        found = self.get("game/links", game=game, origin=self.origin).data["links"]
        return {link["side"]: link["path"] for link in found}

    def _whole(self, path):
        return path if path.startswith("/") else self.gm + path


class Site(Client):
    def __init__(self, root, lan=False):
        self.root, self._lan, self.port = root, lan, 0
        self.start()

    def start(self):
        self.server = Server(self.root, self.port, lan=self._lan)
        super().__init__(self.server.port, f"/gm/{self.server.studio.links.gm}/")
        self._thread = Thread(target=self.server.run, daemon=True)
        self._thread.start()

    def stop(self, *, wait=True):
        self.server.stop()
        if wait:
            self._thread.join(PATIENCE)

    def host(self, game, name=GAME):
        """Put a game in the folder, and return its first players' link."""
        game.save_to(self.root / name)
        return next(iter(self.links(name).values()))


@contextmanager
def serving(root, lan=False):
    site = Site(root, lan)
    try:
        yield site
    finally:
        site.stop(wait=False)


def heard(feed):
    return json.loads(feed.recv(PATIENCE))


def tiles(picture):
    return [tile[-1] for floor in picture["floors"] for tile in floor["tiles"]]


def told(picture):
    return " ".join(line["text"] for line in picture["story"])
