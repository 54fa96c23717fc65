"""Setting bots on a level built by hand, and seeing what they do."""

from msgspec.structs import replace

from crawl.bots.playing import next_command
from crawl.content.things import Attack, Statistics
from crawl.play.entries import BOT
from tests.bots.audit import audited
from tests.play.table import RAT, start

HOSTILE = {"hazards": {"reaction": "2"}}  # house rules under which every creature attacks
OGRE = replace(
    RAT,
    name="ogre",
    plural="ogres",
    lp=900,
    statistics=Statistics(9, 9, 3, 2, 1, 9),
    attacks=(Attack("fist", 4, "1d6"),),
    fearless=True,
)


def bots(on=None, *pcs, temperament="greedy", **options):
    return start(on, *pcs, temperament=temperament, **options)


def step(game):
    """Let the bot whose turn it is play one command, and return that."""
    line = next_command(game, game.up_next())
    game.play(line, by=BOT, unattended=True)
    return line


def steps_until(game, is_so):
    lines = []
    while not is_so():
        lines.append(step(game))
        assert len(lines) < 200, lines
    return lines


def played_out(game):
    """Every command of the rest of the game, which must pass the audit."""
    already = len(game.entries)
    return [entry.command for entry in audited(game).entries[already:]]
