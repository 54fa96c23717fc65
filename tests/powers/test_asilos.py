import pytest
from msgspec.structs import replace

from crawl.content.things import Statistics
from crawl.play.events.people import Hurt
from crawl.play.events.tuning import Divined
from tests.combat.ring import Ring, ann, bob, ogre
from tests.play.table import DOORS, PIT, gold
from tests.powers.levels import by_level


def after_a_death(level):
    """Bob walks to room 3 and back, is burnt there, and ten minutes later is killed by the ogre."""
    ring = Ring(
        ann("asilos", {"dead-reckoning": level}), bob(), fight=False, rooms={3: {"items": (gold(1, 50),)}}
    )
    for line in ("go 3", "hurt Bob 3", "go 2", "wait 10m", "kill Bob by ogre", "wait 5m"):
        ring.do(line)
    return ring


@by_level(
    "power, tp, unit, count, told, untold",
    ("autopsy", 3, "fact", 2, "dead for 6m", "ogre"),
    ("gravemind", 4, "minute", 2, "killed by the ogre", "Hall C"),
    ("dead men tell tales", 5, "answer", 2, "coin1", "Hall D"),
    ("gravemind", 4, "hour", 2, "in room 3, Hall C", "coin1"),
    ("call forth the spirit", 6, "answer", 2, "killed by the ogre", "Hall D"),
)
def test_dead_reckoning(level, power, tp, unit, count, told, untold):
    ring = after_a_death(level)
    began = ring.state.time
    (won,) = ring.do(f"use {power} on Bob", {"Ann": 2, "to resist": 1}).of(Divined)
    assert (won.count, won.unit, ring.ann.tp, ring.state.time - began) == (count, unit, 48 - tp, 60)
    assert told in " ".join(won.facts)
    assert untold not in " ".join(won.facts)
    ring.refuses(f"use {power} on Bob", "before")


def test_the_living_and_the_unlearnt_are_refused_and_a_strange_spirit_has_conviction_seven():
    after_a_death(2).refuses("use dead men tell tales", "comes with Dead Reckoning 3")
    ring = after_a_death(5)
    ring.refuses("use autopsy on ogre", "needs a corpse")
    ring.refuses("use call forth on ogre", "not dead")
    ring.refuses("use dead reckoning", "Say which")
    called = ring.do("use call forth on Old King Cole", {"Ann": 1, "to resist": 1})
    assert (called.dice("to resist"), called.of(Divined), ring.ann.tp) == (["3 dice on 4+"], [], 42)


def test_a_minute_of_work_in_a_fight_is_six_turns():
    ring = Ring(ann("asilos", {"dead-reckoning": 1}), bob(), foes=[ogre(2)])
    ring.do("kill ogre 2")
    results = [ring.do("use autopsy")]
    while not results[-1].of(Divined):
        results.append(ring.do("end", {"Autopsy": 1}))
    assert (ring.state.fights[2].turn, ring.up.name) == (6, "Bob")


# With 2 Conviction successes, and every die showing 1.
@by_level(
    "drain, dice, turns",
    (1, ["1d6"], 1),
    (3, ["1d6"], 1),
    (3, ["1d6+2"], 3),
    (3, ["1d6+2", "1d6+2"], 3),
    (3, ["1d6+2", "2d6+2"], 4),
)
def test_bone_weary(level, drain, dice, turns):
    weary = ann("asilos", {"bone-weary": level}, skills={"unarmed-combat": 5})
    ring = Ring(weary, foes=[ogre(armour=2)], shape="ghola")
    touch = ring.do("use bone weary", {"Weary at": 2, "Conviction for": 2})
    scores = ring.profile("ogre").statistics
    assert (scores.might, scores.celerity, ring.ef("ogre")) == (8 - drain, 6 - drain, 3)
    assert (touch.dice("Ann: Bone Weary, "), ring.foe.lp, ring.ann.tp) == (dice, 200, 48 - 6)
    assert ring.turns_under("ogre", "drained") == turns - 1  # the ogre's first go is past
    assert ring.profile("ogre").statistics.might == 8


def test_drains_add_up_to_a_coma_and_the_undead_take_two_damage():
    weary = ann("asilos", {"bone-weary": 2}, skills={"unarmed-combat": 5})
    rolls = {"Weary at": 5, "Conviction for": 2, "turns": 3}
    ring = Ring(weary, shape="lich")
    ring.do("use bone weary", rolls)
    ring.until()
    ring.do("use bone weary", rolls)
    assert not ring.foe.able
    ring.next_turn()
    assert ring.foe.able
    ring = Ring(weary, foes=[ogre(undead=True)], shape="lich")
    ring.do("use bone weary", rolls)
    assert (ring.foe.lp, ring.foe.conditions) == (198, ())


def graveyard(level, *dead):
    ring = Ring(
        ann("asilos", {"necrogenesis": level}),
        foes=dead,
        fight=False,
        rooms={3: {"creatures": (ogre(name="troll"),)}},
    )
    ring.do("kill creatures")
    return ring


