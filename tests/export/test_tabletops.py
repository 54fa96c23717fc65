import json
from base64 import b64decode
from collections import Counter
from functools import cache
from io import BytesIO
from math import atan2, cos, dist

import networkx as nx
import pytest
from msgspec.structs import replace
from PIL import Image

from crawl.errors import SplinterError
from crawl.level.model import Light, Port, Prop
from crawl.level.moment import moment_at
from crawl.level.view import gm_view
from renderers.export.board import boards
from renderers.export.foundry import foundry_scene
from renderers.export.uvtt import universal_vtt
from renderers.map.geometry import centre, encloses
from tests.export.flooding import differ, foundry_segments, regions, uvtt_segments
from tests.generate.levels import made
from tests.maps.samples import gm, level, room, way
from tests.play.table import PIT

CASES = [(seed, (), 1, seed % 3 * 4) for seed in range(6)]
CASES += [(6, (0,), 1, 0), (7, (0, 5), 1, 7), (8, (5,), 1, 5), (9, (), 2, 30)]


@cache
def floors(seed, tech, count, hours):
    moment = moment_at(made(seed, tech=tech, floors=count, rooms=20, shifts="violent"), hours * 3600)
    return boards(gm_view(moment, hours * 3600, ""), None, None)


def uvtt(board, image=b"", secret_doors=True):
    return json.loads(universal_vtt(board, image, secret_doors=secret_doors))


def foundry(board):
    return json.loads(foundry_scene(board, "map.png"))


def lit_together(board, segments):
    points = {each.id: board.place(centre(each.label_at)) for each, _ in board.plan.chambers}
    return regions(segments, (board.window.width, board.window.height), points)


def joined_by(board, kinds):
    """What the level's graph says that light should do."""
    graph = nx.empty_graph([each.id for each, _ in board.plan.chambers])
    ways = (corridor.passage for corridor in board.plan.corridors)
    graph.add_edges_from((each.a, each.b) for each in ways if each.kind in kinds)
    return {frozenset([None]), *map(frozenset, nx.connected_components(graph))}


def pair(kind, near=None, tech=1):
    rooms = [room(1, 0, 0, tech=tech, **near or {}), room(2, 8, 0, tech=tech)]
    ways = [way(1, 1, 2, kind, *((x, 2) for x in range(4, 9)))] if kind else []
    return boards(gm(level(rooms, ways)), None, 40)[0]


def picture(board):
    return Image.open(BytesIO(board.png("colour")))


@pytest.mark.parametrize("case", CASES)
def test_light_goes_where_the_graph_goes_and_nowhere_else(case):
    for board in floors(*case):
        for walls, doors in (uvtt_segments(uvtt(board)), foundry_segments(foundry(board))):
            assert lit_together(board, walls + doors) == joined_by(board, {"open"})
            assert lit_together(board, walls) == joined_by(
                board, {"open", "door", "locked", "secret", "rubble"}
            )
        walls, _ = uvtt_segments(uvtt(board, secret_doors=False))
        assert lit_together(board, walls) == joined_by(board, {"open", "door", "locked", "rubble"})


def test_the_flood_finds_a_missing_wall_and_a_short_door():
    board = pair("door")
    walls, [((x, y), (to_x, to_y))] = uvtt_segments(uvtt(board))
    door, sound = ((x, y), (to_x, to_y)), joined_by(board, ())
    assert lit_together(board, [*walls, door]) == sound
    assert lit_together(board, [*walls, ((x, y), (to_x, y + 0.75 * (to_y - y)))]) != sound
    for missing in walls:
        assert lit_together(board, [*(wall for wall in walls if wall != missing), door]) != sound


@pytest.mark.parametrize("case", CASES)
def test_no_end_hangs_loose_and_no_importer_quirk_is_met(case):
    """This sees the gaps that are too fine for the flood."""
    for board in floors(*case):
        document = uvtt(board)
        for walls, doors in (uvtt_segments(document), foundry_segments(foundry(board))):
            ends = Counter(end for wall in walls for end in wall)
            assert all(count % 2 == 0 for count in ends.values())
            assert all(end in ends for door in doors for end in door)
            assert all(dist(*wall) > 0 for wall in walls) and all(0.5 < dist(*door) < 1.6 for door in doors)
        for lines in (document["line_of_sight"], uvtt(board, secret_doors=False)["line_of_sight"]):
            assert all(len(line) > 1 for line in lines)
            assert not any(one[-1] == other[0] for one in lines for other in lines if one is not other)


@pytest.mark.parametrize("case", CASES)
def test_every_lit_room_has_a_light_on_its_floor(case):
    for board in floors(*case):
        lights = board.lights()
        for each, shape in board.plan.chambers:
            assert any(encloses(shape.outline, light.at) for light in lights) == bool(each.lights)
        assert all(any(encloses(shape.outline, at.at) for _, shape in board.plan.chambers) for at in lights)


def test_a_light_that_a_wall_has_passed_moves_into_the_room():
    board = pair("door", {"lights": (Light((6.5, 0.5), 4),)})
    assert board.lights() == [Light((2.5, 2.5), 4)]


