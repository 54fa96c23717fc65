"""What a body can do at one moment, in the same terms for an Avatar and a creature."""

from collections.abc import Iterable

from crawl.content.tables import Tables
from crawl.content.things import Attack, Creature, Item, Record, Statistics, Trap
from crawl.dice.expressions import Expression
from crawl.english import slug
from crawl.rules.bloodlines import Bloodlines, NaturalWeapon, bloodline_rules
from crawl.rules.characters import Characters
from crawl.rules.combat import Combat
from crawl.rules.harmonics.book import harmonic_level
from crawl.rules.harmonics.passives import Passive
from crawl.rules.names import STATISTICS
from crawl.rules.sheet import Shape, Sheet


class Alteration(Record, frozen=True, kw_only=True):
    """What play has done to a body. Whatever is borrowed counts only where it beats the body's own."""

    drained: Statistics = Statistics()  # taken off last, down to 0
    borrowed_statistics: Statistics = Statistics()
    borrowed_skills: dict[str, int] = {}
    borrowed_weapons: tuple[NaturalWeapon, ...] = ()  # an Avatar's, from its Profile
    borrowed_attacks: tuple[Attack, ...] = ()  # a creature's
    borrowed_harmonics: dict[str, int] = {}  # these work in any shape
    passives_jammed: bool = False


UNALTERED = Alteration()


class Profile(Record, frozen=True, kw_only=True):
    shape_name: str
    statistics: Statistics
    skills: dict[str, int]
    harmonics: dict[str, int]
    passives: tuple[Passive, ...]  # those that work now
    natural_weapons: tuple[NaturalWeapon, ...]
    attacks: tuple[Attack, ...]
    lp: int  # the most it can have; so too tp
    tp: int
    gnosis: int
    reaction: Expression
    capacity: int  # in stone
    natural_armour: int
    elusive: int  # EF that comes from neither Celerity nor armour
    holds_weapons: bool
    wears_armour: bool
    sees_in_dark: bool
    sentient: bool
    undead: bool
    flies: bool
    glides: bool  # so does whatever flies
    move_yards: int  # by its fastest means

    def passes_over(self, trap: Trap) -> bool:
        return (self.flies and trap.floor) or (self.glides and trap.pit)


def avatar_profile(tables: Tables, sheet: Sheet, shape: Shape, alteration: Alteration = UNALTERED) -> Profile:
    player, avatar = sheet.player, sheet.avatar
    body = bloodline_rules(tables, avatar.bloodline).body(shape)
    harmonics = best_of(avatar.harmonics, alteration.borrowed_harmonics)
    passives = _passives(tables, harmonics, shape, alteration)
    own = sum((passive.statistics for passive in passives), avatar.rolled + body.modifiers)
    statistics = _altered(own, alteration)
    wings = [passive.wings for passive in passives if passive.wings]
    pace = max([tables.rules(Combat).yards_per_celerity, *(max(each.fly, each.glide) for each in wings)])
    weapons = tables.rules(Bloodlines).weapon
    return Profile(
        shape_name=body.name,
        statistics=statistics,
        skills=best_of(avatar.skills, alteration.borrowed_skills),
        harmonics=harmonics,
        passives=passives,
        natural_weapons=(*(weapons[key] for key in body.weapons), *alteration.borrowed_weapons),
        attacks=alteration.borrowed_attacks,
        lp=statistics.vitality * player.strength,
        tp=statistics.conviction * player.will,
        gnosis=player.will,
        reaction=_reaction(statistics, player.speed),
        capacity=statistics.might * tables.rules(Characters).stone_per_might,
        natural_armour=body.armour + sum(passive.armour for passive in passives),
        elusive=body.elusive,
        holds_weapons=body.holds_weapons,
        wears_armour=shape != "beast",
        sees_in_dark=shape == "beast",
        sentient=True,
        undead=body.undead,
        flies=any(each.fly for each in wings),
        glides=any(each.fly or each.glide for each in wings),
        move_yards=statistics.celerity * pace,
    )


def creature_profile(tables: Tables, creature: Creature, alteration: Alteration = UNALTERED) -> Profile:
    """A creature's arms and armour are already in its stat block, so it gains nothing from items."""
    combat = tables.rules(Combat)
    statistics = _altered(creature.statistics, alteration)
    return Profile(
        shape_name=creature.name,
        statistics=statistics,
        skills={slug(name): level for name, level in creature.skills.items()},
        harmonics={},
        passives=(),
        natural_weapons=(),
        attacks=creature.attacks,
        lp=creature.lp,
        tp=0,
        gnosis=0,
        reaction=_reaction(statistics, combat.creature_speed),
        capacity=statistics.might * tables.rules(Characters).stone_per_might,
        natural_armour=creature.armour,
        elusive=0,
        holds_weapons=False,
        wears_armour=False,
        sees_in_dark=creature.sees_in_dark,
        sentient=creature.sentient,
        undead=creature.undead,
        flies=creature.flies,
        glides=creature.flies,
        move_yards=statistics.celerity * combat.yards_per_celerity,
    )


def evasion(tables: Tables, profile: Profile, items: Iterable[Item], *, ignore_armour: bool = False) -> int:
    """The Evasion Factor, wearing the best of these items. A two-handed weapon leaves no arm for a shield."""
    combat = tables.rules(Combat)
    bare = profile.statistics.celerity // combat.celerity_per_ef + profile.elusive
    if ignore_armour:
        return bare
    natural = bare + profile.natural_armour
    if not profile.wears_armour:
        return natural
    carried = list(items)
    hands_full = any(item.weapon and item.weapon.hands == 2 for item in carried)
    worn = sum(
        max((item.armour for item in carried if item.kind == kind), default=0)
        for kind in (("armour",) if hands_full else ("armour", "shield"))
    )
    return max(natural, min(natural + min(worn, combat.most_from_worn_armour), combat.worn_armour_ceiling))


def stages_in_a_turn(profile: Profile) -> int:
    """How far a shape may shift in one turn. With Gnosis 1 this is 0, and one stage takes the whole turn."""
    return profile.gnosis // 2


def _passives(
    tables: Tables, harmonics: dict[str, int], shape: Shape, alteration: Alteration
) -> tuple[Passive, ...]:
    if alteration.passives_jammed:
        return ()
    return tuple(
        passive
        for key, level in harmonics.items()
        for passive in harmonic_level(tables, key, level).passive.values()
        if shape in passive.shapes or key in alteration.borrowed_harmonics
    )


def _altered(own: Statistics, alteration: Alteration) -> Statistics:
    borrowed, drained = alteration.borrowed_statistics, alteration.drained
    return Statistics(*(max(0, max(own[each], borrowed[each]) - drained[each]) for each in STATISTICS))


def best_of(*sources: dict[str, int]) -> dict[str, int]:
    levels = {key: max(other.get(key, 0) for other in sources) for source in sources for key in source}
    return {key: level for key, level in levels.items() if level > 0}


def _reaction(statistics: Statistics, speed: int) -> Expression:
    return Expression(()).plus(d6=statistics.omniscience // 2, bonus=speed)