@by_level("most, total", (1, 10), (2, 20), (3, 30), (4, 50), (4, 100))
def test_necrogenesis(level, most, total):
    ring = graveyard(level, ogre(5, lp=2))
    for _ in range(most):
        ring.do("use necrogenesis", {"Necro": 3})
    assert (len(ring.state.present(2)), ring.ann.tp) == (1 + most, 48 - 10 * most)
    ring.refuses("use necrogenesis", "can keep only" if level < 4 else "costs 10 TP")
    ring = graveyard(level, ogre(lp=2 * total + 1), ogre(name="giant", lp=2 * total + 2))
    ring.refuses("use necrogenesis on giant", f"can keep {total}")
    ring.do("use necrogenesis on ogre", {"Necro": 2})
    assert "risen ogre" not in ring.state.actors
    ring.do("use necrogenesis on ogre", {"Necro": 3})
    assert (ring["risen ogre"].lp, ring.ef("risen ogre")) == (total, 1)
    assert ring.profile("risen ogre").statistics == Statistics(8, 8, 3, 1, 1, 1)


def test_a_servant_follows_fights_unskilled_and_cannot_be_raised_twice():
    ring = graveyard(1, ogre(lp=20))
    ring.do("use necro", {"Necro": 3})
    for line in ("go 3", "mood hostile", "fight"):
        ring.do(line)
    assert ring["risen ogre"].room == 3
    assert ring.do("end").dice("risen ogre: ")[0] == "4 dice on 5+"
    ring.do("kill troll")
    ring.do("dismiss risen ogre")
    ring.refuses("use necro on risen ogre", "cannot be again")


@by_level(
    "tp, lasts, stopped, passes",
    (8, ["1d6"], ["sling"], ["grate"]),
    (6, ["2d6"], ["sling", "club"], ["grate", "locked"]),
    (4, ["3d6"], ["sling", "club", "fist"], ["grate", "locked", "secret", "rubble"]),
    (2, [], ["sling", "club", "fist", "spark"], ["grate", "locked", "secret", "rubble"]),
    (0, [], ["sling", "club", "fist", "spark"], ["grate", "locked", "secret", "rubble"]),
)
def test_smog_soul(level, tp, lasts, stopped, passes):
    lich = ann("asilos", {"smog-soul": level})
    ring = Ring(lich, shape="lich")
    assert (ring.do("use smog soul", {"turns": 6}).dice("turns"), ring.ann.tp) == (lasts, 48 - tp)
    for name in ("sling", "club", "fist", "spark"):
        ring.until("ogre")
        if name in stopped:
            ring.refuses(f"attack with {name}", "is smoke")
        else:
            assert ring.do(f"attack with {name}", {" at ": 2}).of(Hurt)
    ring.until()
    ring.refuses("attack", "cannot attack")
    for way in ("grate", "locked", "secret", "rubble"):
        doors = {1: replace(DOORS, locked="portcullis" if way == "grate" else "iron door")}
        passages = {2: {"kind": way.replace("grate", "locked")}}
        ring = Ring(lich, bob(), foes=(), shape="lich", passages=passages, doors=doors)
        ring.do("use smog")
        ring.refuses("go 3", "3")
        if way in passes:
            ring.do("as Ann go 3")
            assert (ring.ann.room, ring["Bob"].room, ring.state.opened) == (3, 2, set())
        else:
            ring.refuses("as Ann go 3", "3")


@pytest.mark.parametrize(
    ("level", "wait", "is_smoke"),
    [(3, "20s", True), (3, "30s", False), (4, "59m", True), (4, "1h", False), (5, "5h", True)],
)
def test_smoke_runs_out_by_the_clock(level, wait, is_smoke):
    ring = Ring(ann("asilos", {"smog-soul": level}), foes=(), shape="lich")
    ring.do("use smog")
    ring.do(f"wait {wait}")
    assert bool(ring.ann.under("smoke")) == is_smoke


def test_smoke_runs_out_for_someone_who_is_ahead_of_the_clock():
    lich = ann("asilos", {"smog-soul": 2})
    ring = Ring(lich, bob(), foes=(), shape="lich", passages={2: {"kind": "locked"}})
    ring.do("as Ann use smog")
    ring.do("as Ann wait 30s")
    ring.refuses("as Ann go 3", "locked")


def test_only_a_master_leaves_smoke_at_will_and_no_pit_hurts_it():
    ring = Ring(ann("asilos", {"smog-soul": 3}), foes=(), shape="lich")
    ring.do("use smog")
    ring.refuses("stop", "cannot be ended early")
    ring = Ring(ann("asilos", {"smog-soul": 4}), foes=(), shape="lich", rooms={3: {"trap": PIT}})
    ring.do("use smog")
    assert not ring.do("go 3").of(Hurt)
    ring.do("stop")
    assert (ring.ann.under("smoke"), ring.state.time) == (None, 80)
