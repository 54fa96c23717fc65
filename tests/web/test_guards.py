"""Who may reach the server, and which files."""

import json
import os
import socket
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed, InvalidStatus

from crawl.cli import serve
from crawl.errors import SplinterError
from crawl.level.file import save_level
from crawl.web import server
from crawl.web.links import LINKS_FILE, Links
from tests.play import table
from tests.web.site import GAME, heard, serving


def gm_routes(site):
    [mount] = [route for route in site.server.app.routes if route.path == "/gm/{token}"]
    return [(route.path[1:], "POST" in (getattr(route, "methods", None) or ())) for route in mount.routes]


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_command_prints_the_gms_link_first_and_listens_on_loopback(tmp_path, monkeypatch):
    bound = []

    def run(self):
        bound.append(self.socket.getsockname())
        self.socket.close()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(server.Server, "run", run)
    result = CliRunner().invoke(serve.command, ["--port", "0", "--no-open"])
    [(address, port)] = bound
    assert address == "127.0.0.1"
    assert result.output.splitlines()[0] == f"http://127.0.0.1:{port}/gm/{Links(tmp_path).gm}/"


def test_lan_asks_for_every_address_and_puts_its_own_in_the_links(tmp_path, monkeypatch):
    asked, listen = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: asked.append(at[0]) or listen(("127.0.0.1", 0)))
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.0.2.7"])
    with serving(tmp_path, lan=True) as site:
        link, host = site.host(table.start()), f"192.0.2.7:{site.port}"
        [given] = site.get("game/links", game=GAME, origin=site.origin).data["links"]
        assert asked == ["0.0.0.0"]
        assert [address["url"] for address in given["addresses"]] == [f"http://{host}{link}"]
        assert site.request("GET", link, headers={"Host": host}).status == 200


def test_a_port_in_use_is_explained(site):
    with pytest.raises(SplinterError, match="--port"):
        server.Server(site.root, site.port, lan=False)


def test_each_link_has_a_long_token_of_its_own(site, tmp_path):
    site.host(table.start(None, "Ann", "Bob", compete=True))
    tokens = {path.split("/")[2] for path in (site.gm, *site.links().values())} | {Links(tmp_path).gm}
    assert len(tokens) == 4 and all(len(token) >= 22 for token in tokens)


def test_no_page_of_the_gms_opens_to_another_token(site):
    link = site.host(table.start())
    before, theirs = everything(site.root), f"/gm/{link.split('/')[2]}/"
    body = json.dumps({"game": GAME, "line": "go 2", "revision": 1})
    assert len(gm_routes(site)) > 30
    for path, posted in gm_routes(site):
        method, path = "POST" if posted else "GET", path.format(name="x")
        for wrong in (theirs, f"{site.gm[:-2]}/"):
            assert site.request(method, f"{wrong}{path}?game={GAME}", body).status == 403, path
        assert not path or site.request(method, f"{link}{path}?game={GAME}", body).status == 404, path
    for path in (f"{theirs}game/live?game={GAME}", "/watch/nobody/live"):
        with pytest.raises(InvalidStatus, match="403"):
            site.feed(path)
    front = site.get("/")
    assert front.status == 403 and site.gm.encode() not in front.body
    assert everything(site.root) == before


def test_a_players_feed_takes_no_orders(site):
    link = site.host(table.start())
    before = everything(site.root)
    with site.feed(f"{link}live") as feed:
        heard(feed)
        feed.send(json.dumps({"game": GAME, "line": "go 2", "revision": 1}))
        with pytest.raises(ConnectionClosed):
            heard(feed)
    assert site.request("POST", link, "{}").status == 405
    assert everything(site.root) == before


@pytest.mark.parametrize(
    "headers", [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}]
)
def test_a_foreign_host_or_origin_is_refused(site, headers):
    link = site.host(table.start())
    body = json.dumps({"game": GAME, "line": "go 2", "revision": 1})
    assert site.request("POST", "game/play", body, headers).status == 403
    assert {site.request("GET", path, None, headers).status for path in ("", link, "/static/gm.js")} == {403}
    with pytest.raises(InvalidStatus, match="403"):
        site.feed(origin=headers.get("Origin", "http://127.0.0.1:1"))
    assert site.request("POST", "game/play", body, {"Origin": site.origin}).data == {"revision": 2}


def test_nothing_outside_the_folder_is_read_or_written(site, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    table.start().save_to(outside / GAME)
    save_level(table.level(), outside / "level.json", force=False)
    ways = ["../outside", str(outside)]
    if os.name == "posix":
        (site.root / "shortcut").symlink_to(outside)
        (site.root / GAME).symlink_to(outside / GAME)
        ways.append("shortcut")
    before = everything(outside)
    for way in ways:
        game, level = f"{way}/{GAME}", f"{way}/level.json"
        replies = [
            site.get("game/replay", game=game),
            site.post("game/play", game=game, line="go 2", revision=1),
            site.get("level", level=level),
            site.get("level/download", level=level, what="key"),
            site.post("level/edit", level=level, revision="", edit="undo"),
            site.post("game/start", level=level),
            site.post("forecast/start", level=level, runs=1),
            site.get("sheet", sheet=level),
            site.post("sheet/rewrite", sheet=level, was="", text=""),
            site.post("league/prepare", league=f"{way}/campaign.json"),
        ]
        errors = [reply.error for reply in replies] + [site.picture(game=quote(game))["error"]]
        assert all("not a file in the working folder" in error for error in errors)
    assert "not a file in the working folder" in site.get("sheet", sheet=LINKS_FILE).error
    assert site.get("/static/../app.py").status == 404
    shelf = site.get("shelf").data
    assert shelf["games"] == shelf["levels"] == []
    assert everything(outside) == before


def test_a_seed_or_a_title_cannot_name_a_folder(site):
    made = site.post("level/make", recipe={"seed": "../../up", "rooms": 6}).data
    assert made == {"level": "level-up/level.json"}
    assert site.post("league/found", title="../up").data == {"league": "up/campaign.json"}


@pytest.mark.parametrize("body", [b"", b"[1]", b"\xff", b'{"game": "game.jsonl", "line": 5}'])
def test_a_request_that_makes_no_sense_gets_a_reason(site, body):
    assert "cannot be read" in site.request("POST", "game/play", body).error
