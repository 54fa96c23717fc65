import pytest

from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.gametime import HOUR, clock, parse_time, span
from crawl.limits import MAX_HOURS


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("8h", 28_800),
        ("90m", 5_400),
        ("2h30m", 9_000),
        ("45s", 45),
        ("2:30", 9_000),
        ("0:00:10", 10),
        (" 2 Hours 30 mins ", 9_000),
        ("1.5h", 5_400),
        ("0", 0),
    ],
)
def test_times_as_people_type_them(text, seconds):
    assert parse_time(text) == seconds


@pytest.mark.parametrize("text", ["", "90", "2h30", "-5m", "2:60", "2:5", "30m2h", "1 0m", "h", "1e3s"])
def test_a_doubtful_time_is_refused_with_examples(text):
    with pytest.raises(SplinterError, match=r"is not a time\. Write it like 8h"):
        parse_time(text)


def test_the_longest_time():
    assert parse_time(f"{MAX_HOURS}h") == MAX_HOURS * HOUR
    with pytest.raises(SplinterError, match="10,000 game hours"):
        parse_time(f"{MAX_HOURS}h1s")


def test_times_as_people_read_them():
    assert [clock(time) for time in (0, 9_000, 9_010, 90_000)] == ["0:00", "2:30", "2:30:10", "25:00"]
    assert [span(time) for time in (0, 9_000, 3_601)] == ["0m", "2h30m", "1h1s"]


def test_a_written_time_reads_back():
    dice = Dice("times")
    for time in (dice.between(0, MAX_HOURS * HOUR) for _ in range(500)):
        assert parse_time(clock(time)) == parse_time(span(time)) == time


def test_any_text_is_a_time_within_limits_or_a_plain_refusal():
    dice = Dice("time fuzz")
    pieces = [*"0159:. -hms", "30", "min", "hours", "9" * 12, "٣", "²", "\n"]
    times = []
    for _ in range(5_000):
        text = "".join(dice.pick(pieces) for _ in range(dice.between(1, 5)))
        try:
            times.append(parse_time(text))
        except SplinterError:
            continue
    assert len(times) > 50
    assert all(0 <= time <= MAX_HOURS * HOUR for time in times)
