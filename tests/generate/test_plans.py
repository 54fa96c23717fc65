from collections import Counter
from functools import cache
from math import dist
from statistics import mean

import networkx as nx
import pytest

from crawl.level.soundness import level_faults
from tests.generate.figures import figures, first_rooms, graph_at
from tests.generate.levels import made, several


@cache
def measured():
    return [figures(level) for level in several()]


@pytest.mark.parametrize(
    ("figure", "low", "high"),
    [
        ("loops a room", 0.25, 0.45),
        ("dead ends", 0.1, 0.3),
        ("width over height", 0.6, 1.15),
        ("floor over page", 0.35, 1),
        ("tech levels", 3, 6),
        ("medieval is commonest", True, True),
        ("quiet rooms", 0.25, 0.45),
        ("GP", 18_000, 23_000),
        ("stone of treasure", 70, 200),
        ("depth of the richest room", 0.6, 1),
        ("two ways to it", True, True),
        ("shifts in eight hours", 15, 40),
        ("commonest kind of shift", 0, 0.4),
    ],
)
def test_every_default_level_is_within_its_figures(figure, low, high):
    assert [seed for seed, found in enumerate(measured()) if not low <= found[figure] <= high] == []


@pytest.mark.parametrize(
    ("figure", "low", "high"),
    [("way home changed", 0.5, 1), ("hidden GP", 0.2, 0.5), ("rooms unlike their zone", 0.5, 3)],
)
def test_default_levels_are_within_their_figures_on_average(figure, low, high):
    assert low <= mean(found[figure] for found in measured()) <= high


@pytest.mark.parametrize(("rooms", "floors"), [(6, 1), (6, 3), (6, 6), (11, 2), (30, 3), (50, 50), (150, 1)])
def test_any_size_is_whole_and_sound(rooms, floors):
    level = made("size", rooms=rooms, floors=floors)
    assert [room.id for room in first_rooms(level)] == list(range(1, rooms + 1))
    assert {room.floor for room in first_rooms(level)} == set(range(1, floors + 1))
    assert level_faults(level, 48 * 3600) == []


def test_rooms_are_numbered_outward_from_the_spawn():
    for level in several():
        depths = nx.shortest_path_length(graph_at(level), 1)
        in_order = [depths[room.id] for room in first_rooms(level)]
        assert level.spawns == [1]
        assert in_order == sorted(in_order)
        assert all(depths[way.a] <= depths[way.b] for way in level.passages if not way.later)


def test_each_zone_is_connected_and_has_its_own_name():
    for level in [*several(), made("size", rooms=150, floors=1)]:
        graph = graph_at(level)
        assert len({zone.name for zone in level.zones}) == len(level.zones)
        for zone in level.zones:
            assert nx.is_connected(graph.subgraph(room.id for room in level.rooms if room.zone == zone.id))


def test_a_plan_has_rooms_of_many_sizes_and_mostly_short_straight_passages():
    for level in several():
        assert len({room.size for room in level.rooms}) >= 4
        assert len({len(room.cells) for room in level.rooms}) >= 10
        straight = [way for way in level.passages if dist(*way.ends) == len(way.cells) + 1]
        assert len(straight) >= 0.7 * len(level.passages)
        assert mean(len(way.cells) for way in level.passages) < 4.5


def test_built_round_rooms_are_true_circles():
    rooms = [room for level in several() for room in level.rooms if room.size == "round" and room.tech]
    assert rooms
    for room in rooms:
        middle = [(min(axis) + max(axis)) / 2 for axis in zip(*room.outline, strict=True)]
        radii = [dist(point, middle) for point in room.outline]
        assert max(radii) - min(radii) < 0.02


def test_every_level_has_a_lock_and_a_secret_and_each_lock_a_key_in_plain_sight():
    for level in several():
        kinds = Counter(way.kind for way in level.passages)
        keys = [item for room in level.rooms for item in room.items if item.kind == "key"]
        assert kinds["secret"]
        assert len(keys) == kinds["locked"] > 0
        assert not any(key.hidden for key in keys)


@pytest.mark.parametrize("tech", [(3,), (0, 5)])
def test_only_the_tech_levels_asked_for_ever_appear(tech):
    level = made("tech", tech=tech)
    turned = {shift.dressing.tech for shift in level.shifts if shift.dressing}
    assert {room.tech for room in level.rooms} | turned == set(tech)
