import json
import re
from pathlib import Path

import pytest

from crawl.content.rolling import Roller
from crawl.content.tables import Tables, load_tables, our_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.clock import ClockRules
from crawl.rules.hazards import HazardRules

SPOON = '[[treasure]]\nname = "spoon"\ngp = "5"\nstone = 0.1\n'


@pytest.fixture
def load(tmp_path):
    def written(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"mine{number}.toml").write_text(text, "utf-8")
        return load_tables([tmp_path])

    return written


def test_entries_add_to_ours(load):
    ours = our_tables().treasure
    *kept, added = load(SPOON).treasure
    assert (tuple(kept), added.name) == (ours, "spoon")


def test_a_later_text_table_replaces_an_earlier_one(load):
    tables = load('[table.avatar-name]\nrows = ["Ann"]', '[table.avatar-name]\nrows = ["Bob"]')
    assert tables.words["avatar-name"].rows == ("Bob",)


def test_a_house_rule_changes_only_what_it_names(load):
    ours = our_tables().rules(HazardRules).temper
    tables = load("[rules.hazards.temper]\nwary = 9", "[rules.hazards.temper]\ncurious = 8")
    assert tables.rules(HazardRules).temper == ours | {"wary": 9, "curious": 8}
    assert load_tables().rules(HazardRules).temper["wary"] != 9


def test_own_tables_and_snapshots_survive_being_stored(load):
    tables = load(SPOON + '[rules.clock]\nsearch = "7m"')
    own, frozen = json.loads(json.dumps([tables.own, tables.snapshot(["treasure"])]))
    for again in (load_tables(own=own), Tables(frozen=frozen)):
        assert again.treasure == tables.treasure
        assert again.rules(ClockRules).search == "7m"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[treasure]\n", "is not valid TOML"),
        ("format = 2", "has format 2"),
        (SPOON.replace("treasure", "treasures"), "Did you mean treasure?"),
        (SPOON.replace("[[treasure]]", "[treasure]"), "write [[treasure]], with double brackets"),
        (SPOON + SPOON.replace('"5"', '"lots"'), "at number 2: 'lots' is not a dice roll"),
        (SPOON + "tech = [6]", "at number 1, tech"),
        (SPOON + "wieght = 2", "unknown field `wieght`"),
        (SPOON.replace("0.1", "inf"), "at number 1, stone"),
        ('[[gear]]\nname = "axe"\nkind = "weapon"\nstone = 1', "go together"),
        ("[table.hat]\nrows = []", "in `table.hat`"),
        ('[table.hat]\ndie = "d6"\nrows = ["cap"]', "every row a `roll`"),
        ('[table.hat]\ndie = "d6"\nrows = [{ roll = "low", text = "cap" }]', "not a number or a range"),
        ('[table.hat]\ndie = "d6"\nrows = [{ roll = "6-4", text = "cap" }]', "runs backwards"),
        ('[rules.clock]\nserch = "5m"', "no rule `rules.clock.serch`. Did you mean search?"),
        ("[rules]\nclock = 5", "Write [rules.clock]"),
    ],
)
def test_a_mistake_is_named_with_its_file(load, text, message):
    with pytest.raises(SplinterError, match=f"mine0.toml.*{re.escape(message)}"):
        load(text)


def test_a_house_rule_out_of_bounds_is_named(load):
    with pytest.raises(SplinterError, match=r"\[rules.hazards\], at morale_loss"):
        load("[rules.hazards]\nmorale_loss = 2").rules(HazardRules)


@pytest.mark.parametrize(
    ("data", "message"),
    [(SPOON.encode("utf-16"), "choose UTF-8"), (b"#" * 5_000_001, "limit of 5 MB")],
    ids=["utf-16", "huge"],
)
def test_an_unreadable_file_says_what_would_work(tmp_path, data, message):
    (tmp_path / "mine.toml").write_bytes(data)
    with pytest.raises(SplinterError, match=message):
        load_tables([tmp_path / "mine.toml"])


def test_a_missing_file_and_an_empty_folder(tmp_path):
    with pytest.raises(SplinterError, match="Cannot read"):
        load_tables([tmp_path / "gone.toml"])
    with pytest.raises(SplinterError, match=r"holds no \.toml file"):
        load_tables([tmp_path])


def test_the_examples_in_the_manual_load_and_roll(load):
    manual = (Path(__file__).parents[2] / "docs" / "tables.md").read_text("utf-8")
    tables = load(*re.findall(r"```toml\n(.*?)```", manual, re.S))
    assert {"treasure", "creature", "table", "rules"} <= tables.own.keys()
    assert tables.rules(ClockRules).search != our_tables().rules(ClockRules).search
    assert "{" not in Roller(tables, Dice("manual")).treasure(tables.treasure[-1], 1).name


def test_a_number_needs_no_quotes_and_a_missing_one_suits_the_danger(load):
    tables = load('[[treasure]]\nname = "cup"\ngp = 100\n[[creature]]\nname = "ogre"\nlp = 90\ndamage = 7')
    assert (tables.treasure[-1].gp, tables.treasure[-1].id) == ("100", "mine0.toml, treasure 1")
    (ogre,) = [entry for entry in tables.creatures if entry.origin]
    assert (ogre.lp, ogre.danger, ogre.attacks[0].damage) == (90, (4, 4), "7")
