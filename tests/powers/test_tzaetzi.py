from crawl.play.events.people import Hurt
from crawl.play.events.tuning import Divined
from crawl.play.powers.allowing import legal_uses
from tests.combat.ring import Ring, ann, bob, ogre
from tests.play.table import PIT, gold, shift
from tests.powers.levels import by_level


@by_level(
    "first, tick, lasts",
    ("1d6", 1, "1d6"),
    ("1d6", 2, "1d6"),
    ("1d6", 2, "1d6"),
    ("1d6", 2, "2d6"),
    ("2d6", 2, "2d6"),
)
def test_star_venom(level, first, tick, lasts):
    ring = Ring(ann("tzaetzi", {"star-venom": level}), shape="ouroboros")
    bite = ring.do("attack ogre with star venom", {"Bite at": 2, "poison": 2, "turns": 3})
    assert (bite.dice("damage"), bite.dice("turns"), ring.ann.tp) == (["2d6+6", first], [lasts], 37)
    turns = [ring.do("end", {"poison": 2}) for _ in range(10)]
    assert [[hurt.damage for hurt in each.of(Hurt)] for each in turns[::2]] == [[tick]] * 3 + [[]] * 2
    assert turns[0].dice("poison") == ([first] if level > 1 else [])


def test_venom_goes_on_by_the_clock_when_the_fight_ends():
    ring = Ring(ann("tzaetzi", {"star-venom": 1}), shape="serpens")
    ring.do("use venom", {"Fangs at": 2, "turns": 4})
    ring.do("end")
    lp = ring.foe.lp
    ring.do("fight end")
    ring.do("wait 5m")
    assert (lp - ring.foe.lp, ring.foe.conditions) == (3, ())


def test_a_vision_tells_of_the_real_level_and_any_tzaetzi_can_drink():
    rooms = {3: {"trap": PIT, "items": (gold(1, 50),)}}
    shifts = (shift(1, 7200, "seal", passages=(4,)),)
    seer = ann("tzaetzi", {"star-venom": 3})
    ring = Ring(
        seer,
        bob("tzaetzi"),
        foes=(),
        shape="serpens",
        rooms=rooms,
        passages={2: {"kind": "locked"}},
        shifts=shifts,
    )
    ring.refuses("use vision", "no dose")
    ring.do("use distil")
    ring.do("give dose to Bob")
    (vision,) = ring.do("as Bob use vision", {"Vision": 2}).of(Divined)
    assert (vision.count, ring.ann.tp, ring["Bob"].items) == (2, 32, ())
    west, east, level, _ = vision.facts
    assert "(not locked): Weal." in west and "an exit" in west
    assert "(locked): Weal and Woe." in east and "no exit" in east
    assert "2:00" in level


@by_level(
    "power, tp, kind",
    ("command", 5, "commanded"),
    ("fear", 5, "afraid"),
    ("enthrall", 5, "bonus"),
    ("hypnotize", 10, "lured"),
    ("paralyze", 10, "paralysed"),
)
def test_cobras_gaze_needs_more_successes(level, power, tp, kind):
    ring = Ring(
        ann("tzaetzi", {"cobras-gaze": level}),
        foes=[ogre(), ogre(name="ox", sentient=False)],
        shape="serpens",
        fight=False,
    )
    ring.refuses(f"use {power} on ox", "thinking being")
    ring.do(f"use cobra's gaze {power} on ogre", {"Ann": 2, "to resist": 2})
    assert (ring.foe.conditions, ring.ann.conditions, ring.ann.tp) == ((), (), 42 - tp)
    ring.do(f"use {power} on ogre", {"turns": 2, "Ann": 3, "to resist": 2})
    assert (ring.ann if kind == "bonus" else ring.foe).under(kind)


def gazed(power, at=1, **built):
    ring = Ring(ann("tzaetzi", {"cobras-gaze": 5}), bob(), shape="serpens", at=(at,), **built)
    return ring, ring.do(f"use {power}", {"turns": 3, "Ann": 3, "to resist": 1})


