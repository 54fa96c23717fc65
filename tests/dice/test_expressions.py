import pytest

from crawl.dice.expressions import is_expression, parse_dice, roll
from crawl.dice.streams import Dice
from crawl.errors import SplinterError


@pytest.mark.parametrize(
    ("text", "lowest", "mean", "highest"),
    [
        ("d20", 1, 10.5, 20),
        ("2D6 + 3", 5, 10, 15),
        ("2d20 x 100", 200, 2_100, 4_000),
        ("1d4+1 × 10", 20, 35, 50),
        ("d%", 1, 50.5, 100),
        ("1d8-1d6", -5, 1, 7),
        ("7", 7, 7, 7),
    ],
)
def test_bounds_and_mean(text, lowest, mean, highest):
    expression = parse_dice(text)
    assert (expression.lowest, expression.mean, expression.highest) == (lowest, mean, highest)


@pytest.mark.parametrize("text", ["", "d", "2d", "2d6+", "2d6 3", "x10", "2d6 x 2 + 1", "1.5d6"])
def test_a_doubtful_roll_is_refused_with_examples(text):
    assert not is_expression(text)
    with pytest.raises(SplinterError, match=r"is not a dice roll\. Write it like"):
        parse_dice(text)


def test_limits():
    assert parse_dice("1000d6").highest == 6_000
    with pytest.raises(SplinterError, match="1,000 dice"):
        parse_dice("600d6-401d4")
    with pytest.raises(SplinterError, match="no sides"):
        parse_dice("2d0")


def test_every_total_can_come_up():
    dice = Dice("totals")
    assert {roll("2d4-1d2 x 10", dice) for _ in range(2_000)} == set(range(0, 80, 10))


@pytest.mark.parametrize(
    ("text", "d6", "bonus", "becomes"),
    [
        ("2d6+1", 2, 3, "4d6+4"),
        ("1d8", 1, 0, "1d6+1d8"),
        ("1d6+2", -3, 0, "2"),
        ("1d20-1d6", 0, 2, "1d20-1d6+2"),
    ],
)
def test_adding_to_a_roll(text, d6, bonus, becomes):
    assert str(parse_dice(text).plus(d6=d6, bonus=bonus)) == becomes


def test_any_text_is_a_sound_roll_or_a_plain_refusal():
    dice = Dice("dice fuzz")
    pieces = [*"0126dd+-x% ", "d6", "20", "9" * 11, "٣", "²", "\n"]
    accepted = 0
    for _ in range(8_000):
        text = "".join(dice.pick(pieces) for _ in range(dice.between(1, 6)))
        try:
            expression = parse_dice(text)
        except SplinterError:
            continue
        accepted += 1
        assert expression.lowest <= expression.throw(dice).total <= expression.highest, text
        assert parse_dice(str(expression)) == expression, text
    assert accepted > 500
