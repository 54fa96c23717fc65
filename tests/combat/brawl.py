"""A game with all seven bloodlines in one room, and commands to throw at it."""

from crawl.content.tables import our_tables
from crawl.content.things import Statistics
from crawl.dice.streams import Dice
from crawl.play.powers.allowing import legal_uses
from crawl.play.turns import up_next
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.harmonics.book import Harmonics, harmonics_of
from tests.combat.ring import ogre, weapon
from tests.play.table import PIT, RAT, arena, level, play, several, sheet, start

BLOODLINES = list(our_tables().rules(Bloodlines).bloodline)
POWERS = [
    power.name
    for harmonic in our_tables().rules(Harmonics).harmonic.values()
    for power in harmonic.levels[-1].power.values()
]
GEAR = (weapon("sword"), weapon("dirk"), weapon("bomb", use="ranged", yards=10, blast_yards=2, kind="fire"))
SKILLS = dict.fromkeys(("unarmed-combat", "melee-combat", "ranged-combat", "stealth"), 4)
PATTERNS = (
    "attack", "attack {who}", "attack {who}, {who} with sword, dirk", "attack with bomb",
    "attack with {power}", "attack then move away", "end then attack", "move {who}", "move B2", "move away",
    "move", "flee", "flee {room}", "end", "end", "auto", "auto", "fight",
    "fight auto", "fight manual", "fight end",
    "shape man", "shape middle", "shape beast", "shape beast with storm crow", "use {power}",
    "use {power} on {who}", "use {power} on {who}, {who} level 1 fire", "use {power}: {who}", "use",
    "use on", "stop", "stop {power}", "dismiss {who}", "as {who} use {power}", "as {who} attack {who}",
    "hurt {who} 9", "hurt {who} 30 nonlethal", "kill {who}", "heal {who} 20", "surprise {who}",
    "place {who} in {room}", "go {room}", "sneak {room}", "unlock", "search with luck", "wait", "rest",
    "aid", "talk", "commentary good Hi", "attack rolled 3, 9", "test stealth against {who}", "take",
)  # fmt: skip


def brawl(seed, mode="dungeon-quest"):
    dice = Dice(seed, "brawl")
    sheets = [
        sheet(
            line.title(),
            line,
            strength=6,
            will=dice.between(1, 6),
            rolled=Statistics(*(dice.between(6, 11) for _ in range(6))),
            skills=SKILLS,
            gear=GEAR[: dice.between(0, 3)],
            harmonics={key: dice.between(1, 5) for key in harmonics_of(our_tables(), line)},
        )
        for line in BLOODLINES
    ]
    rooms = {
        2: {"creatures": (ogre(2, lp=40), several(RAT, 2))},
        3: {"creatures": (ogre(name="troll", lp=30, fearless=False),), "trap": PIT, "lights": ()},
    }
    built = {"passages": {2: {"kind": "locked"}}, "length": 7}
    on = arena(mode, range(1, 8), rooms, **built) if mode == "deathmatch" else level(rooms, **built)
    game = start(on, *sheets, seed=seed)
    play(game, "place party in 2", "mood hostile")
    return game


def any_command(game, dice):
    """A command, and whether it is one that the game says is legal."""
    actor = up_next(game.state, 60)[0]
    offers = legal_uses(game.state, game.bodies, actor) if actor.walks else []
    if offers and dice.chance(0.4):
        power = dice.pick(list(dict.fromkeys(offer.use.source for offer in offers)))
        return f"as {actor.name} " + dice.pick(
            [one.command for one in offers if one.use.source == power]
        ), True
    words = dice.pick(PATTERNS)
    for blank, choices in [("{who}", list(game.state.actors)), ("{power}", POWERS), ("{room}", "123")]:
        while blank in words:
            words = words.replace(blank, dice.pick(choices), 1)
    return words, False
