"""The GM's requests to make, load, read and change character sheets."""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from crawl.content.tables import our_tables
from crawl.errors import SplinterError
from crawl.files import read_text, replace_file
from crawl.generate.recipes import speakable_seed
from crawl.limits import MAX_TABLE_MB
from crawl.rules.bloodlines import Bloodlines
from crawl.rules.building import make_sheet
from crawl.rules.legality import broken_rules, loose_ends
from crawl.rules.sheet import Sheet
from crawl.rules.sheet_file import load_sheet, usual_file
from crawl.rules.sheet_toml import sheet_toml
from crawl.web import shelf
from crawl.web.cards import Json
from crawl.web.sitting import StaleError
from crawl.web.studio import Studio, attachment, endpoint
from renderers.export.notebook import file_stem
from renderers.map.options import Paper
from renderers.sheet_facts import STUN_NOTE, SheetFacts
from renderers.sheet_pdf import sheet_pdf


class Wish(Struct):
    name: str | None = None
    bloodline: str | None = None
    origin: str | None = None


class Named(Struct):
    sheet: str
    paper: Paper = "letter"


class Given(Struct):
    data: bytes
    called: str = "The sheet"


class Rewritten(Struct):
    sheet: str
    was: str
    text: str


def _roster(studio: Studio, asked: Struct) -> Json:
    lines = our_tables().rules(Bloodlines).bloodline
    return {
        "sheets": shelf.sheets(studio.folder),
        "bloodlines": [
            {"id": key, "name": line.name, "about": line.about, "shapes": [line.middle.name, line.beast.name]}
            for key, line in lines.items()
        ],
    }


def _roll(studio: Studio, asked: Wish) -> Json:
    """Not saved, so that the GM can roll until one appeals."""
    tables = our_tables()
    seed = speakable_seed(tables)
    sheet = make_sheet(tables, seed, name=asked.name, bloodline=asked.bloodline, origin=asked.origin)
    return _facts(sheet) | {"text": sheet_toml(tables, sheet)}


def _read(studio: Studio, asked: Named) -> Json:
    path = studio.folder.path(asked.sheet)
    return _facts(load_sheet(path, our_tables())) | {"text": read_text(path, MAX_TABLE_MB)}


def _keep(studio: Studio, asked: Given) -> Json:
    """It never takes the place of another, and the same one is not kept twice."""
    folder, sheet = studio.folder, _checked(studio, asked.data, asked.called)
    name = f"characters/{usual_file(sheet.player.name)}"
    with studio.saving:
        if not (folder.path(name).is_file() and folder.path(name).read_bytes() == asked.data):
            name = folder.unused(name)
            replace_file(folder.path(name), asked.data)
    return {"sheet": name}


def _rewrite(studio: Studio, asked: Rewritten) -> Json:
    path = studio.folder.path(asked.sheet)
    _checked(studio, asked.text.encode(), asked.sheet)
    with studio.saving:
        load_sheet(path, our_tables())  # nothing but a sheet is ever replaced
        if read_text(path, MAX_TABLE_MB) != asked.was:
            raise StaleError(f"{asked.sheet} has been changed elsewhere. Copy what you typed, and reload.")
        replace_file(path, asked.text.encode())
    return {}


def _pdf(studio: Studio, asked: Named) -> Response:
    sheet = load_sheet(studio.folder.path(asked.sheet), our_tables())
    page = sheet_pdf(SheetFacts(our_tables(), sheet), "letter" if asked.paper == "letter" else "a4")
    return attachment(f"{file_stem(sheet.player.name) or 'character'}.pdf", page)


def _checked(studio: Studio, data: bytes, called: str) -> Sheet:
    with TemporaryDirectory(prefix=".", dir=studio.folder.root) as place:
        replace_file(draft := Path(place, "sheet.toml"), data)
        try:
            sheet = load_sheet(draft, our_tables())
        except SplinterError as error:
            raise SplinterError(str(error).replace(str(draft), called)) from error
    _facts(sheet)  # one that cannot be shown could not be mended either
    return sheet


def _facts(sheet: Sheet) -> Json:
    tables = our_tables()
    facts = SheetFacts(tables, sheet)
    attributes = ", ".join(f"{name} {score} (+{bonus})" for name, score, bonus in facts.attributes())
    player = {"Attributes": attributes, "On Earth": facts.earthside_line()} | facts.player_notes()
    avatar = {"Bloodline": facts.allegiance(), "Gear": f"{facts.gear_line()}; {facts.load:g} stone"}
    return {
        "name": sheet.player.name,
        "origin": sheet.player.origin,
        "avatar": f"{sheet.avatar.name} the {facts.line.name}",
        "broken": broken_rules(tables, sheet),
        "loose": loose_ends(tables, sheet),
        "player": list(player.items()),
        "body": list((avatar | facts.porting_notes()).items()),
        "shapes": [profile.shape_name for profile in facts.profiles],
        "tables": list(facts.shape_tables().items()),
        "footnote": STUN_NOTE,
        "harmonics": facts.harmonics,
    }


ROUTES = [
    Route("/sheets", endpoint(_roster, Struct)),
    Route("/sheet", endpoint(_read, Named)),
    Route("/sheet/roll", endpoint(_roll, Wish)),
    Route("/sheet/keep", endpoint(_keep, Given), methods=["POST"]),
    Route("/sheet/rewrite", endpoint(_rewrite, Rewritten), methods=["POST"]),
    Route("/sheet/pdf", endpoint(_pdf, Named)),
]
