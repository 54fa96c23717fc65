from statistics import mean

import networkx as nx
import pytest
from msgspec.structs import replace

from crawl.content.tables import our_tables
from crawl.gametime import HOUR
from crawl.level.moment import Moment, moment_at
from crawl.level.soundness import faults, level_faults
from crawl.rules.modes import Modes
from tests.generate.figures import first_rooms, graph_at, unfairness
from tests.generate.levels import made, several

ARENAS = [
    {"mode": "deathmatch"},
    {"mode": "team-deathmatch"},
    {"mode": "team-deathmatch", "teams": 4},
    {"mode": "capture-the-flag"},
]


def bases(level):
    return [room for room in level.rooms if room.spawn]


def loops(level):
    graph = graph_at(level)
    return graph.number_of_edges() - len(graph) + 1


@pytest.mark.parametrize("mode", our_tables().rules(Modes).mode)
@pytest.mark.parametrize(("rooms", "floors"), [(6, 1), (6, 6), (14, 2)])
def test_every_mode_has_sound_levels_at_awkward_sizes(mode, rooms, floors):
    level = made("awkward", mode=mode, rooms=rooms, floors=floors)
    assert len(first_rooms(level)) == rooms
    assert level_faults(level, 48 * HOUR) == []


@pytest.mark.parametrize("options", ARENAS, ids=str)
def test_no_side_of_an_arena_has_far_to_go_where_another_has_not(options):
    for found in map(unfairness, several(5, **options)):
        assert found["nearest weapon"] == 0
        assert found["its share of the gear"] <= 0.5
        assert found["nearest foe"] <= 2


@pytest.mark.parametrize("mode", ["team-deathmatch", "capture-the-flag"])
def test_two_teams_start_far_apart_and_equally_far_from_everything(mode):
    for level in several(5, mode=mode):
        assert [room.base for room in bases(level)] == ["Red", "Blue"]
        assert nx.shortest_path_length(graph_at(level), *level.spawns) >= 5
        assert unfairness(level)["nearest foe"] == 0
        assert unfairness(level)["all the gear"] <= 0.5


def test_each_team_has_a_weapon_a_head_close_by_and_the_arena_closes():
    level = made(0, mode="team-deathmatch", teams=3, players=18)
    assert len(level.spawns) == 3
    for spawn in level.spawns:
        near = nx.ego_graph(graph_at(level), spawn, 2)
        assert sum(bool(item.weapon) for room in level.rooms if room.id in near for item in room.items) >= 6
    assert len(moment_at(level, 2 * HOUR).rooms) == 1


def test_each_flag_has_a_plain_working_port_and_two_ways_to_the_other():
    for level in several(5, mode="capture-the-flag"):
        assert [room for room in level.rooms if room.port] == bases(level)
        assert all(room.port.working and not room.port.hidden for room in bases(level))
        assert nx.node_connectivity(graph_at(level), *level.spawns) >= 2


def test_a_base_that_is_cut_off_from_the_other_is_unsound():
    level = made(0, mode="capture-the-flag")
    ways = [way for way in level.passages if level.spawns[1] not in (way.a, way.b)]
    found = faults(Moment(replace(level, passages=tuple(ways))))
    assert any(f"Room 1 has no way to the port in room {level.spawns[1]}" in fault for fault in found)


def test_survival_is_at_its_worst_unless_the_gm_says_otherwise():
    usual, mild = made(0, mode="survival"), made(0, mode="survival", danger=1, shifts="slow")
    assert (usual.spawns, usual.recipe.danger, mild.recipe.danger) == ([1], 5, 1)
    assert [{zone.rate for zone in level.zones} for level in (usual, mild)] == [{"violent"}, {"slow"}]
    assert not any(room.port or room.gp for room in usual.rooms)
    assert sum(bool(room.creatures) for room in usual.rooms) >= 8


def test_the_hare_starts_far_from_the_hounds_with_loops_to_run_and_a_weapon_to_find():
    levels = several(5, mode="predator-and-prey")
    for level in levels:
        graph, (hounds, hare) = graph_at(level), bases(level)
        assert (hounds.base, hare.base, level.horizon) == ("Hounds", "Hare", 24 * HOUR)
        assert nx.shortest_path_length(graph, hounds.id, hare.id) >= 5
        assert any(item.weapon for room in level.rooms if room.id in graph[hare.id] for item in room.items)
        assert not any(room.port for room in level.rooms)
    assert mean(map(loops, levels)) > mean(map(loops, several(5))) + 1
