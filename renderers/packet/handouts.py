"""A page for each side: its spawn room, on a blank grid for mapping the rest. It holds no secret."""

from string import ascii_uppercase

from crawl.english import capital
from crawl.gametime import span
from crawl.level.model import Level
from crawl.level.moment import Moment
from crawl.level.view import rooms_view
from crawl.rules.modes import ModeRules
from renderers.map.floors import draw_floor
from renderers.map.geometry import turned
from renderers.map.marks import annotate, draw_notes
from renderers.map.plan import Plan, plans
from renderers.packet.book import Book
from renderers.packet.setting import Run, Setter, stack
from renderers.pen import RULE, Box
from renderers.pictures import Picture

_SQUARE = 72 / 7  # points
_BACK = 0.35  # of the spare grid
_PIXELS = 50  # to the square
_DEEPEST_TEXT = 14  # lines


def handout_names(level: Level) -> dict[int, str]:
    """By spawn room."""
    spawns = [room for room in level.rooms if room.spawn]
    return {
        room.id: f"Handout: {room.base or _letters(place)}" if len(spawns) > 1 else "Handout"
        for place, room in enumerate(spawns)
    }


def _letters(place: int) -> str:
    """`A` to `Z`, and then `AA`: a number would be taken for a room's."""
    return ascii_uppercase[place % 26] * (place // 26 + 1)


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
    """The room stands back from the ways out that it shows, and its place depends on nothing else."""
    wide, tall = int(box.width / _SQUARE), int(box.height / _SQUARE)
    left = box.left + (box.width - wide * _SQUARE) / 2
    xs = [left + column * _SQUARE for column in range(wide + 1)]
    ys = [box.top - row * _SQUARE for row in range(tall + 1)]
    window = plan.box.grown(1)
    picture = draw_floor(plan, window, _PIXELS)
    draw_notes(picture, annotate(plan, window))
    ways = {turned([(0, 1)], way.door_turn)[0] for way in plan.corridors}
    east, south = (sum(round(way[axis]) for way in ways) for axis in (0, 1))
    x = left + int((wide - window.width) * (0.5 - east * _BACK)) * _SQUARE
    y = box.top - int((tall - window.height) * (0.5 - south * _BACK)) * _SQUARE
    place = Box(x, y - window.height * _SQUARE, x + window.width * _SQUARE, y)
    Picture(picture.png(book.options.style, 300)).draw(book.canvas, place)
    book.canvas.setBlendMode("Darken")  # the lines go under the walls, and through the picture's bare paper
    book.canvas.setStrokeColor(RULE)
    book.canvas.setLineWidth(0.35)
    book.canvas.grid(xs, ys)
