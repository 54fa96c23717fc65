"""Exact chances, as fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from icepool import Die, d

from crawl.dice.expressions import Expression, parse_dice
from crawl.dice.pools import Pool
from crawl.errors import SplinterError
from crawl.rules.rivals import RivalResult, RivalRow, RivalRules
from crawl.rules.strikes import spare_successes

# Past these, exact sums take longer than anyone would wait.
WIDEST_SPREAD = 1_000
LARGEST_POOL = 60

ATTACKS_FORESEEN = 3


class ContestOdds(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


class AttackOdds(NamedTuple):
    hit: Fraction
    mean_damage: Fraction  # with misses counted
    fells: tuple[Fraction, ...]  # a target of known LP, within one attack, two and three


class RivalOdds(NamedTuple):
    survives_in: Fraction
    mean_haul: Fraction  # in GP, of one who survives the way in; so too the next
    empty_handed: Fraction
    finds_port: Fraction  # having survived the way in; so too the next two
    dies_out: Fraction
    still_lost: Fraction
    meets_party: Fraction  # at some point on either way


def totals(expression: Expression) -> Die[int]:
    spread = sum(abs(number) * (sides - 1) for number, sides in expression.groups)
    if spread > WIDEST_SPREAD:
        raise SplinterError(
            f"{expression} has over {WIDEST_SPREAD:,} possible totals, too many for exact odds."
        )
    total: Die[int] = Die([expression.bonus])
    for number, sides in expression.groups:
        total += number @ d(sides)
    return total * expression.times


def successes(pool: Pool) -> Die[int]:
    if pool.dice > LARGEST_POOL:
        raise SplinterError(f"Exact odds stop at pools of {LARGEST_POOL} dice, and this has {pool.dice:,}.")
    one: Die[int] = Die([pool.successes([face]) for face in range(1, 7)])
    return pool.dice @ one


def at_least(die: Die[int], number: int) -> Fraction:
    return Fraction(die.quantity(">=", number), die.denominator())


def contest_odds(first: Pool, second: Pool) -> ContestOdds:
    lead = successes(first) - successes(second)
    win, level = at_least(lead, 1), at_least(lead, 0)
    return ContestOdds(win, level - win, 1 - level)


def attack_odds(pool: Pool, damage: Expression, ef: int, lp: int | None) -> AttackOdds:
    rolled = successes(pool)
    spares = {count: spare_successes(count, pool.dice, ef) for count in rolled}
    dealt = [
        Die([0]) if spare is None else totals(damage.plus(d6=spare)).clip(0) for spare in spares.values()
    ]
    hit = sum((rolled.probability(count) for count, spare in spares.items() if spare is not None), Fraction())
    return _attack(hit, Die(dealt, times=list(rolled.quantities())), lp)


def earthside_odds(bonus: int, target: int) -> Fraction:
    return at_least(d(6) + bonus, target)


def earthside_attack_odds(bonus: int, damage: Expression, target: int, health: int | None) -> AttackOdds:
    hit = earthside_odds(bonus, target)
    dealt: Die[int] = Die([totals(damage).clip(0), 0], times=[hit.numerator, hit.denominator - hit.numerator])
    return _attack(hit, dealt, health)


def rival_odds(rules: RivalRules, rooms_in: int, rooms_out: int) -> RivalOdds:
    """For one rival, who rolls once for each room."""
    killed, treasure = _share(rules.way_in, "killed"), _share(rules.way_in, "treasure")
    lucky = treasure / (1 - killed) if killed < 1 else Fraction()
    dies, leaves = _share(rules.way_out, "killed"), _share(rules.way_out, "way-out")
    meets_in, meets_out = (
        _share(rows, "encounter") * rules.meetings for rows in (rules.way_in, rules.way_out)
    )
    return RivalOdds(
        survives_in=(1 - killed) ** rooms_in,
        mean_haul=rooms_in * lucky * Fraction(parse_dice(rules.treasure_gp).mean),
        empty_handed=(1 - lucky) ** rooms_in,
        finds_port=_comes_first(leaves, dies, rooms_out),
        dies_out=_comes_first(dies, leaves, rooms_out),
        still_lost=(1 - dies - leaves) ** rooms_out,
        meets_party=_comes_first(meets_in, killed, rooms_in)
        + (1 - meets_in - killed) ** rooms_in * _comes_first(meets_out, dies + leaves, rooms_out),
    )


def _attack(hit: Fraction, dealt: Die[int], lp: int | None) -> AttackOdds:
    if lp is None:
        return AttackOdds(hit, Fraction(dealt.mean()), ())
    capped = dealt.clip(0, lp)
    fells = tuple(at_least(attacks @ capped, lp) for attacks in range(1, ATTACKS_FORESEEN + 1))
    return AttackOdds(hit, Fraction(dealt.mean()), fells)


def _share(rows: Sequence[RivalRow], result: RivalResult) -> Fraction:
    starts = [0, *(row.up_to for row in rows)]
    faces = sum(row.up_to - start for row, start in zip(rows, starts, strict=False) if row.result == result)
    return Fraction(faces, 100)


def _comes_first(wanted: Fraction, other: Fraction, rolls: int) -> Fraction:
    """The chance that one result comes up within so many rolls, and before the other does."""
    return wanted / (wanted + other) * (1 - (1 - wanted - other) ** rolls) if wanted else Fraction()
