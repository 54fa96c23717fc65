"""What each actor's body can do just now: the rulebook's profiles, kept until something changes them."""

from crawl.content.tables import Tables
from crawl.play.actors import Actor, Condition
from crawl.rules.profile import Profile, avatar_profile, creature_profile, evasion
from crawl.rules.sheet import Shape
from crawl.rules.strikes import Strike, strikes


class Bodies:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._profiles: dict[tuple[str, Shape], tuple[object, tuple[Condition, ...], Profile]] = {}

    def profile(self, actor: Actor, shape: Shape | None = None) -> Profile:
        shape = shape or actor.shape
        # After an undo the same name may belong to another body, so the source is compared too.
        source = actor.sheet or actor.creature
        kept = self._profiles.get((actor.name, shape))
        if not kept or kept[0] is not source or kept[1] != actor.conditions:
            kept = self._profiles[actor.name, shape] = source, actor.conditions, self._work_out(actor, shape)
        return kept[2]

    def ef(self, actor: Actor, shape: Shape | None = None) -> int:
        return evasion(self.tables, self.profile(actor, shape), actor.items)

    def strikes(self, actor: Actor, shape: Shape | None = None) -> list[Strike]:
        return strikes(self.tables, self.profile(actor, shape), actor.items)

    def room_for(self, actor: Actor) -> float:
        """The stone that an actor can still take on. Below nothing, they cannot move."""
        return round(self.profile(actor).capacity - actor.load, 2)

    def _work_out(self, actor: Actor, shape: Shape) -> Profile:
        if actor.sheet:
            return avatar_profile(self.tables, actor.sheet, shape)
        assert actor.creature, f"{actor.name} has no body"
        return creature_profile(self.tables, actor.creature)
