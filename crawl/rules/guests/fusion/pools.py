"""Fusion's check. One verdict serves for the dice that are rolled, and for every way that they can fall."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from crawl.dice.chances import exactly, percent
from crawl.dice.streams import Dice
from crawl.english import a, capital, counted
from crawl.errors import SplinterError
from crawl.rules.guests.fusion.rules import LEVELS, Damage, Rules
from crawl.rules.guests.trials import Check, Faces, Report, Result, chance_facts

MISHAPS = ("a plain miss", "a nuisance failure", "a catastrophic failure")
MOST_STEPS = 500_000  # past this, exact odds take longer than anyone would wait
_TRUE, _STANDARD = -1, 0  # a failed die counts as one of these, and any other as its total


class Tally(NamedTuple):
    """All that matters about some dice."""

    ones: int = 0
    hits: int = 0
    best: tuple[int, ...] = ()  # the highest, and the next if a curse will take that
    near: tuple[int, ...] = ()  # the highest of those that only fell short, for cards to lift


class Verdict(NamedTuple):
    """In an order that makes the better of two the greater."""

    passed: bool
    net: int
    level: int
    grace: int  # 0, or minus the place of a mishap in MISHAPS


@dataclass(frozen=True, eq=False, kw_only=True)
class PoolCheck(Check):
    rules: Rules
    skill: int
    attribute: int
    tn: int
    ignored: int  # true failures, for skill and teamwork
    karma: int = 0  # dice, thrown after the skill's
    cancel: int = 0
    need: int = 1
    successes: int = 0
    cards: int = 0
    rating: Fraction = Fraction(1)
    unfocused: bool = False
    ley_line: bool = False
    cursed: bool = False
    reroll: bool = False
    twice: bool = False
    timed: bool = False
    damage: Damage | None = None
    coup: bool = False
    glory: bool = False

    @property
    def threshold(self) -> int:
        return max(1, 6 - self.attribute)

    @property
    def size(self) -> int:
        return self.skill + self.karma

    @property
    def terms(self) -> str:
        notes = {
            f"{self.karma} of them karma": self.karma,
            f"failing on {self.threshold} or less": self.threshold >= self.tn,
            f"needing {self.need}": self.need > 1,
            "needing a good success": self.unfocused,
            counted(self.cards, "bonus card"): self.cards,
            "rerolling failed dice": self.reroll,
            "the better of two": self.twice,
            "the highest cursed to a 1": self.cursed,
        }
        opening = f"{counted(self.size, 'die', 'dice')} against TN {self.tn}"
        return ", ".join([opening, *(note for note, holds in notes.items() if holds)])

    @property
    def wanted(self) -> str:
        return "each die" + " (with a 6 rolled again and added)" * self.rules.sixes_explode

    def throw(self, dice: Dice) -> Faces:
        faces = []
        for threshold in self._thresholds * (1 + self.twice):
            face = self._die(dice)
            faces.append(self._die(dice) if self.reroll and self._worth(face, threshold) < self.tn else face)
        return tuple(faces)

    def could_show(self, faces: Faces) -> bool:
        return len(faces) == self.size and min(faces) >= 1

    def judge(self, faces: Faces) -> Result:
        throws = [faces[: self.size], faces[self.size :]] if self.twice else [faces]
        verdict, tally, kept = max((self._verdict(t := self._tally(each)), t, each) for each in throws)
        tally = self._after_curse(tally)
        standard = sum(1 < face <= low for face, low in zip(kept, self._thresholds, strict=True))
        parts = [counted(tally.hits, "success", "successes")]
        parts += [counted(tally.ones, "true failure")] * bool(tally.ones)
        parts += [counted(standard, "standard failure")] * bool(standard and not tally.hits)
        working = f"{' '.join(map(str, sorted(kept, reverse=True)))}: {', '.join(parts)}; net {verdict.net}"
        working += " after the cards" * bool(self.cards)
        if self.twice:
            working += f" (not kept: {' '.join(map(str, throws[throws[0] == kept]))})"
        facts = {
            "net": verdict.net,
            "level": LEVELS[verdict.level] if verdict.net else None,
            "true_failures": tally.ones,
            "standard_failures": standard,
            "mishap": (None, "failure", "catastrophic")[-verdict.grace],
            "damage": self._staged(verdict) or None,
        }
        return Result(verdict.passed, working, facts, self._remark(verdict))

    def reckon(self) -> Fraction:
        return sum((chance for verdict, chance in self.verdicts.items() if verdict.passed), Fraction())

    def odds(self) -> Report:
        outcomes: dict[str, Fraction] = defaultdict(Fraction)
        for verdict in sorted(self.verdicts, key=lambda one: (one.passed, one.level, one), reverse=True):
            outcomes[self._remark(verdict) or MISHAPS[0]] += self.verdicts[verdict]
        lines = [f"{percent(chance):>9}  {capital(words)}" for words, chance in outcomes.items()]
        facts = chance_facts(self.chance) | {"outcomes": dict(outcomes)}
        return Report([f"{self.heading}. Passes: {exactly(self.chance)}", *lines], facts)

    @cached_property
    def verdicts(self) -> dict[Verdict, Fraction]:
        ways, steps = Counter({Tally(): 1}), 0
        for threshold in self._thresholds:
            weights, before, ways = self._weights(threshold), ways, Counter()
            if (steps := steps + len(before) * len(weights)) > MOST_STEPS:
                raise SplinterError("There are too many dice and cards in this for exact odds. Try fewer.")
            for tally, count in before.items():
                for worth, weight in weights.items():
                    ways[self._with(tally, worth)] += count * weight
        counts: Counter[Verdict] = Counter()
        for tally, count in ways.items():
            counts[self._verdict(tally)] += count
        power, whole, below, chances = 1 + self.twice, counts.total(), 0, {}
        for verdict in sorted(counts):
            chances[verdict] = Fraction((below + counts[verdict]) ** power - below**power, whole**power)
            below += counts[verdict]
        return chances

    @property
    def _thresholds(self) -> list[int]:
        return [self.threshold] * self.skill + [0 if self.ley_line else self.threshold] * self.karma

    def _die(self, dice: Dice) -> int:
        total = face = dice.die()
        while face == 6 and self.rules.sixes_explode:
            total += (face := dice.die())
        return total

    def _worth(self, face: int, threshold: int) -> int:
        """Totals that can make no difference are lumped together, to keep the odds quick."""
        if face <= threshold:
            return _TRUE if face == 1 else _STANDARD
        step, bonus = self.rules.level_step, self.rules.card_bonus
        if face + self.cards * bonus < self.tn:
            return _STANDARD
        if self.cards and bonus != step:
            return min(face, self.tn + 3 * step)
        return self.tn + self._level(face) * step if face >= self.tn else face + (self.tn - 1 - face) % step

    def _level(self, total: int) -> int:
        return max(0, min((total - self.tn) // self.rules.level_step, len(LEVELS) - 1))

    def _weights(self, threshold: int) -> dict[int, int]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        sixes = (self.tn + 3 * self.rules.level_step) // 6 + 1 if self.rules.sixes_explode else 0
        for run in range(sixes + 1):
            for face in range(1, 7 if run == sixes else 6):
                chances[self._worth(6 * run + face, threshold)] += Fraction(1, 6 ** (run + 1))
        if self.reroll:
            failed = sum(chance for worth, chance in chances.items() if worth < self.tn)
            chances = {worth: chance * (failed + (worth >= self.tn)) for worth, chance in chances.items()}
        scale = lcm(*(chance.denominator for chance in chances.values()))
        return {worth: int(chance * scale) for worth, chance in chances.items()}

    def _tally(self, faces: Faces) -> Tally:
        tally = Tally()
        for face, threshold in zip(faces, self._thresholds, strict=True):
            tally = self._with(tally, self._worth(face, threshold))
        return tally

    def _with(self, tally: Tally, worth: int) -> Tally:
        ones, hits, best, near = tally
        if _STANDARD < worth < self.tn:
            near = tuple(sorted((*near, worth), reverse=True)[: self.cards + self.cursed])
        best = tuple(sorted((*best, worth), reverse=True)[: 1 + self.cursed])
        return Tally(ones + (worth == _TRUE), hits + (worth >= self.tn), best, near)

    def _after_curse(self, tally: Tally) -> Tally:
        if not self.cursed or (top := tally.best[0]) == _TRUE:
            return tally
        near = tally.near[1:] if _STANDARD < top < self.tn else tally.near
        return Tally(tally.ones + 1, tally.hits - (top >= self.tn), tally.best[1:], near)

    def _verdict(self, tally: Tally) -> Verdict:
        tally = self._after_curse(tally)
        ones = max(0, tally.ones - self.cancel)
        return max(self._settled(ones, hits, top) for hits, top in self._plays(tally))

    def _plays(self, tally: Tally) -> Iterator[tuple[int, int]]:
        """The successes and top die, as cards lift more near misses and fewer are left for the top."""
        bonus, left, hits = self.rules.card_bonus, self.cards, tally.hits
        top = tally.best[0] if hits else 0
        yield hits, top and top + left * bonus
        for total in tally.near:
            cost = -(-(self.tn - total) // bonus)
            if (left := left - cost) < 0:
                return
            hits, top = hits + 1, max(top, total + cost * bonus)
            yield hits, top + left * bonus

    def _settled(self, ones: int, hits: int, top: int) -> Verdict:
        net, level = max(0, hits - max(0, ones - self.ignored) + self.successes), self._level(top)
        passed, strain = net >= self.need and level >= self.unfocused, ones * self.rating
        mishap = (
            0 if hits or net or not ones else (2 * strain >= self.attribute) + (4 * strain >= self.attribute)
        )
        return Verdict(passed, net, level, -mishap)

    def _staged(self, verdict: Verdict) -> str:
        if not (self.damage and verdict.passed):
            return ""
        cards = {"unfocused": self.unfocused, "coup": self.coup, "glory": self.glory}
        return str(self.damage.staged(verdict.net, verdict.level, **cards))

    def _remark(self, verdict: Verdict) -> str:
        if not verdict.passed:
            return MISHAPS[-verdict.grace] if verdict.grace else ""
        damage, time = self._staged(verdict), self.rules.time_factors[verdict.level]
        success = a(f"{LEVELS[verdict.level]} success")
        return (
            success
            + f", for {damage}" * bool(damage)
            + f", in {time} of the time" * (self.timed and time != "1")
        )
