"""The picture of a floor, and its agreement with the graph."""

import tomllib
from importlib.resources import files
from itertools import combinations

import pytest
from msgspec.structs import replace
from PIL import ImageChops, ImageDraw, ImageStat

from crawl.level.model import Prop
from renderers.map.floors import draw_floor
from renderers.map.geometry import Box, centre
from renderers.map.glyphs import art, parse, prop_glyphs, prop_stamp
from renderers.map.inks import STEPS, Hue, palette
from renderers.map.plan import plans
from tests.maps.samples import generated, gm, level, room, three_rooms

SCALE = 14


def open_ground(view):
    """The floor drawn bare, with every door open: white where one can walk and black where there is wall."""
    rooms = tuple(replace(room, props=()) for room in view.rooms)
    passages = tuple(replace(passage, kind="open") for passage in view.passages)
    bare = replace(view, rooms=rooms, passages=passages, coming=(), reserved_rooms=(), reserved_passages=())
    plan = plans(bare)[1]
    canvas = draw_floor(plan, plan.box.grown(1), SCALE)
    return canvas.tone.point(lambda tone: 255 * (tone > 120)), lambda cell: canvas.pixel(centre(cell))


@pytest.mark.parametrize(("seed", "tech"), [("amber", (0, 1, 2)), ("birch", (3, 4, 5))])
def test_rooms_join_in_the_picture_exactly_as_in_the_graph(seed, tech):
    view = gm(generated(seed, rooms=18, tech=tech))
    ground, pixel = open_ground(view)

    whole = ground.copy()
    ImageDraw.floodfill(whole, pixel(view.rooms[0].label_at), 1)
    assert {whole.getpixel(pixel(room.label_at)) for room in view.rooms} == {1}
    assert whole.getpixel((0, 0)) == 255

    # With every doorway walled up, each room is an island, and each corridor belongs to its far room.
    for passage in view.passages:
        x, y = pixel(passage.cells[0])
        ground.paste(0, (x - SCALE // 2, y - SCALE // 2, x + SCALE // 2 + 1, y + SCALE // 2 + 1))
    for each in view.rooms:
        assert ground.getpixel(pixel(each.label_at)) == 255
        ImageDraw.floodfill(ground, pixel(each.label_at), each.id)
    for passage in view.passages:
        assert ground.getpixel(pixel(passage.ends[0])) == passage.a
        assert {ground.getpixel(pixel(cell)) for cell in (*passage.cells[1:], passage.ends[1])} == {passage.b}


def test_a_window_shows_just_what_the_whole_floor_has_there():
    plan = plans(gm(generated("amber")))[1]
    box = plan.box
    window = Box(box.left + 12, box.top + 15, box.left + 32, box.top + 35)
    whole = draw_floor(plan, box, SCALE)
    cut = whole.tone.crop((*whole.pixel(window[:2]), *whole.pixel(window[2:])))
    assert ImageChops.difference(cut, draw_floor(plan, window, SCALE).tone).getbbox() is None


def test_tech_levels_differ_without_colour():
    def drawn(tech):
        plan = plans(gm(level([room(1, 0, 0, tech=tech)])))[1]
        return draw_floor(plan, plan.box, 24).picture("ink").convert("L")

    for one, other in combinations([drawn(tech) for tech in range(6)], 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 10


def test_a_door_is_drawn_in_the_first_square_of_its_passage():
    def drawn(kind):
        built = three_rooms()
        plan = plans(gm(replace(built, passages=(replace(built.passages[0], kind=kind),))))[1]
        return draw_floor(plan, Box(0, 0, 13, 5), 20).tone

    left, top, right, bottom = ImageChops.difference(drawn("door"), drawn("open")).getbbox()
    assert 100 <= left < right <= 120
    assert 39 <= top < bottom <= 61


def test_every_prop_in_the_tables_has_a_glyph_of_its_own():
    kinds = tomllib.loads(files("crawl.tables").joinpath("props/props.toml").read_text("utf-8"))["prop"]
    drawn = {prop_stamp(Prop(kind, (0, 0)), 1, 24).tone.tobytes() for kind in [*kinds, "harpsichord"]}
    assert len(drawn) == len(kinds) + 1


@pytest.mark.parametrize("kind", prop_glyphs())
def test_a_glyph_keeps_to_its_squares(kind):
    glyph, wide, deep = prop_glyphs()[kind]
    points = [point for stroke in parse(glyph) for point in stroke.points]
    assert max(abs(x) for x, _ in points) <= wide / 2 + 0.03
    assert max(abs(y) for _, y in points) <= deep / 2 + 0.03


def test_a_prop_turns_its_back_to_the_wall_and_fills_its_squares():
    def reach(facing, width, height):
        stamp = prop_stamp(Prop("shelf", (0, 0), width, height, facing), 1, 100)
        left, top, right, bottom = stamp.mask.getbbox()
        x, y = stamp.corner
        return pytest.approx((x + left, y + top, x + right, y + bottom), abs=5)

    assert reach("south", 2, 1) == (-94, -48, 94, 8)
    assert reach("north", 2, 1) == (-94, -8, 94, 48)
    assert reach("east", 1, 2) == (-48, -94, 8, 94)
    assert reach("west", 1, 4) == (-8, -188, 48, 188)


def test_no_two_symbols_differ_by_colour_alone():
    glyphs = [parse(entry["glyph"]) for entry in art("marks").values() if "glyph" in entry]
    shapes = {tuple((tuple(stroke.points), stroke.fill) for stroke in glyph) for glyph in glyphs}
    assert len(shapes) == len(glyphs)


def test_every_hue_grows_lighter_step_by_step():
    channels = palette("colour")
    lightness = [0.3 * r + 0.59 * g + 0.11 * b for r, g, b in zip(*[iter(channels)] * 3, strict=True)]
    for hue in Hue:
        ramp = lightness[hue * STEPS : (hue + 1) * STEPS]
        assert ramp == sorted(ramp)


@pytest.mark.parametrize("tech", range(6))
def test_three_zones_of_one_tech_level_differ_without_colour(tech):
    built = level([room(1, 0, 0, tech=tech)])
    zones = tuple(replace(built.zones[0], id=number, tech=tech) for number in (1, 2, 3))

    def floor(zone):
        plan = plans(gm(replace(built, zones=zones, rooms=(replace(built.rooms[0], zone=zone),))))[1]
        return draw_floor(plan, Box(1, 1, 4, 4), 24).picture("ink").convert("L")

    for one, other in combinations(map(floor, (1, 2, 3)), 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 2
