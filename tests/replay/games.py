"""Games to watch."""

import json
import re
from functools import cache

from msgspec.structs import replace

from crawl.bots.playing import play_to_the_end
from crawl.content.tables import load_tables
from crawl.play.casting import Options
from crawl.play.game import Game
from crawl.play.history import History
from crawl.play.views import pc_sides
from renderers.replay.html import replay_page
from tests.generate.levels import made
from tests.play import table

SCRIPT = "</script><img src=x onerror=window.broken=1><!--"


def short_game(**level):
    """Ann and Bob take 300 GP in room 2, see the way back seal, and go on to room 3. Rivals find treasure."""
    usual = {
        "rooms": {2: {"items": (table.gold(1, 300),)}},
        "shifts": (table.shift(1, 600, "seal", passages=(1,)),),
    }
    game = table.start(table.level(**usual | level), "Ann", "Bob", rivals=2, rules=table.always("treasure"))
    table.play(game, "go 2", "as Ann take coin1", "wait 10m", "wait 10m", f"note {SCRIPT}", "go 3")
    return game


@cache
def bots_game(seed, **recipe):
    game = Game.start(made(seed, **{"rooms": 10} | recipe), load_tables(), Options())
    for _ in play_to_the_end(game):
        pass
    return game


def history_of(game, level=None):
    """A fresh history of the game's entries, on its own level or another."""
    history = History(replace(game.header, level=level or game.header.level))
    for entry in game.entries:
        history.add(entry)
    return history


def page_of(game, level=None, *, gm):
    history = history_of(game, level)
    return replay_page(history, None, pc_sides(history.state), gm=gm, dice=False).decode()


def data_of(page):
    return json.loads(re.search(r'<script id="game" type="application/json">(.*?)</script>', page)[1])
