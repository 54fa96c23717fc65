"""A forecast drawn over the GM's map: where PCs die, and where they never go."""

from bisect import bisect_right
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw

from crawl.bots.forecast import Forecast, RoomForecast
from crawl.english import counted
from crawl.level.model import Point
from crawl.level.moment import Moment
from crawl.level.view import View, gm_view
from renderers.forecast import SELDOM, percent, standing
from renderers.map.canvas import Canvas, Stroke
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Points
from renderers.map.inks import DARK, INK, WHITE, Colour
from renderers.map.layout import GAP, whole_sheet
from renderers.map.legend import MARGIN, Legend, draw_header
from renderers.map.lettering import Words
from renderers.map.marks import Notes, annotate, draw_notes
from renderers.map.options import MapOptions
from renderers.map.plan import Plan, plans

# PCs killed in 100 games. Each colour is darker than the last, so the order survives any colour blindness.
STEPS = (1, 5, 10, 20)
HEATS: tuple[Colour, ...] = ((255, 248, 200), (255, 222, 130), (253, 174, 84), (238, 114, 58), (196, 56, 62))
SAFE: Colour = (255, 255, 255)
UNSEEN: Colour = (176, 205, 235)
STRIPE: Colour = (92, 136, 190)

_WIDTHS = (2100, 6000)  # in pixels
_PIXELS_A_SQUARE = 16
_LISTED = 3  # of the deadliest rooms
_LINE = 11
_KEY_HEIGHT = 44  # in points, as are the rest
_SWATCH = (44, 12)


def heat_pages(forecast: Forecast) -> Iterator[bytes]:
    """A PNG file for each floor."""
    floors = plans(_every_room(forecast))
    for plan in floors.values():
        file = BytesIO()
        _page(forecast, plan, f"Floor {plan.floor}" * (len(floors) > 1)).save(file, "PNG", compress_level=3)
        yield file.getvalue()


def colour_of(room: RoomForecast) -> Colour:
    if not room.visited.value:
        return UNSEEN
    return HEATS[bisect_right(STEPS, room.deaths.value * 100 + 1e-9)] if room.deaths.value else SAFE


def _every_room(forecast: Forecast) -> View:
    """Rooms and passages that shifts will build are drawn as if they stood."""
    view = gm_view(Moment(replace(forecast.level, limit=forecast.setup.limit)), 0, "")
    rooms, passages = view.rooms + view.reserved_rooms, view.passages + view.reserved_passages
    return View(gm=True, title=view.title, caption="", rooms=rooms, passages=passages)


def _page(forecast: Forecast, plan: Plan, name: str) -> Image.Image:
    box, rooms = plan.box, {room.room.id: room for room in forecast.rooms}
    plan.keys.clear()  # their squares are wanted for the tolls
    notes = annotate(plan, box)
    legend = Legend(notes.symbols, [], 1)
    width = max(_WIDTHS[0], min(_WIDTHS[1], box.width * _PIXELS_A_SQUARE))
    sheet = whole_sheet(box, legend, MapOptions(width=width))
    window = sheet.window(box)
    floor = draw_floor(plan, window, sheet.scale, grid=False)
    left, top, right, bottom = sheet.frame
    deadliest = [room for room in forecast.deadliest if room.room.floor == plan.floor][:_LISTED]
    foot = _KEY_HEIGHT + _LINE * (len(deadliest) + 2) * bool(deadliest)
    paper = Canvas(sheet._replace(height=sheet.height + foot).pixels, sheet.zoom)
    corner = paper.pixel((left, (top + bottom - window.height * sheet.square) / 2))
    wash = Image.new("RGB", paper.tone.size, SAFE)
    for room, shape in plan.chambers:
        outline = [floor.pixel(point, corner) for point in shape.outline]
        _paint(
            wash, outline, colour_of(rooms[room.id]), 0 < rooms[room.id].visited.value < SELDOM, sheet.zoom
        )
    if sheet.scale >= MIN_DETAILED:
        draw_notes(floor, notes)
        for label in _write_tolls(floor, notes, rooms):
            ImageDraw.Draw(wash).polygon([floor.pixel(point, corner) for point in label], SAFE)
    paper.inset(floor, corner)
    caption = (
        f"Forecast from {counted(forecast.runs, 'game')}: {percent(forecast.survival.value)} of PCs get out"
    )
    draw_header(paper, sheet.width, forecast.level.title, caption, name, sheet.square)
    _draw_key(paper, wash, bottom + GAP)
    _list_deadliest(paper, deadliest, bottom + GAP + _KEY_HEIGHT, right - left)
    legend.draw(paper, left, bottom + GAP + foot, right - left, sheet.scale)
    return ImageChops.multiply(paper.picture("ink").convert("RGB"), wash)


