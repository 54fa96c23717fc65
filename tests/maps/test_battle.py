"""Battle sheets."""

from itertools import combinations, pairwise

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from crawl.cli.main import splinter
from crawl.errors import SplinterError
from crawl.level.file import save_level
from crawl.level.moment import Moment
from crawl.level.view import rooms_view
from renderers.map.battle import EDGE, OVERLAP, battle_pages, battle_sheets
from renderers.map.geometry import Box
from renderers.map.options import MapOptions
from renderers.map.plan import plans
from renderers.map.tiling import PARTS, tiles
from tests.maps.samples import generated, gm, level, room, three_rooms, way
from tests.packet.reading import Document


def rectangle(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def run(folder, built, *arguments):
    save_level(built, folder / "level.json", force=True)
    return CliRunner().invoke(splinter, ["map", str(folder), "-o", str(folder / "out.pdf"), *arguments])


@pytest.mark.parametrize(
    ("outlines", "sheets"),
    [
        ([rectangle(3, 3, 10, 13)], 1),
        ([rectangle(3, 3, 13, 10)], 1),
        ([rectangle(0, 0, 8, 8)], 2),
        ([rectangle(0, 0, 20, 15)], 4),
        ([rectangle(0, 0, 10, 7), rectangle(0, 7, 7, 17)], 2),  # one sheet each way round
        ([rectangle(0, 0, 5, 5), rectangle(43, 28, 50, 38)], 2),  # and none for the rock between
    ],
)
def test_the_fewest_sheets_are_found(outlines, sheets):
    assert len(tiles(outlines, 31, 40)) == sheets


@pytest.mark.parametrize("paper", ["letter", "a4", "a3"])
def test_sheets_hold_the_whole_floor_once_and_none_is_blank(paper):
    plan = plans(gm(generated("amber")))[1]
    sheets = battle_sheets(plan, MapOptions(paper))
    cells = [cell for each, _ in plan.chambers for cell in each.cells]
    cells += [cell for corridor in plan.corridors for cell in corridor.passage.cells]
    assert all(
        any(each.ground.holds(((x + 0.5) * PARTS, (y + 0.5) * PARTS)) for each in sheets) for x, y in cells
    )
    assert not any(one.ground.meets(other.ground) for one, other in combinations(sheets, 2))
    for sheet in sheets:
        ground, window = Box(*(edge / PARTS for edge in sheet.ground)), Box(*sheet.window)
        assert any(shape.box.grown(-1).meets(ground) for shape in plan.shapes)
        assert ground.width + 2 * OVERLAP <= window.width + 1e-9 <= sheet.paper[0] - 2 * EDGE + 1e-6
        assert ground.height + 2 * OVERLAP <= window.height + 1e-9 <= sheet.paper[1] - 2 * EDGE + 1e-6


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_room_of_five_squares_measures_five_inches_on_the_page(tmp_path, paper):
    built = level([room(1, 0, 0, spawn=(1, 1))])
    assert run(tmp_path, built, "--battle", "--paper", paper, "--dpi", "70").exit_code == 0
    document = Document((tmp_path / "out.pdf").read_bytes())
    page = document.picture(0, dpi=100).convert("L")
    x, y = page.width // 2, page.height // 2 - 10
    for line in (page.crop((0, y, page.width, y + 1)), page.crop((x + 20, 0, x + 21, page.height))):
        dark = [place for place, tone in enumerate(line.tobytes()) if tone < 70]
        assert max(b - a - 1 for a, b in pairwise(dark)) == pytest.approx(500, abs=3)
    assert len(document.pdf) == 1


def test_several_sheets_come_after_a_guide(tmp_path):
    assert run(tmp_path, three_rooms(), "--battle", "--room", "1-2", "--dpi", "30").exit_code == 0
    assert len(Document((tmp_path / "out.pdf").read_bytes()).pdf) == 1 + 2


def test_the_players_sheets_have_no_gm_marks():
    plain = three_rooms()
    secretive = replace(
        plain,
        rooms=(*plain.rooms, room(9, 0, 7)),
        passages=(
            replace(plain.passages[0], kind="locked"),
            way(5, 1, 9, "secret", (2, 4), (2, 5), (2, 6), (2, 7)),
        ),
    )
    one, other = (
        list(battle_pages(rooms_view(Moment(built), [1], ""), MapOptions(dpi=30)))
        for built in (plain, secretive)
    )
    assert one == other != list(battle_pages(gm(level(plain.rooms[:1])), MapOptions(dpi=30)))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("--battle --room 77", "No room 77"),
        ("--battle --room x", "4,7,10-12"),
        ("--battle --floor 3", "no floor 3"),
        ("--battle --width 500", "leave out --width"),
        ("--room 1", "Add --battle"),
        ("--battle --shifts", "either"),
        ("--shifts --view players", "GM alone"),
        ("--shifts", "Nothing shifts"),
    ],
)
def test_what_cannot_be_printed_is_refused_with_advice(tmp_path, arguments, advice):
    result = run(tmp_path, three_rooms(), *arguments.split())
    assert result.exit_code
    assert advice in result.output
    assert not (tmp_path / "out.pdf").exists()


def test_a_ream_of_sheets_is_refused_before_any_is_drawn():
    rooms = [room(number + 1, number % 40 * 6, number // 40 * 6) for number in range(1600)]
    with pytest.raises(SplinterError, match="--room"):
        battle_pages(gm(level(rooms)), MapOptions())