def test_a_command_takes_the_targets_next_turn():
    ring, used = gazed("command on ogre: Kneel!")
    assert "Kneel!" in used.text
    assert "obeying" in ring.do("end").text
    assert (ring.up.name, ring.foe.conditions) == ("Ann", ())


def test_the_afraid_run_or_cower_until_attacked():
    ring, _ = gazed("fear", at=-3)
    ring.do("end")
    assert ring.foe.status == "fled"
    ring, _ = gazed("fear", passages={1: {"kind": "rubble"}, 2: {"kind": "rubble"}})
    assert "cowers" in ring.do("end").text
    ring.do("attack")
    assert not ring.foe.conditions


def test_enthrall_adds_one_and_the_net_successes_for_an_hour():
    ring, _ = gazed("enthrall")
    assert ring.do("as Ann test diplomacy against ogre").dice("Diplomacy") == ["7 dice on 5+"]
    assert ring.do("as Ann test diplomacy against Bob").dice("Diplomacy") == ["4 dice on 5+"]
    ring.do("fight end")
    ring.do("wait 1h")
    assert not ring.ann.conditions


def test_the_hypnotised_only_walk_nearer_until_hurt():
    ring, _ = gazed("hypnotize", at=12)
    ring.do("end")
    assert (ring.foe.square[0], ring.up.name) == (22 - 7, "Ann")
    ring.do("hurt ogre 1")
    assert not ring.foe.conditions


def test_paralysis_outlasts_the_gaze():
    ring, _ = gazed("paralyze")
    ring.until()
    ring.do("move away")
    assert ring.turns_under("ogre", "paralysed") == 2


@by_level("dice", "1d6", "2d6", "3d6", "4d6", "5d6")
def test_healers_craft(level, dice):
    ring = Ring(ann("tzaetzi", {"healers-craft": level}), bob(), foes=())
    ring.refuses("use healer's craft", "no wound")
    ring.do("hurt Bob 8")
    assert not ring.do("use heal").dice("healed")
    assert ring.do("use healers craft on Bob", {"Craft": 3, "healed": 6}).dice("healed") == [dice]
    assert (ring["Bob"].lp, ring.ann.tp) == (40, 30)
    ring.do("use heal", {"Craft": 1, "healed": 6})
    assert ring["Bob"].lp == 42
    ring.do("as Ann shape ouroboros")
    ring.refuses("use heal", "needs Man Shape or Serpens")


def test_raw_tuning_that_is_too_dear_is_offered_at_a_lower_level():
    ring = Ring(ann("tzaetzi", {"raw-tuning": 5}, will=1))
    ring.refuses("use raw tuning", "lower `level`")
    offers = [offer.command for offer in legal_uses(ring.state, ring.game.bodies, ring.ann)]
    assert offers == [
        *(f"use raw tuning on ogre level {level}" for level in (3, 2, 1)),
        "use trivial change",
        "use minor change",
    ]


# Conviction 7 is 21 ft, or 4 squares.
@by_level(
    "tp, dice, caught, change, needs",
    (3, "1d6", 1, "trivial", 1),
    (5, "2d6", 1, "minor", 2),
    (7, "3d6", 2, None, None),
    (9, "4d6", 2, "limited", 3),
    (12, "6d6", 2, "significant", 4),
)
def test_raw_tuning(level, tp, dice, caught, change, needs):
    ring = Ring(ann("tzaetzi", {"raw-tuning": level}), foes=[ogre(3)], at=(40, 44, 45))
    bolt = ring.do("cast raw tuning on ogre 1 frost", {"Tuning at": 2})
    assert (bolt.dice("Tuning at"), bolt.dice("damage"), ring.ann.tp) == (["4 dice on 4+"], [dice], 42 - tp)
    assert [hurt.kind for hurt in bolt.of(Hurt)] == ["frost"] * caught
    for successes in (needs - 1, needs) if change else ():
        ring.until()
        wish = ring.do(f"use {change} change let there be light", {"Change": successes})
        assert [each.about for each in wish.of(Divined)] == ["let there be light"] * (successes == needs)
    assert ring.ann.tp == 42 - tp * (3 if change else 1)
