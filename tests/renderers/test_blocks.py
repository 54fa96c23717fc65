import pytest
from msgspec.structs import replace

from crawl.content.things import Item, Weapon
from crawl.english import one_line
from crawl.level.moment import Moment, moment_at
from renderers.blocks import creature_block, item_line, shift_line, trap_block
from tests.renderers.sample import CROWN, GEESE, KEY, LEVEL, PIT, shift


def test_a_stat_block_has_every_number():
    assert creature_block(GEESE).splitlines() == [
        "3 geese. Hissing.",
        "9 LP each, EF 3. V 1 M 2 C 7 O 4 B 5 Cv 6. First Aid 2. Territorial, flies.",
        "Beak: 3 dice, 1d6. Honk: 1 die, 2d6 shock non-lethal, 8 yards.",
        "Wants: Bread.",
    ]


def test_a_lone_creature_takes_an_article():
    assert creature_block(replace(GEESE, name="owl", count=1)).startswith("An owl. Hissing.\n9 LP, EF 3.")


@pytest.mark.parametrize(
    ("item", "line"),
    [
        (CROWN, "Crown (1,200 GP, 1.5 stone). Dented."),
        (KEY, "Brass key."),
        (Item(3, "mail", "armour", stone=2, armour=1), "Mail (+1 EF, 2 stone)."),
        (
            Item(4, "gun", "weapon", weapon=Weapon("3d6", "ranged", 2, True, 20, 2)),
            "Gun (ranged 3d6, 20 yards, 2-yard blast, two hands, high-tech).",
        ),
    ],
)
def test_an_item_gives_only_what_matters_for_its_kind(item, line):
    assert item_line(item) == line


def test_a_trap_gives_its_test():
    assert one_line(trap_block(PIT)) == (
        "Pit, difficulty 2. Tell: A crack. Sprung: It opens. Test Might or take 3d6 fire damage. "
        "Way round: Jump. Fliers and gliders pass over it."
    )


@pytest.mark.parametrize("moment", [Moment(LEVEL), moment_at(LEVEL, LEVEL.horizon)])
def test_shifts_read_the_same_before_and_after(moment):
    locking = shift(7, 500, "door", passages=(1,), becomes="locked")
    assert [shift_line(moment, each) for each in (*LEVEL.shifts, locking)] == [
        "1:00 (shift 1) Room 4 grows, off room 3.",
        "1:30 (shift 2) Room 3 turns Steam: pump room.",
        "2:00 (shift 3) Room 2 closes in from the east, to 10 by 10 feet.",
        "2:30 (shift 4) The way between rooms 1 and 2 caves in.",
        "8:00 (shift 5) Room 4 collapses; survivors and loose things land in room 3.",
        "8:10 (shift 6) The way between rooms 1 and 3 seals.",
        "8:20 (shift 7) The way between rooms 1 and 2 becomes a locked door "
        "(difficulty 4 from room 1, no key).",
    ]
