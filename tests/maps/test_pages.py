"""Paper, size, splitting, and the options that choose them."""

import subprocess
import sys

import click
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from PIL import ImageStat

from crawl.cli.map_options import map_options
from crawl.errors import SplinterError
from crawl.level.view import seen_view
from renderers.map.options import MapOptions
from renderers.map.pages import lay_out, map_pages, page_notes
from renderers.prints import write_maps
from tests.maps.samples import SMALL, generated, gm, level, pictures, pixels, room, three_rooms


def row_of_rooms(count, dx, dy):
    return gm(level([room(number + 1, number * dx, number * dy) for number in range(count)]))


def test_the_default_is_one_sheet_of_letter_at_300_dpi():
    (picture,) = pictures(gm(generated("amber")), MapOptions())
    assert sorted(picture.size) == [2550, 3300]
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)


@pytest.mark.parametrize(
    ("paper", "size"), [("letter", (850, 1100)), ("a4", (827, 1169)), ("a3", (1169, 1654))]
)
def test_paper_is_turned_to_suit_the_floor(paper, size):
    options = MapOptions(paper, dpi=100)
    assert lay_out(row_of_rooms(9, 0, 7), options)[0].sheet.pixels == size
    assert lay_out(row_of_rooms(9, 7, 0), options)[0].sheet.pixels == size[::-1]


@pytest.mark.parametrize("width", [100, 641])
def test_a_width_gives_one_picture_a_floor(width):
    drawn = pictures(gm(generated("elm", rooms=160, floors=2)), MapOptions(width=width))
    assert [picture.width for picture in drawn] == [width, width]


def test_a_lone_room_stays_the_size_of_a_room():
    for options in (MapOptions(), MapOptions(width=1200)):
        (page,) = lay_out(row_of_rooms(1, 0, 0), options)
        assert 5 * page.sheet.scale < page.sheet.pixels[0] / 4


def test_a_view_of_nothing_is_a_blank_page():
    assert len(pictures(seen_view("Nothing yet", "", [], []))) == 1


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_big_floor_is_split_so_that_every_room_has_a_number_of_8_points(paper):
    view = gm(generated("dusk", rooms=130))
    overview, *parts = lay_out(view, MapOptions(paper))
    assert overview.overview
    assert overview.parts == {number: part.window for number, part in enumerate(parts, 2)}
    printed = [(number.words, part.sheet.square) for part in parts for number in page_notes(part).numbers]
    assert {words.text for words, _ in printed} == {str(room.id) for room in view.rooms}
    assert min(words.size * square for words, square in printed) >= 8 - 1e-6
    cells = [cell for thing in view.rooms + view.passages for cell in thing.cells]
    assert all(any(part.window.holds(cell) for part in parts) for cell in cells)


def test_no_part_of_a_split_floor_is_blank():
    view = gm(level([room(1, 0, 0), room(2, 200, 200)]))
    assert len(pictures(view, MapOptions(dpi=60))) == 3


def test_ink_style_is_grey_and_covers_under_12_per_cent():
    (picture,) = pictures(gm(generated("amber")), MapOptions(dpi=150, style="ink"))
    assert all(red == green == blue for _, (red, green, blue) in picture.convert("RGB").getcolors())
    assert 0.03 < 1 - ImageStat.Stat(picture.convert("L")).mean[0] / 255 < 0.12


def test_accents_are_drawn_however_they_are_typed():
    def titled(title):
        return pixels(replace(gm(three_rooms()), title=title))

    assert titled("Café") == titled("Cafe\N{COMBINING ACUTE ACCENT}")
    assert titled("Café") != titled("Cafñ")


def test_long_titles_and_captions_stay_within_the_margins():
    view = replace(gm(three_rooms()), title="Wide " * 200, caption="W" * 500)
    (picture,) = pictures(view)
    left, _, right, _ = picture.convert("L").point(lambda tone: 255 - tone).getbbox()
    assert 15 <= left < right <= picture.width - 15


def test_too_many_pixels_are_refused_with_a_size_that_works():
    with pytest.raises(SplinterError, match=r"150 megapixels\. Try --dpi 1260 or less"):
        MapOptions(dpi=1300)
    assert lay_out(gm(three_rooms()), MapOptions(dpi=1260))
    tall = row_of_rooms(30, 0, 7)
    with pytest.raises(SplinterError, match="Try --width 7500 or less"):
        map_pages(tall, MapOptions(width=12_000))
    assert lay_out(tall, MapOptions(width=7500))


def test_a_missing_floor_is_refused_by_name():
    with pytest.raises(SplinterError, match=r"no floor 3\. Choose 1 or 2"):
        map_pages(gm(level([room(1, 0, 0), room(2, 0, 0, floor=2)])), SMALL, 3)


def test_further_pages_are_numbered_files(tmp_path):
    view = gm(level([room(floor, 0, 0, floor=floor) for floor in (1, 2, 3)]))
    paths = write_maps(view, SMALL, tmp_path / "gm.png")
    assert [path.name for path in paths] == ["gm.png", "gm-2.png", "gm-3.png"]
    (alone,) = write_maps(view, SMALL, tmp_path / "second.png", floor=2)
    assert alone.read_bytes() == paths[1].read_bytes() != paths[0].read_bytes()


def test_a_command_is_handed_its_options_as_one_value():
    given = []
    command = click.command()(map_options(lambda map_options: given.append(map_options)))
    CliRunner().invoke(command, [])
    CliRunner().invoke(command, ["--paper", "A4", "--dpi", "150", "--width", "900", "--style", "ink"])
    assert given == [MapOptions(), MapOptions("a4", 150, 900, "ink")]
    assert CliRunner().invoke(command, ["--dpi", "0"]).exit_code == 2


def test_the_options_do_not_import_pillow():
    code = "import sys, crawl.cli.map_options; print('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
