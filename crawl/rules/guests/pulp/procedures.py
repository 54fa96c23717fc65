"""What `roll` and `odds` offer for Pulp."""

from fractions import Fraction
from typing import Any

from crawl.errors import SplinterError
from crawl.rules.guests.asking import DIFFICULTY, Asked, Option, Side, counting, one_of
from crawl.rules.guests.pulp import amber
from crawl.rules.guests.pulp.ladder import FateCheck, rung, value_of
from crawl.rules.guests.pulp.system import Pulp, Sheet
from crawl.rules.guests.trials import Reckoning, Trial, chance_facts

_ASPECTS = (
    Option("invoke", "Pay a fate point for an aspect of this scope: own, scene, item...", str, many=True),
    counting("tag", "Free tags, of which there may be any number."),
)
_RESISTED = Option("resisted", "The skill of an opponent, whose roll must be beaten.", str)


def aspect_bonus(system: Pulp, sheet: Sheet | None, invoke: tuple[str, ...], tag: int) -> int:
    scopes = [one_of(text, system.rules.scopes, "scope") for text in invoke]
    if twice := next((scope for scope in scopes if scopes.count(scope) > 1), None):
        raise SplinterError(
            f"A roll takes one paid aspect of each scope, and {twice} has two. Free tags are --tag."
        )
    if sheet and len(scopes) > sheet.fate_points:
        raise SplinterError(
            f"That costs {len(scopes)} in fate points, and {sheet.name} has {sheet.fate_points}."
        )
    return (len(scopes) + tag) * system.rules.tag


def _skill(system: Pulp, side: Side[Sheet], usual: str = "") -> tuple[str, int]:
    if not (sheet := side.sheet):
        return "", value_of(side.text)
    name = one_of(side.text or usual, system.known(sheet), "skill")
    return f"{sheet.name}, {name}", sheet.skill(name)


@Pulp.procedure(DIFFICULTY, _RESISTED, *_ASPECTS)
def check(
    system: Pulp, asked: Asked[Sheet], difficulty: int | None, resisted: str | None, **aspects: Any
) -> Trial:
    """Four Fate dice and a skill, against a difficulty or another's roll, as in social combat.

    good vs great --invoke own --invoke scene --tag 1
    good --resisted decent
    ada.toml deceit vs bob.toml empathy
    """
    label, skill = _skill(system, asked.ours)
    bar: int | None = system.rules.difficulties[system.asked_difficulty(asked, difficulty) - 1]
    opponent = None if resisted is None else value_of(resisted)
    if asked.theirs.sheet:
        if resisted is not None:
            raise SplinterError("The sheet after `vs` resists already. Leave out --resisted.")
        bar, opponent = None, _skill(system, asked.theirs, asked.ours.text)[1]
    elif asked.theirs:
        bar = value_of(asked.theirs.text)
    elif opponent is not None and not difficulty:
        bar = None
    bonus = aspect_bonus(system, asked.ours.sheet, **aspects)
    return FateCheck(label=label, skill=skill, bonus=bonus, difficulty=bar, opponent=opponent)


@Pulp.procedure(
    counting("stress", "What the walker has taken already."),
    Option("pattern-stress", "What the Pattern must take, if not the usual.", range(1, 31)),
)
def walk(system: Pulp, asked: Asked[Sheet], stress: int, pattern_stress: int | None) -> Trial:
    """Walk the Pattern, with a sheet or with Endurance and Resolve.

    walk great good --stress 2
    walk ada.toml vs great
    """
    if sheet := asked.ours.sheet:
        endurance, resolve = sheet.skill("Endurance"), sheet.skill("Resolve")
    elif len(asked.ours.words) == 2:
        endurance, resolve = map(value_of, asked.ours.words)
    else:
        raise SplinterError("Give a sheet, or Endurance and Resolve, like: walk great good")
    if stress >= (track := system.track(endurance)):
        raise SplinterError(f"The walker's track has {track} boxes, and {stress} stress has filled it.")
    pattern = value_of(asked.theirs.text) if asked.theirs else system.rules.pattern_skill
    return amber.Walk(
        endurance, resolve, track - stress, pattern, pattern_stress or system.rules.pattern_stress
    )


@Pulp.procedure(Option("sketch", "In minutes, but it fades with each scene."), *_ASPECTS)
def art(system: Pulp, asked: Asked[Sheet], sketch: bool, **aspects: Any) -> Trial:
    """Paint or sketch a Trump.

    art superb
    art ada.toml --sketch
    """
    skill = _skill(system, asked.alone, "Art")[1] + aspect_bonus(system, asked.ours.sheet, **aspects)
    return amber.Painting(skill, system.rules.sketch_minutes * sketch)


@Pulp.procedure(
    Option("quality", "Of the Trump.", str, "Fantastic"),
    Option("scene", "For a sketch: which of its scenes this is.", range(1, 100), 1),
    counting("people", "How many to move. With none, it is only contact.", 9999),
    counting("barrier", "What a mystical barrier adds to each difficulty."),
    _RESISTED,
    *_ASPECTS,
)
def trump(
    system: Pulp,
    asked: Asked[Sheet],
    quality: str,
    scene: int,
    people: int,
    barrier: int,
    resisted: str | None,
    **aspects: Any,
) -> Trial:
    """Use a Trump with Resolve: contact, and then any transport. Aspects help the last of the rolls.

    trump good --quality superb --people 3
    trump ada.toml --quality great --scene 2 --resisted good
    """
    resolve, now = _skill(system, asked.alone, "Resolve")[1], amber.sketched(value_of(quality), scene)
    bonus = aspect_bonus(system, asked.ours.sheet, **aspects)
    if now < amber.LEAST_FOR_CONTACT:
        line = f"The Trump is {rung(now)}, and contact is impossible below {rung(amber.LEAST_FOR_CONTACT)}."
        return Reckoning(line, passed=False, **chance_facts(Fraction()))
    bars = {f"Contact, by a Trump that is {rung(now)}": amber.CONTACT}
    if people:
        bars[f"Moving {people:,}"] = amber.transport_difficulty(now, people)
    opponent = None if resisted is None else value_of(resisted)
    steps = (
        FateCheck(
            label=label,
            skill=resolve,
            bonus=bonus * (place == len(bars)),
            difficulty=bar + barrier,
            opponent=opponent,
        )
        for place, (label, bar) in enumerate(bars.items(), 1)
    )
    return amber.Trumping(tuple(steps))
