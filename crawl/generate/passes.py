"""Making a level, pass by pass. Each has dice of its own, so that a new treasure table moves no wall."""

from msgspec.structs import asdict

from crawl.content.entries import DoorWords
from crawl.content.rolling import Roller, Where
from crawl.content.tables import Tables, our_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.gametime import HOUR, parse_time
from crawl.generate.draft import Plot, VetoError, links_of
from crawl.generate.layout import lay_out_floor
from crawl.generate.locks import Doors, lock_level
from crawl.generate.places import mark_places
from crawl.generate.plan import Layout, plan_floor
from crawl.generate.recipes import checked_recipe
from crawl.generate.shapes import Shapes, shape_room
from crawl.generate.stairs import add_stairs
from crawl.generate.stock import Stocker
from crawl.generate.zones import draw_theme, techs_of, zone_level
from crawl.level.model import LEVEL_FORMAT, Level, Passage, Recipe
from crawl.rules.modes import mode_rules

_ATTEMPTS = 12


def generate_level(recipe: Recipe, tables: Tables | None = None) -> Level:
    """A sound, stocked level: the same one for the same recipe, tables and release."""
    tables = tables or our_tables()
    recipe = checked_recipe(recipe, tables)
    reasons = []
    for attempt in range(_ATTEMPTS):
        try:
            return _attempt(recipe, tables, attempt)
        except VetoError as veto:
            reasons.append(str(veto))
    raise SplinterError(f"No sound level came of this recipe: {reasons[-1]}. Try another seed.")


def _attempt(recipe: Recipe, tables: Tables, attempt: int) -> Level:
    def dice(*purpose: str | int) -> Dice:
        return Dice(recipe.seed, attempt, *purpose)

    mode = mode_rules(tables, recipe.mode)
    players = mode.checked_players(recipe.players)
    layout = tables.rules(Layout)
    floors: list[list[Plot]] = []
    for floor in range(1, recipe.floors + 1):
        rooms = (recipe.rooms + recipe.floors - floor) // recipe.floors
        floors.append(
            lay_out_floor(
                floor, plan_floor(rooms, layout, dice("plan", floor)), layout, dice("layout", floor)
            )
        )
        if floor > 1:
            add_stairs(floors[-2], floors[-1], layout, dice("stairs", floor))
    plots = mark_places([plot for floor in floors for plot in floor], mode, players, dice("places"))
    words = Roller(tables, dice("themes"))
    zones = zone_level(plots, recipe, words, dice("zones"))
    shaping = dice("shapes")
    for plot in plots:
        shape_room(plot, tables.rules(Shapes), shaping)
    lock_level(plots, tables.rules(Doors), dice("locks"), keys=mode.layout != "arena")
    doors = {}
    for tech in techs_of(recipe):
        theme = next((plot.theme for plot in plots if plot.tech == tech), None) or draw_theme(words, tech)
        doors[tech] = DoorWords(
            **{kind: words.text(name, Where(tech)) for kind, name in asdict(theme.doors).items()}
        )
    return Level(
        format=LEVEL_FORMAT,
        recipe=recipe,
        title=words.text("{level-title}", Where(zones[0].tech)),
        mode=recipe.mode,
        players=players,
        limit=mode.checked_limit(recipe.limit),
        tick=parse_time(mode.tick),
        zones=zones,
        doors=doors,
        rooms=Stocker(recipe, mode, tables).stock(plots, doors),
        passages=tuple(
            Passage(
                id=link.id,
                a=link.a.id,
                b=link.b.id,
                kind=link.kind,
                ends=link.ends,
                cells=link.cells,
                difficulty=link.difficulty,
                key_room=link.key_room.id if link.key_room else None,
                later=link.later,
            )
            for link in sorted(links_of(plots), key=lambda link: link.id)
        ),
        horizon=24 * HOUR,
        tables=tables.own,
    )
