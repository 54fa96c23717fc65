"""The shift sheet."""

from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from crawl.level.model import Shift
from crawl.level.moment import Moment, moment_at, shifts_between
from renderers.map.inks import STEPS, Hue
from renderers.map.options import MapOptions
from renderers.map.shifts import panels, shift_pages
from tests.maps.samples import generated, three_rooms


def test_each_panel_is_the_level_at_its_hour_and_every_shift_is_on_one():
    level = generated("cedar", floors=2, mode="escape")
    shifts = list(shifts_between(level, 0, level.limit))
    shown = [panel for floor in panels(Moment(level), shifts, 0, 3600).values() for panel in floor]
    assert sorted(shift.id for panel in shown for shift in panel.shifts) == sorted(each.id for each in shifts)
    for panel in shown:
        then = moment_at(level, panel.time)
        assert (panel.after.rooms, panel.after.passages) == (then.rooms, then.passages)
        assert all(panel.time - 3600 < shift.time <= panel.time for shift in panel.shifts)


def test_a_default_level_takes_one_page():
    level = generated("amber")
    shifts = list(shifts_between(level, 0, level.limit))
    assert len(list(shift_pages(Moment(level), 0, shifts, MapOptions(dpi=50)))) == 1


def test_a_change_is_picked_out_in_its_own_panel_only():
    seal = Shift(id=1, time=600, kind="seal", difficulty=1, tell="", text="", passages=(1,))
    (png,) = shift_pages(Moment(replace(three_rooms(), shifts=(seal,))), 0, [seal], MapOptions(dpi=50))
    page = Image.open(BytesIO(png))
    picked = Image.frombytes("L", page.size, page.tobytes()).point(lambda index: index // STEPS == Hue.SHIFT)
    left, _, _, bottom = picked.getbbox()
    assert left > page.width / 2 - 5
    assert bottom < page.height * 0.6
