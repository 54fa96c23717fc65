"""Reading tables as people write them."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from crawl.content.browsing import numbered
from crawl.content.checking import problems
from crawl.content.importing.options import read_option
from crawl.content.importing.shelf import Shelf, to_roll
from crawl.content.importing.spans import read_span
from crawl.content.rolling import Roller
from crawl.content.tables import load_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError

NOTE = """---
tags: [tables]
---
# The cellar

Some prose.

## Smells

| | | |
|---|---|---|
| **d6** | **Smell** | **From** |
| **1-3** | *Tar* | [the docks](docks.md) |
| **4–6** | Ale \\| cider | [[Inn|the inn]] |
| | | |

## Prices

| Item | Cost |
|---|---|
| Rope | 1 |
| Lamp | 2 |

## Finds

| `dice: 1d4` | Find |
|---|---|
| 1-2 | `dice: 2d1` corks |
| 3-4 | A jar of [[#^jam]] |

## Jams

| d2 | Jam |
|---|---|
| 1-2 | quince |
^jam
"""
SHEET = "Roll;Name;GP;Stone\n1-2;Tin crown;1,250;0,5\n3-6;Salt, one sack;2d4 x 10;3\n"
LIST = "d8 Noises\n1-4 A cough.\n5-8 D6+2 knocks.\n"


def foundry(*results, **more):
    ranged = [{"range": [at, at], "weight": 1} | result for at, result in enumerate(results, 1)]
    return json.dumps({"name": "Pockets", "formula": f"1d{len(results)}", "results": ranged} | more)


@pytest.fixture
def read(write):
    """The die, the rows and the warnings of a file's first table."""

    def first(name, text, title=""):
        warnings = []
        document = read_option(f"words={write(name, text)}{title}", warnings.append)
        table = load_tables([document]).words[next(iter(document["table"]))]
        return table.die, dict(numbered(table)), " ".join(warnings)

    return first


def rolled(option, name):
    return Roller(load_tables([f"words={option}"]), Dice("rolled")).text(f"{{{name}}}")


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("01-08", (1, 8)),
        ("01–20", (1, 20)),
        ("91–00", (91, 100)),
        ("00", (100, 100)),
        ("02--10", (2, 10)),
        ("21 -30", (21, 30)),
        ("3 to 5", (3, 5)),
        ("3, 4", (3, 4)),
        ("7.0", (7, 7)),
        ("3, 9", None),
        ("2d6", None),
    ],
)
def test_ranges(text, span):
    assert read_span(text) == span


@pytest.mark.parametrize(
    ("heading", "rolls", "die"),
    [
        ("d%", ["01-50", "51-00"], "d100"),
        ("Roll 1D20", ["1-9", "10+"], "d20"),
        ("Roll", ["2-6", "7", "8-12"], "2d6"),
        ("Roll", ["11-36", "41-66"], "d66"),
        ("Roll", ["1-36", "37-66"], "1d66"),
        ("d100", ["00-49", "50-99"], "d100-1"),
        ("d10", ["1-9", "0"], "d10"),
    ],
)
def test_the_die_is_found_and_leaves_no_gap(read, heading, rolls, die):
    found, _, warnings = read(
        "t.csv", f"{heading},Result\n" + "".join(f"{roll},row {roll}\n" for roll in rolls)
    )
    assert found == die
    assert "no row" not in warnings and "never" not in warnings


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("1-4 Ash\n4-6 Elm", 'line 3 (4-6 "Elm") overlaps line 2 (1-4 "Ash") at 4. The first row wins.'),
        ("1-2 Ash\n5-6 Elm", 'no row for 3-4 on d6, after line 2 (1-2 "Ash"). That is rolled again.'),
        ("1-3 Ash\n1-3 Ash\n4-6 Elm", 'line 3 (1-3 "Ash") repeats line 2, and is left out.'),
        ("1-3 Ash\n4-6 Ash", "repeats line 2. Both count"),
        ("1 Ash\n2-43 Elm\n5-6 Oak", 'line 3 (2-43 "Elm") looks like a slip, and is read as 2-4.'),
        ("1-3 Ash\n6-4 Elm", "is read as 4-6."),
        ("1-6 Ash\n7 Elm", 'line 3 (7 "Elm") can never come up on d6.'),
        ("1-3 Ash\nand more\n4-6 Elm", "is read as the end of the row above"),
    ],
)
def test_a_flaw_is_named_with_what_was_done(read, rows, warning):
    assert warning in read("t.txt", f"d6 Trees\n{rows}")[2]


