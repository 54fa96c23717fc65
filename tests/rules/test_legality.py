import pytest
from msgspec.structs import replace

from crawl.content.things import Item
from crawl.rules.legality import broken_rules, loose_ends
from tests.rules.people import TABLES, person

FIGHTER = {"melee-combat": 7, "ranged-combat": 7, "unarmed-combat": 7}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"name": " "}, "Player needs a name"),
        ({"strength": 7, "speed": 1}, "Strength is 7"),
        ({"will": 0}, "Will is 0"),
        ({"strength": 5}, "17 attribute points, but has only 16"),
        ({"origin": "amateur"}, "16 attribute points, but has only 12"),
        ({"player_skills": {"Chess": "master", "Go": "master"}}, "16 Player skill points, but has only 12"),
        ({"origin": "amateur", "strength": 2, "will": 2, "possessions": ("a yacht",)}, "cannot have a yacht"),
        ({"sect": "sages"}, "No Vryx may join the Sages"),
        ({"bloodline": "wyndlass", "sect": "punishers"}, "No Wyndlass may join"),
        ({"sect": "anarkists"}, "Did you mean Anarchists"),
        ({"might": 13}, "Might is rolled as 13"),
        ({"might": 1}, "Might is rolled as 1,"),
        ({"vitality": 2}, "Vitality falls to 0 in Abaddon"),
        ({"skills": {"juggling": 1}}, "no Avatar skill called 'juggling'"),
        ({"skills": {"melee-combat": 8}}, "cannot start above 7"),
        ({"skills": {"stealth": -1}}, "cannot be below 0"),
        ({"skills": {"stealth": 5}, "celerity": 4}, "cannot exceed 4 (Celerity"),
        ({"skills": {"survival": 5}, "omniscience": 4}, "cannot exceed 4 (Omniscience"),
        ({"skills": {"survival": 5}, "vitality": 4}, "cannot exceed 4 (Vitality"),
        ({"skills": {"technology": 4}}, "cannot exceed 3 (half of Brilliance"),
        ({"skills": FIGHTER | {"stealth": 6}}, "27 Talent Points, but has only 26"),
        ({"harmonics": {"camoflage": 1}}, "Did you mean Camouflage"),
        ({"harmonics": {"flight": 1}}, "No Vryx can learn Flight"),
        ({"harmonics": {"camouflage": 5}}, "cannot start above 4"),
        ({"harmonics": {"camouflage": 3, "lock-lash": 3}}, "6 Harmonic levels, but has only 5"),
        ({"veteran": True, "harmonics": {"camouflage": 6}}, "cannot ever be above 5"),
        ({"veteran": True, "skills": {"melee-combat": 13}}, "cannot ever be above 12"),
        ({"veteran": True, "skills": {"stealth": 8}}, "cannot exceed 7"),
    ],
)
def test_each_rule_fires_alone(given, words):
    (rule,) = broken_rules(TABLES, person(**given))
    assert words in rule


@pytest.mark.parametrize(
    "given",
    [
        {"skills": FIGHTER | {"stealth": 5}, "harmonics": {"camouflage": 4, "lock-lash": 1}},
        {"vitality": 3, "skills": {"technology": 3}},
        {"origin": "amateur", "strength": 2, "will": 2, "possessions": ("A prison jumpsuit",)},
        {"veteran": True, "skills": {"technology": 9, "melee-combat": 12}, "harmonics": {"camouflage": 5}},
    ],
)
def test_a_sheet_at_the_limit_is_legal(given):
    assert broken_rules(TABLES, person(**given)) == []


def test_an_unknown_bloodline_hides_no_other_fault():
    sheet = person(strength=5, skills={"stealth": 9})
    broken = broken_rules(TABLES, replace(sheet, avatar=replace(sheet.avatar, bloodline="vrix")))
    assert len(broken) == 3
    assert "Did you mean Vryx" in broken[0]


def test_what_is_legal_but_unwise_is_noted():
    sheet = person(might=2, vitality=4, gear=[Item(1, "anvil", "tool", stone=5)])
    notes = " ".join(loose_ends(TABLES, sheet))
    assert not broken_rules(TABLES, sheet)
    assert all(words in notes for words in ("5 Harmonic levels left", "total only 34", "weighs 5 stone"))


@pytest.mark.parametrize(("conviction", "noted"), [(2, True), (9, False)])
def test_a_harmonic_that_can_never_pass_is_noted(conviction, noted):
    sheet = person("asilos", conviction=conviction, harmonics={"necrogenesis": 1})
    assert ("Necrogenesis needs more successes" in " ".join(loose_ends(TABLES, sheet))) == noted
