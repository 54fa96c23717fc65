from statistics import mean

import networkx as nx
import pytest

from crawl.content.tables import Tables, our_tables
from crawl.errors import SplinterError
from crawl.generate.passes import generate_level
from crawl.level.geometry import enclosed
from crawl.level.model import Recipe
from tests.generate.figures import first_rooms, graph_at
from tests.generate.levels import made, several


def test_risk_and_reward_rise_away_from_the_spawn():
    near = [room for level in several() for room in first_rooms(level)[:10]]
    far = [room for level in several() for room in first_rooms(level)[20:]]
    assert mean(room.danger for room in far) > mean(room.danger for room in near) + 0.7
    assert mean(room.gp for room in far) > 2 * mean(room.gp for room in near)


def test_a_higher_danger_means_worse_rooms_and_danger_0_has_no_threats():
    levels = [made("danger", danger=danger) for danger in range(6)]
    dangers = [mean(room.danger for room in level.rooms) for level in levels]
    assert dangers == sorted(set(dangers))
    assert not any(room.creatures or room.trap for room in levels[0].rooms)


def test_rooms_are_stocked_from_their_own_tech_level():
    tables = our_tables()
    for level in several():
        for room in level.rooms:
            treasure = [item for item in room.items if item.kind == "treasure"]
            for things, entries in (
                ([room], tables.rooms),
                (room.creatures, tables.creatures),
                ([room.trap] if room.trap else [], tables.traps),
                (treasure, tables.treasure),
            ):
                allowed = {entry.id for entry in entries if not entry.tech or room.tech in entry.tech}
                assert {thing.source for thing in things} <= allowed


def test_a_room_shows_its_chief_prop_and_is_lit_unless_it_is_dark():
    entries = {entry.id: entry for entry in our_tables().rooms}
    rooms = [room for level in several() for room in level.rooms]
    assert all(bool(room.lights) != entries[room.source].dark for room in rooms)
    furnished = [room for room in rooms if entries[room.source].props and len(room.cells) >= 25]
    assert all(room.props[0].kind == entries[room.source].props[0] for room in furnished)


def test_a_quest_begins_safely_with_one_plain_port_close_by():
    for level in several():
        (port,) = [room for room in level.rooms if room.port]
        assert (port.port.working, port.port.hidden) == (True, False)
        assert nx.shortest_path_length(graph_at(level), 1, port.id) <= 1
        assert not (level.rooms[0].creatures or level.rooms[0].trap)


@pytest.mark.parametrize(("rooms", "nearest"), [(6, 1), (30, 3)])
def test_an_escape_hides_working_and_dead_ports_away_from_the_spawn(rooms, nearest):
    for level in several(5, mode="escape", rooms=rooms):
        ports = {room.id: room.port for room in level.rooms if room.port}
        depths = nx.shortest_path_length(graph_at(level), 1)
        assert {port.working for port in ports.values()} == {True, False}
        assert all(port.hidden and depths[room] >= nearest for room, port in ports.items())


def test_an_arena_spawns_players_apart_each_beside_a_weapon():
    for level in several(5, mode="deathmatch"):
        graph = graph_at(level)
        armed = {room.id for room in level.rooms if any(item.weapon for item in room.items)}
        assert len(level.spawns) == level.players
        assert not graph.subgraph(level.spawns).edges
        assert all(armed.intersection(graph[spawn]) for spawn in level.spawns)
        assert not any(room.port or room.gp for room in level.rooms)
        assert sum(bool(room.creatures) for room in level.rooms) <= 5


def test_the_gms_own_treasure_turns_up_is_recorded_and_moves_no_wall():
    own = {"treasure": [{"id": "goose", "name": "golden goose", "gp": "500", "stone": 2, "weight": 1000}]}
    theirs, ours = generate_level(Recipe(seed="0"), Tables(own)), made(0)
    assert "golden goose" in [item.name for room in theirs.rooms for item in room.items]
    assert theirs.tables == own
    assert [(room.outline, room.name, room.creatures) for room in theirs.rooms] == [
        (room.outline, room.name, room.creatures) for room in ours.rooms
    ]
    assert (theirs.passages, theirs.shifts) == (ours.passages, ours.shifts)


def test_a_room_that_asks_for_an_unknown_prop_is_refused_with_the_nearest():
    own = {"room": [{"name": "Well House", "text": "Damp.", "props": ["fountian"], "weight": 1000}]}
    with pytest.raises(SplinterError, match="Did you mean fountain"):
        generate_level(Recipe(seed="0"), Tables(own))


@pytest.mark.parametrize(
    "rules",
    [
        {"layout": {"loops": 0, "spare_rooms": 0, "spare_passages": 0}},
        {"layout": {"loops": 1, "dead_ends": 0, "spare_rooms": 1, "corridors": [20]}},
        {
            "layout": {
                "single": {"cell": 0, "chamber": 0, "gallery": 0, "round": 0},
                "wings": {"cell": 0, "chamber": 0},
            }
        },
        {"doors": {"locked_short_cuts": 1, "secret_doors": 1, "locked_vaults": 1, "rubble": 1}},
        {"stocking": {"gp_per_room": 0, "quiet": 1, "treasure": 0}},
        {"zones": {"medieval": 0, "odd_rooms": 1}, "shifts": {"rest": 1, "collapses": 1}},
    ],
)
def test_extreme_house_rules_still_give_a_level(rules):
    assert len(first_rooms(generate_level(Recipe(seed="0"), Tables({"rules": rules})))) == 30


def test_a_cache_holds_only_what_would_fit():
    for level in several():
        assert all(sum(item.stone for item in room.items if item.hidden) < 1.51 for room in level.rooms)


def test_no_wall_runs_through_a_prop_or_a_trap_and_no_hall_is_bare():
    for room in (room for level in several() for room in level.rooms):
        squares = [cell for prop in room.props for cell in prop.cells] + [room.trap_at] * bool(room.trap)
        for east, south in ((0.3, 0.3), (0.3, -0.3), (-0.3, 0.3), (-0.3, -0.3)):
            assert set(squares) <= set(enclosed([(x + east, y + south) for x, y in room.outline]))
        assert len(room.cells) < 60 or len(room.props) >= 3
