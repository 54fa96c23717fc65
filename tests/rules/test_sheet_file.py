import pytest

from crawl.content.tables import Tables
from crawl.content.things import Item, Weapon
from crawl.errors import SplinterError
from crawl.rules.building import make_sheet
from crawl.rules.sheet_file import load_sheet, save_sheet
from tests.rules.people import TABLES, person

TYPED = """
[Player]
Name = "Ada"
Origin = "Professional"
Strength = 4
Speed = "4"
WITS = 4
Will = 4
Skills = { "Color Commentary" = "Expert" }

[Avatar]
Name = "Ogive"
Bloodline = "VRYX"
Sect = "None"
Gear = ["Great Axe", { name = "rope", kind = "Tool", stone = 0.5 }]
Rolled = { V = 8, M = 7, Celerity = 6, omniscience = 6, B = 7, Cv = 8 }
Skills = { "First Aid" = 3, Intimidation = 2, melee = 4, animal_ken = 0 }
Harmonics = { Cutthroat = 2, "Hoarder’s Luck" = 1, Lock-Lash = 1 }
"""


def loaded(tmp_path, text):
    path = tmp_path / "ada.toml"
    path.write_bytes(text.encode())
    return load_sheet(path, TABLES)


def test_a_saved_sheet_loads_the_same(tmp_path):
    maul = Item(1, 'the "maul"', "weapon", stone=1.5, weapon=Weapon("2d6", hands=2))
    odd = person(
        name='Zoë "Z" \\ 王',
        story="one\ntwo\x1b",
        gear=[maul],
        player_skills={"a.b c": "master"},
        veteran=True,
    )
    for sheet in [odd, *(make_sheet(TABLES, str(seed)) for seed in range(25))]:
        save_sheet(sheet, tmp_path / "a.toml", force=True)
        assert load_sheet(tmp_path / "a.toml", TABLES) == sheet


@pytest.mark.parametrize(
    "text", [TYPED, "\ufeff" + TYPED.replace("\n", "\r\n"), f'Format = 1\nSystem = "Splinter"{TYPED}']
)
def test_a_sheet_as_people_type_it(tmp_path, text):
    sheet = loaded(tmp_path, text)
    assert [item.name for item in sheet.avatar.gear] == ["great axe", "rope"]
    assert sheet == person(
        player_skills={"Color Commentary": "expert"},
        skills={"first-aid": 3, "intimidate": 2, "melee-combat": 4},
        harmonics={"cut-throat": 2, "hoarders-luck": 1, "lock-lash": 1},
        gear=sheet.avatar.gear,
    )


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Strength = 4", "Strenth = 4", "Did you mean strength"),
        ("Strength = 4", "", "lacks `strength`"),
        ("Strength = 4", "Strength = 4\nstrength = 5", "both `Strength` and `strength`"),
        ("Strength = 4", "Strength = 4.5", "Strength must be a whole number"),
        ("Strength = 4", "Strength = 4444444", "no score passes"),
        ('"Professional"', "Professional", "not valid TOML"),
        ('"Professional"', '"wizard"', "must be professional or amateur"),
        ('"Expert"', "2", "must be trained, expert or master"),
        ("melee = 4", 'melee = 4, "Melee Combat" = 1', "which are the same"),
        ("V = 8, ", "", "lacks vitality"),
        ("V = 8", "Vitalty = 8", "Did you mean Vitality"),
        ('"Great Axe"', '"Grate Axe"', "Did you mean great axe"),
        ('kind = "Tool"', 'kind = "weapon"', "go together"),
        ('kind = "Tool"', 'kind = "weapon", weapon = { damage = "lots" }', "not a dice roll"),
        ("stone = 0.5", "stone = nan", "weight of 'rope'"),
        ('Bloodline = "VRYX"', "Bloodline = 3", "bloodline"),
        ("[Player]", "format = 2\n[Player]", "newer splinter"),
        ("[Player]", "Format = 2\n[Player]", "newer splinter"),
    ],
)
def test_a_mistake_is_named(tmp_path, right, wrong, message):
    with pytest.raises(SplinterError, match=f"ada.toml.*{message}"):
        loaded(tmp_path, TYPED.replace(right, wrong))


def test_a_house_rule_of_several_lines_is_one_comment(tmp_path):
    tables = Tables({"rules": {"skills": {"skill": {"stealth": {"about": "Creeping\nand lurking"}}}}})
    save_sheet(person(), tmp_path / "a.toml", force=True, tables=tables)
    assert "# Creeping and lurking" in (tmp_path / "a.toml").read_text("utf-8")
