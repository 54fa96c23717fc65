"""What a command works with: the state to read, the dice to roll, and the one way to change anything."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from crawl.content.things import Statistic
from crawl.dice.expressions import Expression, parse_dice
from crawl.dice.pools import Pool
from crawl.dice.streams import Dice
from crawl.english import capital
from crawl.play.actors import Actor
from crawl.play.answers import (
    POOL_HINT,
    TOTAL_HINT,
    Paused,
    Question,
    read_choice,
    read_successes,
    read_total,
)
from crawl.play.bodies import Bodies
from crawl.play.events.base import Event, Roll, Rolled, Tested, Told
from crawl.play.events.fighting import DeedCounted
from crawl.play.guests import guest_pool, guest_test
from crawl.play.state import State
from crawl.rules.clock import ClockRules, seconds
from crawl.rules.hazards import HazardRules
from crawl.rules.names import STATISTICS
from crawl.rules.skills import Skills
from crawl.rules.tests import skill_pool, statistic_pool

E = TypeVar("E", bound=Event)


class Point(NamedTuple):
    """How far a line has got."""

    mark: int  # in the journal
    events: int
    answers: int  # that are left


class Referee:
    """Serves one command. `answers` are the replies to its questions so far."""

    def __init__(
        self, state: State, bodies: Bodies, answers: Iterable[str] = (), *, unattended: bool
    ) -> None:
        self.state = state
        self.bodies = bodies
        self.tables = bodies.tables
        self.clock = self.tables.rules(ClockRules)
        self.hazards = self.tables.rules(HazardRules)
        self.turn = seconds(self.clock.combat_turn)
        self.chooses = False  # for PCs too, as in `fight auto`
        self.unattended = unattended  # nobody is there to answer a question
        self.events: list[Event] = []
        self.judged = 0  # how many of them the mode has answered
        self.streams: dict[str, Dice] = {}
        self.declared: deque[str] = deque()  # results typed with the command itself
        self.actors: list[Actor] = []  # who the command is for
        self.named = False  # by `as`
        self._answers = deque(answers)

    @property
    def actor(self) -> Actor:
        return self.actors[0]

    def emit(self, event: E) -> E:
        event.time = self.state.time
        event.apply(self.state)
        self.events.append(event)
        return event

    def point(self) -> Point:
        return Point(self.state.journal.mark, len(self.events), len(self._answers))

    def go_back(self, point: Point) -> None:
        self.state.journal.rewind(point.mark)
        del self.events[point.events :]
        self.judged = min(self.judged, point.events)
        self.declared.clear()

    def tell(self, text: str, *, secret: bool = False) -> None:
        self.emit(Told(text, secret))

    def show(self, actor: Actor, label: str, roll: Roll) -> None:
        if roll.faces or roll.typed:
            self.emit(Rolled(actor.name, label, roll))

    def count(self, actor: Actor, deed: str) -> None:
        if fight := self.state.fight_of(actor):
            self.emit(DeedCounted(fight.room, actor.name, deed))

    def now(self, actor: Actor) -> int:
        """An actor's own time, which may be ahead of the clock."""
        fight = self.state.fight_of(actor)
        return fight.time if fight else max(self.state.time, actor.busy)

    def dice(self, purpose: str) -> Dice:
        if purpose not in self.streams:
            self.streams[purpose] = Dice(self.state.setup.seed, purpose, self.state.draws.get(purpose, 0))
        return self.streams[purpose]

    def pool(self, actor: Actor, ability: str) -> tuple[str, Pool]:
        """The name and bare pool of a statistic or skill, by its id."""
        if actor.guest:
            name = (
                capital(ability) if ability in STATISTICS else self.tables.rules(Skills).skill[ability].name
            )
            return name, guest_pool(self, actor, ability)
        profile = self.bodies.profile(actor)
        if ability in STATISTICS:
            statistic: Statistic = ability
            return capital(ability), statistic_pool(profile, statistic)
        return self.tables.rules(Skills).skill[ability].name, skill_pool(self.tables, profile, ability)

    def best(self, actors: Iterable[Actor], ability: str) -> Actor:
        return self.best_by(actors, lambda actor: self.pool(actor, ability)[1])

    def best_by(self, actors: Iterable[Actor], pool: Callable[[Actor], Pool]) -> Actor:
        """Who a sensible group would send: the one with the best chance here and now."""
        return max(actors, key=lambda actor: self._as_things_are(actor, pool(actor)).mean)

    def check(
        self,
        actor: Actor,
        ability: str,
        why: str,
        needed: int | None = 1,
        *,
        steps: int = 0,
        secret: bool = False,
    ) -> Tested:
        """Test a statistic or skill. `why` completes its name: "to notice the trap"."""
        name, pool = self.pool(actor, ability)
        return self.test(actor, f"{name} {why}".strip(), pool.plus(steps=steps), needed, secret=secret)

    def test(
        self,
        actor: Actor,
        label: str,
        pool: Pool,
        needed: int | None = 1,
        *,
        secret: bool = False,
        attack: bool = False,
    ) -> Tested:
        """Roll a pool, or take the table's word for it. Darkness and commentary are added here."""
        if self.in_the_dark(actor):
            label += ", in the dark"
        pool = self._as_things_are(actor, pool)
        if actor.guest:
            return guest_test(self, actor, label, pool, needed, secret=secret)
        if attack and needed is not None:
            needed = max(1, min(needed, pool.dice))  # a roll in which every die succeeds always hits
        need = "" if needed is None else f", needs {needed}"
        answer = self.typed(actor, "pool", f"{actor.name}: {label}, {pool}{need}.", POOL_HINT)
        faces, successes = self._faces(answer, pool, needed)
        passed = successes >= (needed or 1)
        return self.emit(
            Tested(
                actor.name,
                label,
                pool.dice,
                pool.target,
                faces,
                successes,
                needed,
                passed,
                bool(answer),
                secret,
                attack,
            )
        )

    def test_unbodied(self, name: str, label: str, pool: Pool) -> int:
        """The successes of something that is no actor, such as a spirit."""
        answer = self.typed(None, "pool", f"{name}: {label}, {pool}.", POOL_HINT)
        faces, successes = self._faces(answer, pool, None)
        self.emit(Tested(name, label, pool.dice, pool.target, faces, successes, None, True, bool(answer)))
        return successes

    def contest(self, actor: Actor, ability: str, why: str, resister: Actor, resists_with: str) -> Tested:
        """The resisting side rolls first, and wins a tie."""
        resistance = self.check(resister, resists_with, "to resist", None)
        return self.check(actor, ability, why, resistance.successes + 1)

    def throw(
        self, dice: str | Expression, label: str, by: Actor | None = None, purpose: str = "totals"
    ) -> Roll:
        """Roll dice that are added up. The event that uses the roll records it."""
        expression = parse_dice(dice) if isinstance(dice, str) else dice
        who = f"{by.name}: " if by else ""
        if expression.groups and (
            answer := self.typed(by, "total", f"{who}{label}, {expression}.", TOTAL_HINT)
        ):
            return read_total(answer, expression)
        faces, total = expression.throw(self.dice(purpose))
        return Roll(str(expression), total, faces)

    def confirm(self, actor: Actor, text: str, *, default: bool) -> bool:
        """Ask a PC's owner to choose. The engine's own actors do what it would advise."""
        if actor.role != "pc" or self.unattended or self.chooses:
            return default
        hint = f"Type yes or no. Enter is {'yes' if default else 'no'}."
        return read_choice(self._answer(Question("choice", text, hint)), default)

    def in_the_dark(self, actor: Actor) -> bool:
        room = actor.room
        if room not in self.state.moment.rooms or room is None or self.state.is_lit(room):
            return False
        return not self.bodies.profile(actor).sees_in_dark

    def _as_things_are(self, actor: Actor, pool: Pool) -> Pool:
        return pool.plus(dice=actor.commentary, steps=int(self.in_the_dark(actor)))

    def _faces(self, answer: str, pool: Pool, needed: int | None) -> tuple[tuple[int, ...], int]:
        if answer:
            return read_successes(answer, pool, needed or 1)
        faces = pool.throw(self.dice("tests"))
        return faces, pool.successes(faces)

    def typed(self, roller: Actor | None, kind: str, text: str, hint: str) -> str:
        """What the table says was rolled, or nothing if the engine is to roll."""
        at_the_table = roller is not None and roller.role == "pc"
        if self.declared and (at_the_table or roller in self.actors):
            return self.declared.popleft()
        who_rolls = self.state.progress.dice
        if self.unattended or who_rolls == "engine" or (who_rolls == "table" and not at_the_table):
            return ""
        return self._answer(Question("pool" if kind == "pool" else "total", text, hint))

    def _answer(self, question: Question) -> str:
        if not self._answers:
            raise Paused(question)
        return self._answers.popleft()
