"""A players' link is sent nothing that depends on what is hidden from it."""

from msgspec.structs import replace

from crawl.level.model import Port, Recipe
from tests.play import table
from tests.web.site import GAME, tiles, told

SECRETS = {
    1: {"note": "The floor is a lie.", "items": (table.gold(1, 777, hidden=True),), "cache": "up the flue"},
    2: {"port": Port((7, 3), working=False, hidden=True), "note": "Nobody is watching."},
    3: {"name": "The Hoard", "creatures": (table.RAT,), "trap": table.PIT, "trap_at": (13, 1)},
}


def all_that_is_sent(site, link):
    picture = site.picture(link)
    pixels = [site.get(f"{link}tile/{name}") for name in tiles(picture)]
    assert pixels and all(tile.body.startswith(b"\x89PNG") for tile in pixels)
    return picture, [tile.body for tile in pixels]


def test_levels_that_differ_only_in_secrets_send_the_same_data_and_pixels(site):
    plain = table.level(length=2)
    coming = (table.shift(1, 7200, "cave-in", passages=(1,)),)
    deep = table.level(SECRETS, {2: {"kind": "secret"}}, length=9, shifts=coming)
    deep = replace(deep, recipe=Recipe(seed="another"))
    links = [
        site.host(table.start(level, seed="dice"), name) for name, level in [("a.jsonl", plain), (GAME, deep)]
    ]
    site.play("go 2", game="a.jsonl")
    site.play("note Ann is doomed", "go 2")
    assert all_that_is_sent(site, links[0]) == all_that_is_sent(site, links[1])
    assert "Ann is doomed" in told(site.picture())
    site.play("open 3", "go 3")
    assert site.picture(links[1])["room"]["name"] == "The Hoard"


def test_a_players_link_cannot_fetch_the_gms_tiles_or_another_sides(site):
    site.host(table.start(table.arena("deathmatch", rooms={5: {"name": "Far End"}}), "Ann", "Bob"))
    links = site.links()
    pictures = {side: site.picture(link) for side, link in links.items()}
    assert {picture["room"]["name"] for picture in pictures.values()} == {"Hall A", "Far End"}
    for side, other in (("Ann", "Bob"), ("Bob", "Ann")):
        assert [token["name"] for token in pictures[side]["tokens"]] == [side]
        assert pictures[other]["room"]["name"] not in str(pictures[side])
        for name in [*tiles(site.picture()), *tiles(pictures[other])]:
            assert site.get(f"{links[side]}tile/{name}").status == 404


def test_a_rivals_haul_is_unknown(site):
    link = site.host(table.start(rivals=1, rules=table.always("treasure")))
    site.play("go 2", "go 3", "go 4")
    scores = [
        [row["score"] for row in picture["standings"] if row["role"] == "rival"]
        for picture in (site.picture(), site.picture(link))
    ]
    assert scores[0][0] > 0 and scores[1] == [None]


def test_undo_takes_a_room_off_the_players_map(site):
    link = site.host(table.start())
    before = site.picture(link)
    site.play("go 2")
    assert len(site.picture(link)["rooms"]) == 2
    site.play("undo")
    assert site.picture(link) == before


def test_a_fault_does_not_name_the_file_to_the_players(site):
    link = site.host(table.start())
    (site.root / GAME).write_text("spoilt")
    assert site.picture(link) == {"error": "The game is off the air."}
    assert site.picture()["error"].startswith("game.jsonl is not a game log")


def test_a_new_game_with_an_old_name_has_new_links(site):
    level = site.post("level/make", recipe={"seed": "x", "rooms": 6}).data["level"]
    game = site.post("game/start", level=level).data["game"]
    [old] = site.links(game).values()
    (site.root / game).unlink()
    assert site.post("game/start", level=level).data["game"] == game
    assert site.get(old).status == 403
