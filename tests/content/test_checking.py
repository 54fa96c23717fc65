"""Each check fires on a table with that fault, and none fires on ours."""

import pytest

from crawl.content.checking import problems
from crawl.content.tables import Tables, our_tables


def spoon(**fields):
    return {"treasure": [{"name": "spoon"} | fields]}


def words(**tables):
    named = {name: table if isinstance(table, dict) else {"rows": table} for name, table in tables.items()}
    return spoon(text=f"{{{next(iter(tables))}}}") | {"table": named}


def d6(*rolls):
    return words(t={"die": "d6", "rows": [{"roll": roll, "text": "x"} for roll in rolls]})


def test_ours_are_sound():
    assert problems(our_tables()) == []


def test_a_sound_table_of_the_gms_passes():
    assert problems(Tables(words(a=["{2 different b}", "{x|{b}}"], b=["\\{c}"]))) == []


@pytest.mark.parametrize(
    ("own", "kind", "fatal", "text"),
    [
        (spoon(text="{avatar-nmae}"), "reference", True, "Did you mean avatar-name?"),
        (spoon(text="{a|{b|{gone}}}"), "reference", True, "no table called 'gone'"),
        (spoon(text="{red|green"), "reference", True, "no } to close it"),
        (spoon(text="{1001d6}"), "reference", True, "limit of 1,000 dice"),
        (spoon(themes=["osuary"]), "reference", False, "Did you mean ossuary?"),
        ({"room": [{"name": "a", "text": "b", "props": ["fountian"]}]}, "reference", True, "fountain"),
        (words(a=["{b}"], b=["{a}"]), "cycle", True, "(a > b > a), and no row ever ends it"),
        (words(a=["{a} and {a}", "x", "y", "z"]), "cycle", False, "(a > a)"),
        (words(**{f"t{n}": [f"{{t{n + 1}}}"] for n in range(21)}, t21=["x"]), "limit", True, "20 deep"),
        (words(a=["{200 b}"], b=["{d6}" * 60]), "limit", True, "10,000 results"),
        (spoon(weight=0), "never", False, "its weight is 0"),
        (spoon(gp="1", danger=[4, 2]), "never", False, "runs backwards"),
        (spoon(themes=["dead-mall"], tech=[0]), "never", False, "none of its themes"),
        (words(a=["x", {"text": "y", "weight": 0}]), "never", False, "row 2"),
        (words(a=["x"], b=["y"]), "never", False, "Nothing rolls on it"),
        (d6("1-6", 3), "never", False, "The first row wins, so this one can never come up"),
        (d6("1-6", 7), "never", False, "can never come up on d6"),
        (d6(7), "never", True, "No row of it can come up"),
        (d6("1-4"), "range", False, "no row for 5-6"),
        (spoon(tech=[1]) | {"replace": {"treasure": [1, 2]}}, "missing", False, "suits Steam rooms"),
    ],
)
def test_each_fault_is_found(own, kind, fatal, text):
    assert (kind, fatal) in [(each.kind, each.fatal) for each in problems(Tables(own)) if text in each.text]
