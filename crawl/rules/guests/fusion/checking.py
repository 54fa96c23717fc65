"""What `roll` and `odds` offer for Fusion's check, alone or in a team."""

import re
from fractions import Fraction
from typing import Any

from crawl.english import listed
from crawl.errors import SplinterError
from crawl.rules.guests.asking import DIFFICULTY, Asked, Option, Side, counting, one_of, whole
from crawl.rules.guests.fusion.pools import PoolCheck
from crawl.rules.guests.fusion.rules import Damage
from crawl.rules.guests.fusion.system import Fusion, Sheet
from crawl.rules.guests.trials import Trial

ATTRIBUTE = Option("attribute", "Without a sheet: the one that the skill is based on.", range(1, 100))
STAGING = (
    Option("no-concentration", "It needs a good success, and stages 1 less power."),
    Option("coup", "Coup de Grace: the base damage is a letter higher."),
    Option("glory", "Glory: an extraordinary success deals D."),
)
_OPTIONS = (
    ATTRIBUTE,
    DIFFICULTY,
    Option("need", "Net successes needed, as against a high DEX, WIL or CHA.", range(1, 100), 1),
    counting("karma", "Dice bought with karma."),
    counting("cancel", "True failures cancelled with karma."),
    counting("hero", "True failures cancelled with Hero cards."),
    counting("cards", "Bonus cards, each put where it does most good.", 6),
    Option("successes", "Added to the net: 1 for Resolve, -1 for Breaks.", range(-9, 10), 0),
    Option("reroll", "Hero or Up: roll every failed die again."),
    Option("twice", "Super Hero: roll twice and keep the better."),
    Option("ley-line", "Karma dice never count as failures."),
    Option("cursed", "Cursed Luck: the highest die becomes a 1."),
    Option("corrupt", "Corrupt Karma: no karma can be used."),
    Option("rating", "Of custom gear, such as 2 or 1.5.", str, "1"),
    Option("damage", "A code to stage, such as 9M.", str),
    *STAGING,
)


def pool_of(system: Fusion, side: Side[Sheet], attribute: int | None) -> dict[str, Any]:
    """A sheet's skill or attribute, or else a bare skill. With no attribute, that is an attribute itself."""
    if sheet := side.sheet:
        if attribute:
            raise SplinterError("The sheet gives the attribute. Leave out --attribute.")
        trait = one_of(side.text, system.known(sheet), "skill or attribute")
        if (dice := sheet.dice_for(trait))["skill"] < 1:
            raise SplinterError(f"{sheet.name} has no dice in {trait}.")
        return {"label": f"{sheet.name}, {trait}", **dice}
    level = side.number("the skill")
    return {
        "label": f"Skill {level}, attribute {attribute}" if attribute else f"Attribute {level}",
        "skill": level,
        "attribute": attribute or level,
        "ignored": level // 4 if attribute else 0,
    }


def _checked(system: Fusion, asked: Asked[Sheet], sheet: Sheet | None, lent: int, **given: Any) -> PoolCheck:
    usual = system.rules.targets[system.asked_difficulty(asked, given.pop("difficulty")) - 1]
    karma, cancel, rating, damage = (given.pop(key) for key in ("karma", "cancel", "rating", "damage"))
    if (corrupt := given.pop("corrupt")) and (karma or cancel):
        raise SplinterError("Corrupt Karma bars karma from this action. Leave out --karma and --cancel.")
    if sheet and karma + cancel > sheet.karma_pool:
        raise SplinterError(
            f"That takes {karma + cancel} karma, and {sheet.name}'s pool is {sheet.karma_pool}."
        )
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", rating):
        raise SplinterError(f"{rating!r} is not a rating. Write it like 2 or 1.5.")
    return PoolCheck(
        rules=system.rules,
        tn=asked.theirs.number("the target number") if asked.theirs else usual,
        karma=karma + lent * (not corrupt),
        cancel=cancel + given.pop("hero"),
        rating=Fraction(rating),
        damage=None if damage is None else Damage.read(damage),
        unfocused=given.pop("no_concentration"),
        **given,
    )


@Fusion.procedure(*_OPTIONS)
def check(system: Fusion, asked: Asked[Sheet], attribute: int | None, **given: Any) -> Trial:
    """A d6 for each level of a skill, against a target number. A bare number alone is an attribute.

    6 vs 4 --attribute 4 --karma 2 --damage 9M
    kit.toml dex --difficulty 3
    """
    return _checked(system, asked, asked.ours.sheet, 0, **pool_of(system, asked.ours, attribute), **given)


@Fusion.procedure(Option("no-dice", "The assistants add no dice."), *_OPTIONS)
def team(system: Fusion, asked: Asked[Sheet], attribute: int | None, no_dice: bool, **given: Any) -> Trial:
    """Talent Linking: the highest skill rolls, and the others lend dice and ignore true failures.

    team 6 4 8 vs 6 --attribute 4
    team kit.toml bob.toml athletics vs 6
    """
    side = asked.ours
    if side.sheets:
        members = [
            Side((one,), (one_of(side.text, one.skills, f"skill of {one.name}'s"),)) for one in side.sheets
        ]
    elif attribute:
        members = [Side((), (str(whole(word, "each skill")),)) for word in side.words]
    else:
        raise SplinterError(
            "Give sheets and a skill, or skills and the leader's attribute: 6 4 --attribute 4"
        )
    if len(members) < 2:
        raise SplinterError("A team needs at least two.")
    pools = [(pool_of(system, member, attribute), member.sheet) for member in members]
    (pool, leader), *others = sorted(pools, key=lambda each: -each[0]["skill"])
    lent = sum(other["ignored"] for other, _ in others)
    helpers = listed(sheet.name if sheet else other["skill"] for other, sheet in others)
    pool |= {"ignored": pool["ignored"] + lent, "label": f"{pool['label']}, helped by {helpers}"}
    return _checked(system, asked, leader, lent * (not no_dice), timed=True, **pool, **given)
