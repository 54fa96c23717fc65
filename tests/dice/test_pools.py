import pytest

from crawl.dice.pools import Pool
from crawl.dice.streams import Dice
from crawl.errors import SplinterError


@pytest.mark.parametrize(("steps", "faces"), [(-2, 4), (-1, 4), (0, 3), (1, 2), (2, 1), (3, 0), (5, 0)])
def test_steps_decide_how_many_faces_succeed(steps, faces):
    pool = Pool(6, steps)
    assert pool.successes(range(1, 7)) == pool.mean == faces


def test_a_pool_never_has_fewer_than_no_dice():
    assert Pool(2).plus(dice=-5, steps=1) == Pool(0, 1)


def test_a_throw_has_a_face_for_each_die_up_to_the_limit():
    faces = Pool(1_000).throw(Dice("pool"))
    assert (len(faces), set(faces)) == (1_000, {1, 2, 3, 4, 5, 6})
    with pytest.raises(SplinterError, match="limit of 1,000"):
        Pool(1_001).throw(Dice("pool"))


def test_a_pool_says_what_to_roll():
    pools = (Pool(1), Pool(5, 2), Pool(5, 3))
    assert [str(pool) for pool in pools] == ["1 die on 4+", "5 dice on 6", "5 dice too hard to succeed"]
