from collections import Counter

import pytest

from crawl.dice.streams import Dice


def faces(*name):
    dice = Dice(*name)
    return tuple(dice.die(1_000) for _ in range(8))


def test_a_stream_depends_on_its_whole_name_and_nothing_else():
    names = [("a",), ("b",), ("a", "b"), ("ab",), ("a", 1), ("a", "1"), ("é🎲",)]
    assert len({faces(*name) for name in names}) == len(names)
    assert faces("a", "loot", 3) == faces("a", "loot", 3)


def test_between_includes_both_ends():
    dice = Dice("between")
    assert {dice.between(-1, 2) for _ in range(200)} == {-1, 0, 1, 2}


def test_weights_are_shares_and_nothing_never_comes_up():
    dice = Dice("weights")
    drawn = Counter(dice.weighted("abcde", (0, 1, 0, 3, 0)) for _ in range(8_000))
    assert set(drawn) == {"b", "d"}
    assert drawn["d"] / 8_000 == pytest.approx(0.75, abs=0.02)


def test_every_order_of_a_shuffle_is_as_likely():
    dice = Dice("shuffle")
    orders = Counter("".join(dice.shuffled("abc")) for _ in range(6_000))
    assert list(orders.values()) == pytest.approx([1_000] * 6, abs=120)
