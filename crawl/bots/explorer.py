"""A simple explorer. It types the commands that a GM would, and goes only by what its side has seen."""

from crawl.level.model import Passage
from crawl.play.actors import WILD, Actor
from crawl.play.commands.carrying import value_for_weight
from crawl.play.game import Game
from crawl.play.modes import mode_of
from crawl.play.routes import Route, is_barred, routes
from crawl.rules.clock import ClockRules, seconds

TIME_IN_HAND = 45 * 60  # on top of the walk home, as the walls may have moved
HURT, BADLY_HURT = 0.7, 0.45  # shares of LP
FEAR_OF_A_LAIR = 20 * 60  # the detour that is worth making to avoid one


class Explorer:
    """Chooses one command for those whose turn it is."""

    def __init__(self, game: Game) -> None:
        self.state, self.bodies = game.state, game.bodies
        self.clock = game.bodies.tables.rules(ClockRules)
        self.mode = mode_of(self.state)
        self.group = game.up_next()
        self.able = [actor for actor in self.group if actor.able]
        self.room = self.state.room_of(self.group[0]).id
        self.known = self.state.sides[self.group[0].side]
        self.left = self.state.setup.limit - max(self.state.time, *(actor.busy for actor in self.group))
        self.routes = list(routes(self.state, self.group, self.clock, self._tolls()))

    def choose(self) -> str:
        if self.state.fight_of(self.group[0]):
            return "fight auto"
        if not self.able or all(actor.waiting for actor in self.group):
            return "wait"
        steps = (
            self._lighten,
            self._fight,
            self._get_clear,
            self._regroup,
            self._loot,
            self._go_home,
            self._mend,
        )
        return next(filter(None, (step() for step in (*steps, self._search, self._explore))), "wait")

    def _lighten(self) -> str | None:
        for actor in self.able:
            if self.bodies.room_for(actor) < 0:
                return f"as {actor.name} drop #{min(actor.items, key=value_for_weight).id}"
        return None

    def _fight(self) -> str | None:
        if any(self.state.foes(actor) for actor in self.able):
            return "fight auto"
        return None

    def _get_clear(self) -> str | None:
        """Leave a room that they have seen is about to close."""
        for number, due in self.known.warned:
            shift = self.state.shifts[number]
            if due > self.state.time and shift.room == self.room and shift.kind in ("collapse", "wall"):
                ways = [
                    way
                    for way in self.state.visible_exits(self.group[0].side, self.room)
                    if not is_barred(self.group, way, self.room)
                ]
                if ways:
                    return self._step(min(ways, key=lambda way: self._tolls().get(way.beyond(self.room), 0)))
        return None

    def _regroup(self) -> str | None:
        """Those who have been parted make for the first of their side."""
        leader = next(
            pc
            for pc in self.state.walkers()
            if pc.side == self.group[0].side and (pc.able or pc in self.group)
        )
        route = next((route for route in self.routes if route.room == leader.room), None)
        if leader.room == self.room:
            scattered = any(
                pc.side == leader.side and pc.able and not pc.waiting and pc not in self.group
                for pc in self.state.walkers()
            )
            return "wait" if scattered and self.left > 2 * TIME_IN_HAND and self._can_be_reached() else None
        return self._step(route.first) if route and route.first else None

    def _can_be_reached(self) -> bool:
        near = {route.room for route in self.routes if route.seconds < FEAR_OF_A_LAIR}
        return any(
            pc.room in near
            for pc in self.state.walkers()
            if pc not in self.group and pc.side == self.group[0].side and pc.able
        )

    def _loot(self) -> str | None:
        if self._is_guarded():
            return None
        spare = max(self.bodies.room_for(actor) for actor in self.able)
        for item in sorted(self.state.in_sight(self.room), key=value_for_weight, reverse=True):
            unarmed = item.kind != "tool" and any(
                all(own.kind != item.kind for own in actor.items) for actor in self.able
            )
            wanted = self.mode.has_a_way_in if item.gp else item.kind == "key" or unarmed
            if wanted and item.stone <= spare:
                return f"take #{item.id}"
            if wanted and (swap := self._swap_for(item.gp, item.stone)):
                return f"{swap} then take #{item.id}"
        return None

    def _swap_for(self, gp: int, stone: float) -> str | None:
        """Drop a treasure that is worth less, if that makes room."""
        for actor in self.able:
            for own in actor.items:
                if 0 < own.gp < gp and self.bodies.room_for(actor) + own.stone >= stone + 0.01:
                    return f"as {actor.name} drop #{own.id}"
        return None

    def _go_home(self) -> str | None:
        ports = self.known.ports - self.known.dead_ports
        home = next((route for route in self.routes if route.room in ports), None)
        if self.mode.has_a_way_in and self.state.progress.direction == "in":
            done = self._frontier() is None and not self._worth_searching(self.room)
            hurried = home is not None and self.left < 2 * home.seconds + TIME_IN_HAND
            return "turn back" if home and (done or hurried) else None
        if home is None:
            return None
        return self._step(home.first) if home.first else "port"

    def _mend(self) -> str | None:
        worst = min(self.group, key=_health)
        if (
            _health(worst) < HURT
            and not worst.treated
            and worst.lp < worst.lp_max
            and self.left > TIME_IN_HAND
        ):
            return f"aid {worst.name}"
        has_time = self.left > 2 * (seconds(self.clock.rest) + TIME_IN_HAND)
        return "rest" if _health(worst) < BADLY_HURT and has_time and not self.mode.at_war else None

    def _search(self) -> str | None:
        return "search" if self._worth_searching(self.room) else None

    def _explore(self) -> str | None:
        route = self._frontier()
        if route is None and not self.mode.has_a_way_in:
            route = self._another_look()
        return self._step(route.first) if route and route.first else None

    def _frontier(self) -> Route | None:
        return next((route for route in self.routes if route.room not in self.known.rooms), None)

    def _another_look(self) -> Route | None:
        """With nothing new on the map, go where something may have been missed, or may have changed."""
        elsewhere = [route for route in self.routes if route.first]
        unsearched = (
            route for route in elsewhere if not self.mode.at_war and route.room not in self.known.searched
        )
        if not elsewhere:
            return None
        return next(unsearched, elsewhere[self.state.time // TIME_IN_HAND % len(elsewhere)])

    def _worth_searching(self, room: int) -> bool:
        if self.mode.at_war or room in self.known.searched or self.left < seconds(self.clock.search):
            return False
        return room not in self.state.level.spawns and not (self.mode.has_a_way_in and self._is_guarded())

    def _is_guarded(self) -> bool:
        """They will pick a fight over a room's contents only while they are in good health."""
        guards = [actor for actor in self.state.present(self.room) if actor.mood == "guarding"]
        return sum(guard.lp for guard in guards) > sum(actor.lp for actor in self.able) * HURT

    def _step(self, way: Passage) -> str:
        there = way.beyond(self.room)
        if not is_barred(self.group, way, self.room):
            return f"go {there}"
        if way.kind == "rubble":
            return f"dig {there}"
        profiles = [self.bodies.profile(actor) for actor in self.able]
        picking = max(profile.skills.get("security", 0) for profile in profiles)
        forcing = max(profile.statistics.might // 2 for profile in profiles)
        return f"{'unlock' if picking > forcing else 'force'} {there}"

    def _tolls(self) -> dict[int, int]:
        """Rooms in which they have left something hostile, or that they have seen are about to fall."""
        lairs = (
            room
            for room in self.known.rooms
            if any(a.side == WILD and a.mood == "hostile" for a in self.state.present(room))
        )
        doomed = (
            self.state.shifts[number].room for number, due in self.known.warned if due > self.state.time
        )
        return {room: FEAR_OF_A_LAIR for room in (*lairs, *doomed) if room is not None}


def _health(actor: Actor) -> float:
    return (actor.lp - actor.bruises) / actor.lp_max
