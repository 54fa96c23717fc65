"""The attacks open to a body, and what it takes for one to hit."""

from collections.abc import Iterable
from functools import lru_cache
from math import comb
from typing import Literal

from crawl.content.tables import Tables
from crawl.content.things import FEET_IN_A_SQUARE, Attack, DamageKind, Item, Record, Weapon
from crawl.dice.expressions import Expression, parse_dice
from crawl.dice.pools import Pool
from crawl.rules.bloodlines import NaturalWeapon
from crawl.rules.combat import Combat
from crawl.rules.profile import Profile
from crawl.rules.tests import skill_pool

FEET_IN_A_YARD = 3
LONGEST_REACH = 4  # in yards: a creature's attack that goes further is thrown, shot or spat
SPARE_DIE_MEAN = 3.5


class Strike(Record, frozen=True, kw_only=True):
    name: str
    pool: Pool
    damage: Expression  # with its bonuses, before any spare successes
    how: Literal["natural", "melee", "ranged"]
    made: bool = False  # a made weapon, not a part of the body
    yards: int = 0  # 0 reaches an adjacent square
    blast_yards: int = 0
    kind: DamageKind = "physical"
    lethal: bool = True
    hands: int = 0


def strikes(tables: Tables, profile: Profile, items: Iterable[Item]) -> list[Strike]:
    """Natural weapons first, then a creature's attacks, then each weapon that the shape can hold."""
    found = [_natural(tables, profile, weapon) for weapon in profile.natural_weapons]
    found += [_of_creature(attack) for attack in profile.attacks]
    if profile.holds_weapons:
        found += [_wielded(tables, profile, item.name, item.weapon) for item in items if item.weapon]
    return found


def spare_successes(successes: int, dice: int, ef: int) -> int | None:
    """How many d6 a hit adds to its damage, or None for a miss.

    A hit needs at least one success, and a roll in which every die succeeds always hits.
    """
    needed = max(1, ef)
    if successes >= needed:
        return successes - needed
    return 0 if 0 < dice <= successes else None


def squares(yards: int) -> int:
    return max(1, yards * FEET_IN_A_YARD // FEET_IN_A_SQUARE)


def expected_damage(strike: Strike, ef: int) -> float:
    """The mean damage of one attack, with misses counted."""
    hit, spare = _hit_and_spare(strike.pool, ef)
    return hit * strike.damage.mean + spare * SPARE_DIE_MEAN


def hit_chance(pool: Pool, ef: int) -> float:
    return _hit_and_spare(pool, ef)[0]


@lru_cache(maxsize=4096)
def _hit_and_spare(pool: Pool, ef: int) -> tuple[float, float]:
    each = Pool(1, pool.steps).mean
    hit = mean_spare = 0.0
    for successes in range(1, pool.dice + 1):
        spare = spare_successes(successes, pool.dice, ef)
        if spare is not None:
            chance = comb(pool.dice, successes) * each**successes * (1 - each) ** (pool.dice - successes)
            hit += chance
            mean_spare += chance * spare
    return hit, mean_spare


def _natural(tables: Tables, profile: Profile, weapon: NaturalWeapon) -> Strike:
    changes = [passive.unarmed for passive in profile.passives if passive.unarmed]
    skills = ["unarmed-combat", *("melee-combat" for change in changes if change.or_melee)]
    pool = max((skill_pool(tables, profile, skill) for skill in skills), key=lambda pool: pool.mean)
    base = next((change.damage for change in changes if change.damage), weapon.damage)
    whole = weapon.whole or (weapon.adds == "might" and any(change.whole_might for change in changes))
    return Strike(
        name=weapon.name,
        pool=pool.plus(dice=sum(change.dice for change in changes)),
        damage=parse_dice(base).plus(bonus=profile.statistics[weapon.adds] // (1 if whole else 2)),
        how="natural",
        yards=weapon.yards,
        lethal=weapon.lethal or any(change.lethal for change in changes),
    )


def _of_creature(attack: Attack) -> Strike:
    return Strike(
        name=attack.name,
        pool=Pool(attack.dice),
        damage=parse_dice(attack.damage),
        how="ranged" if attack.yards > LONGEST_REACH else "melee" if attack.made else "natural",
        made=attack.made,
        yards=attack.yards,
        kind=attack.kind,
        lethal=attack.lethal,
    )


def _wielded(tables: Tables, profile: Profile, name: str, weapon: Weapon) -> Strike:
    if weapon.high_tech and "technology" in profile.skills:
        pool = skill_pool(tables, profile, "technology")
    else:
        steps = tables.rules(Combat).high_tech_steps if weapon.high_tech else 0
        pool = skill_pool(tables, profile, f"{weapon.use}-combat").plus(steps=steps)
    might = profile.statistics.might if weapon.use == "melee" else 0
    return Strike(
        name=name,
        pool=pool,
        damage=parse_dice(weapon.damage).plus(bonus=might if weapon.hands == 2 else might // 2),
        how=weapon.use,
        made=True,
        yards=weapon.yards,
        blast_yards=weapon.blast_yards,
        kind=weapon.kind,
        lethal=weapon.lethal,
        hands=weapon.hands,
    )
