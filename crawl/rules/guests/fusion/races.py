"""A round of the Drama Deck, and the A-B-C-D race that is run in rounds."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import count, product
from math import lcm
from typing import Any, NamedTuple

from icepool import Die

from crawl.dice.chances import exactly, percent
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.guests.fusion.pools import PoolCheck
from crawl.rules.guests.fusion.rules import Rules
from crawl.rules.guests.trials import Report, Trial, chance_facts

STEPS = "ABCD"
SIDES = ("The first side", "The second side")
MOST_ROUNDS = 500
EFFECTS = {
    "Fatigue": "take L stun, which WIL does not offset",
    "Inspiration": "remove L stun",
    "Up": "reroll all failed dice",
    "Flurry": "one more action",
    "Setback": "lose the action and, on a task, one level of success",
    "Stymied": "lose the action",
    "Breaks": "1 success fewer on every action",
    "Confused": "no progress on a task",
    "": "no effect",
}
_ACTIONS = {"Flurry": 2, "Setback": 0, "Stymied": 0, "Confused": 0}


class Round(NamedTuple):
    first: int
    effects: tuple[str, ...]
    letters: str

    @classmethod
    def drawn(cls, rules: Rules, dice: Dice) -> "Round":
        first, faces = dice.die(2) - 1, effect_faces(rules)
        effects = tuple(dice.pick(faces) for _ in SIDES)
        return cls(first, effects, "".join(step for step in STEPS if dice.die(rules.letter_shows_in) == 1))


def effect_faces(rules: Rules) -> list[str]:
    return [*rules.round_effects, *[""] * rules.round_die][: rules.round_die]


@dataclass(frozen=True)
class Initiative(Trial):
    rules: Rules
    sides: tuple[str, ...]

    def roll(self, dice: Dice) -> Report:
        drawn = Round.drawn(self.rules, dice)
        order = [(self.sides[side], drawn.effects[side]) for side in (drawn.first, 1 - drawn.first)]
        lines = [
            f"{place}. {side}: {f'{effect}: ' * bool(effect)}{EFFECTS[effect]}."
            for place, (side, effect) in enumerate(order, 1)
        ]
        facts = {"order": [{"side": side, "effect": effect or None} for side, effect in order]}
        return Report(
            [*lines, f"Showing: {' '.join(drawn.letters) or 'no letter'}."],
            facts | {"letters": drawn.letters},
        )

    def odds(self) -> Report:
        faces = Counter(effect_faces(self.rules))
        chances = {effect or "None": Fraction(ways, faces.total()) for effect, ways in faces.items()}
        lines = [f"{percent(chance):>7}  {effect}" for effect, chance in chances.items()]
        return Report(["Each side's effect:", *lines], {"effects": chances})


@dataclass(frozen=True)
class Race(Trial):
    rules: Rules
    checks: tuple[PoolCheck, PoolCheck]

    @cached_property
    def _affected(self) -> list[dict[str, PoolCheck]]:
        return [
            dict.fromkeys(EFFECTS, check)
            | {"Up": replace(check, reroll=True), "Breaks": replace(check, successes=-1)}
            for check in self.checks
        ]

    @property
    def _heading(self) -> list[str]:
        return [f"{side}. {check.heading}." for side, check in zip(SIDES, self.checks, strict=True)]

    def roll(self, dice: Dice) -> Report:
        lines, done = self._heading, [0, 0]
        for number in count(1):
            drawn, told = Round.drawn(self.rules, dice), []
            for side in (drawn.first, 1 - drawn.first):
                effect, before = drawn.effects[side], done[side]
                check, deeds = self._affected[side][effect], [effect] * bool(effect)
                if effect == "Setback" and before:
                    done[side] -= 1
                    deeds.append(f"loses {STEPS[done[side]]}")
                for _ in range(_ACTIONS.get(effect, 1)):
                    if done[side] < len(STEPS) and (step := STEPS[done[side]]) in drawn.letters:
                        passed = check.judge(check.throw(dice)).passed
                        done[side] += passed
                        deeds.append(f"{'completes' if passed else 'fails'} {step}")
                told.append(f"{SIDES[side]}: {', '.join(deeds) or 'waits'}.")
                if done[side] == len(STEPS):
                    break
            lines.append(f"{number}. Showing {drawn.letters or 'nothing'}. {' '.join(told)}")
            if len(STEPS) in done or number == MOST_ROUNDS:
                break
        winner = done.index(len(STEPS)) + 1 if len(STEPS) in done else None
        lines.append(f"{SIDES[winner - 1]} gets its goal." if winner else "Neither side is getting anywhere.")
        return Report(lines, {"winner": winner, "passed": winner == 1, "rounds": number})

    def odds(self) -> Report:
        if not any(check.chance for check in self.checks):
            raise SplinterError("Neither side can pass its check, so the race would never end.")
        ends = Die([(0, 0)]).map(partial(self._round, cache(self._go)), repeat="inf", star=False)
        chance = Fraction(ends.probability((len(STEPS), 0)))
        lines = [
            f"{side} wins: {exactly(each)}" for side, each in zip(SIDES, (chance, 1 - chance), strict=True)
        ]
        return Report(self._heading + lines, chance_facts(chance))

    def _round(self, go: Callable[..., dict[int, Fraction]], done: tuple[int, int]) -> Any:
        """Where a round leads. If both would finish in it, the coin decides."""
        last, shows = len(STEPS), Fraction(1, self.rules.letter_shows_in)
        if last in done:
            return done
        chances: dict[tuple[int, int], Fraction] = {}
        for showing in product((False, True), repeat=last):
            seen = shows ** sum(showing) * (1 - shows) ** (last - sum(showing))
            goes = (go(side, done[side], showing).items() for side in (0, 1))
            for (ours, p), (theirs, q) in product(*goes):
                ends = [(last, 0)] * (ours == last) + [(0, last)] * (theirs == last) or [(ours, theirs)]
                for end in ends:
                    chances[end] = chances.get(end, Fraction()) + seen * p * q / len(ends)
        scale = lcm(*(chance.denominator for chance in chances.values()))
        return Die(list(chances), times=[int(chance * scale) for chance in chances.values()])

    def _go(self, side: int, done: int, showing: tuple[bool, ...]) -> dict[int, Fraction]:
        """The chance of each number of steps, after one side's go."""
        chances = dict.fromkeys(range(len(STEPS) + 1), Fraction())
        for effect, ways in Counter(effect_faces(self.rules)).items():
            passes = self._affected[side][effect].chance
            paths = [(max(0, done - (effect == "Setback")), Fraction(ways, self.rules.round_die))]
            for _ in range(_ACTIONS.get(effect, 1)):
                tries = [
                    (at, p, passes if at < len(STEPS) and showing[at] else Fraction()) for at, p in paths
                ]
                paths = [(at, p * (1 - q)) for at, p, q in tries] + [
                    (at + 1, p * q) for at, p, q in tries if q
                ]
            for at, p in paths:
                chances[at] += p
        return {at: chance for at, chance in chances.items() if chance}
