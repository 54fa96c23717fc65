"""A game as one web page that needs no network. It holds a film for each audience, and nothing else."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from math import sqrt
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from PIL import Image

from crawl.english import one_line
from crawl.level.model import Point
from crawl.play.history import History
from crawl.show.ratings import ratings_at
from renderers.map.geometry import Box
from renderers.map.inks import VIVID, palette
from renderers.replay.beats import Beat
from renderers.replay.film import Film, Player, shoot
from renderers.replay.painter import Painter, index
from renderers.replay.reel import reel

MOST_BEATS = 1000
_USUAL_SQUARE = 32  # pixels
_LONGEST_SIDE = 4000  # pixels: a phone refuses a larger canvas
_MOST_PIXELS = 30_000_000  # in all the patches of one film

_PALETTE = palette("colour")

Json = dict[str, Any]


def replay_page(
    history: History, until: int | None, sides: Collection[str], *, gm: bool, dice: bool
) -> bytes:
    """The view of these sides, and with `gm` the GM's as well."""
    audiences = {"GM": None, "Players": sides} if gm else {"Players": sides}
    films = {name: shoot(history, until, who, MOST_BEATS, dice=dice) for name, who in audiences.items()}
    pictures: dict[str, int] = {}  # each is stored once, however often the level comes back to it
    views = [{"name": name} | _film(film, pictures) for name, film in films.items()]
    for view, (name, who) in zip(views, audiences.items(), strict=True):
        view["ratings"] = reel(ratings_at(history, until, who), films[name].beats)
    film = films["Players"]
    data = {
        "limit": film.limit,
        "unit": film.unit,
        "cast": [_player(player) for player in film.cast],
        "views": views,
        "pictures": list(pictures),
    }
    pages = Environment(
        loader=PackageLoader("renderers.replay", "page"), autoescape=True, undefined=StrictUndefined
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = pages.get_template("replay.html").render(film=film, views=list(films), data=data)
    return page.encode(errors="replace")


def _player(player: Player) -> Json:
    start = 3 * index(VIVID, player.hue)
    colour = "#" + bytes(_PALETTE[start : start + 3]).hex()
    return {name: value for name, value in player._asdict().items() if name != "hue"} | {"colour": colour}


def _film(film: Film, pictures: dict[str, int]) -> Json:
    painter, beats = Painter(film.frames, _scale(film)), []
    for beat, floor, change in zip(film.beats, film.focus, film.redrawings, strict=True):
        patches = [
            _area(film, patch.floor, patch.box)
            | {"picture": pictures.setdefault(_png(painter.paint(patch)), len(pictures))}
            for patch in change.patches
        ]
        stirred = [_area(film, *place) for place in change.stirred]
        beats.append(_beat(film, beat) | {"floor": floor, "patches": patches, "stirred": stirred})
    sizes = {floor: (box.width, box.height) for floor, box in film.frames.items()}
    return {"scale": painter.scale, "sizes": sizes, "beats": beats}


def _beat(film: Film, beat: Beat) -> Json:
    figures, fights, standings = beat.scene
    return {
        "time": beat.time,
        "lines": [
            [time, one_line(line.text), line.tone + " aside" * line.secret] for time, line in beat.lines
        ],
        "legs": [
            leg._asdict() | {"path": [_place(film, leg.floor, at) for at in leg.path]} for leg in beat.legs
        ],
        "figures": [one._asdict() | {"at": _place(film, one.floor, one.at)} for one in figures],
        "fights": [{"floor": floor, "at": _place(film, floor, at)} for floor, at in fights],
        "standings": standings,
    }


def _place(film: Film, floor: int, point: Point) -> Point:
    """From the corner of what this audience sees. The level's own numbers would hint at its extent."""
    left, top = film.frames[floor][:2] if floor in film.frames else point
    return round(point[0] - left, 2), round(point[1] - top, 2)


def _area(film: Film, floor: int, box: Box) -> Json:
    return {"floor": floor, "box": [*_place(film, floor, box[:2]), *_place(film, floor, box[2:])]}


def _scale(film: Film) -> int:
    boxes = {patch.look: patch.box for change in film.redrawings for patch in change.patches}
    squares = sum(box.width * box.height for box in boxes.values())
    longest = max((max(box.width, box.height) for box in film.frames.values()), default=1)
    return max(1, min(_USUAL_SQUARE, _LONGEST_SIDE // longest, int(sqrt(_MOST_PIXELS / max(1, squares)))))


def _png(picture: Image.Image) -> str:
    file = BytesIO()
    picture.putpalette(_PALETTE)
    picture.save(file, "PNG")
    return b64encode(file.getvalue()).decode()