def test_a_note_gives_its_roll_tables_and_sets_price_lists_aside(write, read):
    assert read("n.md", NOTE, "#smells") == (
        "d6",
        {"1-3": "Tar; From: the docks", "4-6": "Ale | cider; From: the inn"},
        "",
    )
    assert [table.title for table in to_roll(Shelf().tables(Path("n.md")))] == ["Smells", "Finds", "Jams"]
    assert read("n.md", NOTE, "#Prices")[1] == {"1": "Rope; Cost: 1", "2": "Lamp; Cost: 2"}


def test_dice_and_links_in_a_note_roll(write):
    roller = Roller(load_tables([f"words={write('n.md', NOTE)}"]), Dice("note"))
    assert {roller.text("{your-n-finds}") for _ in range(30)} == {"2 corks", "A jar of quince"}


def test_a_link_reaches_the_note_beside_it_and_a_broken_one_is_named(write, read):
    write("Pantry.md", NOTE)
    assert rolled(write("a.md", "- `dice: 2[[Pantry#^jam]]` tarts"), "your-a") == "quince and quince tarts"
    _, rows, warnings = read("b.md", "- [[Gone#^jam|jam]] tart")
    assert rows == {"1": "jam tart"} and "line 1" in warnings and "cannot be found" in warnings


def test_a_cell_beyond_the_last_column_is_kept(read):
    _, rows, warnings = read("n.md", "| d2 | Sign |\n|--|--|\n| 1-2 | in | out |")
    assert rows == {"1-2": "in | out"} and "line 3 has more cells" in warnings


@pytest.mark.parametrize(
    "text",
    [
        'd6,Result\n1-2,"Salt, wet"\n3-6,Tar\n',
        "\ufeffd6;Result\r\n1-2;Salt, wet\r\n3-6;Tar\r\n",
        "1-2\tSalt, wet\n3-6\tTar",
        "Result|Roll\nSalt, wet|1-2\nTar|3-6\n",
        'sep=,\nCargo,\n\nMin,Max,Result\n1,2,"Salt, wet"\n,,\n3,6,Tar\n',
        'd6,Result,d6,Result\n1-2,"Salt, wet",3-6,Tar\n',
    ],
)
def test_spreadsheets(read, text):
    assert read("t.csv", text) == ("d6", {"1-2": "Salt, wet", "3-6": "Tar"}, "")


def test_a_column_of_percentages_gives_the_odds(write):
    (table,) = Shelf().tables(Path(write("t.csv", "Result,%\nOften,75%\nSeldom,25%\n")))
    assert table.chances() == [75, 25]


def test_a_row_above_the_headings_is_named(read):
    _, rows, warnings = read("t.csv", "Group,Values\nd2,Name\n1,Ash\n2,Elm")
    assert rows == {"1": "Ash", "2": "Elm"} and "line 1" in warnings


def test_bare_rows_under_a_die_are_its_results_in_order(read):
    assert read("n.md", "# Trees (2d2)\n- Ash\n- Elm\n- Oak")[:2] == (
        "2d2",
        {"2": "Ash", "3": "Elm", "4": "Oak"},
    )


def test_a_range_that_a_spreadsheet_made_a_date_is_named(read):
    assert "made a date of it" in read("t.csv", "d20,Result\n05-Jan,Ash\n6-19,Elm\n20,Oak")[2]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Trees:\n- Ash\n- Elm\n", ["Ash", "Elm"]),
        ("Treasure\nAsh\nElm", ["Ash", "Elm"]),
        ("Found in the wood\n\nAsh\nElm", ["Ash", "Elm"]),
        ("1. Ash\n\n2) Elm", ["Ash", "Elm"]),
        ("3 spoons\n10 candles", ["3 spoons", "10 candles"]),
        ("d6 rats\nA cat", ["d6 rats", "A cat"]),
        ("d2 Trees\n### More about them\n1 Ash\n2 Elm", ["Ash", "Elm"]),
    ],
)
def test_plain_lists(read, text, rows):
    assert list(read("t.txt", text)[1].values()) == rows


@pytest.mark.parametrize(
    "text", ["{metal} {a|b} }{", r"C:\{x}\\ <odd> *so* 100%", "Roll 1d6, or take 2d6 damage"]
)
def test_the_gms_text_stays_text(write, text):
    assert rolled(write("t.txt", text), "your-t") == text


def test_dice_in_text_roll(write):
    assert (
        rolled(write("t.txt", "D1+2, 3D1 +10, 1d1 + 6, 2d1x1,000, AD1"), "your-t") == "3, 13, 7, 2,000, AD1"
    )


