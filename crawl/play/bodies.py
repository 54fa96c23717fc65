"""What each actor's body can do just now: the rulebook's profiles, kept until something changes them."""

from functools import cached_property

from msgspec.structs import replace

from crawl.content.tables import Tables
from crawl.content.things import Item, Statistics
from crawl.play.actors import Actor, Condition, Source
from crawl.rules.guests.visitors import Visitor
from crawl.rules.harmonics.book import Harmonics
from crawl.rules.harmonics.oddities import Dose
from crawl.rules.harmonics.powers import Power
from crawl.rules.names import STATISTICS
from crawl.rules.profile import Alteration, Profile, avatar_profile, best_of, creature_profile, evasion
from crawl.rules.sheet import Shape
from crawl.rules.strikes import Strike, strikes
from crawl.rules.tests import skill_pool

ALTERING = ("drained", "silenced", "arm", "leg")


class Body:
    """One actor in one shape, with the conditions and items that it had when this was worked out."""

    def __init__(self, bodies: "Bodies", actor: Actor, shape: Shape) -> None:
        self.tables = tables = bodies.tables
        self.origin, self.conditions, self.items = (
            actor.sheet or actor.creature,
            actor.conditions,
            actor.items,
        )
        self.sheet, self.unskilled = actor.sheet, actor.master is not None
        self.alteration = _alteration(bodies, actor, shape)
        if actor.guest:
            self.profile = bodies.visitor(actor).profile
        elif actor.sheet:
            self.profile = avatar_profile(tables, actor.sheet, shape, self.alteration)
        else:
            assert actor.creature, f"{actor.name} has no body"
            self.profile = creature_profile(tables, actor.creature, self.alteration)
        self.ef = evasion(tables, self.profile, actor.items)
        self.load = actor.load

    def carry(self, actor: Actor) -> None:
        """Take on the actor's items. Most often only treasure has changed, which is nothing but weight."""
        if _arms(self.items) != _arms(actor.items):
            self.ef = evasion(self.tables, self.profile, actor.items)
            vars(self).pop("strikes", None)
        vars(self).pop("powers", None)
        self.items, self.load = actor.items, actor.load

    @cached_property
    def strikes(self) -> list[Strike]:
        found = strikes(self.tables, self.profile, self.items)
        if not self.unskilled:
            return found
        return [replace(one, pool=skill_pool(self.tables, self.profile, "unarmed-combat")) for one in found]

    @cached_property
    def powers(self) -> dict[Source, Power]:
        """Those of its Harmonics, and drinking a dose, which anyone of the right bloodline may do."""
        if not self.sheet:
            return {}
        book = self.tables.rules(Harmonics).harmonic
        found = {
            Source(harmonic, level, key): power
            for harmonic, level in self.profile.harmonics.items()
            for key, power in book[harmonic].levels[level - 1].power.items()
        }
        for item in self.items:
            if item.source in book and self.sheet.avatar.bloodline in book[item.source].bloodlines:
                levels = book[item.source].levels
                for key, power in levels[-1].power.items():
                    if power.odd == Dose(step="drink") and all(key != known.power for known in found):
                        found[Source(item.source, len(levels), key)] = power
        return found


class Bodies:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._bodies: dict[tuple[str, Shape], Body] = {}
        self._visitors: dict[str, Visitor] = {}

    def visitor(self, actor: Actor) -> Visitor:
        assert actor.guest, f"{actor.name} is no guest"
        if actor.name not in self._visitors:
            self._visitors[actor.name] = Visitor(self.tables, actor.guest)
        return self._visitors[actor.name]

    def profile(self, actor: Actor, shape: Shape | None = None) -> Profile:
        return self._body(actor, shape).profile

    def ef(self, actor: Actor, shape: Shape | None = None, *, ignore_armour: bool = False) -> int:
        body = self._body(actor, shape)
        if ignore_armour:
            return min(body.ef, evasion(self.tables, body.profile, (), ignore_armour=True))
        return body.ef

    def strikes(self, actor: Actor, shape: Shape | None = None) -> list[Strike]:
        return self._body(actor, shape).strikes

    def powers(self, actor: Actor) -> dict[Source, Power]:
        return self._body(actor, None).powers

    def is_borrowed(self, actor: Actor, harmonic: str) -> bool:
        return harmonic in self._body(actor, None).alteration.borrowed_harmonics

    def power(self, source: Source) -> Power:
        return (
            self.tables.rules(Harmonics)
            .harmonic[source.harmonic]
            .levels[source.level - 1]
            .power[source.power]
        )

    def power_behind(self, condition: Condition) -> Power:
        assert condition.source, f"no power makes anyone {condition.name}"
        return self.power(condition.source)

    def room_for(self, actor: Actor) -> float:
        """The stone that an actor can still take on. Below nothing, they cannot move."""
        body = self._body(actor, None)
        return round(body.profile.capacity - body.load, 2)

    def _body(self, actor: Actor, shape: Shape | None) -> Body:
        key = actor.name, shape or actor.shape
        body = self._bodies.get(key)
        # After an undo the same name may belong to another body, so its origin is compared too.
        if (
            not body
            or body.origin is not (actor.sheet or actor.creature)
            or (body.conditions is not actor.conditions and _altering(body) != _altering(actor))
        ):
            body = self._bodies[key] = Body(self, actor, key[1])
        elif body.items is not actor.items:
            body.carry(actor)
        return body


def _arms(items: tuple[Item, ...]) -> list[Item]:
    return [item for item in items if item.weapon or item.armour]


def _altering(holder: Actor | Body) -> list[Condition]:
    return [condition for condition in holder.conditions if condition.kind in ALTERING]


def _alteration(bodies: Bodies, actor: Actor, shape: Shape) -> Alteration:
    """Drains add up. Grafts work only in their own shape, and two legs are as quick as the slower."""
    drains = [condition for condition in actor.conditions if condition.kind == "drained"]
    grafts = [
        (condition.kind, condition.lends)
        for condition in actor.conditions
        if condition.lends and shape in bodies.power_behind(condition).shapes
    ]
    might = [lent.borrowed_statistics.might for limb, lent in grafts if limb == "arm"]
    celerity = [lent.borrowed_statistics.celerity for limb, lent in grafts if limb == "leg"]
    return Alteration(
        drained=Statistics(*(sum(one.amount for one in drains if name in one.rolls) for name in STATISTICS)),
        borrowed_statistics=Statistics(
            might=max(might, default=0), celerity=min(celerity) if len(celerity) > 1 else 0
        ),
        borrowed_skills=best_of(*(lent.borrowed_skills for _, lent in grafts)),
        borrowed_weapons=tuple(dict.fromkeys(one for _, lent in grafts for one in lent.borrowed_weapons)),
        borrowed_attacks=tuple(dict.fromkeys(one for _, lent in grafts for one in lent.borrowed_attacks)),
        borrowed_harmonics=best_of(*(lent.borrowed_harmonics for _, lent in grafts)),
        passives_jammed=actor.under("silenced") is not None,
    )
