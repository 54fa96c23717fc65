import json
import re

import pytest

from tests.rules.people import TABLES, run

pytestmark = pytest.mark.usefixtures("sheets")


def facts(line):
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def examples(name):
    """Every example in the help of a command and its subcommands."""
    text = run(f"{name} --help").output
    found = re.findall(r"^ +splinter (\S+(?: \S+)*)", text, re.M)
    subcommands = re.findall(r"^  (\w+)", text.partition("Commands:")[2], re.M)
    return found + [each for sub in subcommands for each in examples(f"{name} {sub}")]


@pytest.mark.parametrize("name", ["roll", "odds"])
def test_every_example_in_the_help_works(name):
    lines = examples(name)
    assert len(lines) > 10
    assert [line for line in lines if run(line).exit_code or not facts(line)] == []


def test_a_seed_fixes_the_dice_wherever_it_is_put():
    assert facts("roll --seed test 9d6 -1") == facts("roll 9d6-1 --seed test") != facts("roll 9d6-1 --seed b")
    rolled = facts("roll 2d20 x 100")
    assert rolled["total"] == sum(rolled["faces"]) * 100


@pytest.mark.parametrize(
    ("words", "dice", "target"),
    [
        ("5", 5, 4),
        ("test 5 dice --harder --extra 2", 7, 5),
        ("5 --harder 2 --easier", 5, 5),
        ("ada.toml Stealth", 5, 4),
        ("ada.toml man shape first aid", 3, 5),
        ("ada.toml Abbadon celerity", 4, 4),
        ("ada.toml vitality --shape beast", 2, 4),
    ],
)
def test_both_commands_read_a_test_alike(words, dice, target):
    for name in ("roll", "odds"):
        found = facts(f"{name} {words}")
        assert (found["dice"], found["target"]) == (dice, target)


def test_a_roll_is_explained_in_a_line():
    line = run("roll ada.toml stealth --need 2 --seed 1").output
    pattern = r"Ada \(Man Shape\), Stealth: 5 dice on 4\+, needing 2\. Rolled ([\d ]+): (\d) \w+\. (\w+)\.\n"
    faces, successes, outcome = re.fullmatch(pattern, line).groups()
    assert int(successes) == sum(int(face) >= 4 for face in faces.split())
    assert outcome == ("Passed" if int(successes) >= 2 else "Failed")


def test_ties_go_to_the_resisting_side_and_to_the_player():
    assert facts("roll 0 vs 0")["winner"] == 2
    assert facts("roll control 0 vs 1")["winner"] == "player"
    assert facts("odds control 1 vs 2")["player"] == 0.75


def test_rolled_attacks_average_what_the_odds_say():
    words = "attack 4 vs 2 --damage 1d6+2"
    dealt = [facts(f"roll {words} --seed {seed}")["damage"] for seed in range(400)]
    assert sum(dealt) / len(dealt) == pytest.approx(
        facts(f"odds {words}")["attacks"][0]["mean_damage"], abs=0.6
    )


def test_an_attack_reads_both_sheets():
    found = facts("odds attack ada.toml vs bob.toml gyre")
    assert (found["ef"], found["lp"]) == (3, 21)
    assert [each["weapon"] for each in found["attacks"]] == ["sword", "Punch", "Kick"]
    assert facts("roll attack ada.toml abaddon tail vs 2")["weapon"] == "Tail Blade"


def test_every_creature_can_be_named_without_quotes():
    for entry in TABLES.creatures[::7]:
        name = entry.name.replace("'", "")
        assert facts(f"roll attack {name} vs {name}")["ef"] == entry.statistics.celerity // 3 + entry.armour


@pytest.mark.parametrize(
    ("words", "bonus", "target"),
    [
        ("ada.toml hacking vs practically impossible", 3, 9),
        ("ada.toml wits", 2, 4),
        ("1 --target routine --modifier -5", 1, 2),
        ("0 vs 40", 0, 9),
    ],
)
def test_earthside_tests(words, bonus, target):
    found = facts(f"odds earthside {words}")
    assert (found["bonus"], found["target"]) == (bonus, target)


def test_an_earthside_attack_may_use_a_martial_art():
    assert facts("odds earthside attack ada.toml vs bob.toml")["hit"] == pytest.approx(5 / 6)
    assert facts("odds earthside attack ada.toml vs bob.toml --skill karate")["hit"] == pytest.approx(4 / 6)


def test_the_highest_roll_acts_first():
    totals = [each["total"] for each in facts("roll initiative 1 ada.toml 6 2 --seed 1")["order"]]
    assert totals == sorted(totals, reverse=True)


def test_rivals_at_twenty_rooms():
    assert all(figure in run("odds rivals 20 20").output for figure in ("35.85%", "2,211 GP", "43.92%"))


def test_seasoned_rivals_stop_rolling(sheets):
    (sheets / "mine.toml").write_text("[rules.rivals]\nseasoned = true\n")
    assert facts("odds rivals 40 --tables mine.toml")["survives_in"] == pytest.approx(0.95**15)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll banana", "not a dice roll"),
        ("roll 5000", "limit of 1,000"),
        ("roll test -3", "too low"),
        ("roll 2d6 --sed 1", "--seed"),
        ("roll ada.toml", "Name a skill"),
        ("roll ada.toml gyre stealth", "no skill or statistic"),
        ("roll nobody.toml stealth", "Cannot read nobody.toml"),
        ("roll attack ada.toml", "two sides"),
        ("roll attack ada.toml beast sword vs 2", "no weapon"),
        ("roll attack 4 vs ada.toml sword", "not a shape"),
        ("roll attack zzz vs 2", "not a number, a sheet's file or a creature"),
        ("roll control x y", "Will"),
        ("roll earthside ada.toml knitting", "test an attribute"),
        ("odds 999d999", "too many for exact odds"),
        ("odds 900", "stop at pools"),
        ("odds rivals many", "rooms in"),
    ],
)
def test_bad_words_get_a_plain_message(line, message):
    result = run(line)
    assert result.exit_code
    assert message in result.stderr