def test_walls_and_doors_lie_on_the_pictures_ink():
    (board,) = boards(gm(made(1, rooms=12)), None, 50)
    document = uvtt(board, board.png("colour"))
    image = Image.open(BytesIO(b64decode(document["image"]))).convert("L")
    assert image.size == tuple(50 * count for count in document["resolution"]["map_size"].values())

    def share_on_ink(segments, dx):
        middles = [((x + to_x) * 25 + dx, (y + to_y) * 25 + dx) for (x, y), (to_x, to_y) in segments]
        return sum(image.getpixel((int(x), int(y))) < 110 for x, y in middles) / len(middles)

    walls, _ = uvtt_segments(document)
    assert share_on_ink(walls, 0) > 0.85  # jambs, props and columns cover some
    assert share_on_ink(walls, 12) < 0.6
    drawn = [board.place(each.door_at) for each in board.plan.corridors if each.passage.kind == "door"]
    places = [tuple(portal["position"].values()) for portal in document["portals"]]
    assert drawn and all(min(dist(door, place) for place in places) < 0.1 for door in drawn)


def test_universal_vtt_has_every_field_that_an_importer_needs():
    document = uvtt(pair("door", {"lights": (Light((2.5, 2.5), 5),)}))
    assert list(document) == [
        *("format", "resolution", "line_of_sight", "objects_line_of_sight"),
        *("portals", "environment", "lights", "image"),
    ]
    assert document["format"] == 0.3 and document["resolution"]["map_origin"] == {"x": 0, "y": 0}
    (portal,), (light,) = document["portals"], document["lights"]
    one, other = portal["bounds"]
    assert portal["closed"] is True and portal["freestanding"] is False
    assert portal["position"] == pytest.approx({axis: (one[axis] + other[axis]) / 2 for axis in "xy"})
    assert cos(portal["rotation"] - atan2(other["y"] - one["y"], other["x"] - one["x"])) == pytest.approx(1)
    assert set(light) == {"position", "range", "intensity", "color", "shadows"} and light["range"] == 5


@pytest.mark.parametrize(
    ("kind", "doors"), [("open", []), ("door", [(1, 0)]), ("locked", [(1, 2)]), ("secret", [(2, 0)])]
)
def test_foundry_keeps_each_kind_of_door(kind, doors):
    assert [(wall["door"], wall["ds"]) for wall in foundry(pair(kind))["walls"] if wall["door"]] == doors


def test_a_foundry_scene_is_in_whole_pixels_and_feet_with_its_labels_hidden():
    board = pair("door", {"lights": (Light((2.5, 2.5), 4),), "trap": PIT, "trap_at": (1, 1)})
    scene = foundry(board)
    assert (scene["width"], scene["height"], scene["padding"]) == (*picture(board).size, 0)
    assert all(type(value) is int for wall in scene["walls"] for value in wall["c"])
    (light,) = scene["lights"]
    assert (light["x"], light["y"]) == ((2.5 - board.window.left) * 40, (2.5 - board.window.top) * 40)
    assert (light["config"]["dim"], light["config"]["bright"]) == (20, 10)
    assert [label["text"] for label in scene["drawings"]] == ["1", "Trap: pit", "2"]
    assert all(label["hidden"] for label in scene["drawings"]) and not scene["notes"]


def test_a_column_blocks_sight_unless_the_light_is_on_it():
    columns = (Prop("column", (1, 1)), Prop("column", (3, 3)))
    board = pair("open", {"props": columns, "lights": (Light((3.5, 3.5), 4),)})
    _, column = uvtt(board)["line_of_sight"]
    assert encloses([tuple(point.values()) for point in column], board.place((1.5, 1.5)))


def test_no_mark_of_the_gms_is_in_the_picture():
    plain = picture(pair("door"))
    secrets = {"trap": PIT, "trap_at": (1, 1), "spawn": (3, 1), "port": Port((1, 3), True, hidden=True)}
    assert not differ(plain, picture(pair("locked", secrets)))
    working, dead = (picture(pair("door", {"port": Port((1, 3), works)})) for works in (True, False))
    assert differ(plain, working) and not differ(working, dead)


def test_room_numbers_and_coming_shifts_are_not_in_the_picture():
    whole = made(2, rooms=10, shifts="violent")
    view = gm(whole)
    rooms = tuple(replace(each, label_at=each.cells[0]) for each in view.rooms)
    bare = replace(gm(replace(whole, shifts=())), rooms=rooms)
    assert view.coming and not differ(*(picture(boards(each, None, 20)[0]) for each in (view, bare)))


@pytest.mark.parametrize("tech", range(6))
def test_a_secret_door_is_plain_wall_from_its_near_side(tech):
    wall, secret, door = (pair(kind, tech=tech) for kind in (None, "secret", "door"))
    near_side = (*wall.pixel((1, 0)), *wall.pixel((5.1, 5)))
    plain = picture(wall).crop(near_side)
    assert not differ(plain, picture(secret).crop(near_side))
    assert differ(plain, picture(door).crop(near_side))
    (ends,) = uvtt_segments(uvtt(secret))[1]
    assert [x + secret.window.left for x, _ in ends] == pytest.approx([5.06, 5.06])


def test_a_large_floor_gets_smaller_squares_and_a_vast_picture_is_refused():
    def view(east):
        return gm(level([room(1, 0, 0), room(2, east, 0)]))

    assert [boards(view(east), None, None)[0].square for east in (60, 100, 150, 300)] == [100, 70, 50, 50]
    with pytest.raises(SplinterError, match=r"150 megapixels. Try --square \d+"):
        boards(view(60), None, 5000)
