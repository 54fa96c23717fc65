from fractions import Fraction

import pytest

from crawl.rules.guests.pulp.amber import Painting, Walk, sketched, transport_difficulty
from crawl.rules.guests.pulp.ladder import rung, value_of
from tests.guests.asking import SHEETS, Loaded, broken, character, facts, refusal, system

SKILLS = SHEETS["pulp"]["skills"]
BLANK, PLUS, MINUS = (2, 2, 2, 2), (3, 3, 3, 3), (1, 1, 1, 1)


def test_the_ladder():
    words = "Terrible Poor Mediocre Average Decent Good Great Superb Fantastic Epic Legendary"
    assert [value_of(word) for word in words.split()] == list(range(-2, 9))
    assert value_of("fair") == 2
    assert [rung(value) for value in (2, 9, -3)] == ["Decent (+2)", "+9", "-3"]


def test_a_difficulty_is_met_and_an_opponent_beaten(sheets):
    assert facts("odds --system pulp good vs good")["fraction"] == "50/81"
    # Eight Fate dice total 0 in 1,107 ways out of 6,561.
    assert Fraction(facts("odds --system pulp good --resisted good")["fraction"]) == Fraction(
        6561 - 1107, 2 * 6561
    )
    assert facts("odds pulp.toml empathy vs mediocre")["fraction"] == "50/81"
    assert facts("odds pulp.toml guns vs pulp.toml resolve") == facts(
        "odds --system pulp good --resisted good"
    )


def test_pyramids():
    assert (len(SKILLS), broken("pulp")) == (15, "")
    elder = {f"Skill {value}{n}": value for value in range(1, 7) for n in range(7 - value)}
    stunts = [f"Stunt {n}" for n in range(8)]
    assert (len(elder), broken("pulp", elder=True, skills=elder, stunts=stunts)) == (21, "")
    assert "needs 0 skills at Fantastic (+6), not 1" in broken("pulp", skills=elder)
    assert "needs 5 skills at Average (+1), not 4" in broken("pulp", skills=SKILLS | {"Might": "Mediocre"})


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"stunts": list("abcdef")}, "6 stunts"),
        ({"aspects": list("abcdefghijk")}, "11 aspects"),
        ({"fate_points": 11}, "11 fate points"),
        ({"stunts": ["sorcery"]}, "needs Secrets of the Arcane"),
        ({"stunts": ["Trump Defence"]}, "the only Trump stunt"),
    ],
)
def test_limits(changes, words):
    assert words in broken("pulp", **changes)


def test_starting_trumps():
    assert system("pulp").derived(character("pulp"))["Trumps"] == ["Their Patron, Fantastic (+6)"]
    rich = character("pulp", elders_child=True, stunts=["Trump Artist"])
    assert system("pulp").derived(rich)["Trumps"][1:] == [
        "a full Dworkin deck, Fantastic (+6)",
        "5 of their own making, Superb (+5)",
    ]


@pytest.mark.parametrize(("quality", "difficulties"), [(6, [0, 2, 3]), (5, [1, 3, 4]), (3, [3, 5, 6])])
def test_moving_one_several_and_many(quality, difficulties):
    assert [transport_difficulty(quality, people) for people in (1, 2, 6)] == difficulties
    assert transport_difficulty(quality, 5) == difficulties[1]


def test_transport_needs_contact_first_and_a_barrier_hinders_both():
    both = facts("odds --system pulp trump average --quality good --people 1")
    assert Fraction(both["fraction"]) == Fraction(50, 81) * Fraction(15, 81)
    barred = facts("odds --system pulp trump decent --quality good --people 1 --barrier 1")
    assert barred == both


def test_a_superb_painting_takes_five_days_and_a_poor_one_none():
    assert Painting(5, 0).roll(Loaded(*BLANK)).facts["days"] == 5
    assert Painting(3, 0).roll(Loaded(*MINUS)).facts["days"] == 0
    assert "10 minutes" in Painting(4, system("pulp").rules.sketch_minutes).roll(Loaded(*BLANK)).lines[0]


def test_a_great_sketch_fails_in_its_third_scene():
    assert [sketched(4, scene) for scene in (1, 2, 3)] == [4, 3, 2]
    chances = [facts(f"odds --system pulp trump great --quality great --scene {n}")["chance"] for n in (2, 3)]
    assert chances == [80 / 81, 0]


def test_the_stress_track():
    assert [system("pulp").track(endurance) for endurance in range(-1, 8)] == [5, 5, 6, 6, 7, 7, 8, 8, 8]


def test_the_walk_alternates_endurance_and_resolve():
    walk = Walk(endurance=4, resolve=1, track=7, pattern=3, pattern_track=8)
    report = walk.roll(Loaded(*BLANK * 4, *PLUS, *MINUS))
    assert report.facts == {"passed": True, "exchanges": 3, "stress": 2}
    assert [line.split()[1] for line in report.lines[1:4]] == ["Endurance", "Resolve", "Endurance"]


def test_an_even_walk_is_an_even_chance_and_old_stress_counts():
    assert facts("odds --system pulp walk good good --pattern-stress 7")["fraction"] == "1/2"
    assert facts("odds --system pulp walk good good --stress 2 --pattern-stress 5")["fraction"] == "1/2"
    assert "has filled it" in refusal("roll --system pulp walk good good --stress 7")


def test_one_paid_aspect_a_scope_and_any_number_of_free_tags():
    scopes = " ".join(f"--invoke {scope}" for scope in system("pulp").rules.scopes)
    assert facts(f"odds --system pulp 0 vs 22 {scopes} --tag 3")["fraction"] == "50/81"
    assert "Scene has two" in refusal("roll --system pulp good --invoke scene --invoke SCENE")
