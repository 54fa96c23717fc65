from collections import Counter
from statistics import mean
from typing import get_args

import networkx as nx

from crawl.content.entries import ShiftKind
from crawl.gametime import HOUR, MINUTE
from crawl.level.moment import moment_at
from tests.generate.figures import graph_at
from tests.generate.levels import made, several


def test_every_kind_of_shift_happens_on_a_tick_and_with_a_tell():
    shifts = [shift for level in several() for shift in level.shifts]
    assert {shift.kind for shift in shifts} == set(get_args(ShiftKind))
    assert all(shift.time % (10 * MINUTE) == 0 and shift.tell and shift.text for shift in shifts)
    assert not any("{" in shift.tell + shift.text for shift in shifts)


def test_a_rate_sets_how_often_and_how_hard():
    levels = [made("rate", shifts=rate) for rate in ("still", "slow", "restless", "violent")]
    counts = [len(level.shifts) for level in levels]
    assert counts[0] == 0
    assert counts == sorted(set(counts))
    assert [{shift.difficulty for shift in level.shifts} for level in levels] == [set(), {1}, {2}, {3}]


def test_nothing_starts_in_a_still_zone():
    still_rooms = 0
    for level in several():
        still = {room.id for room in level.rooms if level.zones[room.zone - 1].rate == "still"}
        near_side = {way.id: way.a for way in level.passages}
        still_rooms += len(still)
        assert still.isdisjoint(shift.room or near_side[shift.passages[0]] for shift in level.shifts)
    assert still_rooms


def test_rooms_that_grow_are_numbered_as_they_come():
    for level in several():
        grown = [shift.room for shift in level.shifts if shift.kind == "grow"]
        assert grown == [room.id for room in level.rooms if room.later] == list(range(31, 31 + len(grown)))


def test_a_level_is_still_worth_playing_after_a_day():
    for level in several():
        graph = graph_at(level, 24 * HOUR)
        assert len(graph) >= 26
        assert nx.is_connected(graph)


def test_after_a_day_a_cycle_of_passage_shifts_goes_on_and_changes_nothing_for_good():
    for level in several():
        kinds = Counter(shift.kind for shift in level.cycle)
        assert level.horizon == 24 * HOUR
        assert kinds and kinds.keys() <= {"seal", "open", "door"}
        assert kinds["seal"] == kinds["open"]


def test_an_arena_closes_to_one_room_and_stays_connected():
    for level in several(5, mode="deathmatch"):
        falls = [shift for shift in level.shifts if shift.time > 30 * MINUTE]
        assert {shift.kind for shift in falls} == {"collapse"}
        assert len(moment_at(level, 2 * HOUR).rooms) == 1
        assert all(nx.is_connected(graph_at(level, shift.time)) for shift in falls[::4])


def test_an_arena_closes_from_its_edges():
    """On average: an outer room has to wait if it is the only way to an inner one."""

    def remoteness(time):
        moments = [moment_at(level, time) for level in several(5, mode="deathmatch")]
        return mean(max(map(abs, room.label_at)) for moment in moments for room in moment.rooms.values())

    steps = [remoteness(minutes * MINUTE) for minutes in (30, 60, 90, 120)]
    assert steps == sorted(set(steps), reverse=True)
    assert steps[-1] <= 3


def test_a_short_arena_closes_sooner_and_a_timed_one_not_at_all():
    assert len(moment_at(made(0, mode="deathmatch", limit=HOUR), 46 * MINUTE).rooms) == 1
    assert len(moment_at(made(0, mode="deathmatch-timed"), 8 * HOUR).rooms) > 25