def _paint(wash: Image.Image, outline: Points, colour: Colour, seldom: bool, zoom: float) -> None:
    """Stripes mark a room that is seldom or never seen, so that colour is not the only sign."""
    ImageDraw.Draw(wash).polygon(outline, colour)
    if seldom or colour == UNSEEN:
        left, top = (round(min(axis)) for axis in zip(*outline, strict=True))
        wide, tall = round(max(x for x, _ in outline)) - left + 1, round(max(y for _, y in outline)) - top + 1
        room, stripes = Image.new("L", (wide, tall)), Image.new("L", (wide, tall))
        ImageDraw.Draw(room).polygon([(x - left, y - top) for x, y in outline], 255)
        for x in range(0, wide + tall, max(3, round(4.5 * zoom))):
            ImageDraw.Draw(stripes).line([(x, 0), (x - tall, tall)], 255, max(1, round(0.7 * zoom)))
        wash.paste(STRIPE, (left, top), ImageChops.multiply(room, stripes))


def _write_tolls(floor: Canvas, notes: Notes, rooms: dict[int, RoomForecast]) -> list[Points]:
    """By a room's number go its toll, and its times if it comes or goes. Returns the tolls' labels."""
    labels = []
    for number, (x, y) in notes.numbers:
        room = rooms[int(number.text)]
        mark_below = any(abs(mark.at[0] - x) < 1.4 and 0.2 < mark.at[1] - y < 1.9 for mark in notes.marks)
        step = -1.05 if mark_below else 1.05
        if (toll := room.deaths.value * 100) >= STEPS[0]:
            y += step
            labels.append(_label(floor, (x, y), f"{toll:.0f}", 0.85))
        if times := standing(room):
            Words(times, 0.72, "SemiboldIt").squeezed(2.8).write(floor, (x, y + step), 0.5, WHITE)
    return labels


def _label(canvas: Canvas, at: Point, text: str, size: float) -> Points:
    words = Words(f"† {text}", size, "Bold", WHITE)
    box = _box(at, words.width + size / 2, size * 1.15)
    canvas.draw([Stroke(box, INK, None)])
    words.write(canvas, at, 0.5)
    return box


def _list_deadliest(paper: Canvas, rooms: list[RoomForecast], top: float, width: float) -> None:
    if rooms:
        Words("The deadliest rooms", 8.5, "Bold").write(paper, (MARGIN, top + 4))
    for place, room in enumerate(rooms, 1):
        toll = f"{room.deaths.value * 100:.0f} in 100 games" if room.deaths.value >= 0.01 else "a few"
        line = f"{room.room.id}. {room.room.name}: {toll}, chiefly to {room.killer}"
        Words(line, 8.5).fitted(width, 7).write(paper, (MARGIN, top + 5 + _LINE * place))


def _box(middle: Point, wide: float, tall: float) -> Points:
    x, y = middle
    return [
        (x + across * wide / 2, y + down * tall / 2) for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


def _draw_key(paper: Canvas, wash: Image.Image, top: float) -> None:
    bands = [f"{low} to {high}" for low, high in pairwise(STEPS)]
    scale = zip((SAFE, *HEATS), ("none", f"under {STEPS[0]}", *bands, f"{STEPS[-1]} or more"), strict=True)
    wide, tall = _SWATCH
    swatches = [(MARGIN + wide * place, colour, False, text) for place, (colour, text) in enumerate(scale)]
    visits = MARGIN + wide * 9
    swatches += [(visits, SAFE, True, "under 1 in 4"), (visits + wide, UNSEEN, False, "none")]
    for x, title in ((MARGIN, "PCs killed in 100 games"), (visits, "Games in which a PC comes in")):
        Words(title, 8.5, "Bold").write(paper, (x, top + 4))
    for x, colour, seldom, text in swatches:
        box = _box((x + wide / 2, top + 11 + tall / 2), wide, tall)
        paper.draw([Stroke(box, WHITE, INK, 0.5)])
        _paint(wash, [paper.pixel(point) for point in box], colour, seldom, paper.scale)
        Words(text, 7.5).write(paper, (x + wide / 2, top + tall + 17), 0.5)
    _label(paper, (MARGIN + wide * 7.2, top + 11 + tall / 2), "12", 8)
    Words("the figure itself", 7.5, "", DARK).write(paper, (MARGIN + wide * 7.2, top + tall + 17), 0.5)
