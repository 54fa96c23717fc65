from crawl.play.events.people import Hurt
from crawl.play.events.places import TrapSpent
from tests.combat.ring import Ring, ann, ogre, weapon
from tests.play.table import PIT
from tests.powers.levels import by_level


# A Zu's Celerity is 9. Every die of damage shows 1.
@by_level("damage, dice", ([1], 4), ([1, 1], 4), ([2, 1], 4), ([2, 1], 6), ([3, 2, 1], 6))
def test_silver_wing(level, damage, dice):
    ring = Ring(ann("wyndlass", {"silver-wing": level}), foes=[ogre(4)], shape="zu", at=(30, 31, 32, 33))
    ring.refuses("use silver wing on ogres", "at most")
    wings = ring.do("use silver wing", {"Wing at": 2})
    assert wings.dice("Wing at") == [f"{dice} dice on 4+"] * len(damage)
    assert [200 - foe.lp for foe in ring.foes if foe.lp < 200] == damage
    assert len(wings.dice("damage")) == (1 if level == 2 else len(damage))  # level 2's second is a flat point
    assert ring.ann.tp == 30 - 3


def test_a_miss_does_not_stop_the_wings_and_a_flier_drops_into_a_pit():
    flier = ann("wyndlass", {"silver-wing": 2, "flight": 1})
    ring = Ring(flier, foes=[ogre(2)], shape="aurora", room={"trap": PIT, "trap_at": (10, 2)})
    wings = ring.do("use silver wing on ogre 1, ogre 2", {"at ogre 2": 2})
    assert [hurt.actor for hurt in wings.of(Hurt)] == ["ogre 2", "Ann"]
    assert wings.of(TrapSpent)


@by_level("tp, melee, dice", (6, False, 4), (4, False, 4), (4, True, 4), (2, True, 4), (2, True, 6))
def test_rift_wind(level, tp, melee, dice):
    ring = Ring(ann("wyndlass", {"rift-wind": level}))  # EF 2
    for cancelled, damage in [(1, ["2d6"]), (3, [])]:
        ring.until("ogre")
        shot = ring.do("attack with sling", {"sling at": 4, "Use Rift": "yes", "Rift Wind,": cancelled})
        assert (shot.dice("Rift Wind, 4" if dice == 4 else "Rift Wind, 6"), shot.dice("damage")) == (
            [f"{dice} dice on 4+"],
            damage,
        )
    ring.until("ogre")
    blow = ring.do("attack with club", {"club at": 4})
    assert any("Use Rift Wind" in text for text in blow.asked) == melee
    assert (blow.dice("damage"), ring.ann.tp) == (["3d6"], 36 - 2 * tp)
    ring.refuses("use rift wind", "answers a hit")


def test_rift_wind_pauses_an_engine_go_for_its_owner_but_not_a_whole_fight():
    ring = Ring(ann("wyndlass", {"rift-wind": 5}), foes=[ogre(lp=60)])
    for line in ("fight", "dice engine"):
        ring.do(line)
    while not (asks := ring.game.play("end").entry.asks):
        assert ring.ann.lp == ring.ann.lp_max
    assert asks.kind == "choice"
    ring.game.play("undo")
    assert not ring.game.play("fight auto").entry.asks


@by_level(
    "two, three",
    ([5, 5], [3, 3, 3]),
    ([5, 6], [3, 3, 4]),
    ([5, 6], [4, 4, 5]),
    ([5, 8], [4, 4, 7]),
    ([5, 8, 8], [4, 4, 7, 7]),
)
def test_prehensile_swordplay(level, two, three):
    gear = (weapon("sword"), weapon("mace"), weapon("dirk"), weapon("pike", hands=2))
    fencer = ann("wyndlass", {"prehensile-swordplay": level}, skills={"melee-combat": 5}, gear=gear)
    ring = Ring(fencer, foes=[ogre(2)], shape="zu")
    ring.refuses("attack with sword, pike", "one-handed")
    for weapons, pools in [("sword, dirk", two), ("pike, dirk", two), ("sword, mace, dirk", three)]:
        ring.until()
        blows = ring.do(f"attack ogre 1, ogre 2 with {weapons}")
        assert blows.dice(" at ogre") == [f"{dice} dice on 4+" for dice in pools]
        assert len(blows.dice("at ogre 1")) == 1
    ring.until()
    assert len(ring.do("attack").dice(" at ogre")) >= len(two)
    ring.until()
    ring.refuses("shape man then attack with sword, dirk", "one weapon a turn")
