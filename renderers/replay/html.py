"""A game as one web page that needs no network. It holds a film for each audience, and nothing else."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from math import sqrt
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from crawl.play.history import History
from renderers.blocks import one_line
from renderers.map.inks import VIVID, palette
from renderers.replay.beats import Beat
from renderers.replay.film import Film, Player, shoot
from renderers.replay.patches import Patch, paint
from renderers.replay.tokens import index

MOST_BEATS = 1500
_USUAL_SQUARE = 32  # pixels
_LONGEST_SIDE = 4000  # pixels: a phone refuses a larger canvas
_MOST_PIXELS = 30_000_000  # in all the patches of one film

Json = dict[str, Any]


def replay_page(
    history: History, until: int | None, sides: Collection[str], *, gm: bool, dice: bool
) -> bytes:
    """The view of these sides, and with `gm` the GM's as well."""
    audiences = {"GM": None, "Players": sides} if gm else {"Players": sides}
    films = {name: shoot(history, until, who, MOST_BEATS, dice=dice) for name, who in audiences.items()}
    pictures: dict[str, int] = {}  # each is stored once, however often the level comes back to it
    views = [{"name": name} | _film(film, pictures) for name, film in films.items()]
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
    colour = "#" + bytes(palette("colour")[start : start + 3]).hex()
    return {name: value for name, value in player._asdict().items() if name != "hue"} | {"colour": colour}


def _film(film: Film, pictures: dict[str, int]) -> Json:
    scale = _scale(film)
    beats = []
    for beat, floor, change in zip(film.beats, film.focus, film.redrawings, strict=True):
        patches = [
            {
                "floor": patch.floor,
                "box": patch.box,
                "picture": pictures.setdefault(_png(patch, scale), len(pictures)),
            }
            for patch in change.patches
        ]
        stirred = [{"floor": number, "box": box} for number, box in change.stirred]
        beats.append(_beat(beat) | {"floor": floor, "patches": patches, "stirred": stirred})
    return {"scale": scale, "frames": film.frames, "beats": beats}


def _beat(beat: Beat) -> Json:
    figures, fights, standings = beat.scene
    return {
        "time": beat.time,
        "lines": [
            [time, one_line(line.text), line.tone + " aside" * line.secret] for time, line in beat.lines
        ],
        "legs": [leg._asdict() for leg in beat.legs],
        "figures": [figure._asdict() for figure in figures],
        "fights": [{"floor": floor, "at": at} for floor, at in fights],
        "standings": standings,
    }


def _scale(film: Film) -> int:
    squares = sum(
        patch.box.width * patch.box.height for change in film.redrawings for patch in change.patches
    )
    longest = max((max(box.width, box.height) for box in film.frames.values()), default=1)
    return max(1, min(_USUAL_SQUARE, _LONGEST_SIDE // longest, int(sqrt(_MOST_PIXELS / max(1, squares)))))


def _png(patch: Patch, scale: int) -> str:
    file = BytesIO()
    paint(patch, scale).save(file, "PNG")
    return b64encode(file.getvalue()).decode()
