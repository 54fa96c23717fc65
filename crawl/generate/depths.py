"""The floors of an endless level. Each comes of the seed and its number alone, whoever reaches it."""

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.errors import SplinterError
from crawl.gametime import parse_time
from crawl.generate.draft import Plot, VetoError, standing
from crawl.generate.fitting import Fit, with_zones_after
from crawl.generate.lore import with_lore
from crawl.generate.passes import Attempt
from crawl.generate.quests import draw_quests
from crawl.generate.stock import Stocker
from crawl.level.geometry import spread
from crawl.level.model import Level, Passage, Port, Recipe, Room, Storey, Zone
from crawl.level.soundness import level_faults
from crawl.level.storeys import joined
from crawl.limits import MAX_ROOMS, MIN_ROOMS
from crawl.rules.endless import EndlessRules
from crawl.rules.modes import mode_rules

_ATTEMPTS = 40  # many, since a game that is under way cannot try another seed
_FUSSY_ATTEMPTS = 6  # after these, a floor with no sects will do


def first_storey(recipe: Recipe, tables: Tables, vetoes: list[str]) -> Level:
    return as_storey(_built(recipe, tables, vetoes, last=last_floor(recipe) == recipe.floors), tables)


def next_floor(above: Level, tables: Tables, start: int, last_item: int) -> Level:
    """The floor beneath an endless level, as a level by itself.

    Only its times, which count from `start`, and its items' ids depend on the game.
    """
    top, recipe = above.storeys[-1], above.recipe
    head = next(room for room in reversed(above.rooms) if room.id == top.way_on)
    own = _recipe_for(recipe, top.floor + 1, tables.rules(EndlessRules))
    level = _built(own, tables, [], last=last_floor(recipe) == top.floor + 1)
    foot = next(room for room in level.rooms if room.spawn)
    assert head.way_on and foot.spawn
    number, ends = max(way.id for way in above.passages) + 1, (head.way_on, head.way_on)
    stairs = Passage(id=number, a=head.id, b=foot.id + top.last_room, kind="stairs", ends=ends)
    east, south = head.way_on[0] - foot.spawn[0], head.way_on[1] - foot.spawn[1]
    cycles = (shift for storey in above.storeys for shift in storey.cycle)
    last_shift = max((shift.id for shift in (*above.shifts, *cycles)), default=0)
    level = Fit(east, south, top.floor, top.last_room, stairs.id, last_item, last_shift).level(level)
    level = replace(
        level,
        rooms=tuple(replace(room, spawn=None, landing=room.spawn) for room in level.rooms),
        # A theme's doors keep the names that they were first given.
        doors={tech: above.doors.get(tech, words) for tech, words in level.doors.items()},
        theme_doors={
            theme: above.theme_doors.get(theme, words) for theme, words in level.theme_doors.items()
        },
    )
    level = with_lore(replace(level, storeys=(_storey(level, start, stairs),)), tables)
    level = as_storey(level, tables, start, stairs, sum(len(storey.quests) for storey in above.storeys))
    return replace(
        with_zones_after(level, len(above.zones)),
        recipe=recipe,
        shifts=tuple(replace(shift, time=shift.time + start) for shift in level.shifts),
        horizon=level.horizon + start,
        tables={},  # the first floor has them
    )


def floor_ahead(level: Level, tables: Tables, number: int) -> Level:
    """A floor that nobody has reached, with its times counted from nothing."""
    while True:
        floor = next_floor(
            level, tables, 0, max((i.id for room in level.rooms for i in room.items), default=0)
        )
        if floor.floors >= number:
            return floor
        level = joined(level, floor)


def as_storey(
    level: Level, tables: Tables, start: int = 0, stairs: Passage | None = None, last_quest: int = 0
) -> Level:
    """The cycle goes to the storey, so that it runs only when there is someone to see it."""
    storey = _storey(level, start, stairs)
    if mode_rules(tables, level.mode).has_quests:
        kinds = {creature.source for room in level.rooms for creature in room.creatures}
        natives = {kind: sect.name for sect in tables.sects for kind in sect.natives if kind in kinds}
        storey = replace(storey, quests=draw_quests(level, tables, last_quest), natives=natives)
        level = replace(level, sects=tuple(replace(sect, offer="") for sect in level.sects))
    return replace(level, storeys=(storey,), cycle=(), period=0)


