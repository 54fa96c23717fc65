"""The GM's requests to read a level at any time of its timetable, and to edit it."""

from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crawl.content.tables import load_tables
from crawl.edit.editing import edit_level, list_edits, redo_edits, undo_edits
from crawl.edit.journal import journal_file
from crawl.english import capital
from crawl.errors import SplinterError
from crawl.gametime import HOUR
from crawl.level.file import encode_level, load_level
from crawl.level.model import Level
from crawl.level.moment import Moment, moment_at, shifts_between
from crawl.level.view import gm_view
from crawl.limits import MAX_HOURS
from crawl.rules.modes import mode_rules
from crawl.show.roster import active_pcs, league
from crawl.web.cards import Json, keyed, room_card, room_shapes
from crawl.web.folder import Stamp, stamp
from crawl.web.leagues import booked_on
from crawl.web.shelf import level_card
from crawl.web.sitting import StaleError
from crawl.web.studio import Studio, endpoint, studio_of, tile_response
from renderers.blocks import shift_effect
from renderers.map.plan import plans
from renderers.notes import RoomNotes, level_notes, options_line, zone_lines
from renderers.prints import PRINTS

_OUTDATED = "The maps and packet in the level's folder are from before this. Download makes new ones."


class Asked(Struct):
    level: str
    at: Annotated[int, Meta(ge=0, le=MAX_HOURS * HOUR)] = 0


class RoomAsked(Asked):
    room: int = 1


class Change(Struct):
    level: str
    revision: str
    edit: Literal["undo", "redo"] | dict[str, Any]


def opened(studio: Studio, name: str) -> tuple[Level, str]:
    """A level, and a word that changes whenever it does."""
    path = studio.folder.path(name)
    return _loaded(path, stamp(path))


@lru_cache(maxsize=4)
def _loaded(path: Path, _stamp: Stamp) -> tuple[Level, str]:
    level = load_level(path)
    return level, blake2b(encode_level(level), digest_size=8).hexdigest()


def _editable(studio: Studio, name: str) -> Path:
    path = studio.folder.path(name)
    studio.folder.checked(journal_file(path))
    return path


def _until(level: Level) -> int:
    return min(level.limit, level.horizon)


def _overview(studio: Studio, asked: Asked) -> Json:
    level, revision = opened(studio, asked.level)
    moment, edits = Moment(level), list_edits(_editable(studio, asked.level))
    rules = mode_rules(load_tables(own=level.tables), level.mode)
    campaign = booked_on(studio.folder, studio.folder.path(asked.level))
    return level_card(level) | {
        "roster": campaign and [pc.name for pc in active_pcs(league(campaign))],
        "revision": revision,
        "goal": rules.goal,
        "layout": rules.layout,
        "options": options_line(level),
        "until": _until(level),
        "notes": [[note.label, note.text.split("\n")] for note in level_notes(moment)],
        "zones": [[capital(zone.name), [line, zone.description]] for zone, line in zone_lines(moment)],
        "shifts": [
            {
                "id": shift.id,
                "time": shift.time,
                "text": shift_effect(moment, shift),
                "rooms": moment.rooms_touched(shift),
            }
            for shift in shifts_between(level, 0, _until(level))
        ],
        "undo": next((one.summary for one in reversed(edits) if not one.undone), None),
        "redo": next((one.summary for one in edits if one.undone), None),
    }


def _map(studio: Studio, asked: Asked) -> Json:
    level, _ = opened(studio, asked.level)
    floors = plans(
        gm_view(moment_at(level, asked.at), asked.at, "", (), shifts_between(level, asked.at, _until(level)))
    )
    charted = studio.atlas.chart(floors)
    places = studio.atlas.number_places(floors, charted)
    return {
        "floors": charted,
        "rooms": [shape | keyed(room, places) for room, shape in room_shapes(floors)],
    }


def _room(studio: Studio, asked: RoomAsked) -> Json:
    level, _ = opened(studio, asked.level)
    moment = moment_at(level, asked.at)
    if not (room := moment.rooms.get(asked.room)):
        raise SplinterError(f"Room {asked.room} does not stand at this time.")
    notes, built = (
        RoomNotes(moment, shifts_between(level, asked.at, _until(level))),
        moment.all_rooms[room.id],
    )
    stock = {"treasure": built.gp, "creature": built.creatures, "trap": built.trap}
    return room_card(notes, room) | {
        "words": {"name": built.name, "description": built.description, "note": built.note},
        "stock": [part for part, there in stock.items() if there],
        "doors": [{"to": way.beyond(room.id), "kind": way.kind} for way in moment.exits(room.id)],
    }


def _edit(studio: Studio, asked: Change) -> Json:
    path = _editable(studio, asked.level)
    with studio.saving:
        if asked.revision != opened(studio, asked.level)[1]:
            raise StaleError("The level had changed, so nothing was done. This is how it stands now.")
        if isinstance(asked.edit, str):
            return {"lines": (undo_edits if asked.edit == "undo" else redo_edits)(path).lines}
        printed = any(path.with_name(name).exists() for name in PRINTS.values())
        return {"lines": [*edit_level(path, asked.edit).lines, *[_OUTDATED] * printed]}


async def _tile(request: Request) -> Response:
    return await tile_response(studio_of(request).atlas, request.path_params["name"])


ROUTES = [
    Route("/level", endpoint(_overview, Asked)),
    Route("/level/map", endpoint(_map, Asked)),
    Route("/level/room", endpoint(_room, RoomAsked)),
    Route("/level/edit", endpoint(_edit, Change), methods=["POST"]),
    Route("/level/tile/{name}", _tile),
]
