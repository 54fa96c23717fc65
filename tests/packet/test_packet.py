"""packet.pdf, read back."""

from io import BytesIO

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from PIL import Image, ImageChops

from crawl.cli.generate import command
from crawl.content.tables import Tables, our_tables
from crawl.level.moment import shifts_between
from crawl.play.casting import Options, make_setup, strangers
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.sheet import SHAPES
from renderers.map.canvas import Canvas, Stroke
from renderers.map.inks import VIVID, Hue
from renderers.map.options import MapOptions
from renderers.packet.binding import level_packet
from renderers.pictures import pictures_pdf
from renderers.sheet_facts import SheetFacts
from renderers.sheet_pdf import sheet_pdf
from tests.maps.samples import generated, room, three_rooms, way
from tests.packet.reading import Document, default_packet, packet, squashed
from tests.rules.people import person


@pytest.mark.parametrize(
    ("seed", "paper", "size"), [("amber", "letter", (612, 792)), ("birch", "a4", (595, 842))]
)
def test_a_default_level_takes_at_most_14_pages_of_the_paper_asked_for(seed, paper, size):
    pages = default_packet(seed, paper).pdf
    assert len(pages) <= 14
    assert {tuple(sorted(map(round, page.get_size()))) for page in pages} == {size}


def test_every_part_and_room_has_a_bookmark_on_its_page():
    level, document = generated("amber"), default_packet("amber")
    parts = ["Overview", "Wandering creatures", "Rooms", "Rivals", "Shift timetable", "Shift sheet"]
    pages = [document.marks[part] for part in (*parts, "Running it", "Tally", "Handout")]
    assert pages == sorted(pages)
    assert (pages[0], pages[-1]) == (0, len(document.pdf) - 1)
    for each in level.rooms:
        if not each.later:
            (page,) = [page for title, page in document.marks.items() if title.startswith(f"{each.id}. ")]
            assert squashed(each.description) in squashed(document.texts[page])


def test_nothing_that_a_gm_needs_is_left_out():
    level, document = generated("amber"), default_packet("amber")
    assert squashed(level.hook) in squashed(document.texts[0])
    for each in level.rooms:
        if not each.later:
            wanted = [each.note, *(item.name for item in each.items)]
            wanted += [f"{creature.lp} LP" for creature in each.creatures]
            wanted += [each.trap.tell, each.trap.way_round] if each.trap else []
            assert all(map(document.says, wanted))
    assert all(document.says(zone.description) for zone in level.zones)
    assert all(document.says(wanderer.doing) for wanderer in level.wanderers)
    for shift in shifts_between(level, 0, level.limit):
        assert document.says(shift.tell)
        assert document.says(shift.text)


@pytest.mark.parametrize("party", [(), ("Ann",), ("Ann", "Bo", "Cy", "Di", "Ed")])
def test_the_rivals_are_those_that_a_game_uses_whatever_the_party(party):
    setup = make_setup(generated("amber"), our_tables(), Options(party=party))
    played = [entrant.sheet.player.name for entrant in setup.entrants if entrant.rival]
    titles = list(default_packet("amber").marks)
    assert len(played) == 8 - (len(party) or 4)
    assert titles[titles.index("Rivals") + 1 :][: len(played)] == played


def test_no_text_strays_into_the_margins():
    for page in default_packet("amber").pdf:
        text, (width, height) = page.get_textpage(), page.get_size()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 22 < left < right < width - 22
            assert 12 < bottom < top < height - 20


def test_a_handout_is_the_same_whatever_is_secret():
    plain = three_rooms()
    first, *others = plain.rooms
    secretive = replace(
        plain,
        recipe=replace(plain.recipe, seed="another"),
        rooms=(replace(first, note="The floor is false."), *others[:1], room(9, 0, 7)),
        passages=(
            replace(plain.passages[0], kind="locked"),
            way(5, 1, 9, "secret", (2, 4), (2, 5), (2, 6), (2, 7)),
        ),
    )
    one, other = packet(plain), packet(secretive)
    assert one.texts[-1] == other.texts[-1]
    assert (
        ImageChops.difference(*(each.picture(len(each.pdf) - 1) for each in (one, other))).getbbox() is None
    )


def test_each_side_has_a_page_with_its_own_room_and_no_other():
    level = generated("amber", mode="capture-the-flag", rooms=12, limit=1800)
    document = packet(level)
    pages = [squashed(text) for text in document.texts[-2:]]
    shown = [[each.id for each in level.rooms if squashed(each.description) in page] for page in pages]
    assert shown == [[number] for number in level.spawns]
    assert "$" not in "".join(document.texts)


def test_a_gms_words_stay_words_however_long():
    plain, odd = three_rooms(), "<b>Fish &amp; <para> (é)"
    long = replace(plain.rooms[1], name=odd, description=f"{'word ' * 3000}{'x' * 500} ending", note=odd)
    document = packet(replace(plain, title=odd, rooms=(plain.rooms[0], long, plain.rooms[2])))
    text = "".join(document.texts)
    assert odd in document.texts[0]
    assert f"2. {odd}" in document.marks
    assert text.count("word") >= 3000
    assert "ending" in text


def test_generate_writes_the_same_packet_with_or_without_the_maps(tmp_path):
    for only in ("gm,packet", "packet"):
        arguments = ["amber", "--rooms", "6", "--only", only, "-o", str(tmp_path / only)]
        assert CliRunner().invoke(command, arguments).exit_code == 0
    again = level_packet(generated("amber", rooms=6), MapOptions(width=300))
    assert {path.read_bytes() for path in tmp_path.glob("*/packet.pdf")} == {again}


def test_a_picture_goes_into_a_pdf_pixel_for_pixel():
    canvas = Canvas((72, 144), 36)
    canvas.draw([Stroke([(0.2, 0.2), (1.7, 1), (1, 3.5)], VIVID)], Hue.WATER)
    png = canvas.png("colour", 72)
    shown = Document(pictures_pdf([png], 72, "")).picture(0)
    assert ImageChops.difference(shown, Image.open(BytesIO(png)).convert("RGB")).getbbox() is None


def test_the_first_page_says_where_each_part_is():
    document = default_packet("amber")
    for part in ("Rooms", "Rivals", "Shift timetable", "Running it", "Tally", "Handout"):
        assert f"{part} {document.marks[part] + 1}" in document.texts[0]


def test_a_rivals_best_power_is_spelt_out():
    sheets = strangers(our_tables(), "amber", 7)
    for facts in (SheetFacts(our_tables(), sheet) for sheet in sheets):
        powers = [each.text for _, _, all_of in facts.harmonics for each in all_of if " TP" in each.terms]
        assert all(map(default_packet("amber").says, powers[:1]))
    assert default_packet("amber").says("attack action")


def test_a_handout_leaves_most_of_its_grid_where_the_way_out_leads():
    document = packet(three_rooms(), style="ink")
    page = document.picture(len(document.pdf) - 1).convert("L").crop((0, 150, 612, 792))
    _, _, right, _ = page.point(lambda tone: 255 * (tone < 60)).getbbox()
    assert right < 612 / 3  # its one door is in the east wall


def test_house_rules_may_leave_a_shape_no_weapon():
    unarmed = {shape: {"weapons": []} for shape in SHAPES}
    lines = dict.fromkeys(our_tables().rules(Bloodlines).bloodline, unarmed)
    own = {"rules": {"bloodlines": {"bloodline": lines}}}
    assert "Rivals" in packet(replace(generated("amber"), tables=own)).marks
    assert Document(sheet_pdf(SheetFacts(Tables(own), person()), "a4")).says("Life Points")
