"""Making a level, pass by pass. Each has dice of its own, so that a new treasure table moves no wall."""

from collections import Counter

from msgspec.structs import asdict, replace

from crawl.content.entries import DoorWords, ThemeEntry
from crawl.content.rolling import Roller, Where
from crawl.content.tables import Tables, our_tables
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.gametime import HOUR, parse_time
from crawl.generate.draft import Plot, VetoError, links_of
from crawl.generate.dress import Dresser
from crawl.generate.layout import lay_out_floor
from crawl.generate.locks import Doors, lock_level
from crawl.generate.lore import with_lore
from crawl.generate.places import mark_places
from crawl.generate.plan import Layout, plan_floor
from crawl.generate.recipes import checked_recipe
from crawl.generate.reserves import without_unused_ground
from crawl.generate.shapes import Shapes, shape_room
from crawl.generate.stairs import add_stairs
from crawl.generate.stock import Stocker
from crawl.generate.timetable import Timetable
from crawl.generate.venues import venue_of
from crawl.generate.zones import draw_theme, techs_of, zone_level
from crawl.level.model import LEVEL_FORMAT, Level, Recipe, Zone
from crawl.level.soundness import level_faults
from crawl.rules.modes import mode_rules

_ATTEMPTS = 8
_FUSSY_ATTEMPTS = 4  # after these, any sound level will do
_SETS_OF_DOORS = 4
_LONGEST_TIMETABLE = 24 * HOUR


def generate_level(recipe: Recipe, tables: Tables | None = None, vetoes: list[str] | None = None) -> Level:
    """A sound, stocked level: the same one for the same recipe, tables and release.

    The reason for each attempt that is thrown away is added to `vetoes`.
    Raises SplinterError for a recipe that cannot be made.
    """
    tables = tables or our_tables()
    recipe = checked_recipe(recipe, tables)
    reasons = [] if vetoes is None else vetoes
    if mode_rules(tables, recipe.mode).is_endless:
        from crawl.generate.depths import first_storey  # it is built on this module

        return first_storey(recipe, tables, reasons)
    for number in range(_ATTEMPTS):
        try:
            return Attempt(recipe, tables, number).level()
        except VetoError as veto:
            reasons.append(str(veto))
    raise SplinterError(
        f"No sound level came of {_ATTEMPTS} attempts. {' '.join(dict.fromkeys(reasons))} "
        "Try another seed, or milder house rules."
    )


