"""Stocking: each plot becomes a room, with its words, furniture, threats, gear and treasure."""

from collections.abc import Iterator
from itertools import count

from crawl.content.rolling import Roller, Where
from crawl.content.tables import Tables
from crawl.content.things import Creature, Item, Trap
from crawl.dice.streams import Dice
from crawl.generate.draft import Plot, links_of
from crawl.generate.dress import Dresser
from crawl.generate.furnish import Floor
from crawl.generate.lairs import Deck, fill_lairs
from crawl.generate.risk import Risk, Stocking, assess
from crawl.generate.strewing import Strewer
from crawl.generate.treasure import Treasurer
from crawl.generate.venues import Venue
from crawl.level.model import Ground, Port, Recipe, Room
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules


class Stocker:
    """Each kind of content has dice of its own, so that a change to one table disturbs no other."""

    def __init__(self, recipe: Recipe, venue: Venue, tables: Tables) -> None:
        self.recipe, self.venue, self.tables = recipe, venue, tables
        self.danger = recipe.danger or 0
        self.rules = tables.rules(Stocking)
        self.dresser = Dresser(self._roller("rooms"), self.rules.senses)
        self._traps, self._gear = Deck(tables.traps, self._roller("traps")), self._roller("gear")
        self._furniture = Dice(recipe.seed, "furniture")
        self._ids = count(1)
        teams = tables.rules(RivalRules).teams if venue.spawns == "teams" else venue.sides
        self._teams = iter(teams)  # which take the spawns in order

    def stock(self, plots: list[Plot]) -> tuple[Room, ...]:
        risks = assess(plots, self.danger, self.rules, self.venue, Dice(self.recipe.seed, "risk"))
        items: dict[Plot, list[Item]] = {plot: [] for plot in plots}
        for plot, item in (*self._keys(plots), *self._strewn(plots), *self._treasure(plots, risks)):
            items[plot].append(item)
        lairs = {plot: plot.where(risk.danger) for plot, risk in risks.items() if risk.creature}
        creatures = fill_lairs(lairs, self._roller("creatures"))
        return tuple(self._room(plot, risks[plot], items[plot], creatures.get(plot)) for plot in plots)

    def _roller(self, purpose: str) -> Roller:
        return Roller(self.tables, Dice(self.recipe.seed, purpose))

    def _keys(self, plots: list[Plot]) -> Iterator[tuple[Plot, Item]]:
        """Each is in the style of its lock, and has a name of its own where the theme has enough."""
        roller = self._roller("keys")
        names: set[str] = set()
        for link in links_of(plots):
            if link.key_room:
                rolled = [roller.text(link.a.theme.doors.key, link.a.where(1)) for _ in range(4)]
                names.add(name := min(rolled, key=lambda name: name in names))
                yield link.key_room, Item(next(self._ids), name, "key", opens=link.id)

    def _strewn(self, plots: list[Plot]) -> Iterator[tuple[Plot, Item]]:
        players = mode_rules(self.tables, self.recipe.mode).checked_players(self.recipe.players)
        for plot, entry in Strewer(self._gear, self.venue, self.danger).strew(plots, players):
            yield plot, self._gear.gear(entry, next(self._ids), plot.where(self.danger))

    def _treasure(self, plots: list[Plot], risks: dict[Plot, Risk]) -> Iterator[tuple[Plot, Item]]:
        if not any(plot.prize for plot in plots):
            return
        scale = self.rules.gp_by_danger[self.danger] * self.venue.gp
        far = max(plot.depth for plot in plots)
        danger = {plot: risks[plot].danger or 1 + 2 * plot.depth // far for plot in plots}
        treasurer = Treasurer(self._roller("treasure"), self.rules, self._ids)
        for plot, hoard in treasurer.share_out(plots, danger, scale).items():
            yield from ((plot, item) for item in hoard)

    def _trap(self, where: Where) -> Trap | None:
        entry = self._traps.draw(where)
        return self._traps.roller.trap(entry, where) if entry else None

    def _room(self, plot: Plot, risk: Risk, items: list[Item], creature: Creature | None) -> Room:
        where = plot.where(risk.danger)
        entry, words = self.dresser.dress(plot.size, where, plot.theme, busy=risk.creature or risk.trap)
        trap = self._trap(where) if risk.trap else None
        floor = Floor(Ground(plot.cells, plot.outline), plot.ends(), self._furniture)
        floor.furnish(entry.props[:1], self.tables, 1 + plot.spawn + (plot.port is not None) + bool(trap))
        trap_at = floor.keep(plot.ends()[0]) if trap else None
        label_at = floor.keep(floor.placing.middle)
        port_at = None if plot.port is None else floor.keep(floor.placing.on_axis(0.8))
        spawn = floor.keep(floor.placing.on_axis(-0.6)) if plot.spawn else None
        floor.furnish(entry.props[1:], self.tables)
        floor.fill_out(self.rules.hall_props[plot.tech], self.tables)
        return Room(
            id=plot.id,
            floor=plot.floor,
            zone=plot.zone,
            tech=plot.tech,
            name=words.name,
            description=words.description,
            note=words.note,
            cache=words.cache,
            size=plot.size,
            cells=plot.cells,
            outline=plot.outline,
            label_at=label_at,
            props=tuple(floor.props),
            lights=() if entry.dark else floor.lights(),
            danger=risk.danger,
            spawn=spawn,
            base=next(self._teams, "") if spawn else "",
            port=Port(port_at, bool(plot.port), self.venue.ports == "hidden") if port_at else None,
            creatures=(creature,) if creature else (),
            trap=trap,
            trap_at=trap_at,
            items=tuple(items),
            later=plot.later,
            source=entry.id,
            theme=words.theme,
        )
