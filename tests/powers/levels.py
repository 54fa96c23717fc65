import pytest


def by_level(names, *rows):
    """A test for each of a Harmonic's five levels, given that level's row of the rulebook's table."""
    assert len(rows) == 5
    rows = [(number, *(row if isinstance(row, tuple) else (row,))) for number, row in enumerate(rows, 1)]
    return pytest.mark.parametrize(f"level, {names}", rows, ids=[f"level{row[0]}" for row in rows])