def as_plain_level(level: Level) -> Level:
    """A first storey with its cycle where an editor looks for it. `as_storey` takes it back."""
    return replace(level, storeys=(), cycle=level.storeys[0].cycle, period=level.storeys[0].period)


def last_floor(recipe: Recipe) -> int:
    """The one that has no way on, because another would pass the most rooms that a level may have."""
    return recipe.floors + (MAX_ROOMS - recipe.rooms) // _rooms_a_floor(recipe)


def _rooms_a_floor(recipe: Recipe) -> int:
    return max(MIN_ROOMS, recipe.rooms // recipe.floors)


def _recipe_for(recipe: Recipe, floor: int, rules: EndlessRules) -> Recipe:
    steps = min(rules.most_deepening, (floor - 1) // rules.deepening)
    return replace(
        recipe,
        seed=f"{recipe.seed}/floor/{floor}",
        rooms=_rooms_a_floor(recipe),
        floors=1,
        danger=recipe.danger and min(5, recipe.danger + steps),
    )


def _storey(level: Level, start: int, stairs: Passage | None) -> Storey:
    return Storey(
        floor=level.floors,
        title=level.title,
        start=start,
        until=start + level.horizon,
        stairs=stairs,
        way_on=next((room.id for room in level.rooms if room.way_on), None),
        first_room=level.rooms[0].id,
        last_room=max(room.id for room in level.rooms),
        period=level.period,
        cycle=level.cycle,
        wanderers=level.wanderers,
    )


def _built(recipe: Recipe, tables: Tables, vetoes: list[str], *, last: bool) -> Level:
    for number in range(_ATTEMPTS):
        try:
            return _Descent(recipe, tables, number, last=last).level()
        except VetoError as veto:
            vetoes.append(str(veto))
    raise SplinterError(
        f"No sound floor came of {_ATTEMPTS} attempts. {' '.join(dict.fromkeys(vetoes))} "
        "Try another seed, or milder house rules."
    )


class _Descent(Attempt):
    """The way on is built as a second port, which keeps its square clear and its room standing."""

    def __init__(self, recipe: Recipe, tables: Tables, number: int, *, last: bool) -> None:
        super().__init__(recipe, tables, number)
        self._last, self._way_on = last, 0

    def stock(self, plots: list[Plot], zones: tuple[Zone, ...], stocker: Stocker) -> Level:
        if not self._last:
            head = _stairhead(plots, self.recipe.floors)
            head.port, self._way_on = True, head.id
        level = super().stock(plots, zones, stocker)
        length = parse_time(self.tables.rules(EndlessRules).timetable)
        return replace(level, horizon=max(1, length // level.tick) * level.tick)

    def level(self) -> Level:
        level = super().level()
        if self.mode.has_quests and self.recipe.danger and not level.sects and self.number < _FUSSY_ATTEMPTS:
            raise VetoError("No two sects live there.")
        onward = replace(level, rooms=tuple(map(self._only_the_way_on, level.rooms)))
        level = replace(level, rooms=tuple(map(self._with_stairs, level.rooms)))
        # With two ports it was enough to reach either. Each must be within reach by itself.
        for each in () if self._last else (level, onward):
            if faults := level_faults(each, level.horizon + level.period):
                raise VetoError(faults[0])
        return level

    def _only_the_way_on(self, room: Room) -> Room:
        return room if room.id == self._way_on else replace(room, port=None)

    def _with_stairs(self, room: Room) -> Room:
        port: Port | None = room.port if room.id == self._way_on else None
        return replace(room, port=None, way_on=port.at) if port else room


def _stairhead(plots: list[Plot], floor: int) -> Plot:
    """A roomy place far off, and one that can simply be walked to, if there is any."""
    walked = dict(spread([plot for plot in plots if plot.spawn], Plot.open_neighbours))
    sites = [plot for plot in standing(plots) if plot.floor == floor and plot.port is None and not plot.spawn]
    return max(
        sites, key=lambda plot: (plot in walked, plot.depth - 3 * (plot.size == "cell") - 3 * plot.prize)
    )
