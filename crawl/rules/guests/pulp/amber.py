"""Walking the Pattern, painting a Trump and using one."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count
from math import prod

from crawl.dice.chances import exactly, percent
from crawl.dice.streams import Dice
from crawl.english import counted
from crawl.rules.guests.pulp.ladder import FATE_DICE, fate, rung, shown, swings
from crawl.rules.guests.trials import Check, Report, Trial, chance_facts

LEAST_FOR_CONTACT = 3
CONTACT = 1


def transport_difficulty(quality: int, people: int) -> int:
    return (6 if people == 1 else 8 if people <= 5 else 9) - quality


def sketched(quality: int, scene: int) -> int:
    return quality - (scene - 1)


@dataclass(frozen=True)
class Walk(Trial):
    endurance: int
    resolve: int
    track: int  # the boxes that the walker has left
    pattern: int
    pattern_track: int

    @property
    def heading(self) -> str:
        return (
            f"Endurance {rung(self.endurance)} and Resolve {rung(self.resolve)}, with {self.track} stress to "
            f"lose, against a Pattern of {rung(self.pattern)} with {self.pattern_track}."
        )

    def roll(self, dice: Dice) -> Report:
        lines, ours, theirs = [self.heading], 0, 0
        for exchange in count(1):
            name, skill = ("Endurance", self.endurance) if exchange % 2 else ("Resolve", self.resolve)
            walker, pattern = fate(dice), fate(dice)
            margin = sum(walker) + skill - sum(pattern) - self.pattern
            ours, theirs = ours + max(0, -margin), theirs + max(0, margin)
            lines.append(
                f"{exchange}. {name} {shown(walker, skill)}; Pattern {shown(pattern, self.pattern)}. "
                f"Stress: walker {ours}, Pattern {theirs}."
            )
            if ours >= self.track or theirs >= self.pattern_track:
                break
        passed = ours < self.track
        lines.append("The walker reaches the centre." if passed else "The Pattern kills the walker.")
        return Report(lines, {"passed": passed, "exchanges": exchange, "stress": ours})

    def odds(self) -> Report:
        margins = [
            {swing + skill - self.pattern: chance for swing, chance in swings(2 * FATE_DICE).items()}
            for skill in (self.endurance, self.resolve)
        ]
        ties = [each.get(0, Fraction()) for each in margins]

        @cache
        def survives(ours: int, theirs: int) -> tuple[Fraction, Fraction]:
            """With so many boxes left to each, if Endurance comes next and if Resolve does."""
            if min(ours, theirs) <= 0:
                return Fraction(ours > 0), Fraction(ours > 0)
            first, second = (
                sum(
                    chance * survives(ours + min(0, margin), theirs - max(0, margin))[1 - turn]
                    for margin, chance in margins[turn].items()
                    if margin
                )
                for turn in (0, 1)
            )
            # A tie hands the same position to the other skill, and two ties hand it back.
            settled = 1 - ties[0] * ties[1]
            return (first + ties[0] * second) / settled, (second + ties[1] * first) / settled

        chance = survives(self.track, self.pattern_track)[0]
        return Report([self.heading, f"Reaches the centre: {exactly(chance)}"], chance_facts(chance))


@dataclass(frozen=True)
class Painting(Trial):
    art: int
    sketch_minutes: int  # 0 for a finished work

    def roll(self, dice: Dice) -> Report:
        faces = fate(dice)
        quality = sum(faces) + self.art
        facts = {"faces": faces, "quality": quality, "days": 0 if self.sketch_minutes else max(0, quality)}
        return Report([f"Art {shown(faces, self.art)}. {self.outcome(quality)}"], facts)

    def odds(self) -> Report:
        chances = {swing + self.art: chance for swing, chance in reversed(swings().items())}
        lines = [
            f"{rung(value):<15}{percent(each):>7}  {self.outcome(value)}" for value, each in chances.items()
        ]
        return Report(lines, {"qualities": chances})

    def outcome(self, quality: int) -> str:
        scenes = quality - LEAST_FOR_CONTACT + 1
        time = (
            counted(self.sketch_minutes, "minute") if self.sketch_minutes else counted(max(0, quality), "day")
        )
        use = f", and can make contact in {counted(scenes, 'scene')}" * bool(self.sketch_minutes)
        return f"It takes {time}{use if scenes > 0 else ', and is too poor for contact'}."


@dataclass(frozen=True)
class Trumping(Trial):
    """Contact, and then any transport. Each must pass for the next to be tried."""

    steps: tuple[Check, ...]

    def roll(self, dice: Dice) -> Report:
        reports = []
        for step in self.steps:
            reports.append(step.roll(dice))
            if not reports[-1].facts["passed"]:
                break
        facts = {"passed": reports[-1].facts["passed"], "steps": [report.facts for report in reports]}
        return Report([line for report in reports for line in report.lines], facts)

    def odds(self) -> Report:
        chance = Fraction(prod(step.chance for step in self.steps))
        lines = [line for step in self.steps for line in step.odds().lines]
        return Report(lines + [f"Both: {exactly(chance)}"] * (len(lines) - 1), chance_facts(chance))
