"""A page for each side: its spawn room, on a blank grid for mapping the rest. It holds no secret."""

from crawl.english import capital
from crawl.gametime import span
from crawl.level.model import Level
from crawl.level.moment import Moment
from crawl.level.view import rooms_view
from crawl.rules.modes import ModeRules
from renderers.map.floors import draw_floor
from renderers.map.marks import annotate, draw_notes
from renderers.map.plan import Plan, plans
from renderers.packet.book import Book
from renderers.packet.setting import Run, Setter, stack
from renderers.pen import RULE, Box
from renderers.pictures import Picture

_SQUARE = 12
_PIXELS = 50  # to the square
_DEEPEST_TEXT = 14  # lines


def handout_names(level: Level) -> dict[int, str]:
    """By spawn room."""
    spawns = [room for room in level.rooms if room.spawn]
    return {
        room.id: f"Handout: {room.base or place}" if len(spawns) > 1 else "Handout"
        for place, room in enumerate(spawns, 1)
    }


def draw_handouts(book: Book, level: Level, mode: ModeRules, names: dict[int, str]) -> None:
    moment, pen, box = Moment(level), book.pen, book.body._replace(top=book.size[1] - 30)
    setter = Setter(pen, 10, box.width)
    for number, name in names.items():
        (plan,) = plans(rooms_view(moment, [number], "")).values()
        room = plan.chambers[0].room
        book.bookmark(name)
        pen.write(book.title, (box.left, box.top - 16), 22, "Black", room=box.width - 130)
        pen.write(name, (box.right, box.top - 6), 10, "Black", pen.accent, align=1)
        pen.write("One square is 5 feet. North is up.", (box.right, box.top - 17), 8, "It", align=1)
        goal = setter.text(setter.label(f"{mode.title}, {span(level.limit)}."), mode.goal)
        here = setter.read_out(Run(f"{capital(room.name)}.", "Semibold"), room.description)
        top = stack([*goal, setter.gap(0.5), *here][:_DEEPEST_TEXT], box.left, box.top - 26)
        _grid(book, box._replace(top=top - 8), plan)
        book.turn()


def _grid(book: Book, box: Box, plan: Plan) -> None:
    """The room is always in the middle, so that its place says nothing of where the level lies."""
    wide, tall = int(box.width / _SQUARE), int(box.height / _SQUARE)
    left = box.left + (box.width - wide * _SQUARE) / 2
    xs = [left + column * _SQUARE for column in range(wide + 1)]
    ys = [box.top - row * _SQUARE for row in range(tall + 1)]
    window = plan.box.grown(1)
    picture = draw_floor(plan, window, _PIXELS)
    draw_notes(picture, annotate(plan, window))
    x, y = left + (wide - window.width) // 2 * _SQUARE, box.top - (tall - window.height) // 2 * _SQUARE
    place = Box(x, y - window.height * _SQUARE, x + window.width * _SQUARE, y)
    Picture(picture.png(book.options.style, 300)).draw(book.canvas, place)
    book.canvas.setBlendMode("Darken")  # the lines go under the walls, and through the picture's bare paper
    book.canvas.setStrokeColor(RULE)
    book.canvas.setLineWidth(0.35)
    book.canvas.grid(xs, ys)
