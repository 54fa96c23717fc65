from crawl.play.events.people import Hurt
from tests.combat.ring import Ring, ann, bob, ogre, weapon
from tests.play.table import gold
from tests.powers.levels import by_level

BOW = weapon("bow", use="ranged", yards=40)


def hidden(level, harmonics=None):
    sneak = ann("vryx", {"camouflage": level} | (harmonics or {}), skills={"stealth": 3}, gear=(BOW,))
    ring = Ring(sneak)
    return ring, ring.do("use camouflage", {"Camouflage": 1})


@by_level(
    "tp, pool, shoots, moves",
    (6, "4 dice on 5+", False, False),
    (6, "5 dice on 4+", False, False),
    (4, "6 dice on 4+", True, False),
    (4, "7 dice on 4+", True, True),
    (2, "8 dice on 3+", True, True),
)
def test_camouflage(level, tp, pool, shoots, moves):
    ring, hiding = hidden(level)
    assert (hiding.dice("Camouflage"), ring.ann.tp, ring.up is ring.ann) == ([pool], 36 - tp, moves)
    ring.until("ogre")
    assert "cannot find Ann" in ring.do("attack", {"spot": 1}).text
    ring.refuses("attack", "in vain this turn")
    ring.until()
    shot = ring.do("attack with bow")
    assert (bool(ring.ann.under("hidden")), shot.dice("spot")) == (shoots, ["3 dice on 4+"] * shoots)
    for line, stays in [("move away", moves), ("attack with punch", False)]:
        ring, _ = hidden(level)
        ring.next_turn()
        ring.do(line)
        assert bool(ring.ann.under("hidden")) == stays


def test_a_tie_finds_a_sniper_and_whoever_has_found_them_keeps_them_in_sight():
    ring, _ = hidden(3)
    ring.until()
    ring.do("attack with bow", {"spot": 1})
    attack = ring.do("attack with fist")
    assert (attack.dice("spot"), len(attack.dice("fist at"))) == ([], 1)


def locked_out(level, skills, shape="abaddon", **built):
    picker = ann("vryx", {"lock-lash": level}, skills=skills)
    return Ring(picker, foes=(), shape=shape, passages={2: {"kind": "locked", "difficulty": 2}}, **built)


@by_level(
    "telane, abaddon, security",
    ("6 dice on 5+", "6 dice on 5+", "9 dice on 5+"),
    ("6 dice on 5+", "6 dice on 5+", "9 dice on 4+"),
    ("6 dice on 4+", "6 dice on 4+", "9 dice on 4+"),
    ("8 dice on 4+", "8 dice on 4+", "9 dice on 4+"),
    ("8 dice on 4+", "10 dice on 4+", "9 dice on 4+"),
)
def test_lock_lash(level, telane, abaddon, security):
    for shape, pool in [("telane", telane), ("abaddon", abaddon)]:
        ring = locked_out(level, {"unarmed-combat": 6, "security": 1}, shape)
        assert (ring.do("unlock", {"lock": 2}).dice("lock"), ring.state.opened) == ([pool], {2})
    assert locked_out(level, {"security": 9}, "telane").do("unlock").dice("lock") == [security]
    assert locked_out(level, {"unarmed-combat": 9, "security": 2}, "").do("unlock").dice("lock") == [
        "2 dice on 5+"
    ]


def test_the_tongue_lashes_one_stranger_or_the_line_behind_the_door():
    ring = locked_out(5, {"unarmed-combat": 6}, rooms={3: {"creatures": (ogre(3, armour=-1),)}})
    lash = ring.do("unlock", {"lock": 1})
    assert (lash.dice("damage"), len(lash.of(Hurt)), ring.state.opened) == (["1d6+7"], 1, set())
    for foe, square in zip(ring.state.present(3), [(12, 2), (14, 2), (15, 2)], strict=True):
        foe.square = square
    assert [hurt.actor for hurt in ring.do("unlock", {"lock": 2}).of(Hurt)] == ["ogre 1", "ogre 2"]


@by_level("extra, uses, ef", (1, 1, 4), (2, 2, 4), (2, 3, 2), (3, 4, 2), (5, 4, 2))
def test_cut_throat(level, extra, uses, ef):
    killer = ann("vryx", {"cut-throat": level}, skills={"ranged-combat": 6}, gear=(BOW,))
    ring = Ring(killer, foes=[ogre(4, armour=2), ogre(name="troll", armour=2)], at=(1, 2, 3, 4, 5))
    dice = []
    for target, successes in [(1, 0), (1, ef), (1, ef), (2, ef), (3, ef), (4, ef)]:
        ring.until()
        ring.do("surprise ogres")
        shot = ring.do(f"attack ogre {target} with bow", {"bow at": successes})
        assert shot.tests[0].needed == ef
        dice += shot.dice("damage")
    more = f"{1 + extra}d6"
    assert dice == [more, "1d6", *[more] * (uses - 1), *["1d6"] * (4 - uses)]
    ring.until()
    assert ring.do("attack troll with bow", {"bow at": 4}).dice("damage") == ["1d6"]


def test_an_enemy_who_fails_to_spot_the_hidden_is_open_to_cut_throat():
    for spotted, damage in [(1, "2d6"), (2, "1d6")]:
        ring, _ = hidden(4, {"cut-throat": 1})
        assert ring.do("attack with bow", {"spot Ann, 2": spotted, "bow at": 2}).dice("damage") == [damage]


@by_level("percent, times", (5, 1), (10, 1), (20, 1), (35, 1), (50, 2))
def test_hoarders_luck(level, percent, times):
    hoarders = ann("vryx", {"hoarders-luck": level}), bob("vryx", {"hoarders-luck": 1})
    for d100, finds in [(percent, 2), (percent + 1, 1)]:
        ring = Ring(*hoarders, foes=(), room={"items": (gold(1, 70, hidden=True),)})
        ring.do("search with luck", {"or under": d100})
        assert (len(ring.state.in_sight(2)), ring.state.in_sight(2)[0].gp, ring.ann.tp) == (
            finds,
            70 * times,
            31,
        )
        ring.refuses("as Bob use hoarder's luck", "only once")
