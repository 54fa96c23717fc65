"""Putting the packet together, in the largest type that keeps it thin."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from math import ceil

from crawl.content.tables import load_tables
from crawl.level.model import Level
from crawl.level.moment import Moment, shifts_between
from crawl.level.view import level_view
from crawl.play.casting import strangers
from renderers.key_rules import LevelRules
from renderers.map.options import MapOptions
from renderers.map.pages import map_pages
from renderers.map.shifts import LONGEST, shift_pages
from renderers.packet.book import Book
from renderers.packet.cast import first_name, rivals
from renderers.packet.columns import Column, Entry, pour
from renderers.packet.handouts import draw_handouts, handout_names
from renderers.packet.overview import Overview
from renderers.packet.reference import reference
from renderers.packet.rooms import background, room_key, timetable
from renderers.packet.tally import draw_tally
from renderers.sheet_facts import SheetFacts
from renderers.terms import SPLINTER, Terms

MOST_PAGES = 14
_SIZES = (8.9, 8.6, 8.3)
_TIGHT = ((8.6, 0.6), (8.3, 0.6), (8.3, 0.2), (8, 0.2), (7.6, 0.12))  # sizes, and the waste that each allows
_MOST_ROOMS_TO_FIT = 45
_SHIFT_SHEET_DPI = 200


def level_packet(
    level: Level, wanted: MapOptions, gm_pages: Sequence[bytes] = (), terms: Terms = SPLINTER
) -> bytes:
    """`gm_pages` are the GM's map as drawn with these options, which is used again if it suits."""
    options = MapOptions("letter" if wanted.paper == "letter" else "a4", style=wanted.style)
    tables, view = load_tables(own=level.tables), level_view(level)
    maps = list(gm_pages if gm_pages and wanted == options else map_pages(view, options))
    book, rules, handouts = Book(level.title, options), LevelRules(level, tables, terms), handout_names(level)
    overview = Overview(book, level, rules, view)
    further_maps = maps[1:] if overview.legible else maps
    shifts = list(shifts_between(level, 0, min(level.limit, level.horizon + level.period)))
    shifting = shifts and shifts[0].time <= level.start + LONGEST
    sheets = (
        list(shift_pages(Moment(level), level.start, shifts, replace(options, dpi=_SHIFT_SHEET_DPI)))
        if shifting
        else []
    )
    people = [SheetFacts(tables, sheet) for sheet in strangers(tables, level.recipe.seed, level.players - 1)]
    running = reference(book, rules)

    @cache
    def text(size: float) -> tuple[list[Entry], list[Entry]]:
        setter = book.setter(size)
        key = background(setter, level, with_zones=not overview.has_zones)
        key += room_key(setter, level, shifts, handouts, terms)
        return key + rivals(setter, rules, people), timetable(setter, level, shifts, terms)

    # The overview, the tally and one handout are a page each.
    pages = MOST_PAGES - 3 - len(further_maps) - len(sheets) - ceil(len(running) / 2)
    layouts = _layouts(text, book.body.height) if len(level.rooms) <= _MOST_ROOMS_TO_FIT else ()
    columns = next((layout for layout in layouts if len(layout) <= 2 * pages), None)
    overview.draw(maps[0])
    book.pictures("Maps", further_maps, options.dpi)
    book.columns(columns or next(_layouts(text, book.body.height)))
    book.pictures("Shift sheet", sheets, _SHIFT_SHEET_DPI)
    book.columns(running)
    draw_tally(book, level, shifts, rules, [first_name(facts.sheet) for facts in people])
    draw_handouts(book, level, rules.mode, handouts)
    return book.finish()


def _layouts(
    text: Callable[[float], tuple[list[Entry], list[Entry]]], depth: float
) -> Iterator[list[Column]]:
    """From the most generous, with every room whole and the timetable on its own page, to the tightest."""
    for size in _SIZES:
        key = pour(text(size)[0], depth)
        table = pour(text(size)[1], depth)
        if len(table) == 3 and len(tighter := pour(text(_SIZES[-1])[1], depth)) == 2:
            table = tighter
        yield key + [[]] * (len(key) % 2) + table
    for size, waste in _TIGHT:
        yield pour(chain(*text(size)), depth, waste)