@pytest.mark.parametrize(
    "result",
    [
        {"type": 0, "text": "[[/r 2d1]] <b>figs</b> &amp; @Item[x]{a comb}", "resultId": ""},
        {"type": "text", "name": "", "description": "<p>[[2d1]] figs &amp; @UUID[Item.x]{a comb}</p>"},
    ],
)
def test_foundry_old_and_new(write, result):
    assert rolled(write("t.json", foundry(result)), "your-t") == "2 figs & a comb"


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "abc"},
        {"type": "document", "text": "Fruit", "documentCollection": "RollTable", "documentId": "other"},
        {"type": "pack", "text": "Fruit", "documentCollection": "world.tables", "documentId": "abc"},
        {"type": "document", "name": "Old name", "documentUuid": "Compendium.a.b.RollTable.abc"},
        {"type": "text", "description": "@UUID[RollTable.abc]{fruit}"},
    ],
)
def test_a_foundry_result_rolls_the_table_that_it_names(write, link):
    write("fruit.json", foundry({"text": "fig"}, name="Fruit", _id="abc"))
    assert rolled(write("t.json", foundry(link)), "your-t") == "fig"


def test_a_foundry_table_without_replacement_does_not_repeat(write):
    write("t.json", foundry(*({"text": letter} for letter in "abcdef"), replacement=False))
    roller = Roller(load_tables(["words=t.json"]), Dice("drawn"))
    assert sorted(roller.text("{your-t}" * 6)) == list("abcdef")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("t.csv", "café".encode("cp1252"), "choose UTF-8"),
        ("t.txt", "ash".encode("utf-16-le"), "choose UTF-8"),
        ("t.xlsx", "PK", "choose CSV UTF-8"),
        ("t.csv", "d6,Name\n", "holds no table"),
        ("t.json", '{"name": "Bob"}', "not a Foundry roll table"),
        ("t.json", "[" * 5_000, "not valid JSON"),
        ("t.txt", "x\n" * 10_001, "limit of 10,000"),
        ("t.txt", "x" * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_says_why(read, name, data, message):
    with pytest.raises(SplinterError, match=f"{name}.*{message}"):
        read(name, data)


SCRAPS = [
    *'{}|\\,;\t\n"-#^*0',
    "[[",
    "]]",
    "00",
    "d0",
    "9999d9",
    "d66",
    " gp",
    "+",
    "\n\n",
    "null",
    "½",
    " A ",
    "()",
]


def damaged(text, dice):
    for _ in range(dice.die(4)):
        at = dice.between(0, len(text))
        text = text[:at] + dice.pick(SCRAPS) * dice.between(0, 1) + text[at + dice.pick((0, 0, 1, 3, 12)) :]
    return text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.md", NOTE),
        ("f.csv", SHEET),
        ("f.txt", LIST),
        ("f.json", foundry({"text": "1d4 rats"}, {"text": "A fig, 3 gp"})),
    ],
    ids=["md", "csv", "txt", "json"],
)
def test_a_damaged_file_is_refused_or_else_rolls(write, name, text, tries=120):
    dice, loaded = Dice("fuzz", name), 0
    for _ in range(tries):
        write(name, damaged(text, dice))
        place = dice.pick(["treasure", "creatures", "traps", "rooms", "dressing", "names", "words"])
        document = None
        with suppress(SplinterError):
            document = read_option(f"only {place}={name}#1", lambda _: None)
        if document:
            loaded += 1
            found = problems(load_tables([json.loads(json.dumps(document))]), ours=False)
            assert not [problem for problem in found if problem.kind == "reference"]
    assert loaded > tries / 10


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[rules.clock]\nsearch = “5m”", "curly quotes"),
        ('[rules.clock]\nsearch =\xa0"5m"', "no-break space"),
        ("[rules.clock]\nsearch = 5m", "go in quotes"),
        ("```toml\n[rules.clock]\n```", "backticks"),
        ('format = "1"', "no quotes"),
        ("", "holds no table"),
        ('[[treasure]]\nname = ""', "name"),
        ('[rules.stocking]\ngp_per_room = ""', "gp_per_room"),
    ],
)
def test_a_slip_in_toml_is_named(write, run, text, words):
    result = run("tables", "import", write("mine.toml", text))
    assert result.exit_code == 1
    assert "mine.toml" in result.stderr
    assert words in result.stderr


def test_a_level_lends_its_house_rules(write, run):
    rules = write(
        "house.toml",
        '[rules.rivals]\rway_in = [{ up_to = 50, result = "killed" }, { up_to = 100, result = "nothing" }]',
    )
    run("generate", "x", "--rooms", "6", "--only", "level", "-o", "old", "--tables", rules)
    assert "survives: 50.00%" in run("odds", "rivals", "1", "0", "--tables", "old/level.json").stdout


def test_a_number_that_comes_before_the_name_keeps_its_heading(read):
    assert "Stone: 2; Name: Tin crown" in str(read("loot.csv", "Stone,Name\n2,Tin crown\n3,Salt\n"))
