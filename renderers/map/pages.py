"""A view as PNG files: each floor on one page, or as an overview followed by its parts."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from crawl.english import listed
from crawl.errors import SplinterError
from crawl.level.view import View
from renderers.map.canvas import Canvas
from renderers.map.floors import MIN_DETAILED, draw_floor
from renderers.map.geometry import Box, square_at
from renderers.map.inks import FLOOR, GREY, WHITE
from renderers.map.layout import GAP, Sheet, split_sheet, whole_sheet
from renderers.map.legend import MOST_ZONES, Legend, draw_header, rule
from renderers.map.marks import Label, Notes, annotate, draw_notes
from renderers.map.options import MapOptions
from renderers.map.parts import draw_continuations, draw_index
from renderers.map.plan import Plan, plans
from renderers.map.zones import districts, zone_names

# These are in points.
SMALLEST_NUMBER = 8
_SMALLEST_SQUARE = 8
_LARGEST_NUMBER = 16
_ZONE_NAME = 10


class Page(NamedTuple):
    plan: Plan
    sheet: Sheet
    window: Box
    name: str
    parts: dict[int, Box]  # by page number, if the floor is split
    overview: bool = False
    notes: Notes | None = None  # if they were worked out in laying it out

    @property
    def is_part(self) -> bool:
        return bool(self.parts) and not self.overview

    @property
    def drawn(self) -> Box:
        """On a whole floor, the ragged edge of the rock may stray into the margin."""
        return self.window if self.is_part else self.window.grown(1)


def map_pages(view: View, options: MapOptions, floor: int | None = None) -> Iterator[bytes]:
    """A PNG file for each page of every floor, or of one. A refusal comes before any is drawn."""
    pages = lay_out(view, options, floor)
    return (draw_page(view, page).png(options.style, options.dpi) for page in pages)


def chosen_floors(view: View, floor: int | None) -> list[Plan]:
    floors = plans(view) or {1: Plan(1, view.gm)}
    if floor is not None and floor not in floors:
        raise SplinterError(f"This map has no floor {floor}. Choose {listed(floors, 'or')}.")
    return list(floors.values()) if floor is None else [floors[floor]]


def lay_out(view: View, options: MapOptions, floor: int | None = None) -> list[Page]:
    pages: list[Page] = []
    for plan in chosen_floors(view, floor):
        name = f"Floor {plan.floor}" if any(room.floor > 1 for room in view.rooms) else ""
        pages += _floor_pages(view, plan, options, name, len(pages) + 1)
    options.check_size(max(prod(page.sheet.pixels) for page in pages))
    return pages


def _floor_pages(view: View, plan: Plan, options: MapOptions, name: str, first: int) -> list[Page]:
    box = plan.box
    notes = annotate(plan, box, fully=True)
    legend = _legend(view, plan, box, notes)
    sheet = whole_sheet(box, legend, options)
    square = max([_SMALLEST_SQUARE, *(SMALLEST_NUMBER / number.words.size for number in notes.numbers)])
    if options.width or sheet.square >= square:
        return [Page(plan, sheet, sheet.window(box), name, {}, notes=notes)]
    part_sheet, windows = _split(view, plan, legend, options, square)
    parts = dict(enumerate(windows, first + 1))
    lead = f"{name}, page" if name else "Page"
    box = Box.around(corner for window in windows for corner in (window[:2], window[2:]))
    sheet = whole_sheet(box, legend._replace(symbols=set()), options)
    return [
        Page(plan, sheet, sheet.window(box), f"{lead} {first}: overview", parts, overview=True),
        *(Page(plan, part_sheet, window, f"{lead} {number}", parts) for number, window in parts.items()),
    ]


def _split(
    view: View, plan: Plan, legend: Legend, options: MapOptions, square: float
) -> tuple[Sheet, list[Box]]:
    """The parts that are not blank, on a sheet that keeps no more space for zones than one of them needs."""
    for zones in range(4, MOST_ZONES + 1, 4):
        longest = legend._replace(districts=legend.districts[:zones])
        sheet, windows = split_sheet(plan.box, longest, options, square)
        if all(len(districts(view.zones, plan, window)) <= zones for window in windows):
            break
    return sheet, [window for window in windows if plan.shows_in(window)]


def _legend(view: View, plan: Plan, window: Box, notes: Notes) -> Legend:
    doors = Counter(
        way.shape.tech for way in plan.corridors if way.passage.kind == "door" and window.holds(way.door_at)
    )
    commonest = max(sorted(doors), key=lambda tech: doors[tech], default=1)
    return Legend(notes.symbols, districts(view.zones, plan, window), commonest)


def page_notes(page: Page) -> Notes:
    """The marks and labels of a page, at the size that they are printed."""
    if page.overview or page.sheet.scale < MIN_DETAILED:
        return Notes()
    notes = page.notes or annotate(page.plan, page.window, fully=True)
    least = SMALLEST_NUMBER / page.sheet.square
    if page.parts:  # a room cut too short for its number is numbered on the page that has the rest of it
        notes.numbers = [number for number in notes.numbers if number.words.size >= least - 1e-9]
    size = _LARGEST_NUMBER / page.sheet.square
    for labels in (notes.numbers, notes.tags):
        labels[:] = [Label(words._replace(size=min(words.size, size)), at) for words, at in labels]
    return notes


def page_names(view: View, page: Page, notes: Notes) -> list[Label]:
    if page.overview or page.sheet.square < _SMALLEST_SQUARE / 2:
        return []
    shown = districts(view.zones, page.plan, page.window)
    return zone_names(shown, page.plan, page.window, _ZONE_NAME / page.sheet.square, notes.spare)


def inked(view: View, page: Page, notes: Notes) -> Box:
    """The squares of a page that have anything on them."""
    boxes = [page.plan.box, *page.parts.values()]
    for words, (x, y) in page_names(view, page, notes):
        boxes.append(
            Box.around([(x - words.width / 2, y - words.size / 2), (x + words.width / 2, y + words.size / 2)])
        )
    return Box.around(corner for box in boxes for corner in (box[:2], box[2:]))


def draw_page(view: View, page: Page) -> Canvas:
    plan, sheet, window = page.plan, page.sheet, page.window
    notes = page_notes(page)
    legend = _legend(view, plan, window, notes)
    picture = draw_floor(plan, page.drawn, sheet.scale)
    draw_notes(picture, notes)
    if page.overview:
        draw_index(picture, page.parts, sheet.square)
    for words, at in page_names(view, page, notes):
        words.write(picture, at, 0.5, FLOOR if square_at(at) in notes.spare else WHITE)
    paper = Canvas(sheet.pixels, sheet.zoom)
    left, top = sheet.corner(page.drawn)
    paper.inset(picture, paper.pixel((left, top)))
    if page.is_part:
        wide, tall = window.width * sheet.square, window.height * sheet.square
        draw_continuations(paper, (left, top, left + wide, top + tall), window, page.parts)
    draw_header(paper, sheet.width, view.title, view.caption, page.name, sheet.square)
    _draw_legend(paper, sheet, legend)
    return paper


def _draw_legend(paper: Canvas, sheet: Sheet, legend: Legend) -> None:
    left, top, right, bottom = sheet.frame
    if sheet.legend_aside:
        rule(paper, (right + GAP / 3, top), (0.5, bottom - top), GREY)
        legend.draw(paper, right + GAP, top + GAP / 3, sheet.legend[0], sheet.scale)
    else:
        rule(paper, (left, bottom + GAP / 2), (right - left, 0.5), GREY)
        legend.draw(paper, left, bottom + GAP, sheet.legend[0], sheet.scale)
