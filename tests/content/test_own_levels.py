"""The GM's tables, from the option to the level."""

import json
import tomllib
from pathlib import Path

import pytest

from crawl.cli.own_tables import schemas_of
from crawl.content.importing.options import read_option
from crawl.content.importing.places import Destination, read_request
from crawl.content.rolling import Roller
from crawl.content.tables import load_tables, our_tables, section_names
from crawl.dice.streams import Dice
from crawl.generate.passes import generate_level
from crawl.level.model import Recipe

LOOT = "A tin goose (250 GP, 2 stone)\nOdd {sock}\nComb: it hums\nCrown worth 50,000 gp\nSpoon, 2 gp\n"


def level_with(*options, **recipe):
    return generate_level(Recipe(**{"seed": "own"} | recipe), load_tables(options))


def treasures(level):
    return [item for room in level.rooms for item in room.items if item.kind == "treasure"]


@pytest.mark.parametrize(
    ("option", "path", "title", "destination"),
    [
        (r"C:\Users\Jo\a=b.txt", r"C:\Users\Jo\a=b.txt", "", None),
        (r"Treasure=C:\My Loot\a=b.txt", r"C:\My Loot\a=b.txt", "", Destination("treasure")),
        ("only creatures tech 1,2=b.csv", "b.csv", "", Destination("creatures", (1, 2), only=True)),
        ("monsters tech steam only = n.md#Deep", "n.md", "Deep", Destination("creatures", (2,), only=True)),
        ("room dressing tech 3-5=d.txt", "d.txt", "", Destination("dressing", (3, 4, 5))),
    ],
)
def test_the_option(option, path, title, destination):
    assert read_request(option) == (Path(path), title, destination)


@pytest.mark.parametrize(
    ("place", "row", "entry"),
    [
        ("treasure", "A tin goose (250 GP, 2 stone).", {"name": "tin goose", "gp": "250", "stone": 2}),
        ("treasure", "Comb - 1,200gp - it hums", {"name": "Comb", "gp": "1200", "text": "It hums."}),
        ("treasure", "2 stone idols", {"name": "2 stone idols"}),
        ("treasure", "Purse of 2d6 x 10 gp", {"name": "Purse of coins", "gp": "2d6 x 10"}),
        ("treasure", "St. Olaf's toe, 7 lb", {"name": "St. Olaf's toe", "stone": 0.5}),
        ("creatures", "1d4 grey wolves", {"name": "grey wolf", "plural": "grey wolves", "count": "1d4"}),
        ("creatures", "An ogre (40 LP, 2d6 damage)", {"name": "ogre", "lp": 40, "damage": "2d6"}),
        ("traps", "Pit: it gapes. 3d6 damage", {"name": "Pit", "effect": "It gapes.", "damage": "3d6"}),
        ("rooms", "A kitchen with two ovens", {"name": "Kitchen", "text": "A kitchen with two ovens."}),
    ],
)
def test_numbers_are_picked_out_of_a_row(write, place, row, entry):
    (found,) = read_option(f"{place}={write('t.txt', row)}", pytest.fail).popitem()[1]
    assert found == entry | {"origin": "t.txt, roll 1 of 1"}


def test_columns_are_picked_up_and_one_that_cannot_be_read_is_named(write):
    write("t.csv", 'd4,Item,Value (GP),Weight (lb),Tech\n1-3,Urn,"1,250",28,Steam\n4,Pin,5 sp,,\n')
    warnings = []
    urn, pin = read_option("treasure tech 1=t.csv", warnings.append)["treasure"]
    assert (urn["gp"], urn["stone"], urn["tech"], urn["origin"]) == ("1250", 2, [2], "t.csv, roll 1-3 on d4")
    assert (urn["weight"] / pin["weight"], pin["tech"], "gp" in pin) == (3, [1], False)
    assert len(warnings) == 1 and "line 3" in warnings[0] and "'5 sp'" in warnings[0]


@pytest.mark.parametrize("seed", "abc")
def test_five_lines_of_treasure_all_show_up_among_ours(write, seed):
    found = treasures(level_with(f"treasure={write('t.txt', LOOT)}", seed=seed))
    theirs = {item.name: item.gp for item in found if item.source.startswith("t.txt")}
    assert theirs.keys() == {"tin goose", "Odd {sock}", "Comb", "Crown", "Spoon"}
    assert (theirs["tin goose"], theirs["Crown"]) == (250, 50_000)
    assert len(found) > 3 * len(theirs)


@pytest.mark.parametrize(("tech", "danger"), [(0, 1), (3, 3), (5, 5)])
def test_a_short_list_can_replace_ours_in_a_whole_level(write, tech, danger):
    write("t.txt", "Ash\nElm")
    options = [f"only {place}=t.txt" for place in ("treasure", "creatures", "traps", "rooms")]
    theirs, ours = (level_with(*given, tech=(tech,), danger=danger) for given in (options, []))
    threats = [
        [(bool(room.creatures), bool(room.trap)) for room in level.rooms[:30]] for level in (theirs, ours)
    ]
    assert threats[0] == threats[1]
    things = [thing for room in theirs.rooms for thing in (room, room.trap, *room.creatures) if thing]
    assert {thing.name for thing in things + treasures(theirs)} == {"Ash", "Elm"}
    worth = [sum(item.gp for item in treasures(level)) for level in (theirs, ours)]
    assert worth[0] == pytest.approx(worth[1], rel=0.35)


def test_replacing_at_one_tech_level_leaves_ours_at_the_others(write):
    level = level_with(f"only creatures tech 1={write('t.txt', 'Goose')}")
    found = {
        (room.tech == 1, creature.name == "Goose") for room in level.rooms for creature in room.creatures
    }
    assert found == {(True, True), (False, False)}


