"""Pouring entries into columns."""

from renderers.packet.columns import Entry, pour
from renderers.packet.setting import Strip, height


def entry(*paragraphs):
    """Each paragraph is so many lines of 10 points."""
    strips = [Strip(10, joined=bool(line)) for lines in paragraphs for line in range(lines)]
    return Entry(strips, continued=Strip(5))


def depths(columns):
    return [[height(each.strips) for each in column] for column in columns]


def test_an_entry_moves_whole_to_the_next_column():
    assert depths(pour([entry(12), entry(5, 5)], 200)) == [[120], [100]]


def test_to_save_much_of_a_column_it_is_split_between_paragraphs_under_a_second_title():
    assert depths(pour([entry(12), entry(5, 5)], 200, waste=0.2)) == [[120, 50], [55]]


def test_a_paragraph_deeper_than_a_column_loses_no_line():
    assert depths(pour([entry(45)], 200)) == [[200], [195], [65]]
