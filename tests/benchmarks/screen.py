"""Time a move, from the GM's request until it is on every screen, with 16 viewers on loopback.

python -m tests.benchmarks.screen [MOVES]

A real `splinter serve` hosts a default level. The party walks into new rooms where it can, which is the
worst case: the players' tiles have to be drawn. There are two rounds, each on a game of its own:

- delivered: the GM and 16 viewers each have the new picture, and every tile that it names;
- painted: the GM's page and one viewer's are in Chromium, beside 15 others. It is from the click until
  both have painted a frame with every tile in.

The aim is 200 ms for 95 moves in 100. It goes by the clock, so run it on an idle machine.
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from crawl.web.server import LOOPBACK
from tests.browser import chromium
from tests.web.site import Client, heard, tiles

AIM_MS = 200
VIEWERS = 16
PAUSE = 0.5  # seconds between moves, for the camera to come to rest

# Resolves with the time of the first frame after the story has changed and every tile has come.
WATCH = """() => { window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {
  observer.disconnect();
  const look = () => document.querySelector(".tiles image:not(.loaded)")
    ? setTimeout(look, 2) : requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  look();
}).observe(document.getElementById("story"), { childList: true })); }"""
CLICK = """(room) => {
  const started = Date.now();
  document.querySelector(`.way[data-key="go ${room}"]`).click();
  return started;
}"""


class Viewer:
    """Does on the network what a page does."""

    def __init__(self, client, feed, tile_at):
        self.feed, self.tile_at, self.has = feed, tile_at, set()
        self.line = HTTPConnection(LOOPBACK, client.port)

    def catch_up(self):
        self.picture = heard(self.feed)
        for name in set(tiles(self.picture)) - self.has:
            self.line.request("GET", self.tile_at.format(name))
            assert self.line.getresponse().read().startswith(b"\x89PNG")
            self.has.add(name)
        return time.time()


@contextmanager
def server():
    command = [sys.executable, "-m", "crawl.cli", "serve", "--port", "0", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with TemporaryDirectory() as folder, subprocess.Popen(command, cwd=folder, **pipes) as process:
        try:
            link = urlsplit(process.stdout.readline().strip())
            yield Client(link.port, link.path)
        finally:
            process.terminate()


@contextmanager
def audience(client, level, count):
    game = client.post("game/start", level=level).data["game"]
    [link] = client.links(game).values()
    with ExitStack() as feeds, ThreadPoolExecutor(count + 1) as pool:
        viewers = [
            Viewer(client, feeds.enter_context(client.feed(f"{link}live")), link + "tile/{}")
            for _ in range(count)
        ]
        yield game, link, viewers, pool


def next_room(picture, visits):
    """The neighbour that has been seen least."""
    open_ways = [way["room"] for way in picture.get("exits", ()) if way["actions"][0]["label"] == "Go"]
    room = min(open_ways, key=visits.count, default=None)
    visits.append(room)
    return room


def delivered(client, level, moves):
    with (
        audience(client, level, VIEWERS) as (game, _, viewers, pool),
        client.feed(f"game/live?game={game}") as feed,
    ):
        everyone = [gm := Viewer(client, feed, f"{client.gm}game/tile/{{}}?game={game}"), *viewers]
        list(pool.map(Viewer.catch_up, everyone))
        visits = [gm.picture["room"]["id"]]
        while len(visits) <= moves and (room := next_room(gm.picture, visits)):
            arrivals, started = pool.map(Viewer.catch_up, everyone), time.time()
            reply = client.post("game/play", game=game, line=f"go {room}", revision=gm.picture["revision"])
            assert reply.data
            yield (max(arrivals) - started) * 1000


def painted(client, level, moves):
    with audience(client, level, VIEWERS - 1) as (game, link, viewers, pool), chromium() as browser:
        pages = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2)]
        for page, path in zip(pages, (f"{client.gm}#game={game}", link), strict=True):
            page.goto(client.origin + path)
            page.wait_for_selector(".tiles .loaded")
        list(pool.map(Viewer.catch_up, viewers))
        visits = [client.picture(game=game)["room"]["id"]]
        while len(visits) <= moves and (room := next_room(client.picture(game=game), visits)):
            for page in pages:
                page.evaluate(WATCH)
            time.sleep(PAUSE)
            arrivals, started = pool.map(Viewer.catch_up, viewers), pages[0].evaluate(CLICK, room)
            yield max(page.evaluate("window.shown") for page in pages) - started
            list(arrivals)


def main(moves="40"):
    missed = False
    with server() as client:
        level = client.post("level/make", recipe={"seed": "crowd-pleaser"}).data["level"]
        for measure in (delivered, painted):
            times = sorted(measure(client, level, int(moves)))
            most = times[-(-len(times) * 95 // 100) - 1]
            print(
                f"{measure.__name__}: {len(times)} moves, median {median(times):.0f} ms, "
                f"95% within {most:.0f} ms, worst {times[-1]:.0f} ms"
            )
            missed |= most > AIM_MS
    return missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
