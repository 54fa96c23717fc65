"""Events that befall an actor."""

from copy import copy

from crawl.content.things import DamageKind
from crawl.play.actors import Actor, Cause, Condition, Death
from crawl.play.events.base import Event, Roll
from crawl.play.state import Knowledge, State
from crawl.rules.hazards import Control, Mood
from crawl.rules.sheet import Shape


class Joined(Event):
    actor: Actor

    def apply(self, state: State) -> None:
        actor, journal = copy(self.actor), state.journal
        journal.put(state.actors, actor.name, actor)
        if actor.is_player:
            journal.append(state.players, actor)
        if actor.side not in state.sides:
            journal.put(state.sides, actor.side, Knowledge())
        progress = journal.edit(state.progress)
        progress.last_item = max([progress.last_item, *(item.id for item in actor.items)])
        state.place(actor, actor.room)


class ControlTaken(Event):
    actor: str
    by: Control

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).control = self.by


class OrderRolled(Event):
    """Competing PCs' Reactions, highest first."""

    reactions: dict[str, Roll]

    def apply(self, state: State) -> None:
        for order, name in enumerate(self.reactions):
            state.journal.edit(state.actors[name]).order = order


class Occupied(Event):
    actors: tuple[str, ...]
    until: int
    idle: bool = False

    def apply(self, state: State) -> None:
        for name in self.actors:
            actor = state.journal.edit(state.actors[name])
            actor.busy, actor.idle = self.until, self.idle


class Hurt(Event):
    actor: str
    damage: int
    kind: DamageKind
    lethal: bool
    lp: int  # afterwards, as are the bruises
    bruises: int
    how: str
    roll: Roll | None = None
    weakness: int = 0  # the per cent that it added

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.treated &= self.lp == actor.lp
        actor.lp, actor.bruises = self.lp, self.bruises
        state.remember(actor, f"hurt {self.how}")


class Healed(Event):
    actor: str
    by: str
    gain: int
    lp: int  # afterwards, as are the TP and bruises
    tp: int
    bruises: int
    roll: Roll | None = None

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.lp, actor.tp, actor.bruises = self.lp, self.tp, self.bruises


class Treated(Event):
    actor: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).treated = True


class Died(Event):
    """What the actor carried falls where they do."""

    actor: str
    player: bool
    cause: Cause
    how: str
    killer: str | None = None
    kind: str = ""
    gp: int = 0

    def apply(self, state: State) -> None:
        actor, journal = state.journal.edit(state.actors[self.actor]), state.journal
        actor.status, actor.lp, actor.waiting, actor.conditions = "dead", 0, False, ()
        actor.death = Death(self.cause, self.how, self.time, self.killer, self.kind, actor.room)
        if actor.room is not None:
            journal.put(state.loose, actor.room, state.loose[actor.room] + actor.items)
        actor.items = ()
        if self.killer and self.killer != self.actor:
            killer = journal.edit(state.actors[self.killer])
            killer.kills += self.player
            state.remember(killer, f"killed {actor.title}")


class Reshaped(Event):
    """A new shape, or new maximums in the same one."""

    actor: str
    shape: Shape
    name: str
    lp: int
    lp_max: int
    tp: int
    tp_max: int
    stages: int = 0

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.shape, actor.lp, actor.lp_max = self.shape, self.lp, self.lp_max
        actor.tp, actor.tp_max = self.tp, self.tp_max
        if fight := state.fight_of(actor):
            state.journal.edit(fight).stages_now += self.stages
            fight.stages = fight.stages | {actor.name: fight.stages.get(actor.name, 0) + self.stages}


class ConditionGained(Event):
    actor: str
    condition: Condition
    lasts: str = ""  # "for 3 turns"

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).conditions += (self.condition,)
        state.journal.put(state.afflicted, self.actor, state.actors[self.actor])


class ConditionEnded(Event):
    actor: str
    condition: Condition

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        index = actor.conditions.index(self.condition)
        actor.conditions = actor.conditions[:index] + actor.conditions[index + 1 :]


class Reacted(Event):
    actors: tuple[str, ...]
    group: str  # "3 ghouls"
    mood: Mood
    roll: Roll | None = None

    def apply(self, state: State) -> None:
        for name in self.actors:
            state.journal.edit(state.actors[name]).mood = self.mood


class Surprised(Event):
    actors: tuple[str, ...]
    unaware: bool = True

    def apply(self, state: State) -> None:
        for name in self.actors:
            state.journal.edit(state.actors[name]).unaware = self.unaware


class Commentated(Event):
    actor: str
    grade: str
    dice: int
    text: str

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.commentary = self.dice
        actor.commentaries += (self.time,)


class CommentaryEnded(Event):
    actor: str

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).commentary = 0


class Boosted(Event):
    """What a guest has in hand for their next check, and who has just paid for it."""

    actor: str
    boost: int
    spender: str = ""
    points: int = 0

    def apply(self, state: State) -> None:
        state.journal.edit(state.actors[self.actor]).boost = self.boost
        if self.spender:
            state.journal.edit(state.actors[self.spender]).spent += self.points


class Benched(Event):
    """With a room, the PC comes back in it."""

    actor: str
    room: int | None = None

    def apply(self, state: State) -> None:
        actor = state.journal.edit(state.actors[self.actor])
        actor.status, actor.waiting = "benched" if self.room is None else "inside", False
        state.place(actor, self.room)
