"""Characters of other games: their checks, in place of Splinter's tests."""

import re
from typing import TYPE_CHECKING

from crawl.dice.expressions import Expression, parse_dice
from crawl.dice.pools import Pool
from crawl.english import counted
from crawl.errors import RefusedError, SplinterError
from crawl.play.actors import Actor
from crawl.play.answers import FAIL, PASS
from crawl.play.events.base import Tested
from crawl.play.events.people import Boosted
from crawl.rules.guests.asking import one_of
from crawl.rules.guests.system import DIFFICULTIES
from crawl.rules.guests.trials import Check, Faces, Result
from crawl.rules.guests.visitors import Visitor
from crawl.rules.names import squeezed
from crawl.rules.tests import ability_id

if TYPE_CHECKING:
    from crawl.play.referee import Referee

AT_THE_TABLE = "Settle the fight at the table, then type what came of it: `hurt`, `kill`, `mood` or `go`."


class GuestPool(Pool):
    """Stands wherever a pool would. It has no dice, and a step harder is a difficulty higher."""

    visitor: Visitor
    trait: str
    boost: int

    @classmethod
    def of(cls, visitor: Visitor, trait: str, boost: int, steps: int = 0) -> "GuestPool":
        pool = cls(0, steps)
        pool.visitor, pool.trait, pool.boost = visitor, trait, boost
        return pool

    def plus(self, *, dice: int = 0, steps: int = 0) -> Pool:
        return self.of(self.visitor, self.trait, self.boost, self.steps + steps)

    def check(self, difficulty: int, boost: int) -> Check:
        return self.visitor.check(self.trait, difficulty + self.steps, boost)

    @property
    def mean(self) -> float:
        return float(self.visitor.worth(self.trait, self.steps, self.boost))


def guest_pool(referee: "Referee", actor: Actor, ability: str) -> GuestPool:
    visitor, room = referee.bodies.visitor(actor), referee.state.moment.rooms.get(actor.room or 0)
    return GuestPool.of(visitor, visitor.trait_for(ability, room.tech if room else None), actor.boost)


def named_guest_pool(referee: "Referee", actor: Actor, text: str) -> tuple[str, Pool]:
    """One of their own traits, or else what they have for a Splinter statistic or skill."""
    visitor = referee.bodies.visitor(actor)
    known = visitor.system.known(visitor.sheet)
    if not any(squeezed(trait).startswith(squeezed(text)) for trait in known):
        try:
            return referee.pool(actor, ability_id(referee.tables, text))
        except SplinterError:
            pass  # their own traits are the more useful suggestions
    trait = one_of(text, known, f"trait of {actor.name}'s")
    return trait, GuestPool.of(visitor, trait, actor.boost)


def guest_test(
    referee: "Referee", actor: Actor, label: str, pool: Pool, needed: int | None, *, secret: bool
) -> Tested:
    """Where successes are only counted, they are the hardest difficulty that the one roll would pass."""
    if not isinstance(pool, GuestPool):
        raise RefusedError(f"{actor.name} plays by other rules, so this is for you to settle at the table.")
    # Splinter's name for the test would only confuse.
    label = re.sub(rf"^(\w+(?= to )|{re.escape(pool.trait)}(?=,|$))", "Check", label)
    boost = 0 if secret or needed is None else pool.boost
    checks = [pool.check(difficulty, boost) for difficulty in (DIFFICULTIES if needed is None else [needed])]
    hardest = checks[-1]
    hint = f"Type {hardest.wanted}, pass or fail. Enter rolls it."
    terms = "in a contest" if needed is None else hardest.terms
    answer = referee.typed(actor, "pool", f"{actor.name}: {label}. {pool.trait}, {terms}.", hint)
    faces: Faces = ()
    if answer in (*PASS, *FAIL):
        results = [Result(answer in PASS, "", {}, kept=boost * pool.visitor.system.banks)] * len(checks)
    else:
        faces = _read(answer, hardest, hint) if answer else hardest.throw(referee.dice("tests"))
        results = [check.judge(faces) for check in checks]
    passes = sum(result.passed for result in results)
    check, result = checks[max(0, passes - 1)], results[max(0, passes - 1)]
    verdict = ("passed" if result.passed else "failed") + f", {result.remark}" * bool(result.remark)
    if needed is None:
        verdict += f", which counts as {counted(passes, 'success', 'successes')}"
    dice = (result.working + " (typed)" * bool(answer)).strip()
    tested = Tested(
        actor=actor.name,
        test=label,
        dice=len(faces),
        target=0,
        faces=faces,
        successes=passes * (needed or 1),
        needed=needed,
        passed=result.passed,
        typed=bool(answer),
        secret=secret,
        working=f"{pool.trait}, {check.terms}: {dice}: {verdict}",
    )
    referee.emit(tested)
    if boost and result.kept != boost:
        referee.emit(Boosted(actor.name, result.kept))
    return tested


def to_scale(referee: "Referee", actor: Actor, dice: str | Expression) -> str | Expression:
    """Splinter's damage or healing, on the scale of whoever takes it."""
    if not actor.guest:
        return dice
    return (
        referee.bodies.visitor(actor).system.harm(parse_dice(dice) if isinstance(dice, str) else dice).amount
    )


def _read(answer: str, check: Check, hint: str) -> Faces:
    if re.fullmatch(r"[-+0 ,]*[-+][-+0 ,]*", answer):  # the faces of Fate dice
        answer = " ".join({"+": "1", "-": "-1"}.get(face, face) for face in re.findall("[-+0]", answer))
    if not re.fullmatch(r"[+-]?[0-9]{1,3}([ ,]+[+-]?[0-9]{1,3})*", answer):
        raise RefusedError(f"A roll is wanted first, and {answer!r} is not one. {hint}")
    faces = tuple(map(int, answer.replace(",", " ").split()))
    if not check.could_show(faces):
        raise RefusedError(f"{answer!r} cannot come from those dice. {hint}")
    return faces
