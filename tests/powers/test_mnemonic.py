from crawl.content.things import Statistics
from crawl.play.events.people import Hurt
from tests.combat.ring import Ring, ann, bob, ogre
from tests.powers.levels import by_level

SKILLS = (
    "security",
    "legerdemain",
    "unarmed-combat",
    "melee-combat",
    "ranged-combat",
    "athletics",
    "stealth",
)


@by_level("item", "sword", "pepperbox pistol", "radio tech 3", "force wall tech 4", "bone pistol")
def test_kraftwerx(level, item):
    ring = Ring(ann(harmonics={"kraftwerx": level}), foes=(), limit=20 * 3600)
    if level < 5:
        ring.refuses(f"use kraftwerx gadget tech {level + 1}", f"up to {level}")
    ring.do(f"use kraftwerx {item}", {"materials": "no"})
    assert (ring.ann.tp, ring.state.time) == (42, 0)
    failed = ring.do(f"use kraftwerx {item}", {"materials": "yes", "Kraftwerx": level - 1})
    assert (failed.dice("Kraftwerx"), ring.ann.items) == ([f"{4 + level} dice on 4+"], ())
    ring.do(f"use kraftwerx {item}", {"materials": "yes", "Kraftwerx": level})
    assert (ring.ann.tp, ring.state.time) == (42 - 6 * level, 2 * level * 3600)
    assert [(each.name, bool(each.weapon)) for each in ring.ann.items] == [
        (item.split(" tech")[0], "tech" not in item)
    ]


def surgery(level):
    donor = bob(
        "vryx", {"hoarders-luck": 1}, rolled=Statistics(7, 12, 11, 7, 7, 7), skills=dict.fromkeys(SKILLS, 6)
    )
    ring = Ring(ann(harmonics={"amputechture": level}), donor, foes=(), shape="clockwork", limit=30 * 3600)
    ring.do("as Bob shape telane")
    ring.do("kill Bob")
    return ring


@by_level(
    "skills, minutes",
    ((), 10),
    ((*SKILLS[:2], *SKILLS[5:]), 20),
    ((*SKILLS[:3], *SKILLS[5:]), 60),
    (SKILLS, 120),
    (SKILLS, 24 * 60),
)
def test_amputechture(level, skills, minutes):
    ring, rolls = surgery(level), {"on Bob": 3, "minutes": 20, "hours": 2}
    ring.do("use amputechture on Bob arm", rolls)
    ring.do("use amputechture leg from Bob", rolls)
    assert (ring.profile().statistics.might, ring.profile().statistics.celerity) == (12, 7)
    ring.do("use amputechture on Bob leg", rolls)
    assert (ring.profile().statistics.celerity, ring.ef(), ring.ann.tp, ring.state.time) == (13, 4, 12, 1800)
    assert ring.profile().skills == dict.fromkeys(skills, 6)
    assert "Claw" in [strike.name for strike in ring.game.bodies.strikes(ring.ann)]
    ring.do("shape man")
    assert ring.profile().statistics.might == 7
    ring.do(f"wait {minutes - 1}m")
    assert len(ring.ann.conditions) == 3
    ring.do("wait 1m")
    assert not ring.ann.conditions


def test_all_four_limbs_lend_a_harmonic_and_a_failure_ruins_a_limb():
    ring = surgery(5)
    for limb in ("arm", "arm", "leg", "leg"):
        ring.do(f"use amputechture on Bob {limb}", {"on Bob": 3, "borrowed": 2})
    assert ring.profile().harmonics["hoarders-luck"] == 2
    ring = surgery(1)
    for _ in range(2):
        ring.do("use amputechture on Bob arm", {"on Bob": 2})
    ring.refuses("use amputechture on Bob arm", "no arm left")


# Might and Celerity are 7 without it.
@by_level("ef, punch", (2, "1d6+4"), (3, "1d6+4"), (4, "1d6+4"), (4, "1d6+5"), (4, "1d6+11"))
def test_form_function(level, ef, punch):
    ring = Ring(ann(harmonics={"form-function": level}), shape="clockwork")
    assert ring.do("attack with punch", {"Punch at": 2}).dice("damage") == [punch]
    assert ring.do("attack with fist").tests[0].needed == ef
    ring.do("shape numidium")
    assert ring.ef() == ef + 1
    ring.refuses("use form-function", "always on")


# With 3 successes, and a die showing 2.
@by_level("turns, passives", (1, True), (3, True), (3, True), (3, True), (3, False))
def test_jam_tuning(level, turns, passives):
    spiky = bob("needlekin", {"battle-scream": 1, "skin-like-plate-mail": 5})
    ring = Ring(ann(harmonics={"jam-tuning": level}), spiky, fight=False)
    ring.do("as Bob shape beast")
    ring.do("fight manual")
    ring.do("use jam-tuning on Bob", {"Tuning on": 3, "turns": 4})
    ring.refuses("use battle scream", "jammed")
    assert (ring.ef("Bob"), ring.ann.tp) == (5 if passives else 2, 37)
    assert ring.turns_under("Bob", "jammed" if passives else "silenced") == turns
    ring.until("Bob")
    assert not ring.do("use battle scream").of(Hurt)


def test_a_wide_jam_tests_for_each_enemy_within_six_squares():
    ring = Ring(ann(harmonics={"jam-tuning": 3}), foes=[ogre(3)], at=(1, 6, 7))
    assert len(ring.do("use wide jam", {"ogre 2": 1}).dice("Jam on")) == 2
    assert ([bool(foe.under("jammed")) for foe in ring.foes], ring.ann.tp) == ([False, True, False], 37)