class Attempt:
    def __init__(self, recipe: Recipe, tables: Tables, number: int) -> None:
        self.recipe, self.tables, self.number = recipe, tables, number
        self.mode = mode_rules(tables, recipe.mode)
        self.venue = venue_of(tables, recipe.mode)
        self.players = self.mode.checked_players(recipe.players)
        self.words = Roller(tables, self.dice("words"))

    def level(self) -> Level:
        """Raises VetoError if this attempt will not do."""
        plots = self.lay_out()
        zones = self.zone(plots)
        lock_level(plots, self.tables.rules(Doors), self.venue.barriers, self.dice("locks"))
        stocker = Stocker(self.recipe, self.venue, self.tables)
        level = self.schedule(self.stock(plots, zones, stocker), plots, stocker.dresser)
        if faults := level_faults(level, level.horizon + level.period):
            raise VetoError(faults[0])
        return with_lore(replace(level, theme_doors=self._theme_doors(level)), self.tables)

    def dice(self, *purpose: str | int) -> Dice:
        return Dice(self.recipe.seed, self.number, *purpose)

    def lay_out(self) -> list[Plot]:
        """Plan and build the floors one by one, then find the mode's places in them."""
        rules = self.tables.rules(Layout)
        rules = replace(rules, loops=rules.loops * self.venue.loops)
        floors: list[list[Plot]] = []
        for floor in range(1, self.recipe.floors + 1):
            rooms = (self.recipe.rooms + self.recipe.floors - floor) // self.recipe.floors
            pieces = plan_floor(rooms, rules, self.dice("plan", floor))
            floors.append(lay_out_floor(floor, pieces, rules, self.dice("layout", floor)))
            if floor > 1:
                add_stairs(floors[-2], floors[-1], rules, self.dice("stairs", floor))
        plots = [plot for floor in floors for plot in floor]
        # A small level is cheap to try again, and a large one has good rooms to spare.
        fussy = self.number < _FUSSY_ATTEMPTS and self.recipe.rooms <= 100
        return mark_places(
            plots, self.venue, self.recipe.teams or self.players, self.dice("places"), fussy=fussy
        )

    def zone(self, plots: list[Plot]) -> tuple[Zone, ...]:
        """Give each room a tech level, and the shape that goes with it."""
        zones = zone_level(plots, self.recipe, self.words, self.dice("zones"))
        for plot in plots:
            shape_room(plot, self.tables.rules(Shapes), self.dice("shapes", plot.floor, plot.piece))
        return zones

    def stock(self, plots: list[Plot], zones: tuple[Zone, ...], stocker: Stocker) -> Level:
        limit = self.mode.checked_limit(self.recipe.limit)
        # An arena cannot outlast its cap, where other games may be given longer on the night.
        cap = max(limit, parse_time(self.mode.limit)) if self.venue.is_arena else _LONGEST_TIMETABLE
        return Level(
            format=LEVEL_FORMAT,
            recipe=self.recipe,
            title="",  # it comes with the legend
            mode=self.recipe.mode,
            players=self.players,
            limit=limit,
            tick=parse_time(self.mode.tick),
            zones=zones,
            doors={tech: self._door_words(plots, tech) for tech in techs_of(self.recipe)},
            rooms=stocker.stock(plots),
            passages=tuple(link.passage() for link in sorted(links_of(plots), key=lambda link: link.id)),
            horizon=min(cap, _LONGEST_TIMETABLE),
            tables=self.tables.own,
        )

    def schedule(self, level: Level, plots: list[Plot], dresser: Dresser) -> Level:
        timetable = Timetable(level, plots, dresser, self.tables, self.dice("shifts"))
        if self.mode.closes_after:
            timetable.run(parse_time(self.mode.closes_after))
            timetable.close(parse_time(self.mode.closes_after))
            level = replace(level, horizon=max(level.horizon, timetable.shifts[-1].time))
        else:
            timetable.run(level.horizon)
            if cycle := timetable.cycle():
                level = replace(level, cycle=cycle, period=timetable.rules.cycle_ticks * level.tick)
        return without_unused_ground(replace(level, shifts=tuple(timetable.shifts)))

    def _door_words(self, plots: list[Plot], tech: int) -> DoorWords:
        """Every allowed tech level has them, since any may turn up when a room turns."""
        theme = next((plot.theme for plot in plots if plot.tech == tech), None) or draw_theme(
            self.words, tech
        )
        return _doors_of(theme, self.words)

    def _theme_doors(self, level: Level) -> dict[str, tuple[DoorWords, ...]]:
        """Several sets of names for a theme of several rooms, so that a room's doors can be told apart."""
        roller = Roller(self.tables, self.dice("doors"))
        rooms = Counter(room.theme for room in level.rooms)
        turned = {shift.dressing.theme for shift in level.shifts if shift.dressing}
        return {
            theme.id: tuple(_doors_of(theme, roller) for _ in range(min(_SETS_OF_DOORS, rooms[theme.id] + 1)))
            for theme in self.tables.themes
            if theme.id in rooms or theme.id in turned
        }


def _doors_of(theme: ThemeEntry, roller: Roller) -> DoorWords:
    where = Where(theme.tech[0] if theme.tech else None, theme=theme.id)
    return DoorWords(**{kind: roller.text(name, where) for kind, name in asdict(theme.doors).items()})
