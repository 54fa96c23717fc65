import pypdfium2
import pytest

from crawl.content.tables import our_tables
from crawl.level.file import save_level
from crawl.rules.guests import SYSTEMS
from crawl.rules.names import STATISTICS
from renderers.key import level_key
from renderers.map.options import MapOptions
from renderers.prints import write_prints
from renderers.terms import terms_for
from tests.guests.asking import facts, run, system
from tests.play.table import PIT, level, shift

LEVEL = level(
    {2: {"trap": PIT}},
    {2: {"kind": "locked", "difficulty": 3}},
    shifts=(shift(1, 600, "seal", passages=(3,), difficulty=4),),
)
TABLES = {
    "splintered": (
        "target 5, target 10, target 15, target 20, target 25",
        "Endurance Strength Perception Perception Intelligence Willpower",
    ),
    "fusion": ("TN 3, TN 4, TN 6, TN 10, TN 14", "BOD STR DEX INT INT WIL"),
    "splicers": (
        "Regular, Challenging, Demanding, Extreme, Extreme twice",
        "Physical Physical Physical Mental Tech Mental",
    ),
    "pulp": (
        "Average +1, Decent +2, Great +4, Superb +5, Epic +7",
        "Endurance Might Athletics Alertness Academics Resolve",
    ),
}


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_key_table(key):
    assert ", ".join(map(system(key).against, range(1, 6))) == TABLES[key][0]
    assert " ".join(system(key).traits(each)[0] for each in STATISTICS) == TABLES[key][1]


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_lock_trap_and_shift_is_in_the_systems_terms(key):
    against = TABLES[key][0].split(", ")
    rules, _, rooms = level_key(LEVEL, terms_for(our_tables(), key)).replace("\\", "").partition("## Rooms")
    assert f"Pit, {against[1]}." in rooms
    assert f"locked, {against[2]}, pick" in rooms
    assert f"{against[3]}; failing costs" in rooms.partition("## Shift timetable")[2]
    assert not [word for word in ("difficulty", "Celerity") if word in rooms]
    assert system(key).rules.explained in rules
    assert not [word for word in ("$", "commentary", "Gnosis", "Tuning") if word in rules]


def test_show(sheets):
    save_level(LEVEL, sheets / "level.json", force=False)
    assert "Room 2 to 3: TN 6, pick with INT or Security" in run("show . --rules fusion").output
    assert "Avoid it with Athletics; failing costs 2 stress" in " ".join(
        run("show . --room 2 --rules pulp").output.split()
    )
    shown = facts("show . --rules splicers")
    assert shown["passages"][1]["check"] == "Demanding, pick with Tech, force with Physical"
    assert shown["shifts"][0]["check"] == "Get clear with Physical, Extreme; failing costs 1d8 hit points."
    assert shown["rooms"][1]["trap"]["check"].startswith("Challenging. Notice it with Mental.")


def test_a_packet_follows_the_house_rules_and_a_reprint_keeps_its_terms(sheets):
    (sheets / "mine.toml").write_text("[rules.fusion]\ntargets = [21, 22, 23, 24, 25]")
    made = "generate a --rooms 6 --shifts still --tables mine.toml -o lv"
    assert "--system fusion" in run(f"{made} --rules fusion --only level,key,packet").output
    pages = [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(sheets / "lv" / "packet.pdf")
    ]
    (rules,) = [page for page in pages if "RUNNING IT WITH FUSION" in page]
    assert "TN 25" in rules
    assert "Technology INT" in rules
    write_prints(LEVEL, sheets / "lv", ["key"], MapOptions())
    assert "Pit, TN 4." in (sheets / "lv" / "key.md").read_text("utf-8")
    run(f"{made} --only key")
    assert "Fusion" not in (sheets / "lv" / "key.md").read_text("utf-8")
