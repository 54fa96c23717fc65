from collections import Counter

import pytest

from crawl.content.entries import Row, TreasureEntry
from crawl.content.rolling import Roller, Where
from crawl.content.tables import Tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError


def roller(**words):
    tables = {name: table if isinstance(table, dict) else {"rows": table} for name, table in words.items()}
    return Roller(Tables(frozen={"table": tables}), Dice("rolling"))


def results(rolling, text, times=200, **where):
    return Counter(rolling.text(text, Where(**where)) for _ in range(times))


def ranged(die, *rolls):
    return {"die": die, "rows": [{"roll": roll, "text": str(roll)} for roll in rolls]}


def test_dice_choices_and_tables_are_filled_in():
    found = results(roller(metal=["tin"]), "{1d2 x 1000} {old|new} {metal} cups")
    assert set(found) == {f"{count} {age} tin cups" for count in ("1,000", "2,000") for age in ("old", "new")}


def test_a_choice_may_hold_choices_and_tables():
    found = results(roller(metal=["tin"]), "{{metal} cup|{red|blue} hat|}!")
    assert set(found) == {"tin cup!", "red hat!", "blue hat!", "!"}


def test_a_bar_in_a_row_is_only_text():
    assert set(results(roller(sign=["in|out"]), "{{sign}|{sign}}")) == {"in|out"}


def test_an_article_suits_what_follows():
    rolling = roller(metal=["iron"], hard=["{metal}"], soft=["tin"])
    assert rolling.text("A {hard} cup, an {soft} pan, a {8}, sofa {hard}") == (
        "An iron cup, a tin pan, an 8, sofa iron"
    )


def test_weights_are_shares():
    rows = [{"text": "often", "weight": 3}, "seldom", {"text": "never", "weight": 0}]
    found = results(roller(loot=rows), "{loot}", 4_000)
    assert set(found) == {"often", "seldom"}
    assert found["often"] / 4_000 == pytest.approx(0.75, abs=0.03)


def test_ranges_follow_the_odds_of_the_die():
    found = results(roller(loot=ranged("2d6", "2-6", 7, "8–12")), "{loot}", 3_600)
    assert [found[row] for row in ("2-6", "7", "8–12")] == pytest.approx([1_500, 600, 1_500], abs=100)


def test_double_nought_is_a_hundred():
    row = Row(text="", roll="96-00")
    assert [number for number in range(102) if row.covers(number)] == [96, 97, 98, 99, 100]


def test_a_gap_is_rolled_again_and_the_first_row_wins_an_overlap():
    assert set(results(roller(loot=ranged("d6", "1-2", 2, 6)), "{loot}")) == {"1-2", "6"}


def test_rows_are_filtered_unless_that_leaves_none():
    rolling = roller(lamp=[{"text": "torch", "tech": [1]}, {"text": "bulb", "tech": [3, 4]}])
    assert set(results(rolling, "{lamp}", tech=3)) == {"bulb"}
    assert set(results(rolling, "{lamp}", tech=0)) == {"torch", "bulb"}


@pytest.mark.parametrize(
    ("where", "allowed"),
    [
        (Where(), True),
        (Where(1, 2, "ossuary"), True),
        (Where(danger=3), True),
        (Where(tech=0), False),
        (Where(danger=0), False),
        (Where(danger=4), False),
        (Where(theme="labyrinth"), False),
    ],
)
def test_filters(where, allowed):
    entry = Row(text="", tech=(1,), danger=(2, 3), themes=("ossuary",))
    assert (roller().draw([entry], where) is entry) == allowed


def test_no_entry_is_drawn_again_until_all_have_been():
    rolling, entries = roller(), [Row(text=letter) for letter in "abcde"]
    for _ in range(3):
        assert sorted(rolling.draw(entries).text for _ in entries) == list("abcde")


def test_treasure_is_never_worth_less_than_nothing():
    entry = TreasureEntry(id="debt", name="{bad|bad} debt", gp="1d6-10", stone=1)
    item = roller().treasure(entry, 7)
    assert (item.id, item.name, item.gp, item.source) == (7, "bad debt", 0, "debt")


@pytest.mark.parametrize(
    ("words", "text", "message"),
    [
        ({"metal": ["tin"]}, "{metel}", "no table called 'metel'. Did you mean metal"),
        ({}, "a {red|green hat", "no } to close it"),
        ({"loop": ["{loop}"]}, "{loop}", "nested over 20 deep"),
        ({"wide": ["{d6}" * 101]}, "{wide}" * 100, "over 10,000 results"),
        ({"loot": ranged("d6", "7-9")}, "{loot}", "No row of the table 'loot' can come up on d6"),
    ],
)
def test_a_table_that_cannot_be_rolled_says_why(words, text, message):
    with pytest.raises(SplinterError, match=message):
        roller(**words).text(text)


def test_the_limit_on_results_is_for_each_text():
    rolling = roller()
    assert [len(rolling.text("{d6}" * 6_000)) for _ in range(2)] == [6_000, 6_000]


@pytest.mark.parametrize("text", ["{a|b|c}", "{letter}"])
def test_a_choice_or_row_waits_until_the_others_have_been_used(text):
    rolling = roller(letter=list("abc"))
    said = "".join(rolling.text(text) for _ in range(60))
    assert all(sorted(said[start : start + 3]) == list("abc") for start in range(0, 60, 3))
    assert not any(letter * 2 in said for letter in "abc")


def test_several_rolls_are_listed_and_differ_where_asked():
    rolling = roller(coin=ranged("d100", "1-99", 100))
    assert rolling.text("{3 coin}") == "1-99, 1-99 and 1-99"
    assert rolling.text("{3 different coin}") == "1-99 and 100"


def test_a_backslash_makes_a_brace_or_a_bar_plain():
    assert roller().text(r"\{d6\} {a\|b|a\|b} C:\maps") == r"{d6} a|b C:\maps"