def test_dressing_ends_descriptions_once_each(write):
    level = level_with("dressing=" + write("t.txt", "a wet boot\nThe smell of figs."))
    text = " ".join(room.description for room in level.rooms)
    assert (text.count("A wet boot."), text.count("The smell of figs.")) == (1, 1)


@pytest.mark.parametrize(("place", "share"), [("names", 0.5), ("only names", 1)])
def test_names_take_their_share(write, place, share):
    roller = Roller(load_tables([f"{place}={write('t.txt', 'Zork')}"]), Dice("names"))
    assert [roller.text("{avatar-name}") for _ in range(400)].count("Zork") / 400 == pytest.approx(
        share, abs=0.07
    )


def test_a_level_names_its_sources_and_outlives_the_file(write, run):
    made = run("generate", "a", "--tables", write("loot.txt", LOOT), "-o", "out", "--only", "level")
    assert "loot.txt is added to the treasure, going by its name" in made.stderr
    Path("loot.txt").unlink()
    shown = run("show", "out", "--sources").stdout
    assert "Tin goose: loot.txt, roll 1 of 5" in shown
    name, source = next(
        line.strip().split(": our traps, roll ") for line in shown.split("\n") if "our traps" in line
    )
    assert name in run("tables", "roll", "traps", "--roll", source.split()[0]).stdout
    assert run("run", "out", "--log", "game.jsonl").exit_code == 0


def test_import_writes_the_same_choice_as_the_option(write, run):
    write("n.md", "# Loot\n- A jar of [[#^jam]], 5 gp\n- Odd {sock}\n\n# Jam\n- quince\n- fig ^jam\n")
    options = ["only treasure tech 1,2=n.md", "names=n.md#Jam"]
    assert run("tables", "import", *options, "-o", "mine.toml").exit_code == 0
    assert load_tables(["mine.toml"]).own == load_tables(options).own
    assert "already exists" in run("tables", "import", options[0], "-o", "mine.toml").stderr


def test_tables_given_again_for_a_game_count_once(write):
    own = load_tables([f"treasure={write('t.txt', LOOT)}", "names=t.txt"]).own
    assert load_tables(["treasure=t.txt", "names=t.txt"], own).own == own


def test_rolling_by_hand(write, run):
    write("t.txt", "d6 Trees\n1-4 1d1 ash\n5 Elm\n")
    assert run("tables", "roll", "t.txt", "--roll", "4").stdout == "4: 1 ash\n   from: 1d1 ash\n"
    assert "6 has no row" in run("tables", "roll", "t.txt", "--roll", "6").stderr
    assert "Choose from 1 to 6" in run("tables", "roll", "t.txt", "--roll", "7").stderr
    many = [run("tables", "roll", "t.txt", "-n", "500", "--seed", "s", "--json").stdout for _ in range(2)]
    rolls = [result["roll"] for result in json.loads(many[0])["results"]]
    assert many[0] == many[1]
    assert [rolls.count(face) for face in range(1, 7)] == pytest.approx([100] * 5 + [0], abs=30)
    apart = run("tables", "roll", "t.txt", "-n", "3", "--no-repeats", "--json")
    assert sorted(result["text"] for result in json.loads(apart.stdout)["results"]) == ["1 ash", "Elm"]
    assert "Only 2 different rows" in apart.stderr


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("t.txt", "Ash", 'as in --tables "treasure=t.txt"'),
        ("tresure=t.txt", "Ash", "Did you mean treasure?"),
        ("traps tech 9=t.txt", "Ash", "not a list of tech levels"),
        ("traps=t.txt", "# Ash\nx\n# Elm\ny", '--tables "traps=t.txt#Ash"'),
        ("t.toml", '[rules.clock]\nsearch = "soon"', "t.toml, at `rules.clock.search`: 'soon' is not a time"),
        ("t.toml", '[rules.clock]\nsearch = "0m"', "t.toml, at `rules.clock.search`: It must be at least 1s"),
        ("t.toml", '[rules.hazards]\ncrush_damage = "lots"', "t.toml, at `rules.hazards.crush_damage`"),
        (
            "t.toml",
            "[rules.hazards]\nmorale_loss = 2",
            "t.toml: The house rules, in [rules.hazards], at morale",
        ),
        ("t.toml", '[table.a]\nrows = ["{b}"]', "t.toml, table a, row 1: There is no table called 'b'"),
    ],
)
def test_a_mistake_stops_every_command_at_once(write, run, option, text, message):
    write(option.split("=")[-1], text)
    for words in (("character", "new", "-o", "c.toml", "--tables", option), ("generate", "--tables", option)):
        result = run(*words)
        assert result.exit_code == 1 and message in result.stderr


def test_check_fails_on_an_error_and_on_a_warning_only_if_strict(write, run):
    write("gap.txt", "d6\n1-5 Ash")
    write("loop.toml", '[table.a]\nrows = ["{a}"]')
    checks = (["gap.txt"], ["gap.txt", "--strict"], ["loop.toml"])
    assert [run("tables", "check", *words).exit_code for words in checks] == [0, 1, 1]


def test_every_section_of_rules_is_shown_ready_to_copy_and_has_a_schema(write, run):
    assert {schema.section for schema in schemas_of(section_names())} == set(section_names())
    for name in section_names():
        text = run("tables", "show", f"rules.{name}").stdout
        assert tomllib.loads(text) == {"rules": {name: our_tables().section(name)}}
        assert load_tables([write("t.toml", text)]).section(name) == our_tables().section(name)
